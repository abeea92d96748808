"""One-against-rest linear classifiers, all categories in one pass over the documents.

Dual coordinate descent, as in LIBLINEAR, minimising ``|w|² / 2 + sum(cost * loss)`` with the bias as a
weight like any other. A feature's weights for all categories lie side by side, so one visit to a document
scores every category with vector instructions.
"""

import math
import warnings

import numpy as np
from numba import njit
from numpy.typing import NDArray
from scipy.sparse import csr_array

SQUARED_HINGE, SQUARED, LOGISTIC = range(3)
_LANES = 8
_GROUP = 128  # categories trained together: more would push the weights out of the cache
_EPOCHS = 200
_UNCONVERGED = f"The solver had not converged after {_EPOCHS} passes. A lower C or TF-IDF weighting helps."


class ConvergenceWarning(UserWarning):
    """The solver stopped at its limit of passes."""


def fit_linear(
    X: csr_array, Y: NDArray[np.bool_], loss: int, positive: NDArray, negative: float, tolerance: float = 0.02
) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
    """Weights (features x categories) and biases. ``positive`` is each category's cost of a miss."""
    features, categories = X.shape[1], Y.shape[1]
    weights = np.empty((features + 1, categories), np.float32)
    rows = X.data.astype(np.float32, copy=False), X.indices.astype(np.int32, copy=False).view(np.uint32)
    for first in range(0, categories, _GROUP):
        group = slice(first, first + _GROUP)
        truth = np.ascontiguousarray(Y[:, group])
        padded_width = math.ceil(truth.shape[1] / _LANES) * _LANES
        fitted = np.zeros((features + 1, padded_width), np.float32)
        costs = positive[group].astype(np.float64), float(negative)
        if not _descend(*rows, X.indptr.astype(np.int64), truth, *costs, loss, tolerance, fitted):
            warnings.warn(_UNCONVERGED, ConvergenceWarning, stacklevel=1)
        weights[:, group] = fitted[:, : truth.shape[1]]
    return weights[:-1], weights[-1]


@njit(cache=True, nogil=True, fastmath=True, error_model="numpy")
def _descend(
    values: np.ndarray,
    columns: np.ndarray,
    pointers: np.ndarray,
    truth: np.ndarray,
    positive: np.ndarray,
    negative: float,
    loss: int,
    tolerance: float,
    weights: np.ndarray,
) -> bool:
    """Fill ``weights``, and say whether they converged."""
    documents, categories = truth.shape
    bias, width = len(weights) - 1, weights.shape[1]
    duals = np.zeros((documents, categories), np.float32)
    scores, steps = np.empty(width, np.float32), np.zeros(width, np.float32)
    order, state = np.arange(documents), 1
    for _ in range(_EPOCHS):
        for last in range(documents - 1, 0, -1):  # a shuffle that is the same on every thread and machine
            state = state * 48271 % 2147483647
            other = state % (last + 1)
            order[last], order[other] = order[other], order[last]
        squared_violation, active = 0.0, 1
        for row in order:
            length = np.float32(1)
            for k in range(width):
                scores[k] = weights[bias, k]
            for cell in range(pointers[row], pointers[row + 1]):
                value, column = values[cell], columns[cell]
                length += value * value
                for k in range(width):
                    scores[k] += value * weights[column, k]
            moved = False
            for k in range(categories):
                sign, cost = (1.0, positive[k]) if truth[row, k] else (-1.0, negative)
                old, margin = duals[row, k], sign * scores[k]
                if loss == LOGISTIC:
                    new, curvature = _logistic_dual(old, margin, float(length), cost), length + 4 / cost
                else:
                    curvature = length + 0.5 / cost
                    new = old - (margin - 1 + old * 0.5 / cost) / curvature
                    if loss == SQUARED_HINGE:
                        new = max(new, 0.0)
                duals[row, k], steps[k] = new, sign * (new - old)
                if new != old:
                    moved = True
                    active += 1
                    squared_violation += ((new - old) * curvature) ** 2
            if moved:
                for k in range(width):
                    weights[bias, k] += steps[k]
                for cell in range(pointers[row], pointers[row + 1]):
                    value, column = values[cell], columns[cell]
                    for k in range(width):
                        weights[column, k] += value * steps[k]
        if squared_violation < active * tolerance**2:
            return True
    return False


@njit(cache=True, nogil=True, fastmath=True, error_model="numpy")
def _logistic_dual(old: float, margin: float, length: float, cost: float) -> float:
    """Solve ``z + margin + length * (cost * sigmoid(z) - old) = 0`` by Newton's method, and give the dual.

    The left side is convex below 0 and concave above, so steps that never cross 0 converge.
    """
    side = 1.0 if margin + length * (cost / 2 - old) < 0 else -1.0
    z, share = side * max(-side * margin, 0.0), 0.5
    for _ in range(50):
        share = 1 / (1 + np.exp(-min(max(z, -40.0), 40.0)))
        step = (z + margin + length * (cost * share - old)) / (1 + length * cost * share * (1 - share))
        z = side * max(side * (z - step), 0.0)
        if abs(step) < 1e-3:
            break
    return cost * share
