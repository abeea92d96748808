"""Scores of a model's decisions, with intervals from resampling the documents."""

from collections import Counter

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.sparse import csr_array, hstack

from superconcept.evaluation.assessment.answers import Answers
from superconcept.evaluation.measures import ratio
from superconcept.evaluation.significance import RESAMPLES

TAIL = 0.025  # on each side of a 95% interval
_CELLS = 4_000_000  # of resampling weights held at a time


class _Tallies:
    """The documents grouped by their truth and answer, since those that share both are interchangeable."""

    def __init__(self, answers: Answers) -> None:
        rows = zip(map(sorted, answers.truth), map(sorted, answers.predicted), answers.abstained, strict=True)
        groups = Counter((tuple(truth), tuple(given), abstained) for truth, given, abstained in rows)
        truths, predictions, abstentions = zip(*sorted(groups), strict=True)
        self.sizes = np.array([groups[group] for group in sorted(groups)])
        wanted, given = answers.matrix(truths), answers.matrix(predictions)
        hits = wanted.multiply(given)
        hit_count, wanted_count, given_count = (matrix.sum(axis=1) for matrix in (hits, wanted, given))
        answered, everyone = ~np.array(abstentions), np.ones(len(groups))
        is_right = (hit_count == wanted_count) & (hit_count == given_count) & answered

        # Each measure's numerator and denominator, for a document of each group.
        self.fractions: dict[str, tuple[NDArray, NDArray]] = {
            "accuracy" if answers.single else "exact_match": (is_right, everyone),
            "micro_precision": (hit_count, given_count),
            "micro_recall": (hit_count, wanted_count),
            "micro_f1": (2 * hit_count, wanted_count + given_count),
            "coverage": (answered, everyone),
        }
        if answers.rare is not None:
            column = [answers.columns[answers.rare]]
            found, present, flagged = (matrix[:, column].sum(axis=1) for matrix in (hits, wanted, given))
            self.fractions |= {"rare_precision": (found, flagged), "rare_recall": (found, present)}
        if len(answers.model.categories) == 1:  # as in training, a lone category is told from its absence
            wanted = hstack([wanted, csr_array((wanted_count == 0)[:, None])], format="csr")
            given = hstack([given, csr_array(((given_count == 0) & answered)[:, None])], format="csr")
        in_use = np.unique((wanted + given).indices)
        self.doubled_hits, self.totals = 2 * wanted.multiply(given)[:, in_use], (wanted + given)[:, in_use]

    def scores(self, weights: NDArray) -> dict[str, NDArray]:
        """Each measure for each row of ``weights``, which counts the documents of each group."""
        scores = {
            name: ratio(weights @ top, weights @ bottom) for name, (top, bottom) in self.fractions.items()
        }
        totals = weights @ self.totals
        each_f1 = ratio(weights @ self.doubled_hits, totals)
        return scores | {"macro_f1": ratio(each_f1.sum(axis=1), (totals > 0).sum(axis=1))}

    def documents_behind(self, measure: str) -> int:
        if measure not in self.fractions:
            return int(self.sizes.sum())
        return int(self.sizes[self.fractions[measure][1] > 0].sum())


def scores_with_intervals(answers: Answers) -> tuple[dict[str, float], dict[str, tuple[float, float]]]:
    """Each measure, and its 95% bootstrap interval. An abstention finds no label and gives no wrong one."""
    tallies = _Tallies(answers)
    sizes, documents = tallies.sizes, len(answers.documents)
    scores = {name: float(values[0]) for name, values in tallies.scores(sizes[None]).items()}
    random, step = np.random.default_rng(0), max(1, _CELLS // max(tallies.totals.shape))
    drawn = pd.concat(
        pd.DataFrame(
            tallies.scores(random.multinomial(documents, sizes / documents, min(step, RESAMPLES - done)))
        )
        for done in range(0, RESAMPLES, step)
    )
    intervals = {
        name: _interval(score, drawn[name].to_numpy(), tallies.documents_behind(name))
        for name, score in scores.items()
    }
    if answers.model.aim is None:  # such a model answers every document, which is no matter of chance
        intervals["coverage"] = (1.0, 1.0)
    return scores, intervals


def _interval(score: float, drawn: NDArray, documents: int) -> tuple[float, float]:
    if score in (0.0, 1.0):
        # Resampling cannot show an error that never occurred. This is the exact binomial bound.
        bound = TAIL ** (1 / documents) if documents else 0.0
        return (bound, 1.0) if score else (0.0, 1 - bound)
    # Resamples lose rare categories, which shifts a macro average. So the spread is set around the score.
    low, high = score + np.quantile(drawn - drawn.mean(), (TAIL, 1 - TAIL))
    return max(0.0, float(low)), min(1.0, float(high))


def category_table(answers: Answers) -> pd.DataFrame:
    """A row for each category that is true or predicted of some document, the largest first."""
    wanted, given = answers.matrix(answers.truth), answers.matrix(answers.predicted)
    support, predicted, hits = (m.sum(axis=0).astype(int) for m in (wanted, given, wanted.multiply(given)))
    categories, names = list(answers.columns), answers.model.names
    table = pd.DataFrame(
        {
            "category": categories,
            "name": [*names, *categories[len(names) :]],
            "support": support,
            "predicted": predicted,
            "precision": ratio(hits, predicted),
            "recall": ratio(hits, support),
            "f1": ratio(2 * hits, support + predicted),
        }
    )
    in_use = table[support + predicted > 0]
    return in_use.sort_values("support", ascending=False, kind="stable", ignore_index=True)
