"""The stage that takes the longest phrases from the left, and the look-up that other stages share."""

from typing import NamedTuple

import numpy as np

from superconcept.text.annotator.joints import APART, LISTED, TIGHT
from superconcept.text.annotator.key_index import may_hold, position_of
from superconcept.text.annotator.lexicon import (
    ACRONYM,
    ARABIC,
    BASE,
    EXACT,
    GENERIC,
    PLAIN,
    ROMAN,
    SEED,
    SHORT,
    SMALL,
    STOP_WORD,
    UPPER,
    WRITTEN,
)
from superconcept.text.annotator.phrases import AS_ANY, AS_EXACT, AS_WRITTEN, EXCLUDED, MASKED_WORDS
from superconcept.text.annotator.state import (
    ANYWHERE,
    MAY_CONTINUE,
    MAY_END,
    MAY_START,
    NO_SENSE,
    Found,
    Table,
    Text,
    record,
)
from superconcept.text.kernels import Integer, kernel

_UNKNOWN = -2  # in place of a sense: not looked up yet, or no reading fits
_REFUSED = -1  # in place of a demand: only an excluded label's reading applies
_SURROUNDINGS = 4  # among capitals or not, times after a word or not

_Route = tuple[Integer, Integer, Integer, Integer]  # the last four parameters of ``longest_phrase``


class _Spelling(NamedTuple):
    """How a phrase is written, for the readings that demand more than its key."""

    written: np.uint64
    exact: np.uint64
    acronyms: Integer  # a bit for each word in capitals


class _Best(NamedTuple):
    """The longest phrase so far."""

    end: Integer
    sense: Integer
    tokens: Integer
    excluded: Integer  # a bit for each length at which an excluded label stands


@kernel
def extend(key: np.uint64, hashes: np.ndarray, word: Integer, form: int) -> np.uint64:
    """The key with a word appended in one of its forms."""
    return key * hashes[np.uint64(word), np.uint64(form + 1)] + hashes[np.uint64(word), np.uint64(form)]


@kernel
def _extend_closed(key: np.uint64, text: Text, token: Integer, level: int) -> np.uint64:
    """The key with a token and the next appended as one word."""
    key = extend(key, text.hashes, text.word[np.uint64(token)], EXACT)
    return extend(key, text.hashes, text.word[np.uint64(token + 1)], level)


@kernel
def _extend_later(key: np.uint64, text: Text, word: Integer, level: int) -> np.uint64:
    """The key with a word other than the phrase's first appended."""
    return extend(key, text.hashes, word, ARABIC if text.shape[np.uint64(word)] & ROMAN else level)


@kernel
def _separate(key: np.uint64, joint: int) -> np.uint64:
    """The key with a joint appended. A space and a hyphen are alike."""
    return (key + np.uint64(max(joint, TIGHT))) * BASE


@kernel
def among_capitals(word: np.ndarray, joint: np.ndarray, shape: np.ndarray, token: int) -> bool:
    """Whether a word's capitals say nothing, because the words around it are in capitals too."""
    run, others, has_small = 1, 0, False
    for step in (-1, 1):
        at, unbroken = token, True
        while abs(at - token) < 4:
            crossed = joint[max(at, at + step)]
            if crossed == APART:
                break
            at += step
            if shape[word[at]] & SMALL:
                has_small = True
                break
            unbroken = unbroken and crossed <= TIGHT
            if shape[word[at]] & UPPER:
                others += 1
                run += unbroken
    return run >= 3 or (others > 0 and not has_small)


@kernel
def _loosest_demand(text: Text, token: int) -> int:
    """The loosest kind of reading that a token may have as a phrase by itself."""
    shape = text.shape[text.word[token]]
    if shape & GENERIC and text.joint[token] <= TIGHT:
        return _REFUSED
    if shape & STOP_WORD or (shape & (ACRONYM | UPPER) and shape & SHORT):
        capitals_count = not among_capitals(text.word, text.joint, text.shape, token)
        if shape & STOP_WORD:
            return AS_WRITTEN if capitals_count else _REFUSED
        if capitals_count:
            return AS_EXACT  # AIDS is not the plural of aid
    return AS_ANY


