"""Reports, plots and what a notebook shows."""

import json
import re
from dataclasses import replace
from pathlib import Path

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import html

import superconcept as sc
from helpers import HOSTILE, compared, trained, zoo
from superconcept import sample
from superconcept.core.options.evaluation import EvaluationOptions
from superconcept.evaluation.assessment.result import assess
from superconcept.reports import charts
from superconcept.reports.parts import Mark, Passage
from superconcept.reports.rendering import fragment

IMAGE = '"><img src="x.png">'
SCREEN = 24 * 80


def self_contained(markup):
    """The page's tree, once it is known to hold nothing that could run or make a request."""
    tree = html.fromstring(markup)
    assert not tree.xpath("//script | //img | //link | //iframe | //a | //image | //*[@src or @href]")
    assert not re.search(r"url\((?!#)|@import", markup)
    return tree


def text_of(tree):
    return " ".join(" ".join(tree.itertext()).split())


@pytest.fixture(scope="module")
def hostile():
    """Documents with markup in their ids, texts and labels. Every seventh has a wrong label."""
    documents, broader = zoo(240)
    names = {"bird": HOSTILE[0], "fish": IMAGE, "tree": "{{ 7 * 7 }}"}
    documents = [
        replace(
            d, id=IMAGE + d.id, text=f"{d.text} {IMAGE}", labels=(names[d.labels[0] if n % 7 else "bird"],)
        )
        for n, d in enumerate(documents)
    ]
    return documents, {name: [IMAGE + parent] for name, (parent,) in broader.items()}


@pytest.fixture(scope="module")
def evaluation(hostile):
    return assess(trained(*hostile), hostile[0], HOSTILE[0], EvaluationOptions())


def test_evaluations_report_holds_its_figures_and_keeps_text_as_text(evaluation, tmp_path):
    evaluation.report(tmp_path / "report.html")

    tree = self_contained((tmp_path / "report.html").read_text(encoding="utf-8"))
    assert evaluation.sentence in text_of(tree)
    assert len(tree.xpath("//figure/svg")) == 4
    assert {IMAGE, HOSTILE[0], "{{ 7 * 7 }}"} <= set(tree.xpath("//svg//text/text()"))
    assert tree.xpath("//div[@class='text']")[0].text_content() == evaluation.errors["text"][0]


def test_comparisons_report_without_its_documents_says_so(hostile):
    result = compared(*hostile)

    tree = self_contained(result.to_html())

    assert result.verdict.sentence in text_of(tree)
    assert "no longer stored" in text_of(tree)
    assert len(tree.xpath("//figure/svg")) == 3


def test_categories_that_are_codes_are_shown_by_name():
    result = replace(compared(*zoo(60)), names={"bird": "Aves"})

    assert "Aves" in self_contained(result.to_html()).xpath("//td/text()")


def test_explanation_highlights_the_words_that_count(evaluation):
    species = zoo(240)[0][1].text.split()[1]
    explanation = evaluation.model.explain(f"🦆 {HOSTILE[0]} {species} unheard")

    (mark,) = self_contained(explanation._repr_html_()).xpath("//mark")

    assert (mark.text, mark.get("class")) == (species, "for")
    assert f"{IMAGE}fish > {species}" in mark.get("title")


def test_results_and_models_fit_a_screen(evaluation, hostile):
    model = evaluation.model
    for shown in evaluation, model, model.explain("Rain."), compared(*hostile):
        assert len(repr(shown)) < SCREEN
        assert len(text_of(self_contained(shown._repr_html_()).find_class("parts")[0])) > 40


@pytest.mark.parametrize(("name", "start"), [("p.svg", b"<svg"), ("p.PNG", b"\x89PNG")])
def test_plot_is_saved_as_its_suffix_says(evaluation, tmp_path, name, start):
    evaluation.plot().save(tmp_path / name)

    assert (tmp_path / name).read_bytes().startswith(start)
    with pytest.raises(sc.InvalidInput, match="no format of a picture"):
        evaluation.plot().save(tmp_path / "p.doc")


