"""One block of features: terms, or an ontology's concepts generalised to a depth."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from superconcept.core.ontology import Hierarchy


def sparse_counts(
    documents: NDArray, concepts: NDArray, values: NDArray, shape: tuple[int, int]
) -> csr_array:
    some = values > 0
    cells = documents[some].astype(np.int32), concepts[some].astype(np.int32)
    return csr_array((values[some].astype(np.int32), cells), shape=shape)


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


def idf(counts: csr_array) -> NDArray[np.float32]:
    """scikit-learn's smoothed inverse document frequency."""
    return (np.log((1 + counts.shape[0]) / (1 + document_frequency(counts))) + 1).astype(np.float32)


def moved(matrix: csr_array, places: NDArray[np.int32], width: int) -> csr_array:
    """Move each column to its place among ``width`` new ones, or drop it where the place is -1."""
    columns = places[matrix.indices]
    kept = np.flatnonzero(columns >= 0)
    pointers = np.searchsorted(kept, matrix.indptr).astype(matrix.indptr.dtype)
    return csr_array((matrix.data[kept], columns[kept], pointers), shape=(matrix.shape[0], width))


def only(matrix: csr_array, columns: NDArray[np.integer]) -> csr_array:
    """These columns, which are in ascending order."""
    return matrix if len(columns) == matrix.shape[1] else matrix[:, columns]


def scaled(matrix: csr_array, scale: NDArray[np.floating]) -> csr_array:
    return csr_array((matrix.data * scale[matrix.indices], matrix.indices, matrix.indptr), shape=matrix.shape)


def unit_rows(matrix: csr_array, scale: NDArray[np.floating]) -> csr_array:
    """Multiply the columns by ``scale``, then give each row that has anything a length of 1."""
    data = scaled(matrix, scale).data
    squares = csr_array((data * data, matrix.indices, matrix.indptr), shape=matrix.shape)
    lengths = np.sqrt(squares @ np.ones(matrix.shape[1], data.dtype))
    data /= np.repeat(np.where(lengths > 0, lengths, 1), np.diff(matrix.indptr))
    return csr_array((data, matrix.indices, matrix.indptr), shape=matrix.shape)


def tfidf(counts: csr_array) -> csr_array:
    """Sublinear TF-IDF with rows of length 1, fitted on the same documents."""
    return unit_rows(dampened(counts), idf(counts))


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
