import json

import pandas as pd
import pytest

import superconcept as sc
from oracle import ontology_of
from superconcept.core.corpus import fingerprint

HEART = ["She had unstable angina.", "It was unstable angina.", "Unstable angina, again."] * 2
LUNG = ["A cough at night.", "The cough.", "He had a cough."] * 2


def notes(heart="heart"):
    frame = pd.DataFrame({"text": HEART + LUNG, "labels": [heart] * 6 + ["lung"] * 6})
    return frame.assign(split=(["train"] * 5 + ["test"]) * 2)


@pytest.fixture
def loaded(kb):
    kb.load_corpus(notes(), "notes")
    kb.load_ontology(ontology_of({"angina": ["disease"]}), "diseases")
    return kb


def test_accepted_suggestion_is_found_generalised_and_not_suggested_again(loaded, tmp_path):
    table = loaded.suggest("notes", "diseases", "heart")

    report = loaded.accept_suggestions("diseases", table, path=tmp_path / "more.yaml")

    assert report.name == "diseases-extended"
    assert loaded.describe_ontology("diseases").concepts == 2
    features = loaded.features("notes", report.name, depth=2)
    totals = dict(zip(features.concept_ids, features.counts.sum(axis=0), strict=True))
    assert totals == {"angina": 6, "disease": 6, "unstable angina": 6}
    assert loaded.suggest("notes", report.name, "heart").empty
    assert loaded.load_ontology(tmp_path / "more.yaml").name == report.name  # the same content


def test_reviewed_file_as_a_spreadsheet_saves_it(loaded, tmp_path):
    path = tmp_path / "reviewed.csv"
    path.write_bytes("\ufeffPhrase;Parent;remark\r\ncough;disease;fine\r\n;;\r\nstent;;\r\n".encode())

    loaded.accept_suggestions("diseases", path, "diseases")

    added = [(concept.name, concept.broader) for concept in loaded.ontology("diseases").concepts[2:]]
    assert added == [("cough", ["disease"]), ("stent", [])]


def test_table_without_phrases_is_refused(loaded):
    with pytest.raises(sc.SuperconceptError, match="no column named phrase; it has word"):
        loaded.accept_suggestions("diseases", pd.DataFrame({"word": ["cough"]}))


def test_new_ontology_does_not_overwrite_a_file(loaded, tmp_path):
    (path := tmp_path / "mine.yaml").write_text("- precious")

    with pytest.raises(sc.SuperconceptError, match="exists"):
        loaded.accept_suggestions(None, loaded.suggest("notes"), path=path)
    assert path.read_text() == "- precious"


def test_without_a_test_split_a_third_is_held_back_and_the_ontology_records_the_rest(kb):
    texts = [f"{'Angina' if number % 2 else 'Cough'}, case {number}." for number in range(90)]
    kb.load_corpus(pd.DataFrame({"text": texts, "labels": ["lung", "heart"] * 45}), "unsplit")

    table = kb.suggest("unsplit", top=1)

    seen = kb.ontology(kb.accept_suggestions(None, table).name).provenance.labels
    assert set(seen) < set(map(fingerprint, texts))
    assert 50 < len(seen) == table["in_category"].sum() < 70


def test_coverage_of_stored_things(loaded):
    table = loaded.coverage("notes", "diseases", "heart")

    assert table[table["in_ontology"]]["word"].tolist() == ["angina", "angina"]


def test_commands_go_from_nothing_to_a_file_and_keep_a_formula_as_text(cli, kb, tmp_path):
    kb.load_corpus(notes("=1+1"), "notes")
    review, result = tmp_path / "review.csv", tmp_path / "new.yaml"

    assert cli("ontology", "suggest", "notes", "--output", review)[0] == 0
    assert cli("ontology", "accept", review, "--output", result)[0] == 0

    assert '"\'=1+1"' in review.read_text(encoding="utf-8")
    concepts = kb.ontology(kb.load_ontology(result).name).concepts
    assert {c.name: c.broader for c in concepts if c.synonyms} == {
        "unstable angina": ["=1+1"],
        "cough": ["lung"],
    }


def test_command_prints_evidence_as_text_or_json(cli, loaded):
    arguments = ("ontology", "suggest", "notes", "-o", "diseases", "--category", "heart")

    assert "unstable angina, under angina: in 5 documents, 0 elsewhere" in cli(*arguments)[1]
    assert [row["phrase"] for row in json.loads(cli(*arguments, "--json")[1])["table"]] == ["unstable angina"]
