import json

import pyoxigraph as ox
import pytest
from hypothesis import given
from hypothesis import strategies as st

from oracle import distances, ontology_of
from superconcept.core.errors import SuperconceptError
from superconcept.formats import limits
from superconcept.formats.ontology.reading import read_ontology
from superconcept.formats.ontology.transitive import add_unimplied_links

PREFIXES = """@prefix : <http://example.org/> . @prefix skos: <http://www.w3.org/2004/02/skos/core#> .
@prefix owl: <http://www.w3.org/2002/07/owl#> . @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix xl: <http://www.w3.org/2008/05/skos-xl#> . @prefix obo: <http://purl.obolibrary.org/obo/> .
@prefix oio: <http://www.geneontology.org/formats/oboInOwl#> .
@prefix rdf: <http://www.w3.org/1999/02/22-rdf-syntax-ns#> .
"""
NAMESPACES = 'xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:skos="http://www.w3.org/2004/02/skos/core#"'
E = "http://example.org/"


@pytest.fixture
def turtle(ontology):
    return lambda body, **options: ontology("o.ttl", (PREFIXES + body).encode(), **options)


def labels(ontology):
    return {concept.id.removeprefix(E): concept.synonyms for concept in ontology.concepts}


def links(ontology):
    return sorted((c.id.removeprefix(E), p.removeprefix(E)) for c in ontology.concepts for p in c.broader)


def rdf_xml(label, prologue=""):
    concept = f'<skos:Concept rdf:about="{E}a"><skos:prefLabel>{label}</skos:prefLabel></skos:Concept>'
    return f"{prologue}<rdf:RDF {NAMESPACES}>{concept}</rdf:RDF>"


def test_label_without_a_language_tag_is_loaded(turtle):
    assert labels(turtle(':a a skos:Concept ; skos:prefLabel "kelp" .')) == {"a": ["kelp"]}


def test_every_label_of_the_chosen_language_is_kept_and_no_other(turtle):
    body = """:a a skos:Concept ; skos:prefLabel "loutre"@fr, "otter"@en ;
        skos:altLabel "seaweed"@en, "wrack"@en, "tangle"@en-GB ; skos:hiddenLabel "oter"@en ."""

    assert labels(turtle(body)) == {"a": ["otter", "seaweed", "wrack", "tangle", "oter"]}
    assert labels(turtle(body, language="fr")) == {"a": ["loutre"]}


def test_region_asked_for_supplies_the_name(turtle):
    body = ':a a skos:Concept ; skos:prefLabel "color"@en-US, "colour"@en-GB .'

    assert labels(turtle(body, language="en_GB")) == {"a": ["colour", "color"]}


def test_language_that_the_file_lacks_is_refused_with_those_it_has(turtle):
    with pytest.raises(SuperconceptError, match=r"o.ttl: no label is in the language 'en'; it has fi, sv"):
        turtle(':a a skos:Concept ; skos:prefLabel "saukko"@fi, "utter"@sv .')


def test_link_stated_from_both_ends_counts_once(turtle):
    loaded = turtle(""":cereal a skos:Concept ; skos:narrower :oat, :rye .
        :oat a skos:Concept ; skos:broader :cereal . :rye a skos:Concept .""")

    assert links(loaded) == [("oat", "cereal"), ("rye", "cereal")]


def test_unlabelled_concept_stays_between_its_neighbours(turtle):
    loaded = turtle(""":a skos:prefLabel "a" ; skos:broader :b . :b a skos:Concept ; skos:broader :c .
        :c skos:prefLabel "c" .""")

    assert links(loaded) == [("a", "b"), ("b", "c")]
    assert labels(loaded)["b"] == []
    assert loaded.notes == {"unlabelled": [E + "b"]}


def test_skos_xl_labels_are_labels_and_not_concepts(turtle):
    loaded = turtle(""":a a skos:Concept ; xl:prefLabel :l1 ; xl:altLabel [ xl:literalForm "maize"@en ] .
        :l1 a xl:Label ; xl:literalForm "corn"@en .""")

    assert labels(loaded) == {"a": ["corn", "maize"]}


