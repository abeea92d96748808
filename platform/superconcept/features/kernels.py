"""Compiled passes over sparse rows. Each does at once what would take SciPy several copies of a matrix."""

from collections.abc import Sequence
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numba import njit
from numpy.typing import NDArray
from scipy.sparse import csr_array

from superconcept.core.sparse import csr_of

Matrix: TypeAlias = csr_array | NDArray[np.float32]
_SUBLINEAR, _COUNT, _BINARY = range(3)
_SCHEMES = {"tfidf": _SUBLINEAR, "count": _COUNT, "binary": _BINARY}


class Cells(NamedTuple):
    """The three arrays of a CSR matrix, in the types that the kernels are compiled for."""

    values: NDArray[np.float32]
    columns: NDArray[np.int32]
    starts: NDArray[np.int64]

    @classmethod
    def of(cls, matrix: Matrix) -> "Cells":
        if isinstance(matrix, np.ndarray):
            height, width = matrix.shape
            columns = np.tile(np.arange(width, dtype=np.int32), height)
            return cls(np.array(matrix, np.float32).ravel(), columns, np.arange(height + 1) * np.int64(width))
        return cls(
            matrix.data.astype(np.float32, copy=False),
            matrix.indices.astype(np.int32, copy=False),
            matrix.indptr.astype(np.int64, copy=False),
        )

    @classmethod
    def of_places(cls, places: NDArray[np.integer]) -> "Cells":
        """Links that lead each column to one place, or to none where the place is -1."""
        kept = places >= 0
        starts = np.zeros(len(places) + 1, np.int64)
        np.cumsum(kept, out=starts[1:])
        return cls(np.ones(starts[-1], np.float32), places[kept].astype(np.int32, copy=False), starts)


def frequencies(
    whole: csr_array, title: csr_array, title_weight: float, links: Cells, width: int, scheme: str
) -> csr_array:
    """``(whole + (title_weight - 1) * title) @ links``, as sublinear, plain or binary frequencies."""
    extra = np.float32(title_weight - 1)
    return csr_of(*_credit(*Cells.of(whole), *Cells.of(title), extra, *links, width, _SCHEMES[scheme]), width)


@njit(cache=True, nogil=True)
def _credit(
    counts: Any,
    sources: Any,
    starts: Any,
    title_counts: Any,
    title_sources: Any,
    title_starts: Any,
    title_extra: Any,
    shares: Any,
    targets: Any,
    link_starts: Any,
    width: int,
    scheme: int,
) -> tuple[Any, Any, Any]:
    most = 0
    for source in sources:
        most += link_starts[source + 1] - link_starts[source]
    values, columns = np.empty(most, np.float32), np.empty(most, np.int32)
    new_starts = np.zeros(len(starts), np.int64)
    cell_end = np.zeros(width, np.int64)  # one past each column's latest cell
    size = 0
    for row in range(len(starts) - 1):
        first = size
        for cell in range(starts[row], starts[row + 1]):
            for link in range(link_starts[sources[cell]], link_starts[sources[cell] + 1]):
                column = targets[link]
                if cell_end[column] <= first:
                    values[size], columns[size] = 0, column
                    size += 1
                    cell_end[column] = size
                values[cell_end[column] - 1] += counts[cell] * shares[link]
        for cell in range(title_starts[row], title_starts[row + 1]):
            for link in range(link_starts[title_sources[cell]], link_starts[title_sources[cell] + 1]):
                if cell_end[targets[link]] > first:
                    values[cell_end[targets[link]] - 1] += title_extra * title_counts[cell] * shares[link]
        new_starts[row + 1] = size
    for cell in range(size):
        if scheme == _BINARY:
            values[cell] = 1
        elif scheme == _SUBLINEAR and values[cell] > 1:
            values[cell] = 1 + np.log(values[cell])
    return values[:size].copy(), columns[:size].copy(), new_starts


def scaled(matrix: csr_array, scale: NDArray[np.floating], unit: bool) -> csr_array:
    """Multiply the columns by ``scale``. With ``unit``, each row that has anything then gets length 1."""
    values = _scale(*Cells.of(matrix), scale.astype(np.float32, copy=False), unit)
    return csr_of(values, matrix.indices, matrix.indptr, matrix.shape[1])


@njit(cache=True, nogil=True)
def _scale(values: Any, columns: Any, starts: Any, scale: Any, unit: bool) -> Any:
    result = np.empty(len(values), np.float32)
    for row in range(len(starts) - 1):
        squares = 0.0
        for cell in range(starts[row], starts[row + 1]):
            result[cell] = values[cell] * scale[columns[cell]]
            squares += result[cell] * result[cell]
        if unit and squares > 0:
            factor = np.float32(1 / np.sqrt(squares))
            for cell in range(starts[row], starts[row + 1]):
                result[cell] *= factor
    return result


def side_by_side(parts: Sequence[Matrix], weights: Sequence[float], rows: NDArray | None = None) -> csr_array:
    """Some rows of sparse or dense matrices, each times its weight, joined into one sparse matrix."""
    rows = np.arange(parts[0].shape[0]) if rows is None else rows
    each = [Cells.of(part) for part in parts]
    starts = np.zeros(len(rows) + 1, np.int64)
    np.cumsum(sum(cells.starts[rows + 1] - cells.starts[rows] for cells in each), out=starts[1:])
    values, columns = np.empty(starts[-1], np.float32), np.empty(starts[-1], np.int32)
    ends, width = starts[:-1].copy(), 0
    for part, cells, weight in zip(parts, each, weights, strict=True):
        _append(*cells, rows, np.float32(weight), width, values, columns, ends)
        width += part.shape[1]
    return csr_of(values, columns, starts, width)


@njit(cache=True, nogil=True)
def _append(
    values: Any,
    columns: Any,
    starts: Any,
    rows: Any,
    weight: Any,
    shift: int,
    joined_values: Any,
    joined_columns: Any,
    ends: Any,
) -> None:
    for place, row in enumerate(rows):
        end = ends[place]
        for cell in range(starts[row], starts[row + 1]):
            joined_values[end], joined_columns[end] = values[cell] * weight, columns[cell] + shift
            end += 1
        ends[place] = end


def association(matrix: csr_array, Y: NDArray[np.bool_]) -> NDArray[np.float32]:
    """Each column's strongest positive correlation, from 0 to 1, of its presence with a category."""
    categories, documents = np.nonzero(Y.T)
    bounds = np.searchsorted(categories, np.arange(Y.shape[1] + 1))
    _, columns, starts = Cells.of(matrix)
    return _associate(columns, starts, matrix.shape[1], np.ascontiguousarray(documents), bounds)


@njit(cache=True, nogil=True)
def _associate(columns: Any, starts: Any, width: int, members: Any, bounds: Any) -> Any:
    total = len(starts) - 1
    with_feature, both = np.zeros(width), np.zeros(width)
    for column in columns:
        with_feature[column] += 1
    strongest, met = np.zeros(width, np.float32), np.empty(width, np.int32)
    for category in range(len(bounds) - 1):
        size, found = bounds[category + 1] - bounds[category], 0
        for row in members[bounds[category] : bounds[category + 1]]:
            for column in columns[starts[row] : starts[row + 1]]:
                if both[column] == 0:
                    met[found] = column
                    found += 1
                both[column] += 1
        for column in met[:found]:
            holders = with_feature[column]
            spread = np.sqrt(max(size * (total - size) * holders * (total - holders), 1))
            strongest[column] = max(strongest[column], (both[column] * total - size * holders) / spread)
            both[column] = 0
    return strongest
