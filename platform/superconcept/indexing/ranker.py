"""From a candidate's signals to its probability of being a subject.

A logistic model starts from default weights and moves from them as far as the labelled documents warrant,
so it works with none. With enough examples, boosted trees give most of the answer.
"""

import math
from typing import Any, NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray
from scipy.special import expit

from superconcept.indexing.forest import Forest
from superconcept.indexing.signals import SIGNALS

# Rounded from logistic fits on development sets of English abstracts, Finnish titles and Finnish texts.
_DEFAULT_WEIGHTS = {
    "constant": -3.2,
    "matched": 2.5,
    "mentions": 0.3,
    "relative_mentions": 0.4,
    "in_title": 0.6,
    "rivals": -0.4,
    "mention_lift": 1.0,
    "linear": 1.5,
    "root_votes": 0.5,
}
DEFAULT_THRESHOLD = 0.09  # the best for F1 with those weights alone
_POSITIVES_FOR_TREES = 300  # with fewer, trees did no better than the logistic model
_SHARE_OF_TREES = 0.7
_MOST_NEGATIVES = 150_000  # a sample, which bounds the time for trees


class Ranker(NamedTuple):
    weights: NDArray[np.float32]  # for each of ``SIGNALS``
    forest: Forest | None

    @classmethod
    def default(cls) -> "Ranker":
        return cls(np.array([_DEFAULT_WEIGHTS.get(name, 0) for name in SIGNALS], np.float32), None)

    @classmethod
    def fit(cls, signals: NDArray[np.float32], truth: NDArray[np.bool_], seed: int) -> "Ranker":
        """``signals`` is ``SIGNALS`` x candidates, and ``truth`` tells which candidates are subjects."""
        rate = min(1.0, _MOST_NEGATIVES / max(1, (~truth).sum()))
        sample = truth | (np.random.default_rng(seed).random(len(truth)) < rate)
        signals, truth = signals[:, sample], truth[sample]
        sampling_bias = -math.log(rate)  # what leaving out negatives adds to the log-odds
        weights = _fit_logistic(signals.astype(np.float64), truth, cls.default().weights, sampling_bias)
        if min(truth.sum(), (~truth).sum()) < _POSITIVES_FOR_TREES:
            return cls(weights, None)
        forest = Forest.fit(signals, truth, seed)
        value = _SHARE_OF_TREES * (forest.value - sampling_bias / (len(forest.roots) - 1))
        return cls((1 - _SHARE_OF_TREES) * weights, forest._replace(value=value))

    def log_odds(self, signals: NDArray[np.float32]) -> NDArray[np.float32]:
        linear = _weighted_sums(self.weights, signals)
        return linear if self.forest is None else linear + self.forest.log_odds(signals)

    def probabilities(self, signals: NDArray[np.float32]) -> NDArray[np.float32]:
        return expit(self.log_odds(signals))


def _fit_logistic(signals: NDArray, truth: NDArray, defaults: NDArray, offset: float) -> NDArray[np.float32]:
    """The most probable weights under a Gaussian prior of variance 1 around the defaults."""
    from scipy.optimize import minimize

    def loss(weights: NDArray) -> tuple[float, NDArray]:
        log_odds, moved = weights @ signals + offset, weights - defaults
        value = np.logaddexp(0, log_odds).sum() - log_odds[truth].sum() + moved @ moved / 2
        return value, signals @ (expit(log_odds) - truth) + moved

    def curvature(weights: NDArray) -> NDArray:
        probability = expit(weights @ signals + offset)
        return (signals * (probability * (1 - probability))) @ signals.T + np.eye(len(weights))

    start = defaults.astype(np.float64)
    found = minimize(loss, start, jac=True, hess=curvature, method="trust-exact", options={"gtol": 0.01})
    return found.x.astype(np.float32)


@njit(cache=True, nogil=True)
def _weighted_sums(weights: Any, signals: Any) -> NDArray[np.float32]:
    """``weights @ signals``, which BLAS would round differently from one size of batch to another."""
    sums = np.zeros(signals.shape[1], np.float32)
    for row in range(len(weights)):
        for at in range(len(sums)):
            sums[at] += weights[row] * signals[row, at]
    return sums
