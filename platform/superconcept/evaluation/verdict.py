"""The answer: does the ontology help?"""

from dataclasses import dataclass, field
from typing import Any

import pandas as pd

from superconcept.core.errors import listing
from superconcept.core.records import Experiment, Run
from superconcept.reports.comparison import baseline_name, comparison_page
from superconcept.reports.parts import Page
from superconcept.reports.reportable import Reportable


@dataclass(frozen=True)
class Verdict:
    """The one concept configuration that training documents chose, against the tuned word baseline.

    Scores and gains are fractions of 1. ``gain_low`` to ``gain_high`` is a paired 95% bootstrap interval.
    Where one answer dominates, it is the ``majority``, with what always giving it scores. Of two categories,
    ``rare`` is the one that ``screening`` measures are about. ``baseline_on_all`` and ``score_on_all``
    include the test documents that were left out as near-copies.

    From few labels, scores are means over the ``draws``, and the interval covers their spread too. The
    ontology is worth the ``labels_worth`` further labels in all that the baseline needs to score as well.
    With ``worth_is_bound``, the corpus had too few for that, and it is worth more.
    """

    metric: str
    baseline: float
    score: float
    gain_low: float
    gain_high: float
    configuration: dict[str, Any] = field(repr=False)
    outcome: str  # "helps", "hurts" or "no gain"
    helps: bool
    sentence: str
    warnings: list[str]
    language: str | None = None
    majority: str | None = None
    majority_score: float | None = None
    majority_accuracy: float | None = None
    rare: str | None = None
    screening: dict[str, list[float]] | None = None  # each measure's baseline and score
    baseline_on_all: float | None = None
    score_on_all: float | None = None
    labels_per_category: int | None = None
    draws: int | None = None
    labels_worth: float | None = None
    worth_is_bound: bool = False

    @property
    def remarks(self) -> list[str]:
        """What stands beside the sentence, each as a sentence of its own."""
        remarks = []
        if self.labels_worth is not None:
            amount = f"{'more than' if self.worth_is_bound else 'about'} {self.labels_worth:,.0f}"
            remarks.append(
                f"The ontology is worth {amount} labels: without it, that many more are needed for the same "
                f"{self.metric}."
            )
        if self.majority is not None:
            remarks.append(
                f"Always answering {self.majority} is right for {self.majority_accuracy:.1%} of the "
                "documents, "
                f"and scores a {self.metric} of {self.majority_score:.1%}."
            )
        if self.screening:
            precision, saved = self.screening["average_precision"], self.screening["work_saved"]
            remarks.append(
                f"For {self.rare}, average precision goes from {precision[0]:.1%} to {precision[1]:.1%}, and "
                f"the work saved at 95% recall from {saved[0]:z.1%} to {saved[1]:z.1%}."
            )
        if self.score_on_all is not None:
            remarks.append(
                f"With the near-copies of training documents, {self.metric} would go from "
                f"{self.baseline_on_all:.1%} to {self.score_on_all:.1%}."
            )
        if self.language:
            remarks.append(f"The texts were read as the language {self.language}.")
        return remarks

    def __str__(self) -> str:
        return with_warnings("\n".join([self.sentence, *self.remarks]), self.warnings)


@dataclass(frozen=True)
class Edit:
    """An ontology's scores before and after an edit, with the gain's paired 95% interval."""

    experiment: str  # the id of the edited ontology's comparison
    metric: str
    before: float
    after: float
    gain_low: float
    gain_high: float
    documents: int


@dataclass(frozen=True)
class Comparison(Reportable):
    """``table`` has a row for each configuration, ``categories`` one for each of those and each category.

    ``examples`` has a few documents that concepts put right or made wrong, while their texts are stored.
    From few labels, ``draws`` has both sides' scores in each draw.
    """

    id: str
    verdict: Verdict
    table: pd.DataFrame = field(repr=False)
    categories: pd.DataFrame = field(repr=False)
    curve: pd.DataFrame = field(repr=False)
    corpus: str = ""
    examples: pd.DataFrame | None = field(default=None, repr=False)
    draws: pd.DataFrame | None = field(default=None, repr=False)
    names: dict[str, str] = field(default_factory=dict, repr=False)  # of the categories that are codes

    @classmethod
    def of(cls, experiment: Experiment, examples: pd.DataFrame | None = None) -> "Comparison":
        table, categories, curve = (
            experiment.tables[name] for name in ("configurations", "categories", "curve")
        )
        return cls(
            experiment.id,
            Verdict(**experiment.summary),
            table,
            categories,
            curve,
            experiment.corpus,
            examples,
            experiment.tables.get("draws"),
        )

    def __str__(self) -> str:
        return str(self.verdict)

    def _page(self) -> Page:
        return comparison_page(self)


def outcome_of(low: float, high: float) -> tuple[str, str]:
    """What a gain's interval comes to, and the verb that says so."""
    return ("helps", "helps") if low > 0 else ("hurts", "hurts") if high < 0 else ("no gain", "shows no gain")


def with_warnings(sentence: str, warnings: list[str]) -> str:
    return "\n".join([sentence, *(f"Warning: {warning}" for warning in warnings)])


def verdict_of(
    words: Run,
    chosen: Run,
    ontologies: list[str],
    unmatched: list[str],
    folds: int,
    warnings: list[str],
    further: dict[str, Any],
) -> Verdict:
    """``unmatched`` are the ontologies that no training document mentions. ``further`` has other fields."""
    low, high = chosen.scores["gain_low"], chosen.scores["gain_high"]
    outcome, verb = outcome_of(low, high)
    scored = f"{len(words.predictions):,} " + ("cross-validated documents" if folds > 1 else "test documents")
    if (labels := further.get("labels_per_category")) is not None:
        drawn = f"{labels:,} label{'' if labels == 1 else 's'} a category" if labels else "no labels"
        scored += f", from {drawn}" + (
            f" in each of {further['draws']} draws" if further["draws"] > 1 else ""
        )
    without = baseline_name(words.configuration)
    start = f"{' with '.join(ontologies)} {verb}: "
    nothing = (
        "nothing matched, as no training document mentions a concept of {}. Check the language of its labels."
    )
    if unmatched == ontologies:
        baseline = f"{without.capitalize()} give {words.metric} {words.score:.1%} on {scored}."
        sentence = f"{start}{nothing.format(listing(unmatched))} {baseline}"
    else:
        warnings = warnings + [f"For {name}, {nothing.format('it')}" for name in unmatched]
        sentence = (
            f"{start}{words.metric} is {words.score:.1%} with {without} and "
            f"{chosen.score:.1%} with "
            f"concepts at {_reach(chosen)} ({100 * chosen.scores['gain']:+z.1f} points, "
            f"95% interval {100 * low:+z.1f} to {100 * high:+z.1f}, on {scored})."
        )
    if "work_saved" in words.scores:
        measures = "average_precision", "work_saved"
        further = {
            **further,
            "screening": {name: [words.scores[name], chosen.scores[name]] for name in measures},
        }
    figures = words.metric, words.score, chosen.score, low, high
    return Verdict(*figures, chosen.configuration, outcome, low > 0, sentence, warnings, **further)


def _reach(chosen: Run) -> str:
    depths = {
        block["ontology"]: block["depth"] for block in chosen.configuration["blocks"] if block["ontology"]
    }
    phrases = {name: "all depths" if depth == "all" else f"depth {depth}" for name, depth in depths.items()}
    if len(phrases) == 1:
        return "".join(phrases.values())
    return " and ".join(f"{phrase} of {name}" for name, phrase in phrases.items()) or "no depth"
