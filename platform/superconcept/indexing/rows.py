"""Arithmetic on sparse rows, compiled, since SciPy's checks alone would be most of the time for one text.

Every row is worked out by itself, so a text's result does not depend on the texts that come with it.
Compiled callers pass a constant as ``np.int64(constant)``, or numba would compile a copy for each value.
"""

from typing import Any

import numpy as np
from numba import njit
from numpy.typing import NDArray
from scipy.sparse import csr_array

from superconcept.features.kernels import Cells

Count = int | np.int64
_CLEARED_AT_ONCE = 16  # floats in a line of the processor's cache
_OCTAVE_SHIFT = 20  # of a float32's bits, which leaves its exponent and eight steps between powers of two


def as_matrix(rows: Cells, width: int) -> csr_array:
    return csr_array(tuple(rows), shape=(len(rows.starts) - 1, width))


def transposed(rows: Cells, width: int) -> Cells:
    return Cells.of(as_matrix(rows, width).T.tocsr())


def sizes(rows: Cells) -> NDArray[np.int64]:
    """The number of cells in each row."""
    return rows.starts[1:] - rows.starts[:-1]


def row_numbers(rows: Cells) -> NDArray[np.intp]:
    """The row of each cell."""
    return np.arange(len(rows.starts) - 1).repeat(sizes(rows))


def with_values(rows: Cells, values: Any) -> Cells:
    """The same cells with other values: one for each, or one for all."""
    return Cells(np.full(len(rows.columns), values, np.float32), rows.columns, rows.starts)


def stacked(parts: list[Cells]) -> Cells:
    """The rows of all the parts, one part below another."""
    ends = np.concatenate([sizes(part) for part in parts]).cumsum()
    values = np.concatenate([part.values for part in parts])
    return Cells(values, np.concatenate([part.columns for part in parts]), np.append(0, ends))


@njit(cache=True, nogil=True)
def _room_for(rows: Cells) -> Cells:
    return Cells(np.empty_like(rows.values), np.empty_like(rows.columns), np.zeros_like(rows.starts))


@njit(cache=True, nogil=True)
def product(left: Cells, right: Cells, width: int, most: Count) -> Cells:
    """The ``most`` greatest positive cells in each row of a matrix product, greatest first."""
    height = len(left.starts) - 1
    starts = np.zeros(height + 1, np.int64)
    values, columns = np.empty(height * most, np.float32), np.empty(height * most, np.int32)
    sums, reached = _cleared(left, right, width)
    found_values, found_columns = np.empty(width, np.float32), np.empty(width + 1, np.int32)
    for row in range(height):
        found = np.uint64(0)  # unsigned indices spare the check for negative ones
        for cell in range(left.starts[row], left.starts[row + 1]):
            factor, middle = left.values[cell], left.columns[cell]
            for other in range(np.uint64(right.starts[middle]), np.uint64(right.starts[middle + 1])):
                column = np.uint32(right.columns[other])
                sums[column] += factor * right.values[other]
                found_columns[found] = column
                found += np.uint64(not reached[column])
                reached[column] = True
        for at in range(found):
            column = np.uint32(found_columns[at])
            found_values[at], sums[column], reached[column] = sums[column], 0, False
        end = starts[row]
        kept = _keep_greatest(found_values[:found], found_columns, most, values[end:], columns[end:])
        starts[row + 1] = end + kept
    return Cells(values[: starts[-1]], columns[: starts[-1]], starts)


@njit(cache=True, nogil=True)
def _cleared(left: Cells, right: Cells, width: int) -> tuple[NDArray[np.float32], NDArray[np.bool_]]:
    """Sums and marks by column, zero wherever the product reaches. One text reaches few of a thesaurus."""
    products = 0
    for middle in left.columns:
        products += right.starts[middle + 1] - right.starts[middle]
    if _CLEARED_AT_ONCE * products > width:
        return np.zeros(width, np.float32), np.zeros(width, np.bool_)
    sums, reached = np.empty(width, np.float32), np.empty(width, np.bool_)
    for middle in left.columns:
        for column in right.columns[right.starts[middle] : right.starts[middle + 1]]:
            sums[column], reached[column] = 0, False
    return sums, reached


@njit(cache=True, nogil=True)
def greatest(rows: Cells, most: Count) -> Cells:
    """The ``most`` greatest positive cells of each row, greatest first."""
    values, columns, starts = _room_for(rows)
    for row in range(len(starts) - 1):
        own, end = slice(rows.starts[row], rows.starts[row + 1]), starts[row]
        kept = _keep_greatest(rows.values[own], rows.columns[own], most, values[end:], columns[end:])
        starts[row + 1] = end + kept
    return Cells(values[: starts[-1]], columns[: starts[-1]], starts)


@njit(cache=True, nogil=True)
def _keep_greatest(values: Any, columns: Any, most: Count, kept_values: Any, kept_columns: Any) -> int:
    """Write the greatest positive cells in order, the lower column first in a tie, and count them.

    Positive floats sort as their bits do. So a histogram of the leading bits tells which cells need sorting.
    """
    bits, least = values.view(np.int32), 1
    if len(values) > 2 * most:
        histogram = np.zeros(1 << (31 - _OCTAVE_SHIFT), np.int32)
        for pattern in bits:
            histogram[max(pattern, 0) >> _OCTAVE_SHIFT] += 1
        step, above = len(histogram), 0
        while above < most:
            step -= 1
            above += histogram[step]
        least = max(step << _OCTAVE_SHIFT, 1)
    keys, size = np.empty(len(values), np.int64), 0
    for at in range(len(values)):
        keys[size] = (-np.int64(bits[at]) << 32) + columns[at]
        size += bits[at] >= least
    keys[:size].sort()
    kept_bits = kept_values.view(np.int32)
    for at in range(min(size, most)):
        kept_bits[at], kept_columns[at] = -(keys[at] >> 32), keys[at] & 0xFFFFFFFF
    return min(size, int(most))


