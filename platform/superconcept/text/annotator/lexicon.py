"""What matching needs to know about each distinct word, worked out once per word.

Words and phrases are compared by 64-bit polynomial hashes, so an annotator needs no table of strings.
The hash of ``a`` followed by ``b`` is ``hash(a) * power(b) + hash(b)``.
"""

import re
import unicodedata
from functools import cache
from itertools import repeat
from typing import NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray

from superconcept.text import english
from superconcept.text.languages import conjunctions, lower_case, stems
from superconcept.text.stopwords import stop_words
from superconcept.text.tokens import BREAK, CLOSING, COMMA, HYPHEN, OPENING, SPACE, STOP, SYMBOL, Tokens

BASE = np.uint64(0x9E3779B97F4A7C15)
SEED = np.uint64(0xD1B54A32D192ED03)  # times a form's column, it starts the hash of a phrase in that form

# The forms of a word, from the strictest. Each has two columns in ``Lexicon.hashes``: its hash and power.
WRITTEN = 0  # with its capitals, but without an acronym's plural s
EXACT = 2  # in lower case and one spelling, with Greek letters spelt out
PLAIN = 4  # also without accents and, in English, inflection
# Looser forms may follow: the stem, and then the word that the ontology's labels use in its place.

# Bits of ``Lexicon.shape``.
STOP_WORD = 1
CONJUNCTION = 2
CAPITALISED = 4  # has a capital
UPPER = 8  # has capitals and no small letter
ACRONYM = 16  # at least half capitals, one of which is not the first
NUMBER = 32  # starts with a digit and has no capital or small letter
LETTER = 64  # a single one
SHORT = 128  # four characters at most
SMALL = 256  # has a small letter
DIGITS = 512  # has one
GENERIC = 1024  # no concept after another word; the ontology decides
OF = 2048  # the English preposition
ARTICLE = 4096

# How a token is joined to the one before it. Phrases run freely over the first two kinds, over the next
# three only where the label has the same, and never over the last.
LOOSE, TIGHT, LISTED, DOTTED, MARKED, APART = range(6)

_GREEK = """alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho sigma
    sigma tau upsilon phi chi psi omega"""