def test_schemes_collections_and_the_vocabulary_itself_are_no_concepts(turtle):
    loaded = turtle(""":s a skos:ConceptScheme ; skos:prefLabel "scheme" . skos:Concept a owl:Class .
        :c a skos:Collection ; skos:prefLabel "group" . :Descriptor rdfs:subClassOf skos:Concept .
        :a a :Descriptor ; rdfs:label "kelp" .""")

    assert labels(loaded) == {"a": ["kelp"]}


def test_transitive_links_serve_only_where_there_are_no_direct_ones(turtle):
    body = ":a a skos:Concept ; skos:broaderTransitive :c . :b a skos:Concept . :c a skos:Concept ."

    assert links(turtle(body)) == [("a", "c")]
    assert links(turtle(body + ":a skos:broader :b . :b skos:broader :c .")) == [("a", "b"), ("b", "c")]


def test_members_of_an_equivalent_intersection_are_parents(turtle):
    loaded = turtle(""":sheep a owl:Class . :female a owl:Class .
        :ewe a owl:Class ; owl:equivalentClass [ owl:intersectionOf ( :sheep :female ) ] .""")

    assert links(loaded) == [("ewe", "female"), ("ewe", "sheep")]


def test_restriction_is_a_related_link_and_no_parent(turtle):
    loaded = turtle(""":fish a owl:Class ; rdfs:subClassOf owl:Thing . :fin a owl:Class ;
        rdfs:subClassOf [ a owl:Restriction ; owl:onProperty :partOf ; owl:someValuesFrom :fish ] .""")

    assert (list(labels(loaded)), links(loaded)) == (["fish", "fin"], [])
    assert loaded.concepts[1].related == [("partOf", E + "fish")]


def test_list_that_never_ends_does_not_hang(turtle):
    loaded = turtle(""":a a owl:Class . :b a owl:Class ; rdfs:subClassOf _:x .
        _:x owl:intersectionOf _:l . _:l rdf:first :a ; rdf:rest _:l .""")

    assert links(loaded) == [("b", "a")]


def test_imports_and_undefined_parents_are_reported(turtle):
    loaded = turtle(""":o a owl:Ontology ; owl:imports :other .
        :a a owl:Class ; rdfs:label "a" ; rdfs:subClassOf :elsewhere .""")

    assert loaded.notes == {"import not followed": [E + "other"], "undefined parent": [E + "elsewhere"]}


def test_obo_addresses_become_short_ids_and_deprecated_classes_are_left_out(turtle):
    loaded = turtle("""obo:T_1 a owl:Class ; rdfs:label "flu" ; oio:hasExactSynonym "grippe" ;
        oio:hasBroadSynonym "illness" . obo:T_2 a owl:Class ; rdfs:label "ague" ; owl:deprecated true .""")

    assert labels(loaded) == {"T:1": ["flu", "grippe"]}
    assert loaded.notes == {"obsolete": ["T:2"], "broad synonym": ["illness"]}


def test_classes_are_named_after_their_iris_where_the_file_has_no_labels(turtle):
    assert labels(turtle(":GoatCheese a owl:Class .")) == {"GoatCheese": ["Goat Cheese"]}


def test_blank_concepts_have_the_same_ids_on_every_load(turtle):
    body = '[ a skos:Concept ; skos:prefLabel "kelp" ; skos:broader [ skos:prefLabel "alga" ] ] .'

    assert turtle(body) == turtle(body)


