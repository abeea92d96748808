"""A model, and the explanation of one prediction."""

from typing import TYPE_CHECKING

import pandas as pd

from superconcept.core.errors import listing
from superconcept.reports import charts
from superconcept.reports.parts import Chart, Facts, Mark, Page, Part, Passage, Section, Table
from superconcept.reports.wording import named, percent

if TYPE_CHECKING:
    from superconcept.classifiers.base import Model
    from superconcept.classifiers.explanation import Explanation

SHOWN_CATEGORIES, SHOWN_EVIDENCE = 5, 8
LONGEST_TEXT = 5_000  # characters of an explained text
COLOURS = "Green words speak for the category, and orange ones against it."


def model_facts(model: "Model") -> Facts:
    """What a model is, and what made it."""
    record = model.record
    facts = {
        "Model": str(model),
        "Categories": listing(model.names),
        "Trained on": record.corpus and f"{record.corpus} (digest {(record.corpus_digest or '')[:12]})",
        "Ontologies": listing(model.ontologies) or "none",
        f"Held-out {record.metric}": record.validation is not None and percent(record.validation),
        "Made": record.created and f"{record.created[:10]}, by superconcept {record.release}",
    }
    return Facts({term: value for term, value in facts.items() if value})


def marks_in(evidence: pd.DataFrame) -> list[Mark]:
    """From rows of an explanation's table. A row's contribution is shared among its places in the text."""
    return [
        Mark(start, end, " > ".join(row.path) or row.name, row.contribution / len(row.spans))
        for row in evidence.itertuples()
        for start, end in row.spans
    ]


def explanation_page(explanation: "Explanation") -> Page:
    names = explanation.names
    summary: list[Part] = [Facts({"Predicted": named(explanation.predicted, names), "Colours": COLOURS})]
    bars = []
    for category, score in list(explanation.scores.items())[:SHOWN_CATEGORIES]:
        evidence, name = explanation.evidence_for(category), names.get(category, category)
        shown = evidence[["evidence", "contribution"]]
        heading = f"{name}: score {score:+.3f}"
        summary.append(Passage(heading, explanation.text, marks_in(evidence), longest=LONGEST_TEXT))
        summary.append(Table(shown, {"contribution": "{:+.3f}".format}, SHOWN_EVIDENCE))
        rows = shown[:SHOWN_EVIDENCE].rename(columns={"evidence": "name"})
        bars.append(Chart(heading, "", charts.amounts(rows, "contribution", "contribution"), wide=True))
    lead = "Words in the text, and the concepts that they name, add up to each category's score."
    return Page("Why this prediction?", lead, summary, [Section("The weightiest evidence", "", bars)])
