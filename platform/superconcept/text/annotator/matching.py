"""The compiled pass that takes the longest phrases from the left, and the walk that every pass uses."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from superconcept.text.annotator.lexicon import (
    ACRONYM,
    APART,
    BASE,
    EXACT,
    GENERIC,
    LISTED,
    PLAIN,
    SEED,
    SHORT,
    SMALL,
    STOP_WORD,
    TIGHT,
    UPPER,
    WRITTEN,
)
from superconcept.text.annotator.phrases import AS_ANY, AS_EXACT, AS_WRITTEN, MASKED_WORDS
from superconcept.text.kernels import kernel

# Bits of ``Text.role``.
MAY_START, MAY_CONTINUE, MAY_END = 1, 2, 4
ANYWHERE = MAY_START | MAY_CONTINUE | MAY_END
UNKNOWN = -2


class Text(NamedTuple):
    """Tokens and their lexicon, as the compiled passes take them."""

    word: NDArray[np.int32]
    gap: NDArray[np.uint8]
    joint: NDArray[np.uint8]  # with one more APART at the end
    role: NDArray[np.uint8]  # the places that each token may take in a phrase
    hashes: NDArray[np.uint64]
    shape: NDArray[np.uint16]
    arabic: NDArray[np.int32]


class Table(NamedTuple):
    """``Phrases``, with an index to its keys and the limit on a match."""

    keys: NDArray[np.uint64]
    readings_at: NDArray[np.int32]
    demand: NDArray[np.uint8]
    check: NDArray[np.uint32]
    acronyms: NDArray[np.uint16]
    sense: NDArray[np.int32]
    buckets: NDArray[np.int32]  # the first key with each value of the top bits
    bloom: NDArray[np.uint64]  # a Bloom filter of the keys, small enough for the processor's cache
    shift: np.uint64  # what leaves only the top bits
    window: int


class Found(NamedTuple):
    """Mentions, by token. They never overlap."""

    first: NDArray[np.int8]  # how far back the token's mention starts, or -1 outside mentions
    size: NDArray[np.int8]  # at a mention's first token: how many tokens it has; elsewhere 0
    sense: NDArray[np.int32]  # at a mention's first token


def index_of(keys: NDArray[np.uint64]) -> tuple[NDArray[np.int32], NDArray[np.uint64], np.uint64]:
    """``Table.buckets``, ``Table.bloom`` and ``Table.shift`` for sorted keys."""
    bits = max(len(keys).bit_length(), 4)
    shift = np.uint64(64 - bits)
    counts = np.bincount((keys >> shift).astype(np.int64) + 1, minlength=2**bits + 1)
    bloom = np.zeros(2 ** (bits - 3), dtype=np.uint64)
    np.bitwise_or.at(bloom, keys >> shift >> np.uint64(3), _signature.py_func(keys))  # type: ignore[attr-defined]
    return np.cumsum(counts, dtype=np.int32), bloom, shift


@kernel
def _signature(key: Any) -> Any:
    one, six = np.uint64(1), np.uint64(63)
    return (
        one << (key >> np.uint64(20) & six)
        | one << (key >> np.uint64(26) & six)
        | one << (key >> np.uint64(32) & six)
    )


@kernel
def _may_hold(bloom: np.ndarray, shift: np.uint64, key: np.uint64) -> bool:
    return not _signature(key) & ~bloom[key >> shift >> np.uint64(3)]


@kernel
def _place(table: Table, key: np.uint64) -> int:
    bucket = key >> table.shift
    for place in range(table.buckets[bucket], table.buckets[bucket + np.uint64(1)]):
        if table.keys[np.uint64(place)] == key:
            return place
    return -1


@kernel
def _extended(key: np.uint64, hashes: np.ndarray, row: Any, form: int) -> np.uint64:
    return key * hashes[np.uint64(row), np.uint64(form + 1)] + hashes[np.uint64(row), np.uint64(form)]


@kernel
def is_shouted(word: np.ndarray, joint: np.ndarray, shape: np.ndarray, token: int) -> bool:
    """Whether a word's capitals say nothing, because the words around it are in capitals too."""
    run, others, quiet = 1, 0, False
    for step in (-1, 1):
        at, unbroken = token, True
        while abs(at - token) < 4:
            crossed = joint[max(at, at + step)]
            if crossed == APART:
                break
            at += step
            if shape[word[at]] & SMALL:
                quiet = True
                break
            unbroken = unbroken and crossed <= TIGHT
            if shape[word[at]] & UPPER:
                others += 1
                run += unbroken
    return run >= 3 or (others > 0 and not quiet)


