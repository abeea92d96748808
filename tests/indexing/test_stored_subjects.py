"""Indexing with the graph, and from the command line."""

import json
import re
import shlex
from dataclasses import replace
from pathlib import Path

import pandas as pd
import pytest

from superconcept.core.corpus import Document
from superconcept.core.errors import InvalidInput, NotFound
from superconcept.formats.ontology.reading import write_ontology


@pytest.fixture
def suggested(kb, thesaurus):
    """A corpus that spells its labels as names, with suggestions stored."""
    kb.load_ontology(thesaurus, name="animals")
    documents = [Document("a", "A wren, a lutra and an otter"), Document("b", "An otter", ("otter",))]
    kb.load_corpus([*documents, Document("c", "Rain")], name="notes")
    assert kb.store_suggestions("notes", kb.train_indexer("animals")) == 3
    return kb


def statuses(kb, document=None):
    table = kb.suggested_subjects("notes", "animals", document)
    return [tuple(row) for row in table[["document", "concept", "status"]].to_numpy()]


def test_suggestions_are_stored_apart_from_labels_and_replace_earlier_ones(suggested):
    assert statuses(suggested) == [("a", "OTTER", "open"), ("a", "WREN", "open"), ("b", "OTTER", "accepted")]
    assert [document.labels for document in suggested.documents("notes")] == [(), ("otter",), ()]

    suggested.store_suggestions("notes", suggested.train_indexer("animals"), limit=1)

    assert statuses(suggested, "a") == [("a", "OTTER", "open")]
    assert statuses(suggested, "c") == []


def test_accepting_adds_a_label_in_the_corpus_spelling_and_rejecting_takes_it_back(suggested):
    for concept in "OTTER", "wren", "wren":
        suggested.accept_subject("notes", "animals", "a", concept)
    assert suggested.document("notes", "a").labels == ("WREN", "otter")

    for concept in "OTTER", "WREN":
        suggested.reject_subject("notes", "animals", "a", concept)

    assert not suggested.document("notes", "a").labelled
    assert statuses(suggested, "a") == [("a", "OTTER", "rejected"), ("a", "WREN", "rejected")]
    with pytest.raises(NotFound, match="Its suggestions are otter, wren"):
        suggested.accept_subject("notes", "animals", "a", "heron")


def test_rejection_outlasts_a_backup_and_a_new_release(suggested, thesaurus, tmp_path):
    suggested.reject_subject("notes", "animals", "a", "wren")
    before = statuses(suggested)
    suggested.backup(tmp_path / "all.backup")
    suggested.delete_corpus("notes")
    suggested.restore(tmp_path / "all.backup")
    assert statuses(suggested) == before

    older = suggested.train_indexer("animals")
    kept = [concept for concept in thesaurus.concepts if concept.id != "FISHING"]
    suggested.load_ontology(replace(thesaurus, concepts=kept), name="animals")
    with pytest.raises(InvalidInput, match="lacks the indexer's concepts FISHING"):
        suggested.store_suggestions("notes", older)
    suggested.store_suggestions("notes", suggested.train_indexer("animals"))

    assert statuses(suggested) == before


def test_command_trains_saves_and_writes_each_format(cli, thesaurus, notes, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_ontology(thesaurus, "animals.ttl")
    rows = [(d.id, d.text, "|".join(d.labels).title()) for d in notes(40)]
    pd.DataFrame(rows, columns=["id", "text", "about"]).to_csv("indexed.csv", index=False)
    pd.DataFrame({"id": ["x", "y"], "text": ["=Rods\nand a\twren", "Zzz"]}).to_csv("new.csv", index=False)

    training = "index -o animals.ttl --corpus indexed.csv --label-column about --save i.model"
    status, printed, _ = cli(*training.split())
    for name in "out.csv", "out.jsonl", "out.tsv":
        assert cli("index", "new.csv", "--model", "i.model", "--output", name)[0] == 0

    assert (status, "trained on 40 documents" in printed) == (0, True)
    table = pd.read_csv("out.csv")
    assert set(table["concept"]) == {"WREN", "BIRDS", "FISHING"}
    assert pd.read_json("out.jsonl", lines=True)["concept"].tolist() == table["concept"].tolist()
    uris = " ".join(f"<{id}>" for id in table["concept"])
    assert (tmp_path / "out.tsv").read_text() == f"'=Rods and a wren\t{uris}\nZzz\t\n"
    assert json.loads(cli(*["index", "new.csv", "--model", "i.model", "--store", "--json"])[1])["stored"] == 3
    assert "synonyms" in cli(*["index", "-o", "animals", "--corpus", "indexed", "--ablate"])[1]
    assert "WREN" in cli("predict", "i.model", "--text", "A wren")[1]
    assert '"wren"' in cli("explain", "i.model", "A wren")[1]
    assert "overwrite" in cli(*["index", "new.csv", "--model", "i.model", "--output", "new.csv"])[2]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("new.csv", "either --ontology"),
        ("-o animals", "or --save"),
        ("new.csv -o animals --output i.model", "saved with --save"),
        ("new.csv --model i.model --precision 0.9", "trained already"),
        ("new.csv -o animals --output out.xlsx", "not written"),
    ],
)
def test_command_names_a_mistake_before_any_work(cli, arguments, message):
    status, _, messages = cli("index", *arguments.split())

    assert status == 1
    assert message in messages


def test_examples_in_the_guide_run(cli, thesaurus, notes, tmp_path, monkeypatch):
    guide = (Path(__file__).parents[2] / "docs" / "indexing.md").read_text(encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    write_ontology(thesaurus, "thesaurus.ttl")
    pd.DataFrame({"text": d.text, "subjects": "|".join(d.labels)} for d in notes(30)).to_csv(
        "indexed.csv", index=False
    )
    pd.DataFrame({"text": ["Rods, and a wren"]}).to_csv("new.csv", index=False)
    names = {}

    for line in "".join(re.findall(r"```sh\n(.*?)```", guide, re.DOTALL)).splitlines():
        assert cli(*shlex.split(line)[1:])[0] == 0, line
    exec("\n".join(re.findall(r"```python\n(.*?)```", guide, re.DOTALL)), names)

    assert set(names["table"]["name"]) == {"wren", "birds", "fishing"}


def test_evaluation_takes_labels_by_name_and_adds_the_indexing_measures(kb, indexer, notes):
    named = [replace(d, labels=tuple(label.title() for label in d.labels)) for d in notes(30, seed=3)]
    kb.load_corpus(named, name="later")

    scores = kb.evaluate(indexer, "later").scores

    assert min(scores[name] for name in ("micro_f1", "hierarchical_f1", "precision@1", "ndcg@10")) > 0.95
