"""Keeping the lexicon from one call to the next, in arrays, as Python objects would cost most of the gain."""

import threading
from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from superconcept.text import caches
from superconcept.text.annotator.lexicon import Lexicon
from superconcept.text.kernels import Integer, kernel
from superconcept.text.tokens import Tokens


class LexiconCache:
    """Gives the lexicon of any tokens, and calls ``describe`` only for words that it has not met lately.

    Like ``WordCache``, it starts afresh when it is full. Threads may share it.
    """

    def __init__(self, describe: Callable[[list[str]], Lexicon]) -> None:
        self._describe, self._lock = describe, threading.Lock()
        self._capacity, self._size = caches.MOST_WORDS, 0
        # Pages that are never written cost nothing.
        self._known = [np.empty((self._capacity, *column.shape[1:]), column.dtype) for column in describe([])]
        self._hashes = np.empty(self._capacity, np.uint64)
        self._slots = np.zeros(2 ** (2 * self._capacity).bit_length(), np.int32)  # each holds a row + 1

    def __len__(self) -> int:
        return self._size

    def look_up(self, tokens: Tokens) -> Lexicon:
        if len(tokens.words) > self._capacity:
            return self._describe(tokens.words)
        with self._lock:
            rows = self._find(tokens.word_hashes)
            (missing,) = (rows < 0).nonzero()
            if self._size + len(missing) > self._capacity:
                self._slots[:], self._size = 0, 0
                missing = np.arange(len(rows))
            if len(missing):
                rows[missing] = self._add(
                    [tokens.words[word] for word in missing.tolist()], tokens.word_hashes[missing]
                )
            return Lexicon._make(column.take(rows, axis=0) for column in self._known)

    def _find(self, hashes: NDArray[np.uint64]) -> NDArray[np.int64]:
        rows = np.empty(len(hashes), np.int64)
        _find_rows(self._slots, self._hashes, hashes, rows)
        return rows

    def _add(self, words: list[str], hashes: NDArray[np.uint64]) -> NDArray[np.int64]:
        """The new words' rows. They can be found only once complete, so an interrupt does no harm."""
        first, end = self._size, self._size + len(words)
        described: Sequence[np.ndarray] = self._describe(words)
        for column, values in zip(self._known, described, strict=True):
            column[first:end] = values
        self._hashes[first:end], self._size = hashes, end
        _enter_rows(self._slots, self._hashes, first, end)
        return np.arange(first, end)


@kernel
def _slot_of(slots: np.ndarray, known: np.ndarray, hashed: np.uint64) -> Integer:
    """The slot that holds a hash, or else the free one where it belongs."""
    slot = np.int64(hashed >> np.uint64(40)) & (len(slots) - 1)
    while slots[slot] and known[slots[slot] - 1] != hashed:
        slot = (slot + 1) & (len(slots) - 1)
    return slot


@kernel
def _find_rows(slots: np.ndarray, known: np.ndarray, hashes: np.ndarray, rows: np.ndarray) -> None:
    for word in range(len(hashes)):
        rows[word] = slots[_slot_of(slots, known, hashes[word])] - 1


@kernel
def _enter_rows(slots: np.ndarray, known: np.ndarray, first: int, end: int) -> None:
    for row in range(first, end):
        slots[_slot_of(slots, known, known[row])] = row + 1
