"""From scores to labels."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from superconcept.classifiers.backends.base import NEVER, Labels, Scores

# The documents at which a category's own threshold counts for half; set on Reuters' training documents.
SHRINKAGE = 500
SHIFTS = 61  # a step is then a thirtieth of the scores' range


@dataclass(frozen=True)
class Rule:
    """A category is assigned if its score passes its threshold, or if it is the best and one is needed.

    With ``needs_evidence``, a text in which nothing is recognised gets no label, unless one is needed.
    """

    single: bool
    at_least_one: bool
    thresholds: NDArray[np.float32]
    needs_evidence: bool = True

    def decide(self, scores: Scores, evidence: Labels | None = None) -> Labels:
        margins = scores - self.thresholds
        labels = np.zeros(scores.shape, bool) if self.single else margins > 0
        if self.single or self.at_least_one:
            labels[np.arange(len(scores)), margins.argmax(1)] = True
        elif self.needs_evidence and evidence is not None:
            labels[~evidence] = False
        return labels


def has_evidence(X: csr_array) -> Labels:
    """Which documents have any feature."""
    return X.indptr[1:] > X.indptr[:-1]


def shared_rule(scores: Scores, truth: Labels, single: bool, at_least_one: bool) -> Rule:
    """One threshold for all categories: the best for micro-F1 on scores of documents that were held out."""
    threshold = 0.0
    if not single:
        ranked = scores.copy()
        if at_least_one:
            ranked[np.arange(len(scores)), scores.argmax(1)] = np.inf
        threshold = _best_threshold(ranked.ravel(), truth.ravel(), 0.0)
    return Rule(single, at_least_one, np.full(truth.shape[1], threshold, np.float32))


def rules_favouring_the_rare(rule: Rule, scores: Scores, truth: Labels) -> Iterator[Rule]:
    """The rule, and others that shift its thresholds more and more, each way, by the categories' sizes."""
    sizes = np.log(np.maximum(truth.sum(0), 1))
    direction = (sizes - sizes.max()) / np.ptp(sizes) if np.ptp(sizes) else np.ones(len(sizes))
    low, high = np.quantile(np.append(scores[np.abs(scores) < -NEVER / 2], 0), (0.01, 0.99))
    for shift in sorted(np.linspace(-1, 1, SHIFTS) * (high - low), key=abs):
        yield replace(rule, thresholds=(rule.thresholds + shift * direction).astype(np.float32))


def own_thresholds(rule: Rule, scores: Scores, truth: Labels) -> Rule:
    """Move each category's threshold towards the best for its own F1, further for larger categories."""
    if rule.single:
        return rule
    columns = zip(scores.T, truth.T, rule.thresholds.tolist(), strict=True)
    own, sizes = np.array([_best_threshold(*column) for column in columns]), truth.sum(0)
    thresholds = rule.thresholds + (own - rule.thresholds) * sizes / (sizes + SHRINKAGE)
    return replace(rule, thresholds=thresholds.astype(np.float32))


def _best_threshold(scores: Scores, truth: Labels, otherwise: float) -> float:
    positives = int(truth.sum())
    depth = min(len(scores), 5 * positives + 10)
    top = np.argpartition(-scores, depth - 1)[:depth]
    top = top[np.argsort(-scores[top])]
    ordered = scores[top]
    cuts = np.flatnonzero(ordered[:-1] > ordered[1:])
    if not positives or not len(cuts):
        return otherwise
    cut = cuts[np.argmax(np.cumsum(truth[top])[cuts] / (positives + cuts + 1))]
    above, below = float(ordered[cut]), float(ordered[cut + 1])
    return otherwise if below < otherwise < above else below + min(above - below, 1) / 2
