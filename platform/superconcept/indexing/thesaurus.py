"""What the ontology alone offers: its links, and its concepts' labels as bags of words."""

from typing import NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray
from scipy.sparse import csr_array

from superconcept.classifiers.base import in_batches
from superconcept.core.ontology import Concept, Hierarchy, Ontology
from superconcept.features.kernels import Cells
from superconcept.features.space import ConceptSpace
from superconcept.features.weighting import link_matrix
from superconcept.indexing import rows
from superconcept.indexing.reading import KIND_SHIFT, PAIR, Reader, Reading
from superconcept.indexing.vectors import Vocabulary, known, placed

# A superconcept gets half of a mention for each step up, for three steps.
_GENERALISATION_DEPTH, _GENERALISATION_DECAY = 3, 0.5
_LABELS_PER_FEATURE = 1_000  # those in which a common word weighs most
_LABELS_PER_TEXT = 200


def reader_of(space: ConceptSpace, language: str) -> Reader:
    generalisation = link_matrix(space.hierarchy, _GENERALISATION_DEPTH, _GENERALISATION_DECAY)
    return Reader(space.annotator, language, Cells.of(generalisation))


class Links(NamedTuple):
    """Each is concepts x concepts."""

    parents: Cells
    children: Cells
    related: Cells

    @classmethod
    def of(cls, ontology: Ontology, hierarchy: Hierarchy) -> "Links":
        def matrix(sources: NDArray, targets: NDArray) -> csr_array:
            return csr_array((np.ones(len(sources), bool), (sources, targets)), shape=(hierarchy.size,) * 2)

        direct = hierarchy.distance == 1
        parents = matrix(hierarchy.below[direct], hierarchy.above[direct])
        position = {concept.id: at for at, concept in enumerate(ontology.concepts)}
        pairs = [(position[c.id], position[other]) for c in ontology.concepts for _, other in c.related]
        related = matrix(*np.array(pairs, np.int32).reshape(-1, 2).T)
        return cls(Cells.of(parents), Cells.of(parents.T.tocsr()), Cells.of(related + related.T))


class Wordings(NamedTuple):
    """Finds concepts whose labels a text has in part, in another order or inside a compound."""

    keys: NDArray[np.int32]  # of the labels' features, sorted
    shares: Cells  # features x labels: the feature's share of the label, by IDF
    concept: NDArray[np.int32]  # of each label

    @classmethod
    def of(cls, concepts: list[Concept], reader: Reader) -> "Wordings":
        """Only labels that the annotator finds are kept, so that the ontology's exclusions hold here too."""
        labels = (label for concept in concepts for label in concept.synonyms)
        reading, size = Reading.of_pages(in_batches(reader.read, labels)), len(concepts)
        owner = np.repeat(np.arange(size, dtype=np.int32), [len(concept.synonyms) for concept in concepts])
        found = rows.values_at(reading.mentions, Cells.of_places(owner), size) > 0
        features = rows.selected(reading.features, reading.features.columns >> KIND_SHIFT < PAIR)

        # Labels of one concept that differ only in inflection or order have the same sum of keys.
        sums = np.bincount(rows.row_numbers(features), features.columns, len(owner)).astype(np.int64)
        _, distinct = np.unique((sums * size + owner)[found], return_index=True)
        kept = np.flatnonzero(found)[distinct]
        features = rows.taken(features, kept)

        vocabulary = Vocabulary.of(features)
        columns = placed(features, vocabulary.keys)
        shares = rows.shares(rows.with_values(columns, vocabulary.idf[columns.columns]), 1)
        by_feature = rows.transposed(rows.selected(shares, shares.columns >= 0), len(vocabulary.keys))
        return cls(vocabulary.keys, rows.greatest(by_feature, _LABELS_PER_FEATURE), owner[kept])


@njit(cache=True, nogil=True)
def coverage(wordings: Wordings, features: Cells) -> Cells:
    """Texts x concepts, greatest first: how much of the concept's best label the text has, up to 1."""
    present = known(features, wordings.keys)
    present.values[:] = 1
    labels = rows.product(present, wordings.shares, len(wordings.concept), np.int64(_LABELS_PER_TEXT))
    for cell, label in enumerate(labels.columns):
        labels.columns[cell] = wordings.concept[label]
    return rows.distinct(labels)
