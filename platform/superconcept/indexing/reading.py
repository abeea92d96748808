"""What the indexer reads in a text: its words, pairs and parts of words, and the concepts that it mentions.

A feature is a 31-bit key: two bits for its kind, and then a hash of its spelling or a concept's position.
So pages of texts are read independently, and a saved indexer holds no word of its training documents.
"""

import zlib
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray

from superconcept.core.corpus import title_length
from superconcept.features.characters import gram_matrix
from superconcept.features.kernels import Cells
from superconcept.indexing import rows
from superconcept.text.annotator.annotator import Annotator
from superconcept.text.languages import primary
from superconcept.text.terms import terms_of
from superconcept.text.tokens import COMMA, tokenize

WORD, PART, PAIR, CONCEPT = range(4)
KIND_SHIFT = 29
_HASH_MASK = (1 << KIND_SHIFT) - 1
TITLE_WEIGHT = 3
_MOST_PARTS = 3_000  # of one text, which bounds the work for a book
_MOST_CONCEPTS = 1_000


class Reading(NamedTuple):
    """A row for each text. Counts take an occurrence in the title ``TITLE_WEIGHT`` times."""

    features: Cells  # counts by key
    mentions: Cells  # counts by concept
    in_title: Cells  # counts by concept
    earliness: Cells  # by concept: 1 for the text's first mention, 1/2 for its second, and so on

    def take(self, numbers: NDArray[np.intp]) -> "Reading":
        return Reading(*(rows.taken(part, numbers) for part in self))

    @classmethod
    def of_pages(cls, pages: Iterable["Reading"]) -> "Reading":
        return cls(*(rows.stacked(list(parts)) for parts in zip(*pages, strict=True)))


@dataclass(frozen=True)
class Reader:
    """``generalisation`` is concepts x concepts: the share of a mention that each superconcept gets."""

    annotator: Annotator
    language: str
    generalisation: Cells

    @cached_property
    def splits_words(self) -> bool:
        """Whether parts of words are read. They join compounds and inflections, of which English has few."""
        return primary(self.language) != "en"

    def read(self, texts: Iterable[str]) -> Reading:
        tokens = tokenize(texts)
        terms, found = terms_of(tokens.words, self.language), self.annotator.match(tokens)
        words, features = _count_words(
            tokens.word, tokens.gap, tokens.offsets, tokens.title_sizes, _hashes(terms)
        )
        if self.splits_words:
            grams, grams_of_terms = gram_matrix(terms)
            parts = rows.product(words, Cells.of(grams_of_terms), len(grams), _MOST_PARTS)
            keys = (_hashes(grams) & _HASH_MASK | PART << KIND_SHIFT).astype(np.int32)
            features = rows.joined(features, Cells(parts.values, keys[parts.columns], parts.starts))
        title_ends = np.array([title_length(text) for text in tokens.texts], np.int64)
        return _with_mentions(
            features, found.offsets, found.concept, found.start, title_ends, self.generalisation
        )


def _hashes(spellings: list[str]) -> NDArray[np.int64]:
    """0 for the empty one."""
    return np.fromiter(map(zlib.crc32, map(str.encode, spellings)), np.int64, len(spellings))


@njit(cache=True, nogil=True)
def _count_words(word: Any, gap: Any, offsets: Any, title_sizes: Any, hashes: Any) -> tuple[Cells, Cells]:
    """Counts by word, and by the key of each term and each pair of terms with at most stop words between."""
    size = len(word)
    words = Cells(np.empty(size, np.float32), np.empty(size, np.int32), np.zeros_like(offsets))
    terms = Cells(words.values, np.empty(size, np.int32), words.starts)
    pairs = Cells(np.ones(size, np.float32), np.empty(size, np.int32), np.zeros_like(offsets))
    word_count = pair_count = 0
    for row in range(len(offsets) - 1):
        previous = 0
        for token in range(offsets[row], offsets[row + 1]):
            if gap[token] >= COMMA:  # or any stronger punctuation
                previous = 0
            hashed = hashes[word[token]]
            if not hashed:
                continue
            words.values[word_count] = TITLE_WEIGHT if token - offsets[row] < title_sizes[row] else 1
            words.columns[word_count] = word[token]
            terms.columns[word_count] = hashed & _HASH_MASK | WORD << KIND_SHIFT
            word_count += 1
            if previous:
                pairs.columns[pair_count] = (previous * 1_000_003 + hashed) & _HASH_MASK | PAIR << KIND_SHIFT
                pair_count += 1
            previous = hashed
        words.starts[row + 1], pairs.starts[row + 1] = word_count, pair_count
    return rows.summed(words), rows.summed(rows.joined(terms, pairs))


@njit(cache=True, nogil=True)
def _with_mentions(
    features: Cells, offsets: Any, concept: Any, start: Any, title_ends: Any, generalisation: Cells
) -> Reading:
    weighted, in_title = np.empty(len(concept), np.float32), np.empty(len(concept), np.float32)
    earliness = np.empty(len(concept), np.float32)
    for row in range(len(offsets) - 1):
        for mention in range(offsets[row], offsets[row + 1]):
            in_title[mention] = start[mention] < title_ends[row]
            weighted[mention] = TITLE_WEIGHT if in_title[mention] else 1
            earliness[mention] = 1 / (1 + mention - offsets[row])
    mentions = rows.summed(Cells(weighted, concept, offsets))
    concepts = rows.product(
        mentions, generalisation, len(generalisation.starts) - 1, np.int64(_MOST_CONCEPTS)
    )
    for cell in range(len(concepts.columns)):
        concepts.columns[cell] |= CONCEPT << KIND_SHIFT
    return Reading(
        features=rows.joined(features, concepts),
        mentions=mentions,
        in_title=rows.summed(Cells(in_title, concept, offsets)),
        earliness=rows.distinct(Cells(earliness, concept, offsets)),
    )
