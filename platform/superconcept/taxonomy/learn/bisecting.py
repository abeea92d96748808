"""Bi-Section KMeans (Steinbach, Karypis and Kumar): split clusters in two, by cosine, down to single rows."""

import numpy as np
from numba import njit
from numpy.typing import NDArray
from scipy.sparse import csr_array

_ROUNDS = 20


def bisect(vectors: csr_array, seed: int = 0) -> NDArray[np.int64]:
    """The tree over rows of length 1: node ``rows + i`` has the two children in row ``i``."""
    rows = vectors.shape[0]
    draws = np.random.default_rng(seed).random((max(rows - 1, 0), 2))
    arrays = (
        vectors.indptr.astype(np.int64),
        vectors.indices.astype(np.uint32),
        vectors.data.astype(np.float64),
    )
    return _bisect(*arrays, vectors.shape[1], draws)


@njit(cache=True, nogil=True)
def _bisect(
    pointers: np.ndarray, columns: np.ndarray, values: np.ndarray, width: int, draws: np.ndarray
) -> np.ndarray:
    rows = len(pointers) - 1
    children = np.zeros((len(draws), 2), np.int64)
    order, side, sums = np.arange(rows), np.zeros(rows, np.int64), np.zeros((width, 2))
    # Clusters wait in a queue as runs of ``order``. The k-th is node 2 * rows - 2 - k.
    starts, ends, queued = np.zeros(rows, np.int64), np.full(rows, rows), 1
    for k in range(len(draws)):
        start, end = starts[k], ends[k]
        _two_means(pointers, columns, values, order[start:end], draws[k], side, sums)
        middle = start
        for at in range(start, end):
            if side[order[at]] == 0:
                order[at], order[middle] = order[middle], order[at]
                middle += 1
        if middle in (start, end):  # the rows are all alike
            middle = (start + end) // 2
        for half, (first, last) in enumerate(((start, middle), (middle, end))):
            child = order[first]
            if last - first > 1:
                child, starts[queued], ends[queued] = 2 * rows - 2 - queued, first, last
                queued += 1
            children[rows - 2 - k, half] = child
    return children


@njit(cache=True, nogil=True)
def _two_means(
    pointers: np.ndarray,
    columns: np.ndarray,
    values: np.ndarray,
    members: np.ndarray,
    draw: np.ndarray,
    side: np.ndarray,
    sums: np.ndarray,
) -> None:
    """Set ``side`` for the members, starting from two of them. ``sums`` is zero before and after."""
    count = len(members)
    first = int(draw[0] * count)
    second = (first + 1 + int(draw[1] * (count - 1))) % count
    squares = np.zeros(2)  # of the lengths of the two sums
    wanted = np.full(count, -1)
    wanted[first], wanted[second] = 0, 1
    for row in members:
        side[row] = -1
    for _ in range(_ROUNDS + 1):
        moved = False
        for at in range(count):
            row, old, new = members[at], side[members[at]], wanted[at]
            if old == new:
                continue
            side[row], moved = new, True
            for cell in range(pointers[row], pointers[row + 1]):
                column, value = columns[cell], values[cell]
                squares[new] += value * (value + 2 * sums[column, new])
                sums[column, new] += value
                if old >= 0:
                    squares[old] += value * (value - 2 * sums[column, old])
                    sums[column, old] -= value
        if not moved:
            break
        left_length, right_length = np.sqrt(max(squares[0], 1e-12)), np.sqrt(max(squares[1], 1e-12))
        for at in range(count):
            row, left, right = members[at], 0.0, 0.0
            for cell in range(pointers[row], pointers[row + 1]):
                left += values[cell] * sums[columns[cell], 0]
                right += values[cell] * sums[columns[cell], 1]
            lead = right / right_length - left / left_length
            if abs(lead) > 1e-9:
                wanted[at] = lead > 0
            elif wanted[at] < 0:  # like neither start: take turns, or sparse rows would pile up on one side
                wanted[at] = at % 2
    for row in members:
        for cell in range(pointers[row], pointers[row + 1]):
            sums[columns[cell], 0] = sums[columns[cell], 1] = 0.0
