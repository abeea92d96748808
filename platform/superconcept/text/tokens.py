"""Splitting texts into words, once for terms and concepts alike.

A word is a run of letters, digits and their accents. A possessive ``'s`` is skipped. ``2.5``, ``C++`` and
``&`` are words. In scripts that are written without spaces, each character is a word.
"""

import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate

import numpy as np
from numba import njit
from numpy.typing import NDArray

from superconcept.errors import SuperconceptError

# What stands between a token and the one before it, as bits of ``Tokens.gap``.
SPACE = 1
HYPHEN = 2  # one hyphen or dash, directly after the previous word
COMMA = 4
STOP = 8  # a full stop, question mark or exclamation mark
OPENING = 16  # a bracket
CLOSING = 32
SYMBOL = 64  # any other punctuation but quotes, apostrophes, slashes and underscores
BREAK = 128  # the start of a document, of the body after its title, or of a paragraph

# A character's class is the gap bits that it sets, or one of these. 0 is a character not yet looked up.
_LETTER, _DIGIT, _MARK, _ALONE, _SILENT, _NEWLINE = (256 * n for n in range(1, 7))
_classes = np.zeros(0x110000, dtype=np.uint16)

_UNSPACED = ("CJK", "HIRAGANA", "KATAKANA", "HALFWIDTH KATAKANA", "THAI", "LAO", "KHMER", "MYANMAR")
_SPECIAL = {
    **dict.fromkeys("'’‘ʼ`´\"“”„«»/_®™", _SILENT),
    **dict.fromkeys(".?!…。？！．؟।", STOP),
    **dict.fromkeys(",，、،", COMMA),
    **dict.fromkeys("\f\u2029", BREAK),
    "\n": _NEWLINE,
    "\u200b": SPACE,
    "−": HYPHEN,
    "&": _ALONE,
}
_BY_CATEGORY = {"Pd": HYPHEN, "Ps": OPENING, "Pe": CLOSING, "Mn": _MARK, "Mc": _MARK, "Cf": _MARK}
_CHUNK = 3_000_000  # code points scanned at a time
_LONGEST_TEXT = 2**31 - 1


@dataclass(frozen=True)
class Tokens:
    """The words of some texts. Document ``d`` owns the tokens from ``offsets[d]`` up to ``offsets[d + 1]``."""

    words: list[str]  # distinct, as written
    word: NDArray[np.int32]  # each token's index in ``words``
    start: NDArray[np.int32]  # in code points of its own text
    end: NDArray[np.int32]
    gap: NDArray[np.uint8]  # what precedes each token
    offsets: NDArray[np.int64]
    title_sizes: NDArray[np.int64]  # how many of each document's tokens precede its first newline
    texts: Sequence[str]

    def __len__(self) -> int:
        return len(self.texts)


def is_unspaced(character: str) -> bool:
    """Whether a character belongs to a script that is written without spaces."""
    return unicodedata.name(character, "").startswith(_UNSPACED)


def tokenize(texts: Iterable[str]) -> Tokens:
    """Split each text into words. Offsets count code points."""
    strings = _strings(texts)
    index: dict[str, int] = {}
    parts = []
    for chunk in _chunks(strings):
        codes = _code_points("".join(chunk))
        bounds = np.array([0, *accumulate(map(len, chunk))])
        word, start, end, gap, sizes, title_sizes, spelt = _scan(codes, bounds, _classes)
        words = spelt.tobytes().decode("utf-32-le").split("\n")[:-1]
        if len(chunk) < len(strings):
            word = np.array([index.setdefault(w, len(index)) for w in words], dtype=np.int32)[word]
        parts.append((word, start, end, gap, sizes, title_sizes))
    word, start, end, gap, sizes, title_sizes = (
        np.concatenate(column) for column in zip(*parts, strict=True)
    )
    offsets = np.concatenate(([0], np.cumsum(sizes)))
    return Tokens(list(index) or words, word, start, end, gap, offsets, title_sizes, strings)


def _strings(texts: Iterable[str]) -> list[str]:
    if isinstance(texts, str | bytes) or not isinstance(texts, Iterable):
        raise SuperconceptError(f"Expected a list of texts but got one {type(texts).__name__}. Pass [text].")
    if getattr(texts, "ndim", 1) != 1:
        raise SuperconceptError("Expected a list of texts but got a table. Pass the column that holds them.")
    strings = list(texts)
    for number, text in enumerate(strings):
        if not isinstance(text, str):
            raise SuperconceptError(
                f"The text at index {number} is {text!r:.40}, not a string. Use '' for a missing text."
            )
        if len(text) > _LONGEST_TEXT:
            raise SuperconceptError(f"The text at index {number} has over {_LONGEST_TEXT:,} characters.")
    return strings


def _chunks(texts: list[str]) -> Iterator[list[str]]:
    """Runs of whole texts; one empty run if there are none."""
    first = size = 0
    for number, text in enumerate(texts):
        if size > _CHUNK:
            yield texts[first:number]
            first, size = number, 0
        size += len(text)
    yield texts[first:]


