"""Abbreviations that a document defines, as in ``mitral stenosis (MS)`` or ``MS (mitral stenosis)``.

A definition holds throughout its document, so a title may use what the body defines. Long forms are
found by the rule of Schwartz and Hearst: the short form's letters occur in them in order, the first at the
start of a word.
"""

from typing import Any

import numpy as np
from numba import njit
from numpy.typing import NDArray

from superconcept.text.annotator.joints import APART, DOTTED, TIGHT
from superconcept.text.annotator.key_index import search_sorted
from superconcept.text.annotator.lexicon import (
    ACRONYM,
    BASE,
    CAPITALISED,
    DIGITS,
    LETTER,
    NUMBER,
    PLAIN,
    SHORT,
    STOP_WORD,
    WRITTEN,
    Lexicon,
)
from superconcept.text.annotator.matching import among_capitals
from superconcept.text.annotator.state import MAY_START, Found, Table, Text, record
from superconcept.text.kernels import kernel
from superconcept.text.tokens import CLOSING, COMMA, OPENING, SYMBOL, Tokens

_MOST_PARTS = 3  # as in L-DOPA or MK-801
_MOST_LETTERS = 10
_MOST_WORDS = 12  # in a long form


def vocabulary_of(
    labels: Tokens, lexicon: Lexicon, sense: np.ndarray, wanted: np.ndarray
) -> NDArray[np.uint64]:
    """Sorted keys of (sense, word), for the words of the wanted labels."""
    sizes = np.diff(labels.offsets)
    kept = np.repeat(wanted, sizes)
    words = lexicon.hashes[labels.word[kept], PLAIN]
    return np.unique(words * BASE + np.repeat(sense, sizes)[kept].astype(np.uint64))


@kernel
def _spelling(word: np.ndarray, hashes: np.ndarray, first: int, end: int) -> np.uint64:
    key = np.uint64(0)
    for token in range(first, end):
        key = key * hashes[word[token], WRITTEN + 1] + hashes[word[token], WRITTEN]
    return key


@kernel
def _long_form(text: Text, short: int, short_end: int, end: int) -> int:
    """Where the long form that ends before token ``end`` starts, or -1 if the short form is not one of it."""
    word, letters, length = text.word, text.letters, text.length
    size = kinds = 0
    for part in range(short, short_end):
        size += length[word[part]]
        kinds |= text.shape[word[part]]
    if not 2 <= size <= _MOST_LETTERS or not kinds & CAPITALISED:
        return -1
    if short_end == short + 1 and kinds & STOP_WORD and not kinds & ACRONYM:
        return -1

    earliest = end - 1
    while end - earliest < min(size + 5, 2 * size) and text.joint[earliest] not in (DOTTED, APART):
        earliest -= 1
    token = end - 1
    at = np.int64(length[word[token]])
    for part in range(short_end - 1, short - 1, -1):
        if part == short and short_end > short + 1 and text.shape[word[part]] & NUMBER:
            continue  # the 5 of 5-FU need not be in the long form
        for wanted in range(length[word[part]] - 1, -1, -1):
            is_initial = part == short and wanted == 0
            while True:
                at -= 1
                if at < 0:
                    if token == earliest:
                        return -1
                    token -= 1
                    at = np.int64(length[word[token]])
                elif letters[word[token], at] == letters[word[part], wanted] and (at == 0 or not is_initial):
                    break
    same = _spelling(word, text.hashes, token, end) == _spelling(word, text.hashes, short, short_end)
    return -1 if same or token <= short < end else token


