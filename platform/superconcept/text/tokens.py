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

from superconcept.core.errors import InvalidInput

# What stands between a token and the one before it, as bits of ``Tokens.gap``.
SPACE = 1
HYPHEN = 2  # one hyphen or dash, directly after the previous word
COMMA = 4
STOP = 8  # a full stop, question mark or exclamation mark
OPENING = 16  # a bracket
CLOSING = 32
SYMBOL = 64  # any other punctuation but quotes, apostrophes, slashes and underscores
BREAK = 128  # the start of a document, of the body after its title, or of a paragraph

# The same for what only clauses care about, as bits of ``Tokens.pause``.
NEW_LINE = 1
SEMICOLON = 2
COLON = 4

# A character's class is the bits that it sets, those of the pause above those of the gap, or one of these.
# 0 is a character not yet looked up.
_PAUSE_SHIFT = 8
_LETTER, _DIGIT, _MARK, _ALONE, _SILENT, _NEWLINE = (4096 * n for n in range(1, 7))
_classes = np.zeros(0x110000, dtype=np.uint16)

_UNSPACED = ("CJK", "HIRAGANA", "KATAKANA", "HALFWIDTH KATAKANA", "THAI", "LAO", "KHMER", "MYANMAR")
_SPECIAL = {
    **dict.fromkeys("'’‘ʼ`´\"“”„«»/_®™", _SILENT),
    **dict.fromkeys(".?!…。？！．؟।", STOP),
    **dict.fromkeys(",，、،", COMMA),
    **dict.fromkeys("\f\u2029", BREAK),
    **dict.fromkeys(";；", SYMBOL | SEMICOLON << _PAUSE_SHIFT),
    **dict.fromkeys(":：", SYMBOL | COLON << _PAUSE_SHIFT),
    "\n": _NEWLINE,
    "\u200b": SPACE,
    "−": HYPHEN,
    "&": _ALONE,
}
_BY_CATEGORY = {"Pd": HYPHEN, "Ps": OPENING, "Pe": CLOSING, "Mn": _MARK, "Mc": _MARK, "Cf": _MARK}
_HARD_HYPHENS = tuple(map(ord, "-\u2010"))
_LINE_ENDS = tuple(map(ord, "\r\n"))
_APOSTROPHES = tuple(map(ord, "'’ʼ´`"))
_BLANK, _PLUS, _SHARP, _POINT, _LINE_FEED, _SOFT_HYPHEN, _SMALL_S = map(ord, " +#.\n\xads")
_TO_SMALL = 32  # the bit that an ASCII capital lacks
_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)
_CHUNK = 1_000_000  # code points scanned at a time
_LONGEST_TEXT = 2**31 - 1


@dataclass(frozen=True)
class Tokens:
    """The words of some texts. Document ``d`` owns the tokens ``offsets[d]`` up to ``offsets[d + 1]``."""

    words: list[str]  # distinct, as written
    word_hashes: NDArray[np.uint64]  # what tells the words apart, in any batch
    word: NDArray[np.int32]  # each token's index in ``words``
    start: NDArray[np.int32]  # in code points of its own text
    end: NDArray[np.int32]
    gap: NDArray[np.uint8]  # what precedes each token
    pause: NDArray[np.uint8]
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
    words: list[str] = []
    hashes, parts = np.zeros(0, np.uint64), []
    for chunk in _chunks(strings):
        codes = _code_points(" ".join([*chunk, " "]))
        bounds = np.array([0, *accumulate(len(text) + 1 for text in chunk)])
        room = np.empty(len(words) + len(codes), np.uint64)
        room[: len(words)] = hashes
        *columns, spelt = _scan(codes, bounds, _classes, room, len(words))
        words += spelt.tobytes().decode("utf-32-le").split("\n")[:-1]
        hashes = room[: len(words)]
        parts.append(columns)
    columns = parts[0] if len(parts) == 1 else list(map(np.concatenate, zip(*parts, strict=True)))
    word, start, end, gap, pause, sizes, title_sizes = columns
    offsets = np.zeros(len(sizes) + 1, np.int64)
    sizes.cumsum(out=offsets[1:])
    return Tokens(words, hashes.copy(), word, start, end, gap, pause, offsets, title_sizes, strings)


def _strings(texts: Iterable[str]) -> list[str]:
    if isinstance(texts, str | bytes) or not isinstance(texts, Iterable):
        raise InvalidInput(f"Expected a list of texts but got one {type(texts).__name__}. Pass [text].")
    if getattr(texts, "ndim", 1) != 1:
        raise InvalidInput("Expected a list of texts but got a table. Pass the column that holds them.")
    strings = list(texts)
    for number, text in enumerate(strings):
        if not isinstance(text, str):
            raise InvalidInput(
                f"The text at index {number} is {text!r:.40}, not a string. Use '' for a missing text."
            )
        if len(text) > _LONGEST_TEXT:
            raise InvalidInput(f"The text at index {number} has over {_LONGEST_TEXT:,} characters.")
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
    """The text as an array. Looks up the class of each character that is new."""
    codes = np.frombuffer(text.encode("utf-32-le", "surrogatepass"), dtype=np.uint32)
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


