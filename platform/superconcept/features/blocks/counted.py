"""Blocks of counts: which columns they keep, and how those are weighted."""

from abc import abstractmethod
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from superconcept.core.errors import InvalidInput
from superconcept.features import kernels
from superconcept.features.blocks.base import Block, Context, FoldCache, Labels, State, Weighting
from superconcept.features.collection import Collection
from superconcept.features.ranking import best_features
from superconcept.features.weighting import document_frequency, idf, select_columns


@dataclass(frozen=True)
class CountedBlock(Block):
    """A sparse block whose columns are the terms or concepts that occur in the training documents."""

    @abstractmethod
    def candidates(self, documents: Collection, context: Context) -> csr_array:
        """Documents x every term or concept that could become a column, as frequencies."""

    @abstractmethod
    def keep(self, columns: NDArray, documents: Collection) -> State:
        """What identifies these columns of ``candidates`` in other documents."""

    @abstractmethod
    def frequencies(self, state: State, documents: Collection, context: Context) -> csr_array:
        """Documents x the kept columns."""

    def allowed(self, documents: Collection, context: Context) -> NDArray[np.bool_] | bool:
        """Which of the candidates the block's settings let through."""
        return True

    def fit(self, documents: Collection, Y: Labels | None, context: Context) -> State:
        used, matrix = self._occurring(documents, context)
        scale = column_scale(matrix, Y, context.weighting)
        kept = np.flatnonzero(scale)
        return State(self.keep(used[kept], documents), scale=scale[kept])

    def transform(self, state: State, documents: Collection, context: Context) -> csr_array:
        return _weighted(self.frequencies(state, documents, context), state["scale"], context.weighting)

    def for_fold(
        self, documents: Collection, Y: Labels, fit_rows: NDArray, context: Context, cache: FoldCache
    ) -> csr_array:
        weighting = context.weighting
        matrix = cache.matrices.get((self, weighting), lambda: self._occurring(documents, context)[1])
        # A scale depends on which documents have a feature, and not on how often.
        key = self, replace(weighting, title_weight=1), cache.fold
        scale = cache.vectors.get(key, lambda: column_scale(matrix[fit_rows], Y[fit_rows], weighting))
        return _weighted(matrix, scale, weighting)

    def _occurring(self, documents: Collection, context: Context) -> tuple[NDArray, csr_array]:
        matrix = self.candidates(documents, context)
        used = np.flatnonzero((document_frequency(matrix) > 0) & self.allowed(documents, context))
        return used, select_columns(matrix, used)


def _weighted(matrix: csr_array, scale: NDArray, weighting: Weighting) -> csr_array:
    return kernels.scaled(matrix, scale, unit=weighting.scheme == "tfidf")


def column_scale(matrix: csr_array, Y: Labels | None, weighting: Weighting) -> NDArray[np.float32]:
    """Each column's weight, and 0 for one that these documents lack or that selection drops."""
    frequency = document_frequency(matrix)
    scale = (frequency > 0).astype(np.float32)
    if weighting.scheme == "tfidf":
        scale *= idf(frequency, matrix.shape[0])
    if not (weighting.relevance or weighting.selection) or not scale.any():
        return scale
    if Y is None:
        raise InvalidInput("selection and relevance need the labels. Pass them to fit.")
    if weighting.relevance:
        scale *= np.maximum(kernels.association(matrix, Y), 1e-9) ** weighting.relevance
    if weighting.selection:
        dropped = np.ones(len(scale), bool)
        dropped[best_features(matrix, Y, weighting.selection, weighting.k)] = False
        scale[dropped] = 0
    return scale
