"""From scores to probabilities, fitted on the scores of documents that were held out."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from superconcept.classifiers.backends.base import NEVER, Labels, Scores

# Penalties, in documents: it takes about that many to move a category's offset, or to bend the line.
OFFSET_PRIOR, BEND_PRIOR = 2.0, 5.0
# Quantiles of the true labels' margins. On held-out training documents of OHSUMED, bending the line there
# took the expected calibration error from 0.047 to 0.009.
KNOTS = (0.05, 0.2, 0.5, 0.8)


@dataclass(frozen=True)
class Calibration:
    """A rising line of the margins, plus ``offsets``, through a softmax for one label or a sigmoid for
    several.

    The line starts with ``slope``, which changes by one of ``bends`` at each of ``knots``.
    """

    single: bool
    slope: float
    offsets: NDArray[np.float64]
    knots: NDArray[np.float64] = field(default_factory=lambda: np.zeros(0))
    bends: NDArray[np.float64] = field(default_factory=lambda: np.zeros(0))

    def probabilities(self, margins: Scores) -> NDArray[np.float64]:
        line = self.slope * margins + np.maximum(margins[..., None] - self.knots, 0) @ self.bends
        return _squashed(line + self.offsets, self.single)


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
    knots = np.quantile(values[truth & known], KNOTS) if (truth & known).any() else np.zeros(0)
    pieces = np.clip(values[..., None], np.r_[-np.inf, knots], np.r_[knots, np.inf])  # one for each slope
    pieces[..., 1:] -= knots
    count = pieces.shape[-1]

    def loss(parameters: NDArray) -> tuple[float, NDArray]:
        slopes, shared, offsets = parameters[:count], parameters[count], parameters[count + 1 :]
        logits = np.where(known, pieces @ slopes + shared + offsets, NEVER)
        normalisers = logsumexp(logits, axis=1) if single else np.logaddexp(0, logits)
        errors, uneven = _squashed(logits, single) - targets, slopes - slopes.mean()
        penalty = (OFFSET_PRIOR * offsets @ offsets + BEND_PRIOR * uneven @ uneven) / 2
        by_slope = np.tensordot(errors, pieces, 2) + BEND_PRIOR * uneven
        by_offset = errors.sum(axis=0) + OFFSET_PRIOR * offsets
        return normalisers.sum() - (targets * logits).sum() + penalty, np.r_[
            by_slope, errors.sum(), by_offset
        ]

    free = None, None
    bounds = [*[(1e-3, None)] * count, free, *[free if own_offsets else (0, 0)] * truth.shape[1]]
    start = np.r_[np.ones(count), np.zeros(truth.shape[1] + 1)]
    best = minimize(loss, start, jac=True, method="L-BFGS-B", bounds=bounds, options={"maxiter": 100}).x
    slopes = best[:count] / unit
    return Calibration(
        single, float(slopes[0]), best[count] + best[count + 1 :], knots * unit, np.diff(slopes)
    )


def _softened(truth: Labels, known: Labels, single: bool) -> NDArray[np.float64]:
    """The targets, as if one more document had gone each way."""
    if single:
        return (truth * len(truth) + known / known.sum(axis=1, keepdims=True)) / (len(truth) + 1)
    positives, negatives = (truth & known).sum(), (~truth & known).sum()
    return np.where(truth, (positives + 1) / (positives + 2), 1 / (negatives + 2)) * known
