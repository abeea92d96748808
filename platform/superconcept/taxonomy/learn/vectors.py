"""What each term is about, and how well it tells what a document is about."""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from superconcept.features.characters import gram_matrix
from superconcept.features.spheres import Vectors, reduced, unit
from superconcept.features.weighting import document_frequency, idf, tfidf, unit_rows
from superconcept.taxonomy.learn.vocabulary import Vocabulary

DIMENSIONS = 200
_LEAD_WEIGHT = 4
_SPELLING_DOCUMENTS = 9  # a word in this many documents owes as much to its spelling as to them
_PRIOR_DOCUMENTS = 10  # what similar terms' topicality is worth beside a term's own documents
_PIECES = (4, 5, 6)  # characters


def term_vectors(vocabulary: Vocabulary, random: np.random.Generator) -> tuple[Vectors, NDArray[np.float32]]:
    """Each term's direction and topicality.

    The direction is the mean of the term's documents in a latent semantic space. A rare word leans on the
    words that share pieces of its spelling, as *hepatoma* does on *hepatic* and *lymphoma*. Topicality
    grows with how often the term's documents have it in their lead, and with how alike those documents are.
    """
    counts, words = vocabulary.counts, vocabulary.parts.count(())
    frequency, in_leads = document_frequency(counts.whole), document_frequency(counts.title)
    lead_share = np.sqrt((in_leads + 0.2) / (frequency + 2)).astype(np.float32)
    weights = tfidf(counts.weighted(_LEAD_WEIGHT), idf(frequency, counts.whole.shape[0]) * lead_share)
    documents = unit(reduced(weights[:, :words], DIMENSIONS, random))
    documents -= documents.mean(axis=0)
    vectors = unit(weights.T @ documents)

    pieces = _pieces([forms[0].lower() for forms in vocabulary.labels[:words]])
    sharers = np.sqrt(np.maximum(document_frequency(pieces), 1), dtype=np.float32)
    by_spelling = unit(pieces @ ((pieces.T @ vectors[:words]) / sharers[:, None]))
    trust = np.sqrt(_SPELLING_DOCUMENTS / (frequency[:words, None] + 3), dtype=np.float32)
    vectors[:words] = unit(vectors[:words] + trust * by_spelling)

    leading = _smoothed(in_leads / frequency, frequency, vectors)
    coherence = _smoothed(_coherence(counts.whole, documents), frequency, vectors)
    return vectors, np.sqrt(leading * coherence, dtype=np.float32)


def _pieces(words: list[str]) -> csr_array:
    """Words x the character n-grams that several of them share, weighted by IDF."""
    _, pieces = gram_matrix(words, _PIECES)
    pieces.sum_duplicates()
    pieces = pieces[:, document_frequency(pieces) > 1]
    return unit_rows(pieces, idf(document_frequency(pieces), len(words)))


def _coherence(counts: csr_array, documents: Vectors) -> NDArray:
    """For each term, the mean dot product of two different documents that hold it."""
    holders, frequency = counts.sign().T, document_frequency(counts)
    sums = holders @ documents
    own = holders @ np.einsum("ij,ij->i", documents, documents)
    return (np.einsum("ij,ij->i", sums, sums) - own) / (frequency * (frequency - 1.0))


def _smoothed(values: NDArray, frequency: NDArray, vectors: Vectors) -> NDArray:
    """Shrink rare terms' values towards what a ridge regression on their vectors expects."""
    trust = frequency / (frequency + _PRIOR_DOCUMENTS)
    inputs = np.column_stack([vectors, np.log(frequency), np.ones(len(vectors))])
    weighted = inputs.T * trust
    expected = inputs @ np.linalg.solve(weighted @ inputs + np.eye(inputs.shape[1]), weighted @ values)
    return np.maximum(trust * values + (1 - trust) * expected, 1e-3)