_SPELT_OUT = {
    **dict(enumerate(_GREEK.split(), start=ord("α"))),
    **str.maketrans({"ß": "ss", "æ": "ae", "œ": "oe", "\u200c": "", "\u200d": ""}),
}
_UNACCENTED = {**dict.fromkeys(range(0x300, 0x370)), **str.maketrans("øłđðı", "olddi")}
_NOT_ASCII = re.compile(r"[^\0-\x7f]+")
_DIGIT = re.compile(r"\d")
_ACRONYM_PLURAL = re.compile(r"s\n(?:(?<=\w[A-Z]s\n)|(?<=[A-Z][0-9]s\n))")
_ROMAN = {
    "x" * (n // 10) + ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")[n % 10]: str(n)
    for n in range(1, 30)
}


class Lexicon(NamedTuple):
    """Rows follow ``Tokens.words``; further rows hold the Arabic forms of its Roman numerals."""

    hashes: NDArray[np.uint64]
    shape: NDArray[np.uint16]
    arabic: NDArray[np.int32]  # the row that stands for a word after the first of a phrase: mostly its own
    letters: NDArray[np.uint32]  # the exact forms, one after another
    letters_at: NDArray[np.int64]  # where each begins; a newline follows it


def lexicon_of(words: list[str], language: str, stemmer: str | None) -> Lexicon:
    """Normalise words of a primary language. ``stemmer`` names the algorithm of the stem form, if any."""
    written = unicodedata.normalize("NFKC", "\n".join(["", *words, ""]))
    written = _ACRONYM_PLURAL.sub("\n", written)
    lowered = lower_case(written, language)
    lower_words = lowered.split("\n")[1:-1]

    arabic = np.arange(len(words), dtype=np.int32)
    numerals = [row for row, word in enumerate(lower_words) if word in _ROMAN]
    arabic[numerals] = len(words) + np.arange(len(numerals))
    extra = "".join(_ROMAN[lower_words[row]] + "\n" for row in numerals)
    written, lowered = written + extra, lowered + extra

    exact = _translated(lowered, _SPELT_OUT).replace("\n&\n", f"\n{conjunctions(language)[0]}\n")
    if language == "en":
        exact = english.american(exact)
    plain = _unaccented(exact)
    forms = [written, exact, english.uninflected(plain) if language == "en" else plain]
    if stemmer:
        unstemmed = forms[2] if language == "en" else lowered
        forms.append(_unaccented("\n".join(stems(unstemmed.split("\n"), stemmer))))

    hashes = np.zeros((len(words) + len(numerals), 2 * len(forms)), dtype=np.uint64)
    letters = [np.frombuffer(form[1:].encode("utf-32-le"), dtype=np.uint32) for form in forms]
    starts = [_hash(codes, hashes, 2 * number) for number, codes in enumerate(letters)]
    shape = _shapes(written.split("\n")[1 : len(words) + 1], lower_words, language)
    return Lexicon(hashes, shape, arabic, letters[1], starts[1])


def _translated(text: str, table: dict) -> str:
    return text if text.isascii() else _NOT_ASCII.sub(lambda run: run[0].translate(table), text)


def _unaccented(text: str) -> str:
    return _translated(_translated(unicodedata.normalize("NFD", text), _UNACCENTED), _SPELT_OUT)


def _shapes(words: list[str], lowered: list[str], language: str) -> NDArray[np.uint16]:
    shape = np.array([SMALL if word.islower() else _capitals(word) for word in words], dtype=np.uint16)
    lengths = np.fromiter(map(len, words), np.int64, len(words))
    others = np.flatnonzero(~np.fromiter(map(str.isalpha, words), bool, len(words)))
    shape[[row for row in others.tolist() if _DIGIT.search(words[row])]] |= DIGITS
    shape[lengths <= 4] |= SHORT
    shape[(lengths == 1) & (shape & (SMALL | UPPER) > 0)] |= LETTER
    shape |= np.fromiter(map(_function_words(language).get, lowered, repeat(0)), np.uint16, len(words))
    return shape


def _capitals(word: str) -> int:
    if word.isupper():
        return CAPITALISED | UPPER | (ACRONYM if len(word) > 1 else 0)
    if word[1:].islower():
        return CAPITALISED | SMALL
    capitals = sum(map(str.isupper, word))
    if not capitals:
        return NUMBER if word[:1].isdigit() else 0
    return CAPITALISED | SMALL | (ACRONYM if 2 * capitals >= len(word) else 0)


@cache
def _function_words(language: str) -> dict[str, int]:
    joining = dict.fromkeys([*conjunctions(language), "&"], STOP_WORD | CONJUNCTION)
    linking = {"of": STOP_WORD | OF, "the": STOP_WORD | ARTICLE} if language == "en" else {}
    return dict.fromkeys(stop_words(language), STOP_WORD) | joining | linking


@njit(cache=True, nogil=True)
def _hash(codes: np.ndarray, hashes: np.ndarray, column: int) -> np.ndarray:
    """Fill in one form of every word, from lines of code points. Returns where each line starts."""
    starts = np.zeros(len(hashes) + 1, np.int64)
    row, hashed, power = 0, np.uint64(0), np.uint64(1)
    for at in range(len(codes)):
        if codes[at] == 10:
            hashes[row, column], hashes[row, column + 1] = hashed, power
            row, hashed, power = row + 1, np.uint64(0), np.uint64(1)
            starts[row] = at + 1
        else:
            hashed, power = (hashed + codes[at]) * BASE, power * BASE
    return starts


def _joint(gap: int) -> int:
    if gap & BREAK:
        return APART
    if gap & STOP:
        return DOTTED
    if gap & (OPENING | CLOSING | SYMBOL) or gap & (COMMA | SPACE) == COMMA:
        return MARKED
    return LISTED if gap & COMMA else TIGHT if gap & HYPHEN else LOOSE


_JOINTS = np.array([_joint(gap) for gap in range(256)], dtype=np.uint8)


def joints_of(tokens: Tokens, lexicon: Lexicon) -> NDArray[np.uint8]:
    """How each token is joined to the one before it, and one more ``APART`` to end on.

    ``TIGHT`` tokens may also be read as one word: ``pre-eclampsia``, ``U.S``, ``B 12``.
    """
    return _joints(tokens.word, tokens.gap, lexicon.shape, _JOINTS)


@njit(cache=True, nogil=True)
def _joints(word: np.ndarray, gap: np.ndarray, shape: np.ndarray, by_gap: np.ndarray) -> np.ndarray:
    joints = np.empty(len(word) + 1, np.uint8)
    before = 0
    for token in range(len(word)):
        joint, this = by_gap[gap[token]], shape[word[token]]
        if before & UPPER:
            if (gap[token] == SPACE and this & NUMBER) or (gap[token] == STOP and before & this & LETTER):
                joint = TIGHT
            elif gap[token] | SPACE == STOP | SPACE and before & LETTER and not this & (CAPITALISED | NUMBER):
                joint = LOOSE  # E. coli
        if joint == TIGHT and before & DIGITS and this & NUMBER:
            joint = LOOSE  # 1-2 is not 12
        joints[token], before = joint, this
    joints[len(word)] = APART
    return joints
