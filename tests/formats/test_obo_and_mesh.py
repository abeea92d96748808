import pytest

from superconcept.core.errors import SuperconceptError
from superconcept.core.ontology import Concept
from superconcept.formats.ontology.reading import read_ontology


def test_undeclared_synonym_type_and_qualifiers_are_passed_over(ontology):
    loaded = ontology(
        "o.obo",
        r"""
        [Term]
        id: T:1
        name: Kyasanur disease {source="x"} ! a remark
        synonym: "KFD" EXACT SHORTFORM []
        synonym: "\"monkey\" fever!" RELATED [X:1]
        synonym: "fever" BROAD []
        is_a: T:2 {note="x"} ! parent
        relationship: part_of T:2 ! parent

        [Typedef]
        id: part_of
        name: part of

        [Term]
        id: T:2
        name: 2-{[amino]methyl}phenol
        """,
    )

    labels = ["Kyasanur disease", "KFD", '"monkey" fever!']
    assert loaded.concepts == [
        Concept("T:1", labels[0], labels, ["T:2"], [("part_of", "T:2")]),
        Concept("T:2", "2-{[amino]methyl}phenol", ["2-{[amino]methyl}phenol"]),
    ]
    assert loaded.notes == {"broad synonym": ["fever"]}


@pytest.mark.parametrize("last", ["T:0", "T:1"], ids=["chain", "ring"])
def test_obsolete_terms_are_left_out_however_they_replace_each_other(ontology, last):
    loaded = ontology(
        "terms",
        "format-version: 1.2\nimport: other.obo\n[Term]\nid: T:0\nname: live\n"
        "[Term]\nid: T:1\nname: old\nis_obsolete: true\nreplaced_by: T:2\n"
        f"[Term]\nid: T:2\nname: older\nis_obsolete: true\nreplaced_by: {last}\n",
    )

    assert [concept.id for concept in loaded.concepts] == ["T:0"]
    assert loaded.notes == {"obsolete": ["T:1", "T:2"], "import not followed": ["other.obo"]}


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("o.obo", "[Term]\nid: T:1\n\n[Term]\nname: x", "line 4: the term has no id"),
        ("o.obo", "[Term]\nid: T:1\nsynonym: x EXACT", "line 3: a synonym must stand in double quotes"),
        (
            "d.xml",
            "<DescriptorRecordSet>\n<DescriptorRecord/></DescriptorRecordSet>",
            "line 2: .* DescriptorUI",
        ),
        ("d.xml", "<DescriptorRecordSet>\n<DescriptorRecord>", "line 2: the XML cannot be read"),
        ("d.bin", "*NEWRECORD\nMH = Eye\nUI = D1\n*NEWRECORD\nMH = Ear", "line 4: the record lacks MH or UI"),
        ("m.bin", "Eye;A01\nEar", "line 2: expected a heading and its tree number"),
        ("pa.xml", "<PharmacologicalActionSet/>", "<PharmacologicalActionSet> is in no format that is read"),
        ("o.obo", "", "the file is empty"),
    ],
)
def test_bad_file_is_refused_with_the_place_and_the_cause(ontology, name, content, message):
    with pytest.raises(SuperconceptError, match=f"^{name}.*{message}"):
        ontology(name, content)


def test_mesh_record_takes_no_id_or_term_from_the_descriptors_it_refers_to(ontology):
    other = "<DescriptorUI>D2</DescriptorUI><DescriptorName><String>Ear</String></DescriptorName>"
    loaded = ontology(
        "desc.gz",
        f"""<!DOCTYPE DescriptorRecordSet SYSTEM "absent.dtd"><DescriptorRecordSet><DescriptorRecord>
        <SeeRelatedList><SeeRelatedDescriptor><DescriptorReferredTo>{other}</DescriptorReferredTo>
        </SeeRelatedDescriptor></SeeRelatedList>
        <DescriptorUI>D1</DescriptorUI><DescriptorName><String>Eye</String></DescriptorName>
        <ConceptList><Concept><TermList><Term><String>Eyes &amp; lids</String></Term></TermList></Concept>
        </ConceptList></DescriptorRecord><DescriptorRecord>{other}</DescriptorRecord></DescriptorRecordSet>""",
    )

    assert loaded.concepts[0] == Concept("D1", "Eye", ["Eye", "Eyes & lids"], [], [("related", "D2")])


def test_link_that_holds_only_in_some_cases_is_left_out_and_reported(ontology):
    loaded = ontology(
        "o.obo",
        '[Term]\nid: T:1\nname: spine\n[Term]\nid: T:2\nname: leaf\nis_a: T:1 {gci_filler="T:9"} ! in cacti',
    )

    assert (loaded.concepts[1].broader, loaded.notes) == ([], {"conditional link": ["T:2 is_a T:1"]})


def test_former_ids_lead_to_current_concepts_and_so_do_links_to_them(ontology):
    loaded = ontology(
        "o.obo",
        "[Term]\nid: T:1\nname: otter\nalt_id: T:7\n[Term]\nid: T:2\nname: sea otter\nis_a: T:7\n"
        "[Term]\nid: T:3\nis_obsolete: true\nreplaced_by: T:4\n"
        "[Term]\nid: T:4\nis_obsolete: true\nreplaced_by: T:7\nreplaced_by: T:2\n"
        "[Term]\nid: T:5\nis_obsolete: true\nconsider: T:1\n",
    )

    assert loaded.former_ids == {"T:3": ["T:2", "T:1"], "T:4": ["T:2", "T:1"], "T:5": [], "T:7": ["T:1"]}
    assert (loaded.concepts[1].broader, loaded.notes["link moved to a successor"]) == (["T:1"], ["T:7"])


def test_supplementary_record_is_under_its_mapped_headings_and_no_others(file):
    def referring(tag, key):
        descriptor = f"<DescriptorUI>{key}</DescriptorUI><DescriptorName><String>x</String></DescriptorName>"
        return (
            f"<{tag}List><{tag}><DescriptorReferredTo>{descriptor}</DescriptorReferredTo></{tag}></{tag}List>"
        )

    descriptors = "".join(f"*NEWRECORD\nMH = Heading {n}\nMN = D0{n}\nUI = D{n}\n" for n in (1, 2, 3))
    supplement = f"""<SupplementalRecordSet LanguageCode="eng"><SupplementalRecord SCRClass="1">
        <SupplementalRecordUI>C1</SupplementalRecordUI>
        <SupplementalRecordName><String>zorbium</String></SupplementalRecordName>
        {referring("HeadingMappedTo", "*D1")}{referring("IndexingInformation", "D2")}
        {referring("PharmacologicalAction", "D3")}
        <ConceptList><Concept><TermList><Term><String>ZB-1</String></Term></TermList></Concept></ConceptList>
        </SupplementalRecord></SupplementalRecordSet>"""

    loaded = read_ontology([file("supp.xml", supplement), file("d.bin", descriptors)])

    action = ("pharmacological action", "D3")
    assert loaded.concepts[0] == Concept("C1", "zorbium", ["zorbium", "ZB-1"], ["D1"], [action])
    assert (len(loaded.concepts), loaded.notes) == (4, {})
