"""The bag of words."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numba import njit
from numpy.typing import NDArray
from scipy.sparse import csr_array

from superconcept.core.errors import SuperconceptError
from superconcept.text import stopwords
from superconcept.text.languages import lower_case, primary, stems
from superconcept.text.tokens import Tokens, is_unspaced


@dataclass(frozen=True)
class TermCounts:
    """Documents x terms. ``counts`` covers the whole text, title included."""

    names: list[str]  # sorted
    counts: csr_array
    title_counts: csr_array
    column_of_word: NDArray[np.int32]  # for each of ``Tokens.words``; -1 where it is dropped


def count_terms(
    tokens: Tokens,
    language: str = "en",
    *,
    stemmer: Literal["snowball", "porter"] | None = "snowball",
    stop_words: Iterable[str] | None = None,
) -> TermCounts:
    """Count lower-cased, stemmed words. A word gives the same term in any batch.

    Stop words, by default the language's own, are dropped before stemming. So are words of one character,
    except in scripts without spaces, where every word is one.
    """
    if stemmer not in ("snowball", "porter", None):
        raise SuperconceptError(f"There is no stemmer {stemmer!r}. Choose 'snowball', 'porter' or None.")
    stopped = stopwords.stop_words(language) if stop_words is None else set(map(str.lower, stop_words))
    lowered = lower_case("\n".join(tokens.words), language).split("\n") if tokens.words else []
    kept = [w for w in set(lowered) if w not in stopped and (len(w) > 1 or (w and is_unspaced(w)))]
    terms = stems(kept, primary(language) if stemmer == "snowball" else stemmer) if stemmer else kept
    names = sorted(set(terms) - {""})
    column_of_term = {name: column for column, name in enumerate(names)}
    column_of = {word: column_of_term.get(term, -1) for word, term in zip(kept, terms, strict=True)}
    columns = np.array([column_of.get(word, -1) for word in lowered], dtype=np.int32)

    def matrix(ends: NDArray[np.int64]) -> csr_array:
        counts, indices, pointers = _count(tokens.word, columns, tokens.offsets, ends, len(names))
        if pointers[-1] < 2**31:
            pointers = pointers.astype(np.int32)  # liblinear takes no 64-bit indices
        unsorted = csr_array((counts, indices, pointers), shape=(len(tokens), len(names)))
        return unsorted.tocsc().tocsr()  # sorts each row in linear time

    title_ends = tokens.offsets[:-1] + tokens.title_sizes
    return TermCounts(names, matrix(tokens.offsets[1:]), matrix(title_ends), columns)


@njit(cache=True, nogil=True)
def _count(
    word: np.ndarray, columns: np.ndarray, starts: np.ndarray, ends: np.ndarray, width: int
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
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
    return counts[:size], indices[:size], pointers
