"""Near-copies: texts that are the same but for a few words, such as a heading, a signature or numbers.

A text is the set of its pairs of neighbouring words. Two are near-copies if the shorter has at least three
quarters as many pairs as the longer, and the longer has nearly all of them. A short text must be held
whole, so that texts from one template which differ in the one word that matters are not copies.
"""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numba import njit
from numpy.typing import NDArray

from superconcept.text.tokens import Tokens

LEAST_SIZE_RATIO = 0.75
MISSING_SHARE, MISSING_LESS = 0.1, 2  # of 30 pairs one may be missing, and of 200 pairs 18
WORDS_TO_IGNORE_NUMBERS = 10  # in a shorter text, a number may be what it is about
# MinHash brings together 99.8% of the pairs of texts that share three quarters of their pairs of words.
BANDS, HASHES_IN_A_BAND = 12, 3
NEIGHBOURS = 4  # of the texts with the same band, how many a text is checked against


@dataclass(frozen=True)
class Shingles:
    """Text ``t`` has the sorted hashes ``hashes[starts[t]:stops[t]]``, and a row of MinHash ``bands``."""

    hashes: NDArray[np.uint32]
    starts: NDArray[np.int64]
    stops: NDArray[np.int64]
    bands: NDArray[np.uint64]

    @classmethod
    def of(cls, tokens: Tokens) -> "Shingles":
        words = np.array(
            [zlib.crc32(word.lower().encode(errors="replace")) for word in tokens.words], np.uint64
        )
        is_number = np.array([word[0].isdigit() and word[-1].isdigit() for word in tokens.words], bool)
        hashes, bounds, bands = _shingle(words, is_number, tokens.word, tokens.offsets)
        return cls(hashes, bounds[:-1], bounds[1:], bands)

    @classmethod
    def joined(cls, pages: Sequence["Shingles"]) -> "Shingles":
        shifts = np.cumsum([0, *(len(page.hashes) for page in pages)])
        shifted = [
            (p.hashes, p.starts + by, p.stops + by, p.bands) for p, by in zip(pages, shifts, strict=False)
        ]
        return cls(*map(np.concatenate, zip(*shifted, strict=True)))

    def __getitem__(self, rows: NDArray[np.integer]) -> "Shingles":
        return Shingles(self.hashes, self.starts[rows], self.stops[rows], self.bands[rows])


def copy_groups(shingles: Shingles, fingerprints: NDArray[np.int64]) -> NDArray[np.intp]:
    """For each text, the position of the first one that it is joined to by copies and near-copies."""
    _, firsts, which = np.unique(fingerprints, return_index=True, return_inverse=True)
    leader = firsts[which]
    for band in shingles.bands.T:
        order = firsts[np.argsort(band[firsts], kind="stable")]
        _join(
            leader, order, np.ascontiguousarray(band[order]), shingles.hashes, shingles.starts, shingles.stops
        )
    while (leader[leader] != leader).any():
        leader = leader[leader]
    return leader


@njit(cache=True, nogil=True, inline="always")
def _mixed(value: Any) -> Any:
    value = (value ^ (value >> np.uint64(31))) * np.uint64(0x9E3779B97F4A7C15)
    return (value ^ (value >> np.uint64(29))) * np.uint64(0xBF58476D1CE4E5B9)


@njit(cache=True, nogil=True)
def _shingle(words: Any, is_number: Any, word: Any, offsets: Any) -> tuple[Any, Any, Any]:
    hashes, bounds = np.empty(len(word), np.uint32), np.zeros(len(offsets), np.int64)
    bands = np.zeros((len(offsets) - 1, BANDS), np.uint64)
    factors = np.array([_mixed(np.uint64(n + 1)) | np.uint64(1) for n in range(BANDS * HASHES_IN_A_BAND)])
    factors32 = factors.astype(np.uint32)
    for text in range(len(offsets) - 1):
        own = word[offsets[text] : offsets[text + 1]]
        without_numbers = own[~is_number[own]]
        if len(without_numbers) >= WORDS_TO_IGNORE_NUMBERS:
            own = without_numbers
        pairs = np.empty(max(len(own) - 1, 0), np.uint32)
        for at in range(len(pairs)):
            pairs[at] = _mixed(words[own[at]] << np.uint64(32) | words[own[at + 1]]) >> np.uint64(32)
        pairs = np.unique(pairs)
        bounds[text + 1] = bounds[text] + len(pairs)
        hashes[bounds[text] : bounds[text + 1]] = pairs
        for number, factor in enumerate(factors32):
            least = np.uint32(0xFFFFFFFF)
            for pair in pairs:
                least = min(least, np.uint32(pair * factor))
            band = number // HASHES_IN_A_BAND
            bands[text, band] = _mixed(bands[text, band] + np.uint64(least))
    return hashes[: bounds[-1]].copy(), bounds, bands


@njit(cache=True, nogil=True)
def _join(leader: Any, order: Any, band: Any, hashes: Any, starts: Any, stops: Any) -> None:
    for at in range(1, len(order)):
        for before in range(at - 1, max(at - NEIGHBOURS, 0) - 1, -1):
            if band[before] != band[at]:
                break
            one, other = order[at], order[before]
            first, second = _root(leader, one), _root(leader, other)
            if first != second and _are_near(
                hashes[starts[one] : stops[one]], hashes[starts[other] : stops[other]]
            ):
                leader[max(first, second)] = min(first, second)


@njit(cache=True, nogil=True)
def _root(leader: Any, text: int) -> int:
    while leader[text] != text:
        leader[text] = leader[leader[text]]
        text = leader[text]
    return text


@njit(cache=True, nogil=True)
def _are_near(one: Any, other: Any) -> bool:
    shorter, longer = (one, other) if len(one) <= len(other) else (other, one)
    if not len(shorter) or len(shorter) < LEAST_SIZE_RATIO * len(longer):
        return False
    places = np.minimum(np.searchsorted(longer, shorter), len(longer) - 1)
    missing = (longer[places] != shorter).sum()
    return missing <= max(MISSING_SHARE * len(shorter) - MISSING_LESS, 0)
