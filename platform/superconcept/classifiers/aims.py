"""Thresholds on probabilities that aim at a precision or a recall."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from superconcept.classifiers.backends.base import Labels, Scores
from superconcept.core.errors import InvalidInput
from superconcept.core.options.classification import AimOptions


@dataclass(frozen=True)
class Aim:
    """What was asked for, and what held-out documents gave.

    ``reached`` is their precision or recall, and ``coverage`` the share of them that got an answer.
    """

    measure: str
    target: float
    thresholds: NDArray[np.float64]  # one for each category, or one for all
    reached: float
    coverage: float

    @property
    def is_met(self) -> bool:
        return self.reached >= self.target

    def __str__(self) -> str:
        start = "aims at" if self.is_met else "cannot reach"
        return (
            f"It {start} {self.target:.0%} {self.measure}: held-out documents gave {self.reached:.1%}, "
            f"with an answer for {self.coverage:.0%} of them."
        )


def asked_for(options: AimOptions) -> tuple[str, float] | None:
    """The measure and its target, if there is one."""
    if options.precision and options.recall:
        raise InvalidInput("A threshold can aim at a precision or at a recall, but not at both. Give one.")
    if options.precision:
        return "precision", options.precision
    return ("recall", options.recall) if options.recall else None


def threshold_for(
    measure: str, target: float, probabilities: Scores, right: Labels, positives: int
) -> tuple[float, float]:
    """The threshold for some candidate answers, and the precision or recall that it gives them.

    For precision it is the lowest that meets the target, and for recall the highest. Where none does, it is
    the one that comes nearest. ``positives`` counts the true labels, among the candidates or not.
    """
    if not len(probabilities):
        return 1.0, 0.0
    order = np.argsort(-probabilities, kind="stable")
    ordered, hits = probabilities[order], np.cumsum(right[order])
    cuts = np.flatnonzero(np.append(ordered[:-1] > ordered[1:], True))
    reached = hits[cuts] / (cuts + 1 if measure == "precision" else max(positives, 1))
    enough = np.flatnonzero(reached >= min(target, reached.max()))
    best = enough[-1] if measure == "precision" else enough[0]
    next_lower = ordered[cuts[best] + 1] if cuts[best] + 1 < len(ordered) else 0.0
    return float(ordered[cuts[best]] + next_lower) / 2, float(reached[best])


def fit_aim(measure: str, target: float, probabilities: Scores, truth: Labels, single: bool) -> Aim:
    """Of two categories, each must reach a precision by itself, and a recall is the rarer one's."""
    candidates, groups = np.ones(truth.shape, bool), [list(range(truth.shape[1]))]
    if single and measure == "precision":
        candidates = _best(probabilities)
    if single and truth.shape[1] == 2:
        groups = [[0], [1]] if measure == "precision" else [[int(truth.sum(axis=0).argmin())]]
    thresholds, reached = np.full(truth.shape[1], np.inf), []
    for group in groups:
        own, wanted = candidates[:, group], truth[:, group]
        found = threshold_for(measure, target, probabilities[:, group][own], wanted[own], int(wanted.sum()))
        thresholds[group] = found[0]
        reached.append(found[1])
    answered = decide(measure, thresholds, probabilities, single).any(axis=1)
    return Aim(measure, target, thresholds, min(reached), float(answered.mean()))


def decide(measure: str, thresholds: NDArray, probabilities: Scores, single: bool) -> Labels:
    """The labels that pass. A row without any is an abstention, or "none of the categories"."""
    passing = probabilities >= thresholds
    if not single:
        return passing
    if measure == "precision":
        return passing & _best(probabilities)
    if probabilities.shape[1] == 2:  # what is not the rare category is the common one
        return np.where(passing.any(axis=1, keepdims=True), passing, np.isinf(thresholds))
    return passing | _best(probabilities)


def _best(probabilities: Scores) -> Labels:
    return probabilities.argmax(axis=1)[:, None] == np.arange(probabilities.shape[1])
