"""What matching needs to know about each distinct word, worked out once per word.

Words and phrases are compared by 64-bit polynomial hashes, so an annotator needs no table of strings.
The hash of ``a`` followed by ``b`` is ``hash(a) * power(b) + hash(b)``.
"""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache
from itertools import repeat
from operator import or_
from typing import NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray

from superconcept.text import english
from superconcept.text.annotator.cues import cue_words
from superconcept.text.kernels import kernel
from superconcept.text.languages import conjunctions, lower_case, stems
from superconcept.text.stopwords import stop_words

_LINE_FEED = 10
_MOST_LETTERS = 32  # of a word; "methylenedioxymethamphetamine" fits
BASE = np.uint64(0x9E3779B97F4A7C15)
SEED = np.uint64(0xD1B54A32D192ED03)  # times a form's column, it starts the hash of a phrase in that form

# The forms of a word, from the strictest. Each has two columns in ``Lexicon.hashes``: its hash and power.
WRITTEN = 0  # with its capitals, but without an acronym's plural s
EXACT = 2  # in lower case and one spelling, with Greek letters spelt out
ARABIC = 4  # of a Roman numeral only, which stands for it after the first word of a phrase
PLAIN = 6  # also without accents and, in English, inflection
# The stem may follow.

# Columns of ``Lexicon.summands``, whose hashes are mixed well enough to be added up in any order.
WORD = 0  # the plain form
ROOT = 1  # shared by words derived from each other; outside English, the stem
GROUP = 2  # shared by roots that the ontology's labels use for each other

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
ROMAN = 1 << 11  # a numeral up to XXIX
IN_BAGS = 1 << 12  # its group is in some label's bag of words; the ontology decides
# The others are English only; see the lists in ``english``.
PREPOSITION = 1 << 13
DETERMINER = 1 << 14
CLASSIFIER = 1 << 15
STATE = 1 << 16
PARTICIPLE = 1 << 17
ADVERB = 1 << 18
BEFORE_VERB = 1 << 19
BEFORE_QUESTION = 1 << 20
VERB_BEFORE_TO = 1 << 21
TO = 1 << 22
PROCESS = 1 << 23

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
    summands: NDArray[np.uint64]
    shape: NDArray[np.uint32]
    cue: NDArray[np.uint16]  # the word's number among those of the negation cues, or 0
    letters: NDArray[np.uint16]  # the start of its exact form, for abbreviations
    length: NDArray[np.uint8]  # how many letters that is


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

    forms.append(english.roots(plain) if language == "en" else forms[-1])

    hashes = _hash_lines(_code_points("".join(form[1:] for form in forms)), len(words), len(forms))
    shape = _shapes(_lines(written), lower_words, language)
    if language == "en":
        shape |= np.fromiter(map(_english_class, _lines(plain)), np.uint32, len(words))
    cue = np.fromiter(map(cue_words(language).get, lower_words, repeat(0)), np.uint16, len(words))
    letters, length = _split_lines(_code_points(exact[1:]), len(words))
    return Lexicon(hashes[:, :-2].copy(), _summands(hashes, shape), shape, cue, letters, length)


def _code_points(text: str) -> NDArray[np.uint32]:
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


def _english_class(plain: str) -> int:
    if plain.endswith(english.STATE_ENDINGS):
        return STATE
    if plain.endswith(english.PROCESS_ENDINGS):
        return PROCESS
    if plain in english.VERBS_BEFORE_TO:
        return VERB_BEFORE_TO
    if plain in english.CLASSIFIERS:
        return CLASSIFIER
    return PARTICIPLE if plain.endswith("ed") else ADVERB if plain.endswith("ly") else 0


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
        lists |= {
            PREPOSITION: english.PREPOSITIONS,
            DETERMINER: english.DETERMINERS,
            ADVERB: english.ADVERBS,
            BEFORE_VERB: english.BEFORE_VERB,
            BEFORE_QUESTION: english.BEFORE_QUESTION,
            TO: ["to"],
        }
    shapes: dict[str, int] = {}
    for bits, words in lists.items():
        for word in words:
            shapes[word] = shapes.get(word, 0) | bits
    return shapes


@kernel
def mix(hashed: np.uint64) -> np.uint64:
    """A hash of a hash. Sums of polynomial hashes would collide whenever two words swap letters."""
    hashed = (hashed ^ hashed >> np.uint64(31)) * SEED
    return hashed ^ hashed >> np.uint64(29)


@njit(cache=True, nogil=True)
def _summands(hashes: np.ndarray, shape: np.ndarray) -> np.ndarray:
    """``Lexicon.summands`` from hashes whose last form is the root. Each root is a group of its own."""
    summands = np.empty((len(shape), 3), np.uint64)
    for row in range(len(shape)):
        is_roman = shape[row] & ROMAN
        summands[row, WORD] = mix(hashes[row, ARABIC if is_roman else PLAIN])
        summands[row, ROOT] = summands[row, GROUP] = mix(hashes[row, ARABIC if is_roman else -2])
    return summands


@njit(cache=True, nogil=True)
def _split_lines(codes: np.ndarray, words: int) -> tuple[np.ndarray, np.ndarray]:
    """``Lexicon.letters`` and ``Lexicon.length`` from lines of code points."""
    letters, length = np.zeros((words, _MOST_LETTERS), np.uint16), np.zeros(words, np.uint8)
    row = 0
    for code in codes:
        if code == _LINE_FEED:
            row += 1
        elif length[row] < _MOST_LETTERS:
            letters[row, length[row]] = code
            length[row] += 1
    return letters, length


@njit(cache=True, nogil=True)
def _hash_lines(codes: np.ndarray, words: int, forms: int) -> np.ndarray:
    """``Lexicon.hashes`` from lines of code points: all the words in one form, then in the next."""
    hashes = np.empty((words, 2 * forms), np.uint64)
    at = 0
    for column in range(0, 2 * forms, 2):
        for row in range(words):
            hashed, power = np.uint64(0), np.uint64(1)
            while codes[at] != _LINE_FEED:
                hashed, power = (hashed + codes[at]) * BASE, power * BASE
                at += 1
            hashes[row, column], hashes[row, column + 1] = hashed, power
            at += 1
    return hashes