@pytest.mark.parametrize("name", ["o", "O.OWL", "o.rdf.gz"])
@pytest.mark.parametrize("syntax", ["TURTLE", "N_TRIPLES", "RDF_XML", "JSON_LD"])
def test_syntax_is_recognised_from_the_content(turtle, ontology, name, syntax):
    body = ':a a skos:Concept ; skos:prefLabel "café"@en . :b skos:prefLabel "b" ; skos:broader :a .'
    triples = [quad.triple for quad in ox.parse(PREFIXES + body, ox.RdfFormat.TURTLE)]
    content = ox.serialize(triples, format=getattr(ox.RdfFormat, syntax))

    assert ontology(name, b"\xef\xbb\xbf" + content) == turtle(body)


def test_xml_is_read_in_the_encoding_it_declares_with_its_own_entities(ontology):
    prologue = '<?xml version="1.0" encoding="ISO-8859-1"?><!DOCTYPE rdf:RDF [<!ENTITY c "café">]>'

    assert labels(ontology("o.owl", rdf_xml("&c;", prologue).encode("latin-1"))) == {"a": ["café"]}


def test_entities_do_not_expand_without_bound(ontology):
    entities = '<!ENTITY e0 "ha">' + "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(8))

    with pytest.raises(SuperconceptError, match=r"o\.rdf.*XML cannot be read"):
        ontology("o.rdf", rdf_xml("&e8;", f"<!DOCTYPE rdf:RDF [{entities}]>"))


def test_entity_does_not_read_another_file(ontology, file):
    prologue = f'<!DOCTYPE rdf:RDF [<!ENTITY other SYSTEM "{file("other.txt", "private").as_uri()}">]>'

    with pytest.raises(SuperconceptError, match="XML cannot be read"):
        ontology("o.rdf", rdf_xml("&other;", prologue))


def test_json_ld_context_is_not_fetched(ontology, file):
    context = file("context.jsonld", '{"@context": {}}').as_uri()

    with pytest.raises(SuperconceptError, match="Nothing is fetched"):
        ontology("o.jsonld", json.dumps({"@context": context, "@id": E + "a"}))


def test_turtle_of_prefixed_names_is_not_held_to_the_limit_on_a_record(ontology, monkeypatch):
    monkeypatch.setattr(limits, "RECORD_BYTES", 1_000)
    prefixes = "@prefix : <http://x/> . @prefix skos: <http://www.w3.org/2004/02/skos/core#> .\n"

    read = ontology("o.ttl", prefixes + "".join(f':c{n} skos:prefLabel "c{n}" .\n' for n in range(100)))

    assert len(read.concepts) == 100


def test_triple_terms_nested_past_the_limit_are_refused(ontology):
    with pytest.raises(SuperconceptError, match="nested more than 200"):
        ontology("o.ttl", "<a:a> <a:p> " + "<<( <a:a> <a:p> " * 100_000 + "1" + " )>>" * 100_000 + " .")


def test_json_ld_nested_past_the_limit_is_refused(ontology):
    with pytest.raises(SuperconceptError, match="nested"):
        ontology("o.jsonld", f'{{"{E}p":' * 5_000 + "1" + "}" * 5_000)


def test_rdf_xml_that_is_cut_short_is_refused(ontology):
    with pytest.raises(SuperconceptError, match="XML cannot be read"):
        ontology("o.rdf", rdf_xml("kelp").removesuffix("</rdf:RDF>"))


def test_broken_turtle_is_refused_with_its_line(turtle):
    with pytest.raises(SuperconceptError, match=r"o\.ttl, line 7: the Turtle cannot be read"):
        turtle(":a a skos:Concept .\n:b a nowhere:Concept .")


@pytest.mark.parametrize("content", ['<Ontology xmlns="http://www.w3.org/2002/07/owl#"/>', "Prefix(:=<a:b>)"])
def test_other_owl_syntaxes_are_refused_with_the_way_out(ontology, content):
    with pytest.raises(SuperconceptError, match="Save the ontology as RDF/XML or Turtle"):
        ontology("o.owl", content)


def test_equivalent_classes_share_their_parents(turtle):
    loaded = turtle(""":fish a owl:Class . :food a owl:Class . :cod rdfs:subClassOf :fish .
        :torsk rdfs:subClassOf :food ; owl:equivalentClass :cod .""")

    assert links(loaded) == [("cod", "fish"), ("cod", "food"), ("torsk", "fish"), ("torsk", "food")]