@njit(cache=True, nogil=True)
def leading(rows: Cells, most: Count) -> Cells:
    """The first ``most`` cells of each row."""
    values, columns, starts = _room_for(rows)
    end = 0
    for row in range(len(starts) - 1):
        for cell in range(rows.starts[row], min(rows.starts[row] + most, rows.starts[row + 1])):
            values[end], columns[end] = rows.values[cell], rows.columns[cell]
            end += 1
        starts[row + 1] = end
    return Cells(values[:end], columns[:end], starts)


@njit(cache=True, nogil=True)
def joined(first: Cells, second: Cells) -> Cells:
    """In each row, the first's cells and then the second's. A column may then stand twice."""
    starts = first.starts + second.starts
    values, columns = np.empty(starts[-1], np.float32), np.empty(starts[-1], np.int32)
    end = 0
    for row in range(len(starts) - 1):
        for part in (first, second):
            for cell in range(part.starts[row], part.starts[row + 1]):
                values[end], columns[end] = part.values[cell], part.columns[cell]
                end += 1
    return Cells(values, columns, starts)


@njit(cache=True, nogil=True)
def summed(rows: Cells) -> Cells:
    """Each column once in a row, where it first stood, with the sum of its values."""
    return _merged(rows, np.bool_(True))


@njit(cache=True, nogil=True)
def distinct(rows: Cells) -> Cells:
    """Only the first cell of each column in a row."""
    return _merged(rows, np.bool_(False))


@njit(cache=True, nogil=True)
def _merged(rows: Cells, add: np.bool_) -> Cells:
    values, columns, starts = _room_for(rows)
    end = 0
    for row in range(len(starts) - 1):
        slots = 8
        while slots < 3 * (rows.starts[row + 1] - rows.starts[row]):
            slots *= 2
        places = np.full(slots, -1)  # an open hash table, since columns may be hashes themselves
        for cell in range(rows.starts[row], rows.starts[row + 1]):
            column = rows.columns[cell]
            slot = (column * 2654435761 >> 12) & (slots - 1)
            while places[slot] >= 0 and columns[places[slot]] != column:
                slot = (slot + 1) & (slots - 1)
            if places[slot] < 0:
                places[slot], values[end], columns[end] = end, rows.values[cell], column
                end += 1
            elif add:
                values[places[slot]] += rows.values[cell]
        starts[row + 1] = end
    return Cells(values[:end], columns[:end], starts)


@njit(cache=True, nogil=True)
def selected(rows: Cells, keep: NDArray[np.bool_]) -> Cells:
    """The cells where ``keep`` is true."""
    values, columns, starts = _room_for(rows)
    end = 0
    for row in range(len(starts) - 1):
        for cell in range(rows.starts[row], rows.starts[row + 1]):
            values[end], columns[end] = rows.values[cell], rows.columns[cell]
            end += keep[cell]
        starts[row + 1] = end
    return Cells(values[:end], columns[:end], starts)


@njit(cache=True, nogil=True)
def shares(rows: Cells, power: Count) -> Cells:
    """Each positive value to a power, as a share of its row's total."""
    values = np.empty_like(rows.values)
    for row in range(len(rows.starts) - 1):
        total = 1e-30
        for cell in range(rows.starts[row], rows.starts[row + 1]):
            values[cell] = rows.values[cell] ** power
            total += values[cell]
        for cell in range(rows.starts[row], rows.starts[row + 1]):
            values[cell] /= total
    return Cells(values, rows.columns, rows.starts)


@njit(cache=True, nogil=True)
def values_at(rows: Cells, wanted: Cells, width: int) -> NDArray[np.float32]:
    """For each cell of ``wanted``, the value that ``rows`` has there, or 0."""
    values, dense = np.empty_like(wanted.values), np.empty(width, np.float32)
    for row in range(len(rows.starts) - 1):
        for cell in range(wanted.starts[row], wanted.starts[row + 1]):
            dense[wanted.columns[cell]] = 0
        for cell in range(rows.starts[row], rows.starts[row + 1]):
            dense[rows.columns[cell]] = rows.values[cell]
        for cell in range(wanted.starts[row], wanted.starts[row + 1]):
            values[cell] = dense[wanted.columns[cell]]
    return values


@njit(cache=True, nogil=True)
def taken(rows: Cells, numbers: NDArray[np.intp]) -> Cells:
    """The rows with these numbers."""
    starts = np.zeros(len(numbers) + 1, np.int64)
    for at, row in enumerate(numbers):
        starts[at + 1] = starts[at] + rows.starts[row + 1] - rows.starts[row]
    values, columns = np.empty(starts[-1], np.float32), np.empty(starts[-1], np.int32)
    for at, row in enumerate(numbers):
        for step in range(starts[at + 1] - starts[at]):
            values[starts[at] + step] = rows.values[rows.starts[row] + step]
            columns[starts[at] + step] = rows.columns[rows.starts[row] + step]
    return Cells(values, columns, starts)
