"""The report of an evaluation."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

import pandas as pd

from superconcept.reports import charts
from superconcept.reports.models import COLOURS, marks_in, model_facts
from superconcept.reports.parts import (
    Bullets,
    Card,
    Cards,
    Chart,
    Facts,
    Notice,
    Page,
    Part,
    Passage,
    Section,
    Table,
    warnings_as_notices,
)
from superconcept.reports.wording import capitalised, measure_name, named, percent

if TYPE_CHECKING:
    from superconcept.evaluation.assessment.result import Evaluation

SHOWN_BARS, SHOWN_CONFUSIONS, SHOWN_ERRORS = 20, 10, 6
_METHOD = [
    "The model labelled each document from its text alone, and its answers were set against the true labels.",
    "Documents that it is known to have learned from were left out. A near-copy of one is found only if the "
    "original is in the same collection.",
    "Intervals come from resampling the documents. They do not cover other kinds of text, or a later drift.",
    "The true labels are taken as right. Confident errors often turn out to be wrong labels.",
    "A category with few documents has an unsteady score.",
]


def evaluation_page(result: "Evaluation") -> Page:
    names = dict(zip(result.categories["category"], result.categories["name"], strict=True))
    summary: list[Part] = [
        Notice(result.sentence),
        Cards(_cards(result)),
        Bullets(result.remarks),
        *warnings_as_notices(result.warnings),
    ]
    errors = f"{len(result.errors):,} documents got a wrong label or lack a true one. {COLOURS}"
    sections = [
        Section("What the probabilities are worth", "", _curves(result, names)),
        Section("Categories", "", _categories(result.categories)),
        Section("Commonest confusions", "", _confusions(result.confusions, names)),
        Section("The most confident errors", errors, _errors(result, names)),
        Section("All measures", "", [_measures(result.score_table)]),
        Section("The model", "", [model_facts(result.model)]),
        Section("Method and limits", "", [Bullets(_METHOD)]),
        Section("Terms", "", [Facts.glossary("Accuracy", "Precision", "Recall", "F1", "95% interval")]),
    ]
    lead = "A model that gives categories to texts was tried on documents whose true categories are known."
    return Page(f"How well does the model label “{result.corpus}”?", lead, summary, sections)


def _cards(result: "Evaluation") -> list[Card]:
    if result.rare is not None:
        others = ["rare_recall", "rare_precision"]
    elif result.abstentions:
        others = ["micro_precision", "coverage"]
    else:
        others = ["macro_f1"] if "accuracy" in result.scores else ["micro_precision", "micro_recall"]
    cards = []
    for measure in dict.fromkeys([result.metric, *others]):
        low, high = map(percent, result.intervals[measure])
        title = capitalised(measure_name(measure))
        cards.append(Card(title, percent(result.scores[measure]), f"95% interval {low} to {high}"))
    return [*cards, Card("Documents", f"{result.documents:,}", f"{len(result.errors):,} with an error")]


def _curves(result: "Evaluation", names: Mapping[str, str]) -> list[Part]:
    recall, coverage, calibration = result.precision_recall, result.precision_coverage, result.calibration
    if recall is None or coverage is None or calibration is None or calibration.empty:
        return []
    gap = 100 * result.scores["expected_calibration_error"]
    return [
        Chart(
            "Answering only when sure",
            "Further left, more documents are left to a person, and the model keeps its surest answers.",
            charts.precision_against(coverage, "coverage", "documents that get an answer"),
        ),
        Chart(
            "Precision against recall" + ("" if result.rare is None else f", for {names[result.rare]}"),
            "Further right, more of the true labels are found, at the price of more wrong ones.",
            charts.precision_against(recall, "recall", "recall"),
        ),
        Chart(
            "Do the probabilities come true?",
            f"On the grey line, answers given with 80% are right 80% of the time. The mean gap is {gap:.1f} "
            "points. Larger dots stand for more answers.",
            charts.calibration(calibration),
            wide=True,
        ),
    ]


def _categories(categories: pd.DataFrame) -> list[Part]:
    largest = categories[:SHOWN_BARS].sort_values("f1", ascending=False, kind="stable")
    title = "F1 of each category" if len(categories) <= SHOWN_BARS else f"F1 of the {SHOWN_BARS} largest"
    headings = {"name": "category", "support": "documents", "predicted": "times given", "f1": "F1"}
    table = categories.drop(columns="category").rename(columns=headings)
    return [
        Chart(title, "", charts.shares(largest, "f1", "F1"), wide=True),
        Table(table, dict.fromkeys(["precision", "recall", "F1"], percent)),
    ]


def _confusions(confusions: pd.DataFrame, names: Mapping[str, str]) -> list[Part]:
    """A label that was missed or given without a counterpart shows in its category's row already."""
    pairs = confusions.dropna()[:SHOWN_CONFUSIONS].itertuples()
    rows = [(names[pair.label], names[pair.predicted], pair.documents) for pair in pairs]
    return [Table(pd.DataFrame(rows, columns=["missed", "given instead", "documents"]))] if rows else []


def _errors(result: "Evaluation", names: Mapping[str, str]) -> list[Part]:
    passages: list[Part] = []
    for error in result.errors[:SHOWN_ERRORS].itertuples():
        facts = {"True": named(error.labels, names), "Predicted": named(error.predicted, names)}
        if pd.notna(error.probability):
            facts["Confidence"] = percent(error.probability)
        marks = []
        if explanation := result.explanations.get(error.id):
            facts[f"For {named(explanation.scores, names)}"] = error.explanation
            marks = marks_in(explanation.table)
        passages.append(Passage(f"Document {error.id}", error.text, marks, facts))
    return passages


def _measures(scores: pd.DataFrame) -> Table:
    table = scores.assign(measure=scores["measure"].map(measure_name))
    ends = {"low": "95% interval from", "high": "to"}
    return Table(table.rename(columns=ends), dict.fromkeys(["score", *ends.values()], percent))
