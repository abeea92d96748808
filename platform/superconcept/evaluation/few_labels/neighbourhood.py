"""Which documents are alike. No label plays a part, so it is worked out once for any number of trainings."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, diags_array

from superconcept.core.parallel import in_threads
from superconcept.features.spheres import reduced, unit

Dense = NDArray[np.float32]

TOPICS = 128  # dimensions of the latent semantic analysis (LSA) of the words
TOPIC_WEIGHT = 0.3  # beside 1 for embeddings
NEIGHBOURS = 10
SHRINKAGE = 15.0  # only a direction with this many times the mean variance is scaled down by much
CANDIDATES = 12_000  # neighbours are sought among this many documents, which keeps the time linear
_ROWS_AT_ONCE = 500


@dataclass(frozen=True)
class Neighbourhood:
    """``vectors`` has a dense row for each document. ``links @ values`` is the mean over its neighbours."""

    vectors: Dense
    links: csr_array

    @classmethod
    def of(cls, words: csr_array, embeddings: Dense | None) -> "Neighbourhood":
        """From TF-IDF rows and centred embeddings, which must be in an order that is as good as random."""
        vectors = _topics(words)
        if embeddings is not None:
            vectors = unit(np.hstack([TOPIC_WEIGHT * vectors, embeddings]))
        links = _nearest(vectors)
        smoothed = unit(vectors + links @ vectors)
        return cls(_whitened(smoothed), links)


def _whitened(vectors: Dense) -> Dense:
    """Centred, and with the few directions that would dominate every likeness scaled down."""
    centred = vectors - vectors.mean(axis=0)
    variances, axes = np.linalg.eigh(centred.T @ centred)
    scales = np.sqrt(np.abs(variances) + SHRINKAGE * variances.mean() + 1e-6)
    return unit(centred @ (axes / scales))


def _topics(words: csr_array) -> Dense:
    if not words.nnz:
        return np.zeros((words.shape[0], 1), np.float32)
    topics = reduced(words, TOPICS, np.random.default_rng(0))
    return unit(topics - topics.mean(axis=0))


def _nearest(vectors: Dense) -> csr_array:
    """Each document is linked to its nearest, itself among them, and to those whose nearest it is."""
    candidates, size = vectors[:CANDIDATES], len(vectors)
    count = min(NEIGHBOURS + 1, max(1, size // NEIGHBOURS))  # in a tiny corpus, all would be neighbours

    def nearest(start: int) -> NDArray[np.intp]:
        likeness = vectors[start : start + _ROWS_AT_ONCE] @ candidates.T
        return np.argpartition(likeness, -count, axis=1)[:, -count:].copy()

    columns = np.concatenate(list(in_threads(nearest, range(0, size, _ROWS_AT_ONCE)))).ravel()
    links = csr_array((np.ones(len(columns), np.float32), columns, np.arange(size + 1) * count), (size, size))
    links = links + links.T
    return csr_array(diags_array(1 / links.sum(axis=1)) @ links)