def _code_points(text: str) -> NDArray[np.uint32]:
    """The text with three spaces to look ahead into. Looks up the class of each character that is new."""
    codes = np.frombuffer((text + "   ").encode("utf-32-le", "surrogatepass"), dtype=np.uint32)
    if not text.isascii():
        rare = codes[codes > 127]
        for code in set(rare[_classes[rare] == 0].tolist()):
            _classes[code] = _class_of(chr(code))
    return codes


def _class_of(character: str) -> int:
    if character in _SPECIAL:
        return _SPECIAL[character]
    if character.isspace():
        return SPACE
    if character.isalnum():
        return _ALONE if is_unspaced(character) else _DIGIT if character.isdecimal() else _LETTER
    return _BY_CATEGORY.get(unicodedata.category(character), SYMBOL)


_classes[:128] = [_class_of(chr(code)) for code in range(128)]


@njit(cache=True, nogil=True, inline="always")
def _word_end(codes: np.ndarray, classes: np.ndarray, first: int, limit: int) -> int:
    at = first + 1
    if classes[codes[first]] == _ALONE:
        while at < limit and classes[codes[at]] == _MARK:
            at += 1
        return at
    while at < limit:
        if not _LETTER <= classes[codes[at]] <= _MARK and not (
            codes[at] == 46  # a decimal point
            and at + 1 < limit
            and classes[codes[at - 1]] == _DIGIT
            and classes[codes[at + 1]] == _DIGIT
        ):
            break
        at += 1
    if at == first + 1 and classes[codes[first]] == _LETTER:
        while at < limit and (codes[at] == 43 or codes[at] == 35):  # C++ and C# are not C
            at += 1
    return at


@njit(cache=True, nogil=True, inline="always")
def _is_possessive(codes: np.ndarray, classes: np.ndarray, at: int, limit: int) -> bool:
    code = codes[at]
    return (
        (code == 39 or code == 0x2019 or code == 0x2BC or code == 0xB4 or code == 96)
        and at + 1 < limit
        and codes[at + 1] | 32 == 115
        and (at + 2 == limit or not _LETTER <= classes[codes[at + 2]] <= _MARK)
    )


@njit(cache=True, nogil=True)
def _scan(codes: np.ndarray, bounds: np.ndarray, classes: np.ndarray) -> tuple[np.ndarray, ...]:
    """The columns of ``Tokens`` for joined texts, and their distinct words with a newline after each."""
    room = len(codes)  # pages that are never written cost nothing
    word, start, end = np.empty(room, np.int32), np.empty(room, np.int32), np.empty(room, np.int32)
    gaps = np.empty(room, np.uint8)
    sizes, title_sizes = np.zeros(len(bounds) - 1, np.int64), np.zeros(len(bounds) - 1, np.int64)
    spelt, spelt_at, hashes = (
        np.empty(2 * room, np.uint32),
        np.empty(room, np.int64),
        np.empty(room, np.int64),
    )
    slots, mask = np.zeros(256, np.int64), 255  # a word's index + 1, by its hash
    count = distinct = spelt_at[0] = 0
    for document in range(len(bounds) - 1):
        base, limit, first_token = bounds[document], bounds[document + 1], count
        at, gap, newlines, in_title = base, BREAK, 0, True
        while at < limit:
            kind = classes[codes[at]]
            if kind != _LETTER and kind != _DIGIT and kind != _ALONE:
                if kind == _NEWLINE:
                    newlines += 1
                    gap |= BREAK if in_title or newlines > 1 else SPACE
                    if in_title:
                        title_sizes[document], in_title = count - first_token, False
                elif kind == HYPHEN:
                    gap |= SYMBOL if gap & (SPACE | HYPHEN) else HYPHEN
                elif kind < _LETTER:
                    gap |= kind
                at += 1
                continue

            stop = _word_end(codes, classes, at, limit)
            hashed = 0
            for i in range(at, stop):
                hashed = (hashed + codes[i]) * 0x1E3779B97F4A7C15
            hashed ^= hashed >> 32
            slot = hashed & mask
            while slots[slot]:
                known = slots[slot] - 1
                if hashes[known] == hashed and spelt_at[known + 1] - spelt_at[known] == stop - at + 1:
                    i, shift = at, spelt_at[known] - at
                    while i < stop and codes[i] == spelt[i + shift]:
                        i += 1
                    if i == stop:
                        break
                slot = (slot + 1) & mask
            if not slots[slot]:
                shift = spelt_at[distinct] - at
                for i in range(at, stop):
                    spelt[i + shift] = codes[i]
                spelt[stop + shift], hashes[distinct] = 10, hashed
                distinct += 1
                slots[slot], spelt_at[distinct] = distinct, stop + shift + 1
            word[count], start[count], end[count], gaps[count] = slots[slot] - 1, at - base, stop - base, gap
            count += 1

            if 3 * distinct > mask:
                slots, mask = np.zeros(4 * mask + 4, np.int64), 4 * mask + 3
                for known in range(distinct):
                    slot = hashes[known] & mask
                    while slots[slot]:
                        slot = (slot + 1) & mask
                    slots[slot] = known + 1
            at, gap, newlines = stop + 2 * _is_possessive(codes, classes, stop, limit), 0, 0
        sizes[document] = count - first_token
    return (
        word[:count],
        start[:count],
        end[:count],
        gaps[:count],
        sizes,
        title_sizes,
        spelt[: spelt_at[distinct]],
    )
