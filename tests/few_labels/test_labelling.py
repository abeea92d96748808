"""From a stored corpus without labels to a model: embeddings, picks, labels and commands."""

import json
import shutil
from pathlib import Path

import pandas as pd
import pytest

import superconcept as sc
from helpers import word, zoo
from oracle import ontology_of
from superconcept.cli.few_labels import with_default_embedder
from superconcept.core.corpus import Document
from superconcept.core.errors import InvalidInput
from superconcept.features.embedder import DEFAULT_MODEL, Embedder
from superconcept.features.embedder_files import locate

CATEGORIES = ["billing", "delivery", "account login"]


@pytest.fixture
def embedded(monkeypatch):
    """Every text that is embedded during the test."""
    texts, embed = [], Embedder.embed
    monkeypatch.setattr(Embedder, "embed", lambda self, page: texts.extend(page) or embed(self, page))
    return texts


def test_a_text_is_embedded_once_whatever_happens_to_its_corpus(kb, tickets, embedded, tmp_path):
    documents, _ = tickets
    kb.load_corpus([*documents, Document("copy", documents[0].text)], "tickets")
    before = kb.embed("tickets")
    kb.label("tickets", {"t1": ["billing"]})
    kb.add_documents("tickets", [Document("new", "A new text.")])
    kb.embed("tickets")
    kb.backup(tmp_path / "backup")
    kb.delete_corpus("tickets")
    assert kb.ask("MATCH (n) WHERE n.embedder IS NOT NULL RETURN n").rows == []
    kb.restore(tmp_path / "backup")
    kb.load_corpus(documents[::-1], "tickets")

    with sc.connect() as other:
        assert (other.embed("tickets")[::-1] == before[:-1]).all()
    assert sorted(embedded) == sorted([d.text for d in documents] + ["A new text."])


def test_picks_are_open_documents_and_go_on_after_labelling(kb, tickets):
    documents, truth = tickets
    others = [Document("blank", " "), Document("held", "My bill is late.", split="test")]
    kb.load_corpus(documents + others, "tickets")
    model = kb.train("tickets", categories=CATEGORIES, embeddings=True)
    picks = kb.next_to_label("tickets", model, n=1000)
    assert sorted(picks["id"]) == sorted(truth)
    assert picks["title"][0] == documents[int(picks["id"][0][1:])].text

    kb.label("tickets", {id: [truth[id]] for id in picks["id"][:40]})
    assert kb.next_to_label("tickets", model, n=3)["id"].tolist() == picks["id"][40:43].tolist()
    assert kb.train("tickets", categories=CATEGORIES, embeddings=True).validation == 1


def test_documents_between_two_categories_are_picked_early_even_if_the_ontology_is_gone(kb):
    documents, broader = zoo(90, split=False)
    torn = [Document(f"torn{n}", f"Note\n{word(n)} {word(100 + n)}") for n in range(10)]
    kb.load_corpus([*torn, *(Document(d.id, d.text) for d in documents)], "zoo")
    kb.load_ontology(ontology_of(broader), "o")
    model = kb.train("zoo", ["o"], categories=["bird", "fish", "tree"])
    picks = kb.next_to_label("zoo", model, n=20)
    reasons = picks[:5].query("id.str.startswith('torn')")["reason"]
    assert len(reasons) and all("bird" in reason and "fish" in reason for reason in reasons)

    kb.delete_ontology("o")
    with sc.connect() as other:
        assert other.next_to_label("zoo", model, n=20).equals(picks)


def test_a_saved_model_explains_its_embeddings_and_checks_its_embedder(kb, tickets, tmp_path):
    documents, truth = tickets
    folder = shutil.copytree(locate(DEFAULT_MODEL)[1], tmp_path / "embedder")
    kb.load_corpus([Document(d.id, d.text, (truth[d.id],)) for d in documents], "tickets")
    kb.train("tickets", embeddings=folder, tune=False).save(tmp_path / "model")
    model = sc.load_model(tmp_path / "model")

    explanation = model.explain(documents[5].text)
    (name,) = explanation.table.query("kind == 'embeddings'")["name"]
    assert "nearest training documents: t5, " in name
    assert explanation.table["contribution"].sum() == pytest.approx(explanation.scores[truth["t5"]])
    with (folder / "tokenizer.json").open("a") as tokenizer:
        tokenizer.write(" ")
    with pytest.raises(InvalidInput, match="no longer the embedder"):
        model.predict(["My bill."])


def test_both_sides_of_a_verdict_and_of_a_clustering_have_the_embeddings(kb):
    documents, broader = zoo()
    kb.load_corpus(documents, "zoo")
    kb.load_ontology(ontology_of(broader), "o")
    result = kb.compare("zoo", ["o"], embeddings=True, tune=False)
    assert "with words and embeddings and" in result.verdict.sentence
    assert "embeddings" in [block["kind"] for block in result.verdict.configuration["blocks"]]
    clusters = kb.cluster("zoo", ["o"], embeddings=True, repeats=2)
    assert clusters.table["name"].tolist() == ["words + embeddings", "words + embeddings + o"]


def test_the_commands_go_from_a_list_of_categories_to_stored_labels(cli, tickets, tmp_path, monkeypatch):
    documents, truth = tickets
    monkeypatch.chdir(tmp_path)
    pd.DataFrame([(d.id, d.text) for d in documents], columns=["id", "text"]).to_csv(
        "tickets.csv", index=False
    )
    (tmp_path / "names.txt").write_text("\n".join(CATEGORIES))

    status, _, said = cli(
        "train", "tickets.csv", "--categories", "names.txt", "--embeddings", "default", "--output", "m"
    )
    assert (status, "Tied to a description only: billing" in said) == (0, True)
    assert cli("next-to-label", "tickets", "m", "-n", 4, "--output", "picks.csv")[0] == 0
    picks = pd.read_csv("picks.csv")
    picks.assign(label=picks["id"].map(truth)).to_csv("picks.csv", index=False)
    assert json.loads(cli("label", "tickets", "picks.csv", "--json")[1])["changed"] == 4
    assert json.loads(cli("embed", "tickets", "--json")[1])["dimensions"] == 384


def test_a_stored_comparison_from_few_labels_is_shown_with_its_curve(cli, kb, tmp_path):
    documents, broader = zoo()
    kb.load_corpus(documents, "zoo")
    kb.load_ontology(ontology_of(broader), "o")
    first, again = (cli("compare", "zoo", "-o", "o", "--labels-per-category", 0)[1] for _ in range(2))
    assert first == again and "from no labels" in first and "labels  words  chosen" in first
    kb.compare("zoo", ["o"], labels_per_category=0).report(tmp_path / "report.html")
    assert "The ontology is worth" in (tmp_path / "report.html").read_text(encoding="utf-8")


def test_the_manuals_example_needs_no_label(kb):
    page = (Path(__file__).parents[2] / "docs" / "few-labels.md").read_text(encoding="utf-8")
    names = {}
    exec(page.split("```python")[1].split("```")[0], names)

    assert names["model"].predict(["A gadwall on the mill pond."]) == ["birds"]
    assert all(names["model"].ties["concepts"])


def test_embeddings_may_be_a_bare_flag():
    assert with_default_embedder(["--embeddings", "-o", "x"]) == ["--embeddings=default", "-o", "x"]
    assert with_default_embedder(["--embeddings", "m", "--embeddings"]) == [
        "--embeddings",
        "m",
        "--embeddings=default",
    ]
