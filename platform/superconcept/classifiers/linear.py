"""One-against-rest linear classifiers, all categories in one pass over the documents.

Dual coordinate descent, as in LIBLINEAR, minimising ``|w|² / 2 + sum(cost * loss)`` with the bias as a
weight like any other. A feature's weights for all categories lie side by side, so one visit to a document
scores every category with vector instructions.
"""

import math
import warnings
from typing import Any

import numpy as np
from numba import njit
from numpy.typing import NDArray
from scipy.sparse import csr_array

from superconcept.classifiers.lanes import add_scaled, aligned_zeros, load_row, store_row

SQUARED_HINGE, SQUARED, LOGISTIC = range(3)
_LANES = 16  # float32 values in a cache line
_GROUP = 32  # categories trained together: their scores still fit in a processor's registers
_EPOCHS = 200
_UNCONVERGED = f"The solver had not converged after {_EPOCHS} passes. A lower C or TF-IDF weighting helps."


class ConvergenceWarning(UserWarning):
    """The solver stopped at its limit of passes."""


def fit_linear(
    X: csr_array,
    Y: NDArray[np.bool_],
    loss: int,
    positive: NDArray,
    negative: float,
    tolerance: float = 0.02,
    row_weights: NDArray | None = None,
) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
    """Weights (features x categories) and biases.

    ``positive`` is each category's cost of a miss, and ``negative`` the cost of a false alarm. A document's
    costs are multiplied by its entry in ``row_weights``, which must be above 0. The solver stops when the
    root mean square of the optimality conditions' violations is below ``tolerance``.
    """
    features, categories = X.shape[1], Y.shape[1]
    weights = np.empty((features + 1, categories), np.float32)
    rows = X.data.astype(np.float32, copy=False), X.indices.astype(np.int32, copy=False).view(np.uint32)
    pointers = X.indptr.astype(np.uint64)
    own = np.ones(len(Y), np.float32) if row_weights is None else row_weights.astype(np.float32)
    for first in range(0, categories, _GROUP):
        group = slice(first, first + _GROUP)
        size = Y[:, group].shape[1]
        padding = math.ceil(size / _LANES) * _LANES - size
        truth = np.pad(Y[:, group], ((0, 0), (0, padding))).astype(np.uint8, order="C")
        costs: tuple[Any, Any, Any] = (
            np.pad(positive[group], (0, padding)).astype(np.float32),
            np.float32(negative),
            own,
        )
        fitted = aligned_zeros(features + 1, size + padding)
        lanes = (0,) * fitted.shape[1]
        if not _descend(*rows, pointers, truth, size, *costs, loss, tolerance, fitted, lanes):
            warnings.warn(_UNCONVERGED, ConvergenceWarning, stacklevel=1)
        weights[:, group] = fitted[:, :size]
    return weights[:-1], weights[-1]


@njit(cache=True, nogil=True, fastmath=True, error_model="numpy")
def _descend(
    values: np.ndarray,
    columns: np.ndarray,
    pointers: np.ndarray,
    truth: np.ndarray,
    categories: int,
    positive: np.ndarray,
    negative: Any,
    row_weights: np.ndarray,
    loss: int,
    tolerance: float,
    weights: np.ndarray,
    lanes: tuple[int, ...],
) -> bool:
    """Fill ``weights``, and say whether they converged. Columns past ``categories`` only fill the lanes.

    ``lanes`` is as long as a row of weights, which makes that length a constant for the compiler.
    """
    documents, width = len(truth), len(lanes)
    bias = len(weights) - 1
    zero, half, one = np.float32(0), np.float32(0.5), np.float32(1)
    least_dual = zero if loss == SQUARED_HINGE else np.float32(-1e30)
    is_category = (np.arange(width) < categories).astype(np.float32)
    duals = np.zeros((documents, width), np.float32)
    held = np.zeros((2, width), np.float32)
    scores, steps = held[0], held[1]
    order, state = np.arange(documents), 1
    for _ in range(_EPOCHS):
        for last in range(documents - 1, 0, -1):  # a shuffle that is the same on every thread and machine
            state = state * 48271 % 2147483647
            other = state % (last + 1)
            order[last], order[other] = order[other], order[last]
        squared_violation, active = np.float64(0), np.float64(1)
        for row in order:
            length, sums = one, load_row(weights, bias, lanes)
            for cell in range(pointers[row], pointers[row + 1]):
                length += values[cell] * values[cell]
                sums = add_scaled(sums, values[cell], load_row(weights, columns[cell], lanes))
            store_row(held, 0, sums)
            moved, violation, row_weight = zero, zero, row_weights[row]
            if loss == LOGISTIC:
                for k in range(categories):
                    sign, cost = (one, positive[k]) if truth[row, k] else (-one, negative)
                    old = duals[row, k]
                    duals[row, k] = _logistic_dual(old, sign * scores[k], length, cost * row_weight)
                    steps[k] = sign * (duals[row, k] - old)
                    moved += steps[k] != 0
                    violation += (steps[k] * (length + 4 / (cost * row_weight))) ** 2
            else:
                for k in range(width):  # no branch, so that it runs on vectors
                    has = np.float32(truth[row, k])
                    sign = has + has - one
                    ridge = half / ((has * positive[k] + (one - has) * negative) * row_weight)
                    old, curvature = duals[row, k], length + ridge
                    new = max(old - (sign * scores[k] - one + old * ridge) / curvature, least_dual)
                    change = (new - old) * is_category[k]
                    duals[row, k], steps[k] = old + change, sign * change
                    moved += np.float32(change != 0)
                    violation += (change * curvature) * (change * curvature)
            if moved:
                active += moved
                squared_violation += violation
                step = load_row(held, 1, lanes)
                store_row(weights, bias, add_scaled(load_row(weights, bias, lanes), one, step))
                for cell in range(pointers[row], pointers[row + 1]):
                    column = columns[cell]
                    store_row(
                        weights, column, add_scaled(load_row(weights, column, lanes), values[cell], step)
                    )
        if squared_violation < active * tolerance**2:
            return True
    return False


@njit(cache=True, nogil=True, fastmath=True, error_model="numpy")
def _logistic_dual(old: Any, margin: Any, length: Any, cost: Any) -> float:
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
