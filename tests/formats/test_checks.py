import numpy as np
import pytest

from oracle import distances, ontology_of
from superconcept.core.branches import branch_members
from superconcept.core.errors import SuperconceptError
from superconcept.core.ontology import Concept, Hierarchy, Ontology
from superconcept.formats.ontology.checks import checked


def numbered(name, *numbers, broader=()):
    return Concept(name, name, [name], list(broader), [], list(numbers))


def test_cycle_is_kept_and_only_its_members_are_reported():
    result = checked(ontology_of({"below": ["a"], "a": ["b"], "b": ["a", "above"]}))

    assert result.notes == {"cycle": ["a", "b"]}
    assert distances(result)["a", "b"] == distances(result)["b", "a"] == 1


def test_unsound_links_are_dropped_and_reported_without_changing_the_original():
    original = Ontology([Concept("a", "a", ["a"], ["a", "x", "b", "b"], [("see", "y")]), Concept("b", "")])

    result = checked(original)

    assert result.concepts == [Concept("a", "a", ["a"], ["b"]), Concept("b", "b")]
    assert result.notes == {
        "link to itself": ["a"],
        "undefined parent": ["x"],
        "undefined related concept": ["y"],
        "unlabelled": ["b"],
    }
    assert original.concepts[0].broader == ["a", "x", "b", "b"]


def test_name_leads_the_synonyms_unless_there_are_none():
    result = checked(Ontology([Concept("a", " sea  kelp", ["wrack\n", "", "wrack"]), Concept("b", "inner")]))

    assert [concept.synonyms for concept in result.concepts] == [["sea kelp", "wrack"], []]


def test_broader_links_follow_the_nearest_prefix_of_tree_numbers():
    concepts = [numbered("eye", "A1"), numbered("brow", "A1.2.3", "B7"), numbered("mine", broader=["brow"])]

    assert [c.broader for c in checked(Ontology(concepts)).concepts] == [[], ["eye"], ["brow"]]


@pytest.mark.parametrize(
    ("concepts", "message"),
    [
        ([], "no concepts"),
        ([Concept("1", "ewe"), Concept("1", "ram")], "'ewe' and 'ram', have the id '1'"),
        ([numbered("eye", "A1"), numbered("ear", "A2", broader=["eye"])], "Add a tree number"),
        ([Concept("x" * 1_001, "x")], "limit of 1,000"),
        ([Concept("a", "a", ["x" * 10_001])], "limit is 10,000"),
        ([Concept("a", "a\0")], "NUL"),
        ([Concept("a\ud800", "a")], r"surrogate pair \(U\+D800\)"),
    ],
)
def test_ontology_that_cannot_be_stored_is_refused(concepts, message):
    with pytest.raises(SuperconceptError, match=message):
        checked(Ontology(concepts))


def test_100_000_concepts_load_under_one_parent(ontology):
    loaded = ontology(
        "wide.csv", b"name,broader\ntop,\n" + b"".join(b"c%d,top\n" % n for n in range(100_000))
    )

    assert sum(concept.broader == ["top"] for concept in loaded.concepts) == 100_000


@pytest.mark.parametrize(
    ("name", "entry"),
    [
        ("deep.obo", "[Term]\nid: c:{0}\nname: n\nis_a: c:{1}\n"),
        ("deep.yaml", "- {{id: 'c:{0}', name: n, broader: 'c:{1}'}}\n"),
        ("deep.nt", "<c:{0}> <http://www.w3.org/2000/01/rdf-schema#subClassOf> <c:{1}> .\n"),
    ],
)
@pytest.mark.parametrize("ring", [False, True])
def test_chain_5_000_deep_loads(ontology, name, entry, ring):
    loaded = ontology(
        name, "".join(entry.format(n, (n + 1) % 5_000 if ring else n + 1) for n in range(5_000))
    )

    assert sum(len(concept.broader) for concept in loaded.concepts) == 4_999 + ring
    assert len(loaded.notes.get("cycle", ())) == 5_000 * ring


def test_concept_without_tree_numbers_lies_in_the_branches_of_its_parents():
    concepts = [
        numbered("drugs", "D1"),
        numbered("ills", "C1"),
        numbered("a", broader=["drugs"]),
        numbered("b", broader=["a"]),
    ]
    links = np.array([(0, 0, 0), (1, 1, 0), (2, 0, 1), (2, 2, 0), (3, 0, 2), (3, 2, 1), (3, 3, 0)], np.int32)

    members = branch_members(Ontology(concepts), Hierarchy(4, *links.T), "D")

    assert members.tolist() == [True, False, True, True]