def test_sub_properties_count_as_the_label_or_link_above_them(turtle):
    loaded = turtle(""":boat skos:prefLabel "boat" .
        :canoe skos:prefLabel "canoe" ; :kindOf :boat ; :nick "dugout" .
        :keel skos:prefLabel "keel" ; <http://purl.org/iso25964/skos-thes#broaderPartitive> :boat ;
            :weight 9 .
        :kindOf rdfs:subPropertyOf :under . :under rdfs:subPropertyOf skos:broader .
        :nick rdfs:subPropertyOf skos:altLabel .""")

    assert links(loaded) == [("canoe", "boat"), ("keel", "boat")]
    assert labels(loaded)["canoe"] == ["canoe", "dugout"]
    assert loaded.notes == {"unused property": [E + "weight"]}


def test_file_that_lists_every_descendant_gives_the_direct_links(turtle):
    loaded = turtle(""":a a skos:Concept ; skos:narrowerTransitive :c, :b . :c a skos:Concept .
        :b a skos:Concept ; skos:narrowerTransitive :c . :d a skos:Concept ; skos:broader :a .""")

    assert links(loaded) == [("b", "a"), ("c", "b"), ("d", "a")]


@given(*[st.lists(st.tuples(st.sampled_from("abcdef"), st.sampled_from("abcdef")), max_size=10)] * 2)
def test_dropping_implied_links_loses_no_superconcept(direct, transitive):
    def with_links(pairs):
        return ontology_of({key: [above for below, above in pairs if below == key] for key in "abcdef"})

    reduced = with_links(direct)
    add_unimplied_links(reduced.concepts, transitive)

    assert distances(reduced).keys() == distances(with_links(direct + transitive)).keys()


def test_spaces_around_an_iri_are_not_part_of_it(ontology):
    loaded = ontology("o.rdf", rdf_xml("kelp").replace(f'"{E}a"', f'" {E}a "'))

    assert labels(loaded) == {"a": ["kelp"]}


def test_only_language_of_a_file_is_its_language(turtle):
    assert turtle(':a skos:prefLabel "saukko"@fi .').language == "fi"


def test_deprecated_concepts_are_kept_as_former_ids_with_their_successors(turtle):
    loaded = turtle("""@prefix dct: <http://purl.org/dc/terms/> .
        :new skos:prefLabel "new" ; dct:replaces :older . :old owl:deprecated true ; dct:isReplacedBy :new .
        obo:T_1 a owl:Class ; oio:hasAlternativeId "T:7" .
        obo:T_2 owl:deprecated true ; obo:IAO_0100001 "T:1" .""")

    assert loaded.former_ids == {
        E + "old": [E + "new"],
        E + "older": [E + "new"],
        "T:2": ["T:1"],
        "T:7": ["T:1"],
    }


def test_labels_and_links_may_be_in_different_files(file):
    hierarchy = file("links.ttl", PREFIXES + ":a rdfs:subClassOf :b . :b a owl:Class .")
    names = file("names.ttl", PREFIXES + ':a rdfs:label "kelp" . :b rdfs:label "alga" .')

    loaded = read_ontology([hierarchy, names])

    assert (labels(loaded), links(loaded)) == ({"a": ["kelp"], "b": ["alga"]}, [("a", "b")])


@pytest.mark.parametrize(
    "opening", ["@prefix s:\t<{}> .", "PREFIX s:\t<{}>", "# SKOS\t<{0}>\nPREFIX s: <{0}>"]
)
def test_tabs_in_turtle_do_not_make_it_a_table(ontology, opening):
    content = opening.format("http://www.w3.org/2004/02/skos/core#") + f'\n<{E}a>\ts:prefLabel\t"kelp" .'

    assert labels(ontology("thesaurus", content)) == {"a": ["kelp"]}
