"""What earlier releases wrote still opens. Add a file for each new format version, and change none."""

from pathlib import Path

import pytest

import superconcept as sc
from superconcept import sample

FILES = Path(__file__).with_name("released")


@pytest.mark.parametrize("file", sorted(FILES.glob("*.model")), ids=lambda file: file.name)
def test_model(file):
    model = sc.load_model(file)

    assert model.predict(["A gadwall on the mill pond.", "Two otters."]) == ["birds", "mammals"]
    assert model.explain("A gadwall.").table["path"][0][-1] == "gadwall"


@pytest.mark.parametrize("file", sorted(FILES.glob("format-?.backup")), ids=lambda file: file.name)
def test_backup_and_the_graph_that_it_holds(kb, file):
    kb.restore(file)

    assert (kb.describe_ontology("nature").concepts, len(kb.documents("notes"))) == (154, 300)
    assert kb.comparison(kb.experiments()["id"][0]).verdict.helps
    assert list(kb.superconcepts("nature", "otter", 2)["name"]) == ["mustelid", "mammal"]
    assert kb.features("notes", "nature", "all").counts.sum(axis=1).min() >= 4


def test_files_that_the_first_release_stored_are_known_again(kb):
    kb.restore(FILES / "format-1.backup")

    assert (kb.load_ontology(sample.ONTOLOGY).name, kb.load_corpus(sample.CORPUS).name) == ("nature", "notes")
