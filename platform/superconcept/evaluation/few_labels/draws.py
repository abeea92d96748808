"""Drawing a few labels for each category, and one verdict from several such draws."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import stdtrit

from superconcept.core.records import Experiment, Run
from superconcept.evaluation.dataset import Rows
from superconcept.evaluation.measures import Labels
from superconcept.evaluation.outcomes import CHOSEN, WORDS
from superconcept.evaluation.scoring import Scoring
from superconcept.evaluation.verdict import verdict_of

_SHARED_BY_DRAWS = ("language", "majority", "majority_score", "majority_accuracy", "rare")


def draw(Y: Labels, count: int, seed: Sequence[int]) -> Rows:
    """Random rows that give each category ``count`` documents, or all that it has.

    The rarest category goes first, and a document counts for each of its labels. Documents in none of the
    categories are drawn as one more category.
    """
    order = np.random.default_rng(seed).permutation(len(Y))
    members = np.column_stack([Y, ~Y.any(axis=1)])[order]
    drawn = np.zeros(len(Y), bool)
    for column in np.argsort(members.sum(axis=0), kind="stable"):
        own = members[:, column]
        lacking = max(count - int((own & drawn).sum()), 0)
        drawn[np.flatnonzero(own & ~drawn)[:lacking]] = True
    return np.sort(order[drawn])


def over_draws(
    each: list[Experiment],
    curve: pd.DataFrame,
    labels: int,
    labels_per_category: int | None,
    ontologies: list[str],
    scoring: Scoring,
) -> Experiment:
    """The mean of the draws' experiments, which had ``labels`` labels. It keeps the first's predictions."""
    first = each[0]
    words, chosen = (_mean_run(runs) for runs in zip(*(one.runs for one in each), strict=True))
    further: dict[str, Any] = {name: first.summary[name] for name in _SHARED_BY_DRAWS}
    for name in "baseline_on_all", "score_on_all":
        further[name] = _mean([one.summary[name] for one in each])
    further |= {"labels_per_category": labels_per_category, "draws": len(each)}
    if chosen.scores["gain_low"] > 0:
        needed, further["worth_is_bound"] = labels_needed(curve[curve["name"] == WORDS], chosen.score, labels)
        further["labels_worth"] = round(needed - labels) or None
    used = {block["ontology"] for block in chosen.configuration["blocks"]}
    unmatched = [name for name in ontologies if name not in used]
    verdict = verdict_of(words, chosen, ontologies, unmatched, len(scoring.splits), scoring.warnings, further)

    rows = [
        {"name": run.name, "ontology": None, "depth": None, "score": run.score, **run.scores}
        for run in (words, chosen)
    ]
    categories = pd.concat(one.tables["categories"] for one in each)
    tables = {
        "configurations": pd.DataFrame(rows),
        "categories": categories.groupby(["name", "category"], sort=False).mean().reset_index(),
        "curve": curve,
        "draws": pd.DataFrame([{run.name: run.score for run in one.runs} for one in each])[[WORDS, CHOSEN]],
    }
    return replace(first, runs=[words, chosen], summary=vars(verdict), tables=tables)


def _mean_run(runs: Sequence[Run]) -> Run:
    """The gain's interval is a draw's own, over the documents, widened by how much draws differ."""
    scores = {name: _mean([run.scores[name] for run in runs]) for name in runs[0].scores}
    if len(runs) > 1:
        gains = np.array([run.scores["gain"] for run in runs])
        # Wide enough for 95% of single draws, and for the error of the mean of so few.
        by_draws = gains.std(ddof=1) * max(1.96, stdtrit(len(runs) - 1, 0.975) / np.sqrt(len(runs)))
        for bound, sign in ("gain_low", -1), ("gain_high", 1):
            by_documents = np.mean([run.scores[bound] for run in runs]) - gains.mean()
            scores[bound] = float(np.clip(gains.mean() + sign * np.hypot(by_documents, by_draws), -1, 1))
    return replace(runs[0], score=float(np.mean([run.score for run in runs])), scores=scores)


def _mean(values: Sequence[float | None]) -> float | None:
    return None if None in values else float(np.mean(np.array(values)))


def labels_needed(curve: pd.DataFrame, score: float, least: int) -> tuple[float, bool]:
    """The labels, from ``least`` up, at which a curve first reaches a score, and whether it never does.

    Between two points the curve is taken as straight in the logarithm of the labels.
    """
    curve = curve[curve["documents"] >= least - 1]  # the means over draws were rounded
    logarithms, scores = np.log1p(curve["documents"].to_numpy()), curve["score"].to_numpy()
    reaching = np.flatnonzero(scores >= score)
    if not len(reaching):
        return float(curve["documents"].max()), True
    between = slice(max(reaching[0] - 1, 0), reaching[0] + 1)
    return float(np.expm1(np.interp(score, scores[between], logarithms[between]))), False
