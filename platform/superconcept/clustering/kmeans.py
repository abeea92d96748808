"""The one pipeline from counts to clusters, for terms and concepts alike. It never sees a label."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, hstack

from superconcept.core import parallel
from superconcept.features.spheres import Vectors, kmeans, reduced, unit
from superconcept.features.weighting import Counts, document_frequency, tfidf

# These were set by the purity of the training documents of OHSUMED and Reuters.
DIMENSIONS = 100
_TITLE_WEIGHT = 4
_REPEATED_IN_BODY = 0.75  # the share of the titles' words above which titles are taken to summarise
_PRIOR_DOCUMENTS = 3  # imagined ones, with the usual share of titles, so that a rare feature gets little lift
_MOST_LIFT = 3  # how many times the usual share of titles still raises a feature's weight
_LEAST_TITLE_FACTOR = 2.0  # of a feature that stands in no title
_ROUNDS = 50  # the most of k-means
_TRIALS = 5  # candidates for each k-means++ centre


@dataclass(frozen=True)
class Repeats:
    clusters: NDArray[np.intp]  # repeats x documents
    cohesion: NDArray[np.float64]  # each repeat's mean cosine between a document and its centre


def titles_summarise(words: Counts) -> bool:
    """Whether most of the titles' words come again in the body, as in papers but not under headlines."""
    body = words.whole - words.title
    titles = words.title[np.flatnonzero(body.sum(axis=1))]
    return bool(words.title.multiply(body).count_nonzero() > _REPEATED_IN_BODY * titles.nnz)


def weighted(counts: Counts, titles: bool) -> csr_array:
    """Sublinear TF-IDF in rows of length 1, without the features of only one document.

    A title counts four times. With ``titles``, the features that authors tend to put in titles also weigh
    more wherever they stand: those say what a document is about.
    """
    frequency = document_frequency(counts.whole)
    scale = np.log((counts.whole.shape[0] + 1) / np.maximum(frequency, 1)) * (frequency > 1)
    if titles and counts.title.nnz:
        usual = counts.title.nnz / counts.whole.nnz
        share = (document_frequency(counts.title) + _PRIOR_DOCUMENTS * usual) / (frequency + _PRIOR_DOCUMENTS)
        scale *= np.hypot(_LEAST_TITLE_FACTOR, np.minimum(share / usual, _MOST_LIFT) ** 2)
    used = scale > 0
    return tfidf(counts.weighted(_TITLE_WEIGHT)[:, used], scale[used])


def latent(blocks: Sequence[csr_array], k: int, seed: int) -> Vectors:
    """The blocks side by side, reduced by latent semantic analysis, in rows of length 1."""
    dimensions = max(DIMENSIONS, min(k, 3 * DIMENSIONS))  # fewer than the clusters could not hold them apart
    return unit(reduced(hstack(blocks, format="csr"), dimensions, np.random.default_rng(seed)))


def cluster(blocks: Sequence[csr_array], k: int, repeats: int, seed: int) -> Repeats:
    """Seeded spherical k-means in the blocks' latent space."""
    vectors = latent(blocks, k, seed)
    runs = list(parallel.spread(_one_repeat, (vectors, k, seed), range(repeats)))
    clusters, cohesion = zip(*runs, strict=True)
    return Repeats(np.array(clusters), np.array(cohesion))


def _one_repeat(shared: tuple[Vectors, int, int], repeat: int) -> tuple[NDArray[np.intp], float]:
    vectors, k, seed = shared
    groups, centres = kmeans(vectors, _starts(vectors, k, np.random.default_rng([seed, repeat])), _ROUNDS)
    largest_first = np.argsort(np.argsort(-np.bincount(groups, minlength=k), kind="stable"))
    return largest_first[groups], float(np.einsum("ij,ij->i", vectors, centres[groups]).mean())


def _starts(vectors: Vectors, k: int, random: np.random.Generator) -> Vectors:
    """Greedy k-means++: of a few rows drawn by their distance, each time the one that most cuts the total."""
    distances, chosen = 2 * vectors.any(axis=1).astype(np.float32), []
    for number in range(k):
        ends = np.cumsum(distances, dtype=np.float64)
        drawn = np.searchsorted(ends, random.random(_TRIALS if number else 1) * ends[-1])
        after = np.clip(1 - vectors[drawn] @ vectors.T, 0, distances)
        best = after.sum(axis=1).argmin()
        distances = after[best]
        chosen.append(drawn[best])
    return vectors[chosen]
