import gzip
import re
from itertools import permutations

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import superconcept as sc
from helpers import HEART, counts_of, documents_of
from oracle import distances, ontology_of
from superconcept.core.ontology import Concept, Ontology

DESIGN_QUERY = """
MATCH (doc:Document {id: $id})-[:IN]->(:Corpus {name: $corpus})-[:ANNOTATED]->(o:Ontology {name: $ontology})
WITH DISTINCT doc, o
MATCH (doc)-[m:MENTIONS]->()-[s:SUPERCONCEPT]->(c)
WHERE s.distance <= $h AND (c)-[:IN]->(o)
RETURN c.id, sum(m.count)
"""
EYE = Ontology(
    [
        Concept("face", "Face", ["Face"], tree_numbers=["A01"]),
        Concept("senses", "Sense Organs", ["Sense Organs"], tree_numbers=["A09"]),
        Concept("eye", "Eye", ["Eye", "Oculus"], tree_numbers=["A01.1", "A09.3"]),
        Concept("brows", "Eyebrows", ["Eyebrows"], tree_numbers=["A01.1.2"]),
        Concept("other", "Other", ["Other"], tree_numbers=["A01.10"]),
    ]
)


def links(kb, name, depth=10**6):
    rows = kb.ask(
        "MATCH (:Ontology {name: $name})<-[:IN]-(a)-[s:SUPERCONCEPT]->(b) WHERE s.distance <= $depth "
        "RETURN collect(a.id), collect(b.id), collect(s.distance)",
        {"name": name, "depth": depth},
    ).rows[0]
    found = {(below, above): distance for below, above, distance in zip(*rows, strict=True)}
    assert len(found) == len(rows[0])
    return found


def test_concept_reached_by_two_paths_is_credited_once(kb):
    kb.load_ontology(ontology_of(HEART), "o")
    kb.load_corpus(documents_of("Myocarditis, and again myocarditis.", "", "Nothing here."), "c")

    assert counts_of(kb.features("c", "o")) == [{"myocarditis": 2}, {}, {}]
    everything = {"myocarditis": 2, "heart disease": 2, "inflammation": 2, "disease": 2}
    assert counts_of(kb.features("c", "o", depth=2))[0] == everything
    assert dict(kb.query(DESIGN_QUERY, id="d0", corpus="c", ontology="o", h=2).to_numpy()) == everything


@settings(max_examples=25, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.tuples(*[st.integers(0, 11)] * 2), max_size=30), st.sampled_from([1, 2, 50]))
def test_links_equal_networkx_on_random_graphs_with_cycles(kb, edges, max_depth):
    broader = {f"c{n}": sorted({f"c{b}" for a, b in edges if a == n != b}) for n in range(12)}
    ontology = ontology_of(broader, max_depth=max_depth)

    report = kb.load_ontology(ontology, "o")

    assert links(kb, "o") == distances(ontology)
    assert report.deeper == (max(distances(ontology_of(broader)).values()) > max_depth)


@pytest.mark.parametrize("shape", ["complete", "diamonds"])
def test_graphs_with_very_many_paths_load(kb, shape):
    broader = {}
    if shape == "complete":
        for below, above in permutations(map(str, range(40)), 2):
            broader.setdefault(below, []).append(above)
    else:
        broader = {f"{side}{n}": [f"l{n + 1}", f"r{n + 1}"] for n in range(45) for side in "lr"}
    ontology = ontology_of(broader)

    kb.load_ontology(ontology, "o")

    assert links(kb, "o") == distances(ontology)


def test_cycle_is_reported_and_counts_once(kb):
    report = kb.load_ontology(ontology_of({"squint": ["palsy"], "palsy": ["squint"]}), "o")
    kb.load_corpus(documents_of("A squint."), "c")

    assert "cycle" in report.notes
    assert counts_of(kb.features("c", "o", "all")) == [{"squint": 1, "palsy": 1}]


def test_tree_numbers_limit_what_is_above(kb):
    kb.load_ontology(EYE, "o")

    assert kb.superconcepts("o", "eyebrows").to_numpy().tolist() == [["eye", "Eye", 1], ["face", "Face", 2]]
    assert list(kb.superconcepts("o", "oculus", depth=1)["id"]) == ["face", "senses"]
    assert list(kb.superconcepts("o", "other")["id"]) == ["face"]


def test_deep_chain_stops_at_max_depth_and_says_so(kb):
    report = kb.load_ontology(ontology_of({f"c{n}": [f"c{n + 1}"] for n in range(5_000)}), "o", max_depth=8)

    assert report.deeper
    assert "deeper than the max_depth of 8" in str(report)
    assert list(kb.superconcepts("o", "c0")["distance"]) == list(range(1, 9))
    with pytest.raises(sc.SuperconceptError, match="max_depth"):
        kb.superconcepts("o", "c0", depth=9)


def test_hundred_thousand_children_load(kb):
    report = kb.load_ontology(ontology_of({f"c{n}": ["top"] for n in range(100_000)}), "o")

    assert (report.concepts, report.superconcept_links) == (100_001, 100_000)
    assert list(kb.superconcepts("o", "c99999")["id"]) == ["top"]


@pytest.mark.parametrize("depth", [-1, "two", 1.5, None, True])
def test_bad_depth_names_the_valid_ones(kb, depth):
    kb.load_ontology(ontology_of(HEART), "o")
    kb.load_corpus(documents_of("Angina."), "c")

    with pytest.raises(sc.SuperconceptError, match="whole number from 0 to 50, or 'all'"):
        kb.features("c", "o", depth)


def test_all_of_mesh_follows_its_tree_numbers(kb, data):
    file = data("desc2024.xml.gz")
    records = gzip.decompress(file.read_bytes()).decode().split("</DescriptorRecord>")[:-1]
    concepts = [
        Concept(
            re.search(r"<DescriptorUI>(\w+)", r)[1], "", tree_numbers=re.findall(r"<TreeNumber>([\w.]+)", r)
        )
        for r in records
    ]
    expected = distances(Ontology(concepts))

    report = kb.load_ontology(file, "mesh")

    assert report.superconcept_links == sum(a != b for a, b in expected) == 183_240
    for depth in 1, 3, 50:
        assert links(kb, "mesh", depth) == {pair: d for pair, d in expected.items() if d <= depth}


@settings(max_examples=25, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.integers(0, 11), st.sets(st.integers(0, 11), max_size=2), st.sampled_from(["one", "two"]))
def test_edit_of_one_concept_gives_the_graph_of_a_fresh_load(kb, edited, parents, synonym):
    ontology = ontology_of({f"c{n}": [f"c{n // 2}"] if n else [] for n in range(12)})
    kb.load_ontology(ontology, "o")
    concept = ontology.concepts[edited]
    concept.broader = [f"c{n}" for n in sorted(parents - {edited})]
    concept.synonyms.append(synonym)

    report = kb.load_ontology(ontology, "o")

    assert links(kb, "o") == distances(ontology)
    assert kb.ontology("o").concepts == ontology.concepts
    assert report.superconcept_links == len(distances(ontology)) - 12
    assert kb.annotator("o").find(["one, two"])[0] == [(concept.id, *{"one": (0, 3), "two": (5, 8)}[synonym])]