def test_no_axis_passes_a_hundred_percent():
    table = pd.DataFrame(
        {"ontology": "o", "depth": ["0", "all"], "score": [0.9, 1.0], "gain_low": 0.0, "gain_high": 0.2}
    )

    spec = charts.against_depth(table, 0.9, "accuracy")

    assert spec["layer"][0]["encoding"]["y"]["scale"]["domain"][1] == 1
    assert max(row["high"] or 0 for row in spec["data"]["values"]) == 1


@given(st.text("ab <&\"'\n🦆", min_size=1), st.lists(st.tuples(st.integers(0, 20), st.integers(0, 20))))
def test_overlapping_highlights_leave_the_text_whole(text, spans):
    marks = [Mark(start, end, "name") for start, end in spans]

    (shown,) = html.fromstring(fragment([Passage("", f"x{text}", marks)])).find_class("text")

    assert shown.text_content() == f"x{text}"
    marked = [
        character for place, character in enumerate(f"x{text}") if any(a <= place < b for a, b in spans)
    ]
    assert "".join(shown.xpath("mark/text()")) == "".join(marked)


def test_commands_write_reports(cli, kb, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    inputs = sample.CORPUS, "-o", sample.ONTOLOGY
    (tmp_path / "new.yaml").write_text(sample.ONTOLOGY.read_text().replace("gadwall", "gadwal"))

    result = json.loads(cli("run", *inputs, "--no-tune", "--report", "run.html", "--json")[1])
    cli("experiment", "show", result["id"], "--report", "shown.html")
    cli("train", *inputs, "--no-tune", "--output", "notes.model")
    cli("evaluate", "notes.model", "notes", "--report", "evaluation.html")
    cli("cluster", *inputs, "--repeats", 2, "--report", "clusters.html")
    cli(
        "ontology",
        "diff",
        "nature",
        "new.yaml",
        "--corpus",
        "notes",
        "--model",
        "notes.model",
        "--report",
        "diff.html",
    )

    pages = {path.stem: self_contained(path.read_text(encoding="utf-8")) for path in tmp_path.glob("*.html")}
    assert text_of(pages["run"]) == text_of(pages["shown"])
    assert "the ontology put it right" in text_of(pages["run"])
    first = result["examples"][0]
    assert pages["run"].xpath("//mark/text()")[0] == first["text"][slice(*first["mentions"][0][:2])]
    assert "How well does the model label “notes”?" in text_of(pages["evaluation"])
    assert "300 documents in" in text_of(pages["clusters"])
    assert "1 added, 1 removed" in text_of(pages["diff"])
    assert len(repr(kb.experiment(result["id"]))) < SCREEN
    kb.delete_corpus("notes")
    assert "no longer stored" in kb.comparison(result["id"]).to_html()


def test_result_of_the_first_release_has_a_report(kb):
    kb.restore(Path(__file__).parents[1] / "released" / "format-1.backup")
    result = kb.comparison(kb.experiments()["id"][0])

    text = text_of(self_contained(result.to_html()))

    assert result.verdict.sentence in text
    assert "Words; concepts of nature at depth" in text


def test_report_never_replaces_an_input(cli, tmp_path):
    corpus = tmp_path / "notes.csv"
    corpus.write_bytes(sample.CORPUS.read_bytes())

    status, _, messages = cli("run", corpus, "-o", sample.ONTOLOGY, "--report", corpus)

    assert (status, corpus.read_bytes()) == (1, sample.CORPUS.read_bytes())
    assert "Give --report another path" in messages


def test_comparison_from_no_labels_has_a_report(kb):
    names = kb.load_corpus(sample.CORPUS).name, [kb.load_ontology(sample.ONTOLOGY).name]
    ties = {"birds": "bird", "mammals": "mammal", "plants": "plant", "fungi": "fungus", "insects": "insect"}

    result = kb.compare(*names, categories=ties, labels_per_category=0)

    text = text_of(self_contained(result.to_html()))
    assert result.verdict.sentence in text
    assert "With 0 labelled documents" in text