@kernel
def _meaning(text: Text, found: Found, vocabulary: np.ndarray, long: int, end: int, short: int) -> int:
    """What a definition makes its short form mean: a sense, or -1 for nothing that the ontology has."""
    last = end - 1 - found.place[end - 1]
    if last <= long and last + found.size[last] == end:
        return found.sense[last]
    # A label keeps its own meaning if it is too distinctive to have two, or if the long form is mostly in
    # the words of that concept's labels.
    if found.size[short]:
        if found.size[short] > 1 or text.shape[text.word[short]] & (SHORT | DIGITS) != SHORT:
            return found.sense[short]
        agreeing = others = 0
        for token in range(long, end):
            if not text.shape[text.word[token]] & STOP_WORD:
                key = text.hashes[text.word[token], PLAIN] * BASE + np.uint64(found.sense[short])
                known = search_sorted(vocabulary, key) >= 0
                agreeing, others = agreeing + known, others + (not known)
        if agreeing > others or agreeing == others > 1:
            return found.sense[short]
    # Failing that, the later half or more of the long form says what kind of thing it is.
    return found.sense[last] if last + found.size[last] == end and 2 * (end - last) >= end - long else -1


@njit(cache=True, nogil=True)
def find_abbreviations(text: Text, table: Table, found: Found) -> None:
    """Give each short form that a document defines the meaning of its long form, throughout that document."""
    offsets, vocabulary, window = text.offsets, table.vocabulary, table.window
    word, gap, joint, shape = text.word, text.gap, text.joint, text.shape
    # Each document's definitions, in an open hash table whose entries lapse with the document.
    room = 16
    for document in range(len(offsets) - 1):
        while room < 2 * (offsets[document + 1] - offsets[document]):
            room *= 2
    keys, meanings, owners = np.zeros(room, np.uint64), np.zeros(room, np.int64), np.zeros(room, np.int64)

    for document in range(1, len(offsets)):
        first, limit, defines = offsets[document - 1], offsets[document], False
        for inside in range(first + 1, limit):
            if not gap[inside] & OPENING or joint[inside] == APART:
                continue
            end, long = inside + 1, -1
            while end - inside < _MOST_WORDS and joint[end] <= TIGHT:
                end += 1
            if joint[end] != APART and not gap[end] & (CLOSING | COMMA | SYMBOL):
                continue
            short, short_end, long_end = inside, end, inside
            if end - inside <= _MOST_PARTS:
                long = _long_form(text, short, short_end, long_end)
            if long < 0:
                short, short_end, long_end = inside - 1, inside, end
                while inside - short < _MOST_PARTS and joint[short] == TIGHT:
                    short -= 1
                if not shape[word[inside - 1]] & (ACRONYM | LETTER | NUMBER):
                    continue
                long = _long_form(text, short, short_end, long_end)
                if long != inside:
                    continue
            key = _spelling(word, text.hashes, short, short_end)
            slot = _slot(keys, owners, document, key)
            if owners[slot] != document:
                keys[slot], owners[slot], defines = key, document, True
                meanings[slot] = _meaning(text, found, vocabulary, long, long_end, short)

        for token in range(first, limit if defines else first):
            if not shape[word[token]] & (CAPITALISED | DIGITS) and joint[token + 1] != TIGHT:
                continue
            if found.place[token] > 0 or not text.role[token] & MAY_START:
                continue
            end, kinds = token + 1, shape[word[token]]
            while end - token < min(_MOST_PARTS, window) and joint[end] <= TIGHT:
                end, kinds = end + 1, kinds | shape[word[end]]
            for stop in range(end, token + max(found.size[token], 1) - 1, -1):
                if not kinds & CAPITALISED or (stop < limit and found.place[stop] > 0):
                    continue
                slot = _slot(keys, owners, document, _spelling(word, text.hashes, token, stop))
                if owners[slot] == document:
                    if not (shape[word[token]] & STOP_WORD and among_capitals(word, joint, shape, token)):
                        record(found, token, stop, meanings[slot])
                    break


@kernel
def _slot(keys: np.ndarray, owners: np.ndarray, document: int, key: np.uint64) -> int:
    slot: Any = np.int64(key >> np.uint64(32)) & (len(keys) - 1)
    while owners[slot] == document and keys[slot] != key:
        slot = (slot + 1) & (len(keys) - 1)
    return slot
