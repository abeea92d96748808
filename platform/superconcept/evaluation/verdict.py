"""The answer: does the ontology help?"""

from dataclasses import dataclass, field
from typing import Any

import pandas as pd

from superconcept.core.records import Experiment, Run


@dataclass(frozen=True)
class Verdict:
    """The one concept configuration that training documents chose, against the tuned word baseline.

    Scores and gains are fractions of 1. ``gain_low`` to ``gain_high`` is a paired 95% bootstrap interval.
    """

    metric: str
    baseline: float
    score: float
    gain_low: float
    gain_high: float
    configuration: dict[str, Any]
    outcome: str  # "helps", "hurts" or "no gain"
    helps: bool
    sentence: str
    warnings: list[str]

    def __str__(self) -> str:
        return with_warnings(self.sentence, self.warnings)


@dataclass(frozen=True)
class Comparison:
    """``table`` has a row for each configuration, ``categories`` one for each of those and each category."""

    id: str
    verdict: Verdict
    table: pd.DataFrame = field(repr=False)
    categories: pd.DataFrame = field(repr=False)
    curve: pd.DataFrame = field(repr=False)

    @classmethod
    def of(cls, experiment: Experiment) -> "Comparison":
        tables = (experiment.tables[name] for name in ("configurations", "categories", "curve"))
        return cls(experiment.id, Verdict(**experiment.summary), *tables)

    def __str__(self) -> str:
        return str(self.verdict)


def outcome_of(low: float, high: float) -> tuple[str, str]:
    """What a gain's interval comes to, and the verb that says so."""
    return ("helps", "helps") if low > 0 else ("hurts", "hurts") if high < 0 else ("no gain", "shows no gain")


def with_warnings(sentence: str, warnings: list[str]) -> str:
    return "\n".join([sentence, *(f"Warning: {warning}" for warning in warnings)])


def verdict_of(words: Run, chosen: Run, ontologies: list[str], folds: int, warnings: list[str]) -> Verdict:
    low, high = chosen.scores["gain_low"], chosen.scores["gain_high"]
    outcome, verb = outcome_of(low, high)
    depths = {b["ontology"]: b["depth"] for b in chosen.configuration["blocks"] if b["ontology"]}
    reach = " and ".join(
        ("all depths" if depth == "all" else f"depth {depth}") + f" of {name}" * (len(depths) > 1)
        for name, depth in depths.items()
    )
    scored = f"{len(words.predictions):,} " + ("cross-validated documents" if folds > 1 else "test documents")
    sentence = (
        f"{' with '.join(ontologies)} {verb}: {words.metric} is {words.score:.1%} with words alone and "
        f"{chosen.score:.1%} with concepts at {reach} ({100 * chosen.scores['gain']:+z.1f} points, "
        f"95% interval {100 * low:+z.1f} to {100 * high:+z.1f}, on {scored})."
    )
    return Verdict(
        words.metric,
        words.score,
        chosen.score,
        low,
        high,
        chosen.configuration,
        outcome,
        low > 0,
        sentence,
        warnings,
    )