@kernel
def _first_fitting(table: Table, position: int, loosest: int, spelling: _Spelling) -> int:
    """The sense of a key's first reading that the spelling satisfies: maybe ``EXCLUDED`` or ``_UNKNOWN``."""
    phrases = table.phrases
    for reading in range(phrases.readings_at[position], phrases.readings_at[position + 1]):
        demand, sense = phrases.demand[reading], phrases.sense[reading]
        form = spelling.written if demand == AS_WRITTEN else spelling.exact
        is_allowed = demand <= loosest or sense == EXCLUDED
        has_capitals = phrases.acronyms[reading] & ~spelling.acronyms == 0
        has_form = demand == AS_ANY or phrases.check[reading] == form >> np.uint64(32)
        if is_allowed and has_capitals and has_form:
            return sense
    return _UNKNOWN


@kernel
def _spell(spelling: _Spelling, text: Text, token: int, place: int) -> _Spelling:
    """The spelling with a token appended, as part of the phrase's word number ``place``."""
    word, acronyms = text.word[np.uint64(token)], spelling.acronyms
    if text.shape[np.uint64(word)] & (ACRONYM | UPPER) and place < MASKED_WORDS:
        acronyms |= 1 << place
    written = extend(spelling.written, text.hashes, word, WRITTEN)
    return _Spelling(written, extend(spelling.exact, text.hashes, word, EXACT), acronyms)


@kernel
def _follow(
    text: Text, table: Table, route: _Route, level: int, close_up: bool, best: _Best
) -> tuple[_Best, bool]:
    """Follow the trie along a route, with words in the form ``level``, and improve on ``best``.

    With ``close_up``, a hyphenated pair is read as one word wherever some label goes on that way. Also tells
    whether there was such a pair.
    """
    first, skip_from, skip_to, limit = route
    key, spelling = np.uint64(level) * SEED, _Spelling(np.uint64(0), np.uint64(0), np.int64(0))
    at, words, tokens = first, 0, 0
    has_skipped, met_pair = skip_from == first, False
    while tokens < table.window and text.role[at] & MAY_CONTINUE:
        width = 1
        if text.joint[at + 1] == TIGHT and (at + 1 < limit if has_skipped else at + 1 != skip_from):
            met_pair = True
            if close_up and tokens + 1 < table.window:
                closed = _extend_closed(key, text, at, level)
                if may_hold(table.phrase_index, closed) and position_of(table.phrase_index, closed) >= 0:
                    key, width = closed, 2
        if width == 1:
            word = text.word[at]
            key = _extend_later(key, text, word, level) if words else extend(key, text.hashes, word, level)
            if not may_hold(table.phrase_index, key):
                break
        for token in range(at, at + width):
            spelling = _spell(spelling, text, token, words)
        at, words, tokens = at + width, words + 1, tokens + width

        length_bit = 1 << min(tokens, 62)
        is_better = has_skipped and tokens > best.tokens and not best.excluded & length_bit
        position = position_of(table.phrase_index, key) if is_better and text.role[at - 1] & MAY_END else -1
        if position >= 0:
            sense = _first_fitting(
                table, position, _loosest_demand(text, first) if tokens == 1 else AS_ANY, spelling
            )
            if sense == EXCLUDED:
                best = _Best(best.end, best.sense, best.tokens, best.excluded | length_bit)
            elif sense != _UNKNOWN:
                best = _Best(at, sense, tokens, best.excluded)

        joint: Integer = text.joint[at]
        if at == skip_from and not has_skipped:
            at, has_skipped, joint = skip_to, True, TIGHT
        if joint == APART or (has_skipped and at >= limit):
            break
        key = _separate(key, joint)
    return best, met_pair