@njit(cache=True, nogil=True)
def _table(hashes: np.ndarray, distinct: int) -> tuple[np.ndarray, np.uint64]:
    """An open hash table with room to spare, and the shift that turns a hash into a slot."""
    bits = 8
    while 1 << bits < 6 * distinct:
        bits += 1
    slots, shift = np.zeros(1 << bits, np.int32), np.uint64(64 - bits)
    for known in range(distinct):
        slot = hashes[known] >> shift
        while slots[slot]:
            slot = (slot + np.uint64(1)) & np.uint64(len(slots) - 1)
        slots[slot] = known + 1
    return slots, shift


@njit(cache=True, nogil=True)
def _is_hyphenated(codes: np.ndarray, word_end: int) -> bool:
    """Whether a word ends its line with a hyphen, hard or soft, so that it may go on in the next."""
    is_soft = codes[word_end - 1] == _SOFT_HYPHEN
    if not is_soft and codes[word_end] not in _HARD_HYPHENS:
        return False
    following = word_end if is_soft else word_end + 1
    return codes[following] in _LINE_ENDS or (
        codes[following] == _BLANK and codes[following + 1] in _LINE_ENDS
    )


@njit(cache=True, nogil=True)
def _scan(
    codes: np.ndarray, bounds: np.ndarray, classes: np.ndarray, hashes: np.ndarray, distinct: int
) -> tuple[np.ndarray, ...]:
    """The columns of ``Tokens`` for texts that each end in a space, and their new words, one a line.

    Words are told apart by ``hashes``, of which ``distinct`` are known already. Unsigned indices spare the
    check for negative ones.
    """
    room = len(codes)  # pages that are never written cost nothing
    word, start, end = np.empty(room, np.int32), np.empty(room, np.int32), np.empty(room, np.int32)
    gaps, pauses, spelt = np.empty(room, np.uint8), np.empty(room, np.uint8), np.empty(2 * room, np.uint32)
    sizes, title_sizes = np.zeros(len(bounds) - 1, np.int64), np.zeros(len(bounds) - 1, np.int64)
    slots, shift = np.zeros(0, np.int32), np.uint64(0)
    count = letters = 0
    for document in range(len(bounds) - 1):
        base, limit, first_token = bounds[document], bounds[document + 1] - 1, count
        at, gap, newlines, in_title = base, BREAK, 0, True
        while at < limit:
            kind = classes[codes[np.uint64(at)]]
            if kind != _LETTER and kind != _DIGIT and kind != _ALONE:
                if kind == HYPHEN:
                    gap |= SYMBOL if gap & (SPACE | HYPHEN) else HYPHEN
                elif kind < _LETTER:
                    gap |= kind
                elif kind == _NEWLINE:
                    newlines += 1
                    if newlines == 1 and count > first_token and _is_hyphenated(codes, base + end[count - 1]):
                        gap |= HYPHEN | SPACE
                    else:
                        gap |= (BREAK if in_title or newlines > 1 else SPACE) | NEW_LINE << _PAUSE_SHIFT
                    if in_title:
                        title_sizes[document], in_title = count - first_token, False
                at += 1
                continue

            first, hashed, signs = at, _MULTIPLIER, False
            least = _MARK if kind == _ALONE else _LETTER
            code = codes[np.uint64(at)]
            while True:
                hashed = (hashed ^ code) * _MULTIPLIER
                at += 1
                code = codes[np.uint64(at)]
                if least <= classes[code] <= _MARK:
                    continue
                if code == _BLANK:
                    break
                if code in (_PLUS, _SHARP):  # C++ and C# are not C
                    if not signs and (kind != _LETTER or at > first + 1):
                        break
                    signs, least = True, _ALONE
                elif code != _POINT or not classes[codes[at - 1]] == classes[codes[at + 1]] == _DIGIT:
                    break

            if 4 * distinct >= len(slots):
                slots, shift = _table(hashes, distinct)
            slot = hashed >> shift  # each holds a word's index + 1
            while slots[slot] and hashes[np.uint64(slots[slot] - 1)] != hashed:
                slot = (slot + np.uint64(1)) & np.uint64(len(slots) - 1)
            if not slots[slot]:
                for i in range(first, at):
                    spelt[letters + i - first] = codes[i]
                letters += at - first + 1
                spelt[letters - 1], hashes[distinct] = _LINE_FEED, hashed
                distinct += 1
                slots[slot] = distinct
            token = np.uint64(count)
            word[token], start[token], end[token] = slots[slot] - 1, first - base, at - base
            gaps[token], pauses[token] = gap, gap >> _PAUSE_SHIFT
            count, gap, newlines = count + 1, 0, 0

            if code == _BLANK:
                at, gap = at + 1, SPACE
            elif code in _APOSTROPHES and codes[at + 1] | _TO_SMALL == _SMALL_S:
                at += 2 * (not _LETTER <= classes[codes[at + 2]] <= _MARK)
        sizes[document] = count - first_token
    columns = word[:count], start[:count], end[:count], gaps[:count], pauses[:count]
    return (*columns, sizes, title_sizes, spelt[:letters])
