"""Loads of several files, former ids, and hierarchies that are hard to generalise."""

import json
import random

import pytest

import superconcept as sc
from oracle import distances, ontology_of
from superconcept.core.ontology import Concept, Ontology
from superconcept.graph.store import generalising, names, ontologies
from superconcept.graph.store.generalising import Plan

HEADINGS = "Face;A01\nSense Organs;A09\nEye;A01.1\nEye;A09.3\nEyebrows;A01.1.2\n"
RELEASE = """
[Term]
id: T:1
name: otter
alt_id: T:7

[Term]
id: T:2
name: sea dog
is_obsolete: true
replaced_by: T:1

[Term]
id: T:3
name: kraken
is_obsolete: true
"""


@pytest.fixture
def write(tmp_path):
    def write(name, content):
        (tmp_path / name).write_text(content)
        return tmp_path / name

    return write


def above(kb, ontology, concept):
    return dict(kb.superconcepts(ontology, concept)[["id", "distance"]].to_numpy().tolist())


def test_concept_without_tree_numbers_is_under_just_what_its_headings_are_under(kb, write):
    extra = write("extra.csv", "name,broader\nmonobrow,Eyebrows\nfaint monobrow,monobrow\nloner,\n")

    report = kb.load_ontology([write("mtrees.bin", HEADINGS), extra], name="all")

    assert report.concepts == 7
    assert above(kb, "all", "monobrow") == {"Eyebrows": 1, "Eye": 2, "Face": 3}
    assert above(kb, "all", "faint monobrow") == {"monobrow": 1, "Eyebrows": 2, "Eye": 3, "Face": 4}
    assert kb.load_ontology([extra, write("mtrees.bin", HEADINGS)], max_depth=3).deeper


def test_edit_in_place_reaches_the_concepts_that_inherit(kb, write):
    files = [write("mtrees.bin", HEADINGS), write("extra.csv", "name,broader\nmonobrow,Eyebrows\n")]
    kb.load_ontology(files, name="all")
    write("mtrees.bin", HEADINGS.replace("A01.1.2", "A09.3.2"))

    kb.load_ontology(files, name="all")

    assert above(kb, "all", "monobrow") == {"Eyebrows": 1, "Eye": 2, "Sense Organs": 3}


def test_several_files_are_loaded_and_previewed_on_the_command_line(cli, kb, write):
    files = write("mtrees.bin", HEADINGS), write("extra.csv", "Begriff,Ober\nmonobrow,Eyebrows\n")
    columns = "--name-column", "Begriff", "--broader-column", "Ober"

    status, _, message = cli("ontology", "load", *files)
    assert (status, "--name-column" in message) == (1, True)

    _, preview, _ = cli("ontology", "load", *files, *columns, "--dry-run")
    assert "extra.csv is read as table" in preview
    assert "monobrow (id monobrow)\n    broader: 'Eyebrows'" in preview
    assert kb.ontologies().empty

    _, report, _ = cli("ontology", "load", *files, *columns, "--exclude-label", "Face", "--json")
    assert (json.loads(report)["name"], json.loads(report)["concepts"]) == ("mtrees", 5)
    assert kb.ontology("mtrees").settings.exclude_labels == ("Face",)


def test_unknown_option_and_missing_file_store_nothing(kb, write):
    with pytest.raises(sc.SuperconceptError, match="no option name_col"):
        kb.load_ontology(write("a.csv", "name\nowl\n"), name_col="name")
    with pytest.raises(sc.SuperconceptError, match=r"no file at absent\.csv"):
        kb.load_ontology([write("a.csv", "name\nowl\n"), "absent.csv"])

    assert kb.ontologies().empty


def test_former_ids_are_stored_and_survive_a_backup(kb, write, tmp_path):
    kb.load_ontology(write("o.obo", RELEASE), "o")
    kb.load_ontology(ontology_of({"a": []}), "plain")
    kb.backup(tmp_path / "kb.backup")
    kb.delete_ontology("o")
    kb.restore(tmp_path / "kb.backup")
    database = kb._store.database

    def successors(name, id):
        return ontologies.successors(database, names.find(database, "ontology", name), id)

    assert kb.ontology("o").former_ids == {"T:2": ["T:1"], "T:3": [], "T:7": ["T:1"]}
    assert [successors("o", id) for id in ("T:7", "T:3", "T:1")] == [["T:1"], [], None]
    assert successors("plain", "T:7") is None


def test_dense_hierarchy_is_generalised_in_batches_of_bounded_size(kb, monkeypatch):
    monkeypatch.setattr(generalising, "BATCH_LINKS", 500)
    rng = random.Random(0)
    ontology = ontology_of({f"c{n}": [f"c{p}" for p in rng.sample(range(n), min(n, 5))] for n in range(80)})
    expected = distances(ontology)

    batches = [batch for _, batch in Plan(ontology).batches(range(80))]
    report = kb.load_ontology(ontology, "dense")

    assert max(sum(int(below[1:]) in batch for below, _ in expected) for batch in batches) <= 500
    assert report.superconcept_links == len(expected) - 80


def test_cycle_under_a_numbered_concept_is_generalised_once():
    top = Concept("top", "top", tree_numbers=["A"])
    ring = ontology_of({"a": ["b", "top"], "b": ["a"], "leaf": ["top"]})
    ontology = Ontology([top, *ring.concepts[:3]])

    assert list(Plan(ontology).batches(range(4))) == [
        ("generalise", [0, 1, 2]),
        ("inherit_superconcepts", [3]),
    ]