@kernel
def longest_phrase(
    text: Text, table: Table, first: int, skip_from: int, skip_to: int, limit: int
) -> tuple[int, int]:
    """The end and sense of the longest phrase that starts at token ``first``, or (-1, ``NO_SENSE``).

    On reaching token ``skip_from`` the phrase goes on at ``skip_to``, which it must then include, and from
    there it ends by ``limit``. For a phrase in one piece, both are ``first``. Of two equally long phrases,
    the one in the stricter form wins.
    """
    route = (np.int64(first), np.int64(skip_from), np.int64(skip_to), np.int64(limit))
    return _longer_than(0, text, table, route)


@kernel
def _longer_than(tokens: int, text: Text, table: Table, route: _Route) -> tuple[int, int]:
    best = _Best(np.int64(-1), np.int64(NO_SENSE), np.int64(tokens), np.int64(0))
    for level in range(PLAIN, text.hashes.shape[1], 2):
        for attempt in range(2):
            best, met_pair = _follow(text, table, route, level, attempt > 0, best)
            if not met_pair:
                break
    return best.end, best.sense


@kernel
def _may_go_on(text: Text, table: Table, token: Integer) -> bool:
    """False if certainly no phrase of several tokens starts here."""
    at = np.uint64(token)
    joint, may = text.joint[at + np.uint64(1)], False
    if joint != APART:
        for level in range(PLAIN, text.hashes.shape[1], 2):
            seed = np.uint64(level) * SEED
            key = _separate(extend(seed, text.hashes, text.word[at], level), joint)
            may |= may_hold(table.phrase_index, _extend_later(key, text, text.word[at + np.uint64(1)], level))
            if joint == TIGHT:
                may |= may_hold(table.phrase_index, _extend_closed(seed, text, token, level))
            if text.joint[at + np.uint64(2)] == TIGHT:
                may |= may_hold(table.phrase_index, _extend_closed(key, text, token + 1, level))
    return may


def find_longest(text: Text, table: Table, found: Found) -> None:
    """Take the longest phrase at each token and go on after it."""
    _find_longest(text, table, found, np.full((len(text.shape), _SURROUNDINGS), _UNKNOWN, np.int32))


@kernel
def _find_longest(text: Text, table: Table, found: Found, alone: np.ndarray) -> None:
    """``alone`` remembers what each word means by itself, so that it is looked up once."""
    count, joint = len(text.word), text.joint
    token: Integer = np.int64(0)
    while token < count:
        at = np.uint64(token)
        word, surroundings = np.uint32(text.word[at]), 0
        if text.shape[word] & (UPPER | ACRONYM | GENERIC):
            surroundings = 2 * among_capitals(text.word, joint, text.shape, token) + (joint[at] <= TIGHT)
        sense = NO_SENSE
        if text.role[at] == ANYWHERE:
            if alone[word, surroundings] == _UNKNOWN:
                alone[word, surroundings] = longest_phrase(text, table, token, token, token, token + 1)[1]
            sense = alone[word, surroundings]
        found.place[at], found.size[at], found.sense[at] = min(sense, 0), sense >= 0, sense
        end = -1
        if _may_go_on(text, table, token) and text.role[at] & MAY_START:
            end, sense = _longest_of_several(text, table, token)
            if end > 0:
                record(found, token, end, sense)
        token = max(end, token + 1)


@kernel
def _longest_of_several(text: Text, table: Table, first: int) -> tuple[int, int]:
    """The longest phrase of several tokens that takes nothing from a phrase after a comma.

    In "hypertension, renal failure" the comma parts two phrases; it is not "Hypertension, Renal".
    """
    count = limit = len(text.word)
    while True:
        end, sense = _longer_than(1, text, table, (first, first, first, limit))
        limit = end - 1
        while limit > first and not (
            text.joint[limit] == LISTED and longest_phrase(text, table, limit, limit, limit, count)[0] > end
        ):
            limit -= 1
        if limit <= first:
            return end, sense
