"""How good a configuration's held-out scores are: the rule that they suggest, and what choices go by."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from superconcept.classifiers.backends.base import Labels, Scores
from superconcept.classifiers.decisions import Rule, rules_favouring_the_rare, shared_rule
from superconcept.evaluation import measures
from superconcept.evaluation.metric import Metric

# Both were set by nested cross-validation on the training documents of OHSUMED and Reuters.
MACRO_SHARE = 0.25
SMOOTHING = 0.25  # of the median margin


@dataclass(frozen=True)
class Judged:
    """``score`` is the metric, and ``merit`` a steadier stand-in for it.

    ``credits`` has each document's part in the merit, to first order, which gives its standard error.
    """

    score: float
    merit: float
    rule: Rule
    credits: NDArray[np.floating] | None = field(default=None, repr=False)

    def trails(self, other: "Judged", errors: float) -> bool:
        """Whether the merit is so many standard errors below another's on the same documents."""
        if self.credits is None or other.credits is None:
            return False
        error = np.std(self.credits - other.credits) / np.sqrt(len(self.credits))
        return bool(self.merit < other.merit - errors * error)


def judge(scores: Scores, truth: Labels, metric: Metric, single: bool, at_least_one: bool) -> Judged:
    rule = shared_rule(scores, truth, single, at_least_one)
    if metric.is_macro:
        return _by_macro_f1(scores, truth, metric, rule)
    predicted = rule.decide(scores)
    score = measures.micro_f1(truth, predicted)
    if single:
        credits = _smooth_hits(scores, truth)
        return Judged(score, float(credits.mean()), rule, credits)
    macro = measures.ratio(*measures.tallies(truth, predicted, 0))[truth.any(0)]
    hits, total = measures.tallies(truth, predicted, 1)
    credits = measures.ratio(hits - score * total, total.mean())
    return Judged(score, score + MACRO_SHARE * float(macro.sum() / max(len(macro), 1)), rule, credits)


def _by_macro_f1(scores: Scores, truth: Labels, metric: Metric, rule: Rule) -> Judged:
    """A few rare documents decide macro-F1, so the merit is shared with average precision, which is
    steadier."""
    rules = list(rules_favouring_the_rare(rule, scores, truth))
    each = [metric.score(truth, one.decide(scores)) for one in rules]
    precisions = [measures.average_precision(*column) for column in zip(truth.T, scores.T, strict=True)]
    return Judged(max(each), (max(each) + float(np.mean(precisions))) / 2, rules[int(np.argmax(each))])


def _smooth_hits(scores: Scores, truth: Labels) -> NDArray[np.floating]:
    """Hits with near misses and narrow wins counted in part, so that luck decides fewer choices."""
    margins = scores[truth] - np.where(truth, -np.inf, scores).max(1)
    width = SMOOTHING * max(float(np.median(np.abs(margins))), 1e-6)
    return (1 + np.tanh(margins / width)) / 2
