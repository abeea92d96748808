"""From scores to probabilities, fitted on the scores of documents that were held out."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from superconcept.classifiers.backends.base import NEVER, Labels, Scores

# The penalty on a category's own offset, in documents: it takes about that many to move one.
OFFSET_PRIOR = 2.0


@dataclass(frozen=True)
class Calibration:
    """``slope * margins + offsets`` goes through a softmax for one label, and a sigmoid for several."""

    single: bool
    slope: float
    offsets: NDArray[np.float64]

    def probabilities(self, margins: Scores) -> NDArray[np.float64]:
        return _squashed(self.slope * margins + self.offsets, self.single)


def _squashed(logits: Scores, single: bool) -> NDArray[np.float64]:
    if not single:
        return 0.5 + 0.5 * np.tanh(logits / 2)
    powers = np.exp(logits - logits.max(axis=1, keepdims=True))
    return powers / powers.sum(axis=1, keepdims=True)


def calibrate(margins: Scores, truth: Labels, single: bool, own_offsets: bool = True) -> Calibration:
    """Maximum likelihood with Platt's softened targets, so that a perfect score gives no certainty.

    Without ``own_offsets`` the most probable category is always the one with the highest margin.
    """
    from scipy.optimize import minimize
    from scipy.special import logsumexp

    known = np.abs(margins) < -NEVER / 2  # the others are of a category that their fold had never seen
    if single:
        rows = (known & truth).any(axis=1)
        margins, truth, known = margins[rows], truth[rows], known[rows]
    if not known.any():
        return Calibration(single, 1.0, np.zeros(truth.shape[1]))
    unit = float(margins[known].std()) or 1.0
    values, targets = np.where(known, margins / unit, 0.0), _softened(truth, known, single)

    def loss(parameters: NDArray) -> tuple[float, NDArray]:
        slope, shared, offsets = parameters[0], parameters[1], parameters[2:]
        logits = np.where(known, slope * values + shared + offsets, NEVER)
        normalisers = logsumexp(logits, axis=1) if single else np.logaddexp(0, logits)
        errors = _squashed(logits, single) - targets
        total = normalisers.sum() - (targets * logits).sum() + OFFSET_PRIOR / 2 * offsets @ offsets
        by_offset = errors.sum(axis=0) + OFFSET_PRIOR * offsets
        return total, np.r_[(errors * values).sum(), errors.sum(), by_offset]

    bounds = [(1e-3, None), (None, None), *[(None, None) if own_offsets else (0, 0)] * truth.shape[1]]
    start = np.r_[1.0, np.zeros(truth.shape[1] + 1)]
    best = minimize(loss, start, jac=True, method="L-BFGS-B", bounds=bounds, options={"maxiter": 60}).x
    return Calibration(single, float(best[0]) / unit, best[1] + best[2:])


def _softened(truth: Labels, known: Labels, single: bool) -> NDArray[np.float64]:
    """The targets, as if one more document had gone each way."""
    if single:
        return (truth * len(truth) + known / known.sum(axis=1, keepdims=True)) / (len(truth) + 1)
    positives, negatives = (truth & known).sum(), (~truth & known).sum()
    return np.where(truth, (positives + 1) / (positives + 2), 1 / (negatives + 2)) * known
