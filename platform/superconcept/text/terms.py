"""The bag of words."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import Literal

import numpy as np
from numba import njit
from numpy.typing import NDArray
from scipy.sparse import csr_array

from superconcept.core.errors import InvalidInput
from superconcept.core.sparse import csr_of
from superconcept.text import stopwords
from superconcept.text.caches import WordCache
from superconcept.text.languages import lower_case, primary, stems
from superconcept.text.tokens import Tokens, is_unspaced

Stemmer = Literal["snowball", "porter"] | None


@dataclass(frozen=True)
class TermCounts:
    """Documents x terms. ``counts`` covers the whole text, title included."""

    names: list[str]  # sorted
    counts: csr_array
    title_counts: csr_array
    column_of_word: NDArray[np.int32]  # for each of ``Tokens.words``; -1 where it is dropped


def terms_of(
    words: list[str],
    language: str = "en",
    *,
    stemmer: Stemmer = "snowball",
    stop_words: Iterable[str] | None = None,
) -> list[str]:
    """Each word in lower case and stemmed, or "" where it is dropped, whatever words come with it.

    Stop words, by default the language's own, are dropped before stemming. So are words of one character,
    except in scripts without spaces, where every word is one.
    """
    if stemmer not in ("snowball", "porter", None):
        raise InvalidInput(f"There is no stemmer {stemmer!r}. Choose 'snowball', 'porter' or None.")
    stopped = stopwords.stop_words(language) if stop_words is None else frozenset(map(str.lower, stop_words))
    return _term_cache(language, stemmer, stopped).look_up(words)


def count_terms(
    tokens: Tokens,
    language: str = "en",
    *,
    stemmer: Stemmer = "snowball",
    stop_words: Iterable[str] | None = None,
) -> TermCounts:
    """Count the terms that ``terms_of`` makes of the words."""
    terms = terms_of(tokens.words, language, stemmer=stemmer, stop_words=stop_words)
    names = sorted(set(terms) - {""})
    column_of = dict(zip(["", *names], range(-1, len(names)), strict=True))
    columns = np.fromiter(map(column_of.__getitem__, terms), np.int32, len(terms))

    def matrix(ends: NDArray[np.int64]) -> csr_array:
        return csr_of(*_count(tokens.word, columns, tokens.offsets, ends, len(names)), len(names))

    title_ends = tokens.offsets[:-1] + tokens.title_sizes
    return TermCounts(names, matrix(tokens.offsets[1:]), matrix(title_ends), columns)


@lru_cache(maxsize=4)
def _term_cache(language: str, stemmer: str | None, stopped: frozenset[str]) -> WordCache:
    return WordCache(partial(_terms, language=language, stemmer=stemmer, stopped=stopped))


def _terms(words: list[str], language: str, stemmer: str | None, stopped: frozenset[str]) -> list[str]:
    """Each word's term, or "" where it is dropped."""
    lowered = lower_case("\n".join(words), language).split("\n")
    kept = [w for w in set(lowered) if w not in stopped and (len(w) > 1 or (w and is_unspaced(w)))]
    terms = stems(kept, primary(language) if stemmer == "snowball" else stemmer) if stemmer else kept
    term_of = dict(zip(kept, terms, strict=True))
    return [term_of.get(word, "") for word in lowered]


@njit(cache=True, nogil=True)
def _count(
    word: np.ndarray, columns: np.ndarray, starts: np.ndarray, ends: np.ndarray, width: int
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The arrays of a CSR matrix that counts the tokens from ``starts`` up to ``ends``."""
    counts, indices = np.empty(len(word), np.int32), np.empty(len(word), np.int32)
    pointers = np.zeros(len(ends) + 1, np.int64)
    latest = np.zeros(width, np.int64)  # one past each column's latest cell
    size = 0
    for row in range(len(ends)):
        for token in range(starts[row], ends[row]):
            column = columns[word[token]]
            if column < 0:
                continue
            if latest[column] > pointers[row]:
                counts[latest[column] - 1] += 1
            else:
                counts[size], indices[size] = 1, column
                size += 1
                latest[column] = size
        pointers[row + 1] = size
    by_column = _transpose(counts[:size], indices[:size], pointers, width)
    return _transpose(*by_column, len(ends))  # there and back sorts each row in linear time


@njit(cache=True, nogil=True)
def _transpose(
    values: np.ndarray, indices: np.ndarray, pointers: np.ndarray, width: int
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """SciPy's ``tocsc``, whose checks would take longer than all the rest for a single text."""
    bounds = np.zeros(width + 2, np.int64)
    for column in indices:
        bounds[column + 2] += 1
    for column in range(width):
        bounds[column + 2] += bounds[column + 1]
    moved, rows = np.empty_like(values), np.empty_like(indices)
    for row in range(len(pointers) - 1):
        for cell in range(pointers[row], pointers[row + 1]):
            target = bounds[indices[cell] + 1]
            moved[target], rows[target] = values[cell], row
            bounds[indices[cell] + 1] += 1
    return moved, rows, bounds[:-1]
