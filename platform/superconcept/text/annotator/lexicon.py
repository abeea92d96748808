"""What matching needs to know about each distinct word, worked out once per word.

Words and phrases are compared by 64-bit polynomial hashes, so an annotator needs no table of strings.
The hash of ``a`` followed by ``b`` is ``hash(a) * power(b) + hash(b)``.
"""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from itertools import repeat
from operator import itemgetter, or_
from typing import Any, NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray

from superconcept.text import english
from superconcept.text.annotator.cues import cue_words
from superconcept.text.caches import WordCache
from superconcept.text.languages import conjunctions, lower_case, stems
from superconcept.text.stopwords import stop_words

LINE_FEED = 10
BASE = np.uint64(0x9E3779B97F4A7C15)
SEED = np.uint64(0xD1B54A32D192ED03)  # times a form's column, it starts the hash of a phrase in that form

# The forms of a word, from the strictest. Each has two columns in ``Lexicon.hashes``: its hash and power.
WRITTEN = 0  # with its capitals, but without an acronym's plural s
EXACT = 2  # in lower case and one spelling, with Greek letters spelt out
ARABIC = 4  # of a Roman numeral only, which stands for it after the first word of a phrase
PLAIN = 6  # also without accents and, in English, inflection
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
ROMAN = 8192  # a numeral up to XXIX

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
    """What is known of some words, a row for each."""

    hashes: NDArray[np.uint64]
    shape: NDArray[np.uint32]
    cue: NDArray[np.uint16]  # the word's number among those of the negation cues, or 0
    spellings: Sequence[str]  # the exact forms


class LexiconCache:
    """Gives the lexicon of any words, and calls ``describe`` only for those that it has not met lately."""

    def __init__(self, describe: Callable[[list[str]], Lexicon]) -> None:
        self._describe = describe
        *columns, _ = describe([])
        self._record = np.dtype([("", column.dtype, column.shape[1:]) for column in columns])
        self._fields = [f"f{number}" for number in range(len(columns))]
        self._cache = WordCache(self._entries)

    def _entries(self, words: list[str]) -> list[tuple[bytes, str]]:
        """Each word's row as bytes, which can be joined far quicker than arrays can, and its spelling."""
        *columns, spellings = self._describe(words)
        records = np.empty(len(words), self._record)
        for field, column in zip(self._fields, columns, strict=True):
            records[field] = column
        return list(zip(records.view(f"V{records.itemsize}").tolist(), spellings, strict=True))

    def look_up(self, words: list[str]) -> Lexicon:
        entries = self._cache.look_up(words)
        records = np.frombuffer(b"".join(map(itemgetter(0), entries)), self._record)
        columns: list[Any] = [records[field].copy() for field in self._fields]
        return Lexicon._make([*columns, list(map(itemgetter(1), entries))])


def describe_words(words: list[str], language: str, stemmer: str | None) -> Lexicon:
    """Normalise words of a primary language. ``stemmer`` names the algorithm of the stem form, if any."""
    written = unicodedata.normalize("NFKC", "\n".join(["", *words, ""]))
    written = _ACRONYM_PLURAL.sub("\n", written)
    lowered = lower_case(written, language)
    lower_words = _lines(lowered)
    arabic = "\n".join(["", *map(_ROMAN.get, lower_words, repeat("")), ""])

    exact = _translated(lowered, _SPELT_OUT).replace("\n&\n", f"\n{conjunctions(language)[0]}\n")
    if language == "en":
        exact = english.american(exact)
    plain = _unaccented(exact)
    if language == "en":
        plain = english.uninflected(plain)
    forms = [written, exact, arabic, plain]
    if stemmer:
        unstemmed = plain if language == "en" else lowered
        forms.append(_unaccented("\n".join(stems(unstemmed.split("\n"), stemmer))))

    hashes = _hash_lines(code_points("".join(form[1:] for form in forms)), len(words), len(forms))
    shape = _shapes(_lines(written), lower_words, language)
    cue = np.fromiter(map(cue_words(language).get, lower_words, repeat(0)), np.uint16, len(words))
    return Lexicon(hashes, shape, cue, _lines(exact))


def code_points(text: str) -> NDArray[np.uint32]:
    return np.frombuffer(text.encode("utf-32-le"), dtype=np.uint32)


def _lines(text: str) -> list[str]:
    """The words of a text that has a newline before and after each."""
    return text.split("\n")[1:-1]


def _translated(text: str, table: dict) -> str:
    return text if text.isascii() else _NOT_ASCII.sub(lambda run: run[0].translate(table), text)


def _unaccented(text: str) -> str:
    return _translated(_translated(unicodedata.normalize("NFD", text), _UNACCENTED), _SPELT_OUT)


def _shapes(words: list[str], lowered: list[str], language: str) -> NDArray[np.uint32]:
    listed = map(_listed_words(language).get, lowered, repeat(0))
    return np.fromiter(map(or_, map(_shape, words), listed), np.uint32, len(words))


def _shape(word: str) -> int:
    shape = SMALL if word.islower() else _capitals(word)
    if not word.isalpha() and _DIGIT.search(word):
        shape |= DIGITS
    if len(word) <= 4:
        shape |= SHORT
    if len(word) == 1 and shape & (SMALL | UPPER):
        shape |= LETTER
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
def _listed_words(language: str) -> dict[str, int]:
    """The bits of the shape that come from lists of words."""
    lists: dict[int, Iterable[str]] = {
        STOP_WORD: stop_words(language),
        STOP_WORD | CONJUNCTION: [*conjunctions(language), "&"],
        ROMAN: _ROMAN,
    }
    if language == "en":
        lists |= {OF: ["of"], ARTICLE: ["the"]}
    shapes: dict[str, int] = {}
    for bits, words in lists.items():
        for word in words:
            shapes[word] = shapes.get(word, 0) | bits
    return shapes


@njit(cache=True, nogil=True)
def _hash_lines(codes: np.ndarray, words: int, forms: int) -> np.ndarray:
    """``Lexicon.hashes`` from lines of code points: all the words in one form, then in the next."""
    hashes = np.empty((words, 2 * forms), np.uint64)
    at = 0
    for column in range(0, 2 * forms, 2):
        for row in range(words):
            hashed, power = np.uint64(0), np.uint64(1)
            while codes[at] != LINE_FEED:
                hashed, power = (hashed + codes[at]) * BASE, power * BASE
                at += 1
            hashes[row, column], hashes[row, column + 1] = hashed, power
            at += 1
    return hashes
