import csv
import io
import json
import tempfile
from dataclasses import replace
from pathlib import Path

import networkx as nx
import numpy as np
import pandas as pd
import pyarrow.parquet as pq
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse

from oracle import ontology_of
from superconcept.core.errors import SuperconceptError
from superconcept.core.ontology import Concept, MatchSettings, Ontology
from superconcept.core.outputs import replacing
from superconcept.core.provenance import Provenance
from superconcept.formats.export.matrices import write_features
from superconcept.formats.export.tables import csv_text
from superconcept.formats.ontology.checks import checked
from superconcept.formats.ontology.networks import to_networkx
from superconcept.formats.ontology.reading import read_ontology, write_ontology

AWKWARD = [
    "no",
    "null",
    "~",
    "007",
    "1.0",
    "1",
    "<<",
    "name",
    "name:x",
    "id: 3",
    "a|b; c",
    "['a']",
    "_:0",
    "=1+1",
]
AWKWARD += ["<script>", "'}) DETACH DELETE n //", "http://purl.obolibrary.org/obo/T_1", "http://a b", " a"]
LETTERS = st.characters(exclude_categories=["Cs", "Cc", "Cn"])
KEYS = st.sampled_from(AWKWARD) | st.text(LETTERS, min_size=1, max_size=6).filter(str.strip)
LABELS = KEYS | st.text(st.characters(exclude_categories=["Cs"], min_codepoint=1), max_size=6)


@st.composite
def ontologies(draw):
    ids = draw(st.lists(KEYS, min_size=1, max_size=6, unique=True))
    places = {key: draw(st.lists(st.sampled_from(["A", "A.1", "A.1.05", "B.2"]), max_size=2)) for key in ids}
    concepts = []
    for key in ids:
        parents = draw(st.lists(st.sampled_from(ids), max_size=3))
        concepts.append(
            Concept(
                key,
                draw(LABELS | st.just(key)),
                draw(st.lists(LABELS, max_size=3)),
                [parent for parent in parents if not (places[key] and places[parent])],
                draw(st.lists(st.tuples(st.just("related") | KEYS, st.sampled_from(ids)), max_size=3)),
                places[key],
            )
        )
    several = st.lists(KEYS, max_size=2).map(tuple)
    settings = st.builds(
        MatchSettings, several, several, several, st.none() | st.integers(1, 9), st.booleans(), st.booleans()
    )
    seen = draw(st.lists(st.integers(-(2**63), 2**63 - 1), max_size=3))
    language = draw(st.sampled_from(["en", "no", "pt-BR"]))
    return checked(
        Ontology(
            concepts,
            language,
            draw(st.integers(1, 99)),
            draw(settings),
            {},
            Provenance(frozenset(seen), frozenset(seen[1:])),
            draw(st.dictionaries(KEYS, st.lists(st.sampled_from(ids) | KEYS, max_size=2), max_size=3)),
        )
    )


@given(ontologies())
def test_checking_twice_changes_nothing(ontology):
    assert checked(ontology) == ontology


@pytest.mark.parametrize("name", ["o.ttl", "o.yaml", "o.graphml", "O.TTL.gz", None])
@given(ontology=ontologies())
def test_export_then_load_gives_an_equal_ontology(name, ontology):
    with tempfile.TemporaryDirectory() as folder:
        if name:
            write_ontology(ontology, Path(folder) / name)
        loaded = read_ontology(Path(folder) / name if name else to_networkx(ontology))

    assert replace(loaded, notes={}) == replace(ontology, notes={})


def test_yaml_export_is_as_short_as_a_person_would_write_it(tmp_path):
    write_ontology(ontology_of({"cocoa": ["crop"]}), tmp_path / "o.yaml")

    expected = "language: en\nmax_depth: 50\nconcepts:\n- name: cocoa\n  broader: [crop]\n- name: crop\n"
    assert (tmp_path / "o.yaml").read_text() == expected


def test_edges_of_a_graph_lead_to_broader_concepts_unless_they_say_otherwise():
    graph = nx.MultiDiGraph([("dog", "animal")])
    graph.add_edge("dog", 7, kind="narrower")
    graph.add_edge("dog", "animal", key="eats")
    graph.nodes[7].update(name="pug", synonym=['"mops" EXACT []'])

    dog, _, pug = read_ontology(graph).concepts

    assert dog == Concept("dog", "dog", ["dog"], ["animal"], [("eats", "animal")])
    assert pug == Concept("7", "pug", ["pug", "mops"], ["dog"])


