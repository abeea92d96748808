"""What the indexer reads in a text: its words, pairs and parts of words, and the concepts that it mentions.

A feature is a 31-bit key: two bits for its kind, and then a hash of its spelling or a concept's position.
So pages of texts are read independently, and a saved indexer holds no word of its training documents.
"""

import zlib
from collections.abc import Iterable
from dataclasses import dataclass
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
from superconcept.text.terms import count_terms
from superconcept.text.tokens import COMMA, Tokens, tokenize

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

    @property
    def splits_words(self) -> bool:
        """Whether parts of words are read. They join compounds and inflections, of which English has few."""
        return primary(self.language) != "en"

    def read(self, texts: Iterable[str]) -> Reading:
        tokens = tokenize(texts)
        matches = self.annotator.match(tokens)
        title_ends = np.array([title_length(text) for text in tokens.texts], np.int64)
        mentions, in_title, earliness = _count_mentions(
            matches.offsets, matches.concept, matches.start, title_ends
        )
        concepts = rows.product(
            mentions, self.generalisation, len(self.annotator.concept_ids), _MOST_CONCEPTS
        )
        concepts = Cells(concepts.values, concepts.columns + np.int32(CONCEPT << KIND_SHIFT), concepts.starts)
        return Reading(rows.joined(self._word_features(tokens), concepts), mentions, in_title, earliness)

    def _word_features(self, tokens: Tokens) -> Cells:
        terms = count_terms(tokens, self.language)
        term_keys = keys_of(terms.names, WORD)
        words, pairs = _count_words(
            terms.column_of_word[tokens.word], tokens.gap, tokens.offsets, tokens.title_sizes, term_keys
        )
        features = rows.joined(Cells(words.values, term_keys[words.columns], words.starts), pairs)
        if not self.splits_words:
            return features
        grams, grams_of_terms = gram_matrix(terms.names)
        parts = rows.product(words, Cells.of(grams_of_terms), len(grams), _MOST_PARTS)
        return rows.joined(features, Cells(parts.values, keys_of(grams, PART)[parts.columns], parts.starts))


def keys_of(spellings: list[str], kind: int) -> NDArray[np.int32]:
    hashes = np.fromiter(map(zlib.crc32, map(str.encode, spellings)), np.int64, len(spellings))
    return (hashes & _HASH_MASK | kind << KIND_SHIFT).astype(np.int32)


@njit(cache=True, nogil=True)
def _count_words(term: Any, gap: Any, offsets: Any, title_sizes: Any, term_keys: Any) -> tuple[Cells, Cells]:
    """Counts by term, and by the key of each pair of terms with at most stop words between them."""
    words = Cells(np.empty(len(term), np.float32), np.empty(len(term), np.int32), np.zeros_like(offsets))
    pairs = Cells(np.ones(len(term), np.float32), np.empty(len(term), np.int32), np.zeros_like(offsets))
    word_count = pair_count = 0
    for row in range(len(offsets) - 1):
        previous = -1
        for token in range(offsets[row], offsets[row + 1]):
            if gap[token] >= COMMA:  # or any stronger punctuation
                previous = -1
            if term[token] < 0:
                continue
            words.values[word_count] = TITLE_WEIGHT if token - offsets[row] < title_sizes[row] else 1
            words.columns[word_count] = term[token]
            word_count += 1
            key = np.int64(term_keys[term[token]])
            if previous >= 0:
                pairs.columns[pair_count] = (previous * 1_000_003 + key) & _HASH_MASK | PAIR << KIND_SHIFT
                pair_count += 1
            previous = key
        words.starts[row + 1], pairs.starts[row + 1] = word_count, pair_count
    return rows.summed(words), rows.summed(pairs)


@njit(cache=True, nogil=True)
def _count_mentions(offsets: Any, concept: Any, start: Any, title_ends: Any) -> tuple[Cells, Cells, Cells]:
    weighted, in_title = np.empty(len(concept), np.float32), np.empty(len(concept), np.float32)
    earliness = np.empty(len(concept), np.float32)
    for row in range(len(offsets) - 1):
        for mention in range(offsets[row], offsets[row + 1]):
            in_title[mention] = start[mention] < title_ends[row]
            weighted[mention] = TITLE_WEIGHT if in_title[mention] else 1
            earliness[mention] = 1 / (1 + mention - offsets[row])
    return (
        rows.summed(Cells(weighted, concept, offsets)),
        rows.summed(Cells(in_title, concept, offsets)),
        rows.distinct(Cells(earliness, concept, offsets)),
    )
