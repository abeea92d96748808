"""From counts of features to TF-IDF vectors."""

from typing import Any, NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray

from superconcept.features.kernels import Cells
from superconcept.indexing import rows
from superconcept.indexing.reading import KIND_SHIFT

# The lengths of words, parts, pairs and concepts in a vector, from a few trials on development documents.
_KIND_WEIGHTS = np.array([1.0, 2.5, 0.5, 0.7])
_LARGEST_VOCABULARY = 400_000
_LONGEST_VECTOR = 400  # features; an abstract has about 150, so this shortens only long texts


class Vocabulary(NamedTuple):
    """The features that some texts have. A feature's column is the place of its key."""

    keys: NDArray[np.int32]  # sorted
    idf: NDArray[np.float32]  # for each key, and last for a feature that is not among them

    @classmethod
    def of(cls, features: Cells) -> "Vocabulary":
        """Where there are too many features, those found in the fewest texts are left out."""
        keys, texts = np.unique(features.columns, return_counts=True)
        if len(keys) > _LARGEST_VOCABULARY:
            kept = texts > np.partition(texts, -_LARGEST_VOCABULARY)[-_LARGEST_VOCABULARY]
            keys, texts = keys[kept], texts[kept]
        idf = 1 + np.log((1 + len(features.starts)) / (1 + np.append(texts, 1)))
        return cls(keys, idf.astype(np.float32))

    def vectors(self, features: Cells) -> Cells:
        """Sublinear TF-IDF by column, greatest first.

        Unknown features count towards a vector's length, so a text that is mostly new resembles nothing much.
        """
        return _weighted(features, self.keys, self.idf, _KIND_WEIGHTS)


@njit(cache=True, nogil=True)
def placed(features: Cells, keys: Any) -> Cells:
    """The cells by column, which is -1 for an unknown key."""
    columns = np.full(len(features.columns), -1, np.int32)
    for cell, key in enumerate(features.columns if len(keys) else keys):
        low, size = 0, len(keys)
        while size > 1:  # a binary search without branches, which the processor could not predict
            half = size // 2
            low += half * (keys[low + half] <= key)
            size -= half
        if keys[low] == key:
            columns[cell] = low
    return Cells(features.values, columns, features.starts)


@njit(cache=True, nogil=True)
def known(features: Cells, keys: Any) -> Cells:
    """The cells whose key is known, by column."""
    cells = placed(features, keys)
    return rows.selected(cells, cells.columns >= 0)


@njit(cache=True, nogil=True)
def _weighted(features: Cells, keys: Any, idf: Any, kind_weights: Any) -> Cells:
    """Each kind is scaled to its weight, and then the whole to length 1."""
    counts, columns, starts = placed(features, keys)
    values, squares = np.empty_like(counts), np.empty(len(kind_weights))
    for row in range(len(starts) - 1):
        squares[:] = 0
        for cell in range(starts[row], starts[row + 1]):
            frequency = 1 + np.log(counts[cell]) if counts[cell] > 1 else counts[cell]
            values[cell] = frequency * idf[columns[cell]]
            squares[features.columns[cell] >> KIND_SHIFT] += values[cell] ** 2
        whole = 0.0
        for kind, weight in enumerate(kind_weights):
            whole += weight**2 * (squares[kind] > 0)
        for cell in range(starts[row], starts[row + 1]):
            kind = features.columns[cell] >> KIND_SHIFT
            values[cell] *= (columns[cell] >= 0) * kind_weights[kind] / np.sqrt(squares[kind] * whole)
    return rows.greatest(Cells(values, columns, starts), np.int64(_LONGEST_VECTOR))
