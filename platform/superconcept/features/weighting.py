"""Sparse counts: generalising them, and weighting them by TF-IDF."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from superconcept.core.ontology import Hierarchy
from superconcept.features.kernels import scaled


def sparse_counts(
    documents: NDArray, concepts: NDArray, values: NDArray, shape: tuple[int, int]
) -> csr_array:
    nonzero = values > 0
    cells = documents[nonzero].astype(np.int32), concepts[nonzero].astype(np.int32)
    return csr_array((values[nonzero].astype(np.int32), cells), shape=shape)


def link_matrix(hierarchy: Hierarchy, depth: int, decay: float = 1.0) -> csr_array:
    """Concepts x concepts: ``decay ** distance`` for each superconcept within ``depth`` steps."""
    near = hierarchy.distance <= depth
    values = np.ones(near.sum(), np.int32) if decay == 1 else np.float32(decay) ** hierarchy.distance[near]
    return csr_array((values, (hierarchy.below[near], hierarchy.above[near])), shape=(hierarchy.size,) * 2)


def generalise(counts: csr_array, hierarchy: Hierarchy, depth: int, decay: float = 1.0) -> csr_array:
    """Documents x concepts, with each mention also credited, once, to every superconcept within ``depth``."""
    return counts @ link_matrix(hierarchy, depth, decay)


def dampened(counts: csr_array) -> csr_array:
    """Sublinear frequencies: 1 + ln(count), and the count itself below 1."""
    data = counts.data.astype(np.float32)
    data = np.minimum(data, 1) + np.log(np.maximum(data, 1))
    return csr_array((data, counts.indices, counts.indptr), shape=counts.shape)


def document_frequency(counts: csr_array) -> NDArray[np.int64]:
    return np.bincount(counts.indices, minlength=counts.shape[1])


def idf(frequency: NDArray[np.integer], documents: int) -> NDArray[np.float32]:
    """scikit-learn's smoothed inverse document frequency."""
    return (np.log((1 + documents) / (1 + frequency)) + 1).astype(np.float32)


def moved(matrix: csr_array, places: NDArray[np.int32], width: int) -> csr_array:
    """Move each column to its place among ``width`` new ones, or drop it where the place is -1."""
    columns = places[matrix.indices]
    kept = np.flatnonzero(columns >= 0)
    pointers = np.searchsorted(kept, matrix.indptr).astype(matrix.indptr.dtype)
    return csr_array((matrix.data[kept], columns[kept], pointers), shape=(matrix.shape[0], width))


def select_columns(matrix: csr_array, columns: NDArray[np.integer]) -> csr_array:
    """These columns, which are in ascending order."""
    return matrix if len(columns) == matrix.shape[1] else matrix[:, columns]


def unit_rows(matrix: csr_array, scale: NDArray[np.floating]) -> csr_array:
    """Multiply the columns by ``scale``, then give each row that has anything a length of 1."""
    return scaled(matrix, scale, unit=True)


def tfidf(counts: csr_array, scale: NDArray[np.floating] | None = None) -> csr_array:
    """Sublinear frequencies times ``scale``, by default the counts' own IDF, in rows of length 1."""
    if scale is None:
        scale = idf(document_frequency(counts), counts.shape[0])
    return unit_rows(dampened(counts), scale)


@dataclass(frozen=True)
class Counts:
    """Documents x terms or concepts. ``whole`` covers all of each text, the title included."""

    whole: csr_array
    title: csr_array

    def __getitem__(self, rows: NDArray[np.integer]) -> "Counts":
        return Counts(self.whole[rows], self.title[rows])

    def weighted(self, title_weight: float) -> csr_array:
        """The counts with each occurrence in the title counted ``title_weight`` times."""
        return self.whole if title_weight == 1 else self.whole + self.title * np.float32(title_weight - 1)
