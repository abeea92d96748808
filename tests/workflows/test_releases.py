"""A new release of a stored ontology, with a corpus and a model."""

import json

import pandas as pd
import pytest

import superconcept as sc
from helpers import documents_of, zoo
from oracle import ontology_of
from superconcept.core.corpus import Document

OLD = {"eel": ["worm"], "elver": ["eel"], "cod": ["fish"], "kraken": []}
NEW = {"eel": ["fish"], "elver": ["eel"], "cod": ["fish"], "worm": []}


@pytest.fixture
def releases(kb):
    kb.load_ontology(ontology_of(OLD), "old")
    kb.load_ontology(ontology_of(NEW), "new")
    kb.load_corpus(documents_of("An elver.", "A cod and an eel.", "A cod.", "The kraken."), "c")


def test_moved_link_changes_the_documents_below_it_and_ranks_first(kb, releases):
    result = kb.diff("old", "new", "c")

    assert result.changes[["id", "change", "documents"]].to_numpy().tolist() == [
        ["eel", "moved", 2],
        ["kraken", "removed", 1],
    ]
    assert sorted(result.documents[["document", "concept", "change"]].to_numpy().tolist()) == [
        ["d0", "fish", "gained"],
        ["d0", "worm", "lost"],
        ["d1", "fish", "more"],
        ["d1", "worm", "lost"],
        ["d3", "kraken", "lost"],
    ]
    assert "Documents of c whose concepts differ: 3." in str(result)
    assert list(kb.diff("old", "new", "c", depth=0).documents["document"]) == ["d3"]
    assert "no change" in str(kb.diff("old", "old", "c"))


def test_command_prints_the_counts_and_writes_the_tables(cli, releases, tmp_path):
    status, printed, _ = cli("ontology", "diff", "old", "new")
    assert (status, printed.splitlines()[0]) == (0, "From old to new: 1 removed, 1 moved.")

    _, printed, _ = cli(
        "ontology", "diff", "old", "new", "--corpus", "c", "--documents", tmp_path / "d.csv", "--json"
    )
    assert json.loads(printed)["changes"][0]["id"] == "eel"
    assert len(pd.read_csv(tmp_path / "d.csv")) == 5


def test_load_that_replaces_an_ontology_prints_the_counts(cli, releases):
    _, _, messages = cli("ontology", "load", "new", "--name", "old")

    assert "Replaced old: 1 removed, 1 moved." in messages


def test_changed_prediction_comes_with_the_path_that_changed_it(kb):
    documents, broader = zoo(split=False)
    kb.load_corpus(documents, "notes")
    kb.load_ontology(ontology_of(broader | {"eel": ["tree"]}), "old")
    kb.load_ontology(ontology_of({"eel": ["fish"]} | broader), "new")
    kb.load_corpus([Document("moved", "An eel."), Document("same", documents[0].text)], "later")
    model = kb.train("notes", ["old"])

    result = kb.diff("old", "new", "later", model)

    ((document, before, after, path),) = result.predictions.to_numpy().tolist()
    assert (document, before, after) == ("moved", "tree", "fish")
    assert path in ('gains fish > eel > "eel"', 'loses tree > eel > "eel"')
    with pytest.raises(sc.SuperconceptError, match="corpus="):
        kb.diff("old", "new", model=model)