@kernel
def walk(text: Text, table: Table, first: int, leap: int, landing: int, limit: int) -> tuple[int, int]:
    """The end and sense of the longest phrase that starts at token ``first``, or (-1, -1).

    On reaching token ``leap`` the phrase goes on from ``landing``, which it must then include.
    From there it ends by ``limit``. For a plain phrase, ``leap`` and ``landing`` are both ``first``.
    """
    word, joint, hashes, shape = text.word, text.joint, text.hashes, text.shape
    best_end = best_sense = -1
    best_taken = banned = 0  # ``banned`` has a bit for each length at which an excluded label stands
    for level in range(PLAIN, hashes.shape[1], 2):
        for closing in range(2):  # the second time, read tight pairs as one word where that leads on
            key, written, exact = np.uint64(level) * SEED, np.uint64(0), np.uint64(0)
            at, words, taken, acronyms, landed, tight = first, 0, 0, 0, leap == first, False
            while taken < table.window and text.role[at] & MAY_CONTINUE:
                this, width = word[at], 1
                if joint[at + 1] == TIGHT and (at + 1 < limit if landed else at + 1 != leap):
                    tight = True
                    if closing and taken + 1 < table.window:
                        closed = _extended(_extended(key, hashes, this, EXACT), hashes, word[at + 1], level)
                        if _may_hold(table.bloom, table.shift, closed) and _place(table, closed) >= 0:
                            key, width = closed, 2
                if width == 1:
                    key = _extended(key, hashes, text.arabic[this] if words else this, level)
                    if not _may_hold(table.bloom, table.shift, key):
                        break
                for part in range(at, at + width):
                    this = word[part]
                    written = _extended(written, hashes, this, WRITTEN)
                    exact = _extended(exact, hashes, this, EXACT)
                    if shape[this] & (ACRONYM | UPPER) and words < MASKED_WORDS:
                        acronyms |= 1 << words
                at, words, taken = at + width, words + 1, taken + width

                wanted = landed and taken > best_taken and not banned >> min(taken, 62) & 1
                place = _place(table, key) if wanted and text.role[at - 1] & MAY_END else -1
                if place >= 0:
                    most = AS_ANY
                    if taken == 1 and table.readings_at[place] < table.readings_at[place + 1]:
                        if shape[this] & GENERIC and joint[first] <= TIGHT:
                            most = -1
                        elif shape[this] & STOP_WORD:
                            most = -1 if is_shouted(word, joint, shape, first) else AS_WRITTEN
                        elif acronyms and shape[this] & SHORT and not is_shouted(word, joint, shape, first):
                            most = AS_EXACT  # AIDS is not the plural of aid
                    for reading in range(table.readings_at[place], table.readings_at[place + 1]):
                        demand = table.demand[reading]
                        form = written if demand == AS_WRITTEN else exact
                        if (
                            (demand <= most or table.sense[reading] < 0)
                            and table.acronyms[reading] & ~acronyms == 0
                            and (demand == AS_ANY or table.check[reading] == form >> np.uint64(32))
                        ):
                            if table.sense[reading] < 0:
                                banned |= 1 << min(taken, 62)
                            else:
                                best_end, best_sense, best_taken = at, table.sense[reading], taken
                            break

                separator = max(joint[at], TIGHT)
                if at == leap and not landed:
                    at, landed, separator = landing, True, TIGHT
                if separator == APART or (landed and at >= limit):
                    break
                key = (key + np.uint64(separator)) * BASE
            if not tight:
                break
    return best_end, best_sense


@kernel
def put(found: Found, first: int, end: int, sense: int) -> None:
    """Record a mention in place of whatever its tokens held. A sense of -1 just clears them."""
    for token in range(first, end):
        found.first[token], found.size[token] = token - first if sense >= 0 else -1, 0
    if sense >= 0:
        found.size[first], found.sense[first] = end - first, sense


@kernel
def find_longest(text: Text, table: Table, found: Found, alone: np.ndarray) -> None:
    """Take the longest phrase at each token and go on after it.

    ``alone`` comes filled with ``UNKNOWN``. It remembers what each word means by itself, in each of the four
    settings that can matter, which spares the walk wherever no longer phrase starts.
    """
    count, word, joint, hashes = len(text.word), text.word, text.joint, text.hashes
    bloom, shift, levels = table.bloom, table.shift, hashes.shape[1]
    token: Any = np.int64(0)
    while token < count:
        at = np.uint64(token)
        this, separator = np.uint32(word[at]), joint[at + np.uint64(1)]
        longer = text.role[at] != ANYWHERE
        if separator != APART:
            other = np.uint32(word[at + np.uint64(1)])
            for level in range(PLAIN, levels, 2):
                seed = np.uint64(level) * SEED
                key = (_extended(seed, hashes, this, level) + np.uint64(max(separator, TIGHT))) * BASE
                longer |= _may_hold(bloom, shift, _extended(key, hashes, text.arabic[other], level))
                if separator == TIGHT:
                    longer |= _may_hold(
                        bloom, shift, _extended(_extended(seed, hashes, this, EXACT), hashes, other, level)
                    )
                if joint[at + np.uint64(2)] == TIGHT:
                    longer |= _may_hold(
                        bloom,
                        shift,
                        _extended(_extended(key, hashes, other, EXACT), hashes, word[token + 2], level),
                    )
        setting, shape = 0, text.shape[this]
        if shape & (UPPER | ACRONYM | GENERIC):
            setting = 2 * is_shouted(word, joint, text.shape, token) + (joint[at] <= TIGHT)
        sense = alone[this, setting]
        if not longer and sense != UNKNOWN:
            found.first[at], found.size[at], found.sense[at] = min(sense, 0), sense >= 0, sense
            token += 1
            continue
        end = sense = -1
        if text.role[token] & MAY_START:
            end, sense = walk(text, table, token, token, token, count)
        if not longer:
            alone[this, setting] = sense
        # In "hypertension, renal failure" the comma parts two phrases; it is not "Hypertension, Renal".
        inner = end - 1
        while inner > token:
            if joint[inner] == LISTED and walk(text, table, inner, inner, inner, count)[0] > end:
                end, sense = walk(text, table, token, token, token, inner)
                inner = end
            inner -= 1
        if end > 0:
            put(found, token, end, sense)
        token = max(end, token + 1)
