"""From counts to a weighted matrix, with every choice of column and weight fitted on training documents."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, hstack

from superconcept.core.errors import SuperconceptError
from superconcept.features import weighting
from superconcept.features.collection import Collection
from superconcept.features.configuration import Block, Configuration
from superconcept.features.ranking import best_features
from superconcept.features.space import ConceptSpace

Spaces = Mapping[str, ConceptSpace]
Columns = NDArray[np.intp]
Scale = NDArray[np.float32]


def frequencies(block: Block, configuration: Configuration, counts: Collection, spaces: Spaces) -> csr_array:
    """Documents x all terms or all concepts, before any weight that has to be fitted."""
    if block.ontology is None:
        matrix = counts.words.weighted(configuration.title_weight)
    else:
        space, mentions = spaces[block.ontology], counts.concepts[block.ontology]
        matrix = mentions.weighted(configuration.title_weight) @ space.links(block.depth, block.decay)
    if configuration.weighting == "tfidf":
        return weighting.dampened(matrix)
    values = matrix.data > 0 if configuration.weighting == "binary" else matrix.data
    return csr_array((values.astype(np.float32), matrix.indices, matrix.indptr), shape=matrix.shape)


def used_columns(block: Block, matrix: csr_array, counts: Collection, spaces: Spaces) -> Columns:
    """The columns that occur in these documents and that the block's branches and pruning let through."""
    used = weighting.document_frequency(matrix) > 0
    if block.ontology is not None:
        space = spaces[block.ontology]
        if block.branches:
            used &= np.any([space.members(branch) for branch in block.branches], axis=0)
        if block.prune:
            used &= ~_redundant(counts.concepts[block.ontology].whole, space, block)
    return np.flatnonzero(used)


def _redundant(mentions: csr_array, space: ConceptSpace, block: Block) -> NDArray[np.bool_]:
    """The superconcepts that have, in every document, just the count of a concept below them."""
    hierarchy = space.hierarchy
    salt = np.random.default_rng(0).integers(1, 2**40, mentions.shape[0])
    signature = (salt @ mentions) @ space.links(block.depth)
    reached = (weighting.document_frequency(mentions) > 0)[hierarchy.below]
    nearest = np.full(hierarchy.size, space.max_depth + 1)  # to a mention; it keeps one member of a cycle
    np.minimum.at(nearest, hierarchy.above[reached], hierarchy.distance[reached])
    below, above = hierarchy.below, hierarchy.above
    redundant = np.zeros(hierarchy.size, bool)
    redundant[above[(signature[below] == signature[above]) & (nearest[below] < nearest[above])]] = True
    return redundant


def column_scale(matrix: csr_array, Y: NDArray[np.bool_] | None, configuration: Configuration) -> Scale:
    """Each column's weight, and 0 for one that these documents lack or that selection drops."""
    scale = (weighting.document_frequency(matrix) > 0).astype(np.float32)
    if configuration.weighting == "tfidf":
        scale *= weighting.idf(matrix)
    if not (configuration.relevance or configuration.selection) or not scale.any():
        return scale
    if Y is None:
        raise SuperconceptError("selection and relevance need the labels. Pass them to fit.")
    if configuration.relevance:
        scale *= np.maximum(association(matrix, Y), 1e-9) ** configuration.relevance
    if configuration.selection:
        dropped = np.ones(len(scale), bool)
        dropped[best_features(matrix, Y, configuration.selection, configuration.k)] = False
        scale[dropped] = 0
    return scale


def association(matrix: csr_array, Y: NDArray[np.bool_]) -> Scale:
    """Each column's strongest positive correlation, from 0 to 1, of its presence with a category."""
    present = csr_array((np.ones(matrix.nnz, np.float32), matrix.indices, matrix.indptr), shape=matrix.shape)
    both = (csr_array(Y.T).astype(np.float32) @ present).tocoo()
    n, category, feature = len(Y), Y.sum(0, float)[both.row], weighting.document_frequency(matrix)[both.col]
    spread = np.sqrt(np.maximum(category * (n - category) * feature * (n - feature), 1))
    strongest = np.zeros(matrix.shape[1], np.float32)
    np.maximum.at(strongest, both.col, ((both.data * n - category * feature) / spread).astype(np.float32))
    return strongest


def side_by_side(
    matrices: Sequence[csr_array], scales: Sequence[Scale], configuration: Configuration
) -> csr_array:
    """The weighted blocks. Under TF-IDF each has its share of a row of length 1."""
    weights = np.array([block.weight for block in configuration.blocks], np.float32)
    if configuration.weighting == "tfidf":
        weights /= np.linalg.norm(weights)
    parts = []
    for matrix, scale, weight in zip(matrices, scales, weights, strict=True):
        part = (weighting.unit_rows if configuration.weighting == "tfidf" else weighting.scaled)(
            matrix, scale
        )
        part.data *= weight
        parts.append(part)
    return hstack(parts, format="csr") if len(parts) > 1 else parts[0]


@dataclass(frozen=True)
class Featurizer:
    """For each block, its columns (positions of concepts, or in ``terms``) and their weights."""

    configuration: Configuration
    spaces: Spaces
    terms: list[str]
    columns: list[Columns]
    scales: list[Scale]

    @classmethod
    def fit(
        cls, configuration: Configuration, spaces: Spaces, counts: Collection, Y: NDArray[np.bool_] | None
    ) -> tuple["Featurizer", csr_array]:
        """The fitted featurizer, and the matrix of the documents that it was fitted on."""
        terms: list[str] = []
        matrices, columns, scales = [], [], []
        for block in configuration.blocks:
            matrix = frequencies(block, configuration, counts, spaces)
            used = used_columns(block, matrix, counts, spaces)
            matrix = weighting.only(matrix, used)
            scale = column_scale(matrix, Y, configuration)
            kept = np.flatnonzero(scale)
            if block.ontology is None:
                terms = [counts.terms[column] for column in used[kept].tolist()]
            matrices.append(weighting.only(matrix, kept))
            columns.append(np.arange(len(kept)) if block.ontology is None else used[kept])
            scales.append(scale[kept])
        used_spaces = {name: spaces[name] for block in configuration.blocks if (name := block.ontology)}
        return cls(configuration, used_spaces, terms, columns, scales), side_by_side(
            matrices, scales, configuration
        )

    @cached_property
    def column_of_term(self) -> dict[str, int]:
        return {term: column for column, term in enumerate(self.terms)}

    def transform(self, counts: Collection) -> csr_array:
        matrices = []
        for block, columns in zip(self.configuration.blocks, self.columns, strict=True):
            matrix = frequencies(block, self.configuration, counts, self.spaces)
            if block.ontology is None:
                places = np.array([self.column_of_term.get(term, -1) for term in counts.terms], np.int32)
                matrices.append(weighting.moved(matrix, places, len(columns)))
            else:
                matrices.append(weighting.only(matrix, columns))
        return side_by_side(matrices, self.scales, self.configuration)

    @cached_property
    def features(self) -> list[tuple[Block, int]]:
        """For each column of the matrix, its block and its position among the terms or concepts."""
        pairs = zip(self.configuration.blocks, self.columns, strict=True)
        return [(block, position) for block, columns in pairs for position in columns.tolist()]