def test_graphml_of_another_program_is_read(tmp_path):
    graph = nx.DiGraph()
    graph.add_edge("n1", "n2", id="e0")
    graph.nodes["n1"].update(label="dog", synonyms="hound|cur")
    nx.write_graphml(graph, tmp_path / "g.xml", edge_id_from_attribute="id")

    assert read_ontology(tmp_path / "g.xml").concepts[0] == Concept(
        "n1", "dog", ["dog", "hound", "cur"], ["n2"]
    )


def test_undirected_graph_is_refused():
    with pytest.raises(SuperconceptError, match="undirected"):
        read_ontology(nx.Graph([("a", "b")]))


def test_unknown_suffix_is_refused_with_the_choices(tmp_path):
    with pytest.raises(SuperconceptError, match=r"\.ttl \(SKOS\), \.yaml or \.graphml"):
        write_ontology(ontology_of({"a": []}), tmp_path / "o.json")
    with pytest.raises(SuperconceptError, match=r"\.npz or \.parquet"):
        write_features(tmp_path / "f.csv", np.ones((1, 1)), ["d"], ["c"])


def test_interrupted_write_leaves_the_earlier_file_and_nothing_else(file):
    path = file("o.yaml", "earlier")

    with pytest.raises(KeyboardInterrupt), replacing(path) as stream:
        stream.write(b"half")
        raise KeyboardInterrupt

    assert [(found.name, found.read_text()) for found in path.parent.iterdir()] == [("o.yaml", "earlier")]


def test_npz_opens_in_scipy_and_names_its_rows_and_columns(tmp_path):
    write_features(tmp_path / "f.npz", sparse.csr_array([[0, 2], [0, 0]]), ["007", "é"], ["a", "b"])

    assert sparse.load_npz(tmp_path / "f.npz").toarray().tolist() == [[0, 2], [0, 0]]
    with np.load(tmp_path / "f.npz") as names:
        assert (names["document_ids"].tolist(), names["concept_ids"].tolist()) == (["007", "é"], ["a", "b"])


def test_parquet_has_a_row_for_each_count_and_every_id_in_its_metadata(tmp_path):
    write_features(tmp_path / "f.parquet", sparse.csr_array([[0, 2], [0, 0]]), ["007", "é"], ["a", "b"])

    table = pq.read_table(tmp_path / "f.parquet")
    assert table.to_pylist() == [{"document_id": "007", "concept_id": "b", "count": 2}]
    assert json.loads(table.schema.metadata[b"document_ids"]) == ["007", "é"]


def test_text_is_no_formula_in_a_spreadsheet_and_numbers_stay_numbers():
    frame = pd.DataFrame({"=name": ["=1+1", " @x", "a;=1", "plain"], "gain": [-0.5, 1, 2, 3]})

    rows = list(csv.reader(io.StringIO(csv_text(frame)), quoting=csv.QUOTE_NONNUMERIC))

    assert rows == [["'=name", "gain"], ["'=1+1", -0.5], ["' @x", 1], ["a;=1", 2], ["plain", 3]]


def test_tree_with_edges_from_its_top_is_refused_until_their_kind_is_stated():
    tree = nx.balanced_tree(2, 2, create_using=nx.DiGraph)
    with pytest.raises(SuperconceptError, match="edges must lead to broader concepts"):
        read_ontology(tree)

    reversed_tree = read_ontology(tree.reverse())
    nx.set_edge_attributes(tree, "narrower", "kind")

    assert read_ontology(tree) == reversed_tree


@pytest.mark.parametrize("suffix", ["ttl", "yaml", "graphml"])
@pytest.mark.parametrize(("top", "kind"), [("group:1", "texts"), ("crop", "labels")])
def test_seen_in_an_early_export_is_texts_only_for_a_learned_taxonomy(tmp_path, suffix, top, kind):
    path = tmp_path / f"o.{suffix}"
    write_ontology(ontology_of({"oat": [top]}, provenance=Provenance(texts=frozenset([7]))), path)
    path.write_text(path.read_text().replace("seen_texts", "seen"))

    assert read_ontology(path).provenance == Provenance(**{kind: frozenset([7])})
