"""The compiled passes that find phrases: longest matches from the left, then coordinated phrases."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from superconcept.text.kernels import kernel
from superconcept.text.lexicon import (
    ACRONYM,
    APART,
    ARTICLE,
    BASE,
    CAPITALISED,
    CONJUNCTION,
    EXACT,
    GENERIC,
    LETTER,
    LISTED,
    NUMBER,
    OF,
    PLAIN,
    SEED,
    SHORT,
    SMALL,
    STOP_WORD,
    TIGHT,
    UPPER,
    WRITTEN,
)
from superconcept.text.phrases import AS_ANY, AS_EXACT, AS_WRITTEN, MASKED_WORDS

# Bits of ``Text.role``.
MAY_START, MAY_CONTINUE, MAY_END = 1, 2, 4
ANYWHERE = MAY_START | MAY_CONTINUE | MAY_END
UNKNOWN = -2
_LONGEST_CONJUNCT = 3  # words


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
    present: NDArray[np.uint8]  # by bucket, a bit for each value of the next three bits; it fits the cache
    shift: np.uint64  # what leaves only the top bits
    window: int


class Found(NamedTuple):
    """Mentions, by token. They never overlap."""

    first: NDArray[np.int32]  # how far back the token's mention starts, or -1 outside mentions
    size: NDArray[np.int32]  # at a mention's first token: how many tokens it has; elsewhere 0
    sense: NDArray[np.int32]  # at a mention's first token


def index_of(keys: NDArray[np.uint64]) -> tuple[NDArray[np.int32], NDArray[np.uint8], np.uint64]:
    """``Table.buckets``, ``Table.present`` and ``Table.shift`` for sorted keys."""
    bits = max(len(keys).bit_length(), 1)
    shift = np.uint64(64 - bits)
    counts = np.bincount((keys >> shift).astype(np.int64) + 1, minlength=2**bits + 1)
    present = np.zeros(2 ** (bits + 3), dtype=bool)
    present[keys >> (shift - np.uint64(3))] = True
    return np.cumsum(counts, dtype=np.int32), np.packbits(present, bitorder="little"), shift


@kernel
def _may_hold(present: np.ndarray, shift: np.uint64, key: np.uint64) -> bool:
    return present[key >> shift] >> (key >> (shift - np.uint64(3)) & np.uint64(7)) & np.uint64(1) > 0


@kernel
def _place(table: Table, key: np.uint64) -> int:
    if _may_hold(table.present, table.shift, key):
        bucket = np.int64(key >> table.shift)
        for place in range(table.buckets[bucket], table.buckets[bucket + 1]):
            if table.keys[place] == key:
                return place
    return -1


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
                this, place, width = word[at], -1, 1
                if joint[at + 1] == TIGHT and (at + 1 < limit if landed else at + 1 != leap):
                    tight = True
                    if closing and taken + 1 < table.window:
                        other = word[at + 1]
                        closed = key * hashes[this, EXACT + 1] + hashes[this, EXACT]
                        closed = closed * hashes[other, level + 1] + hashes[other, level]
                        place = _place(table, closed)
                        if place >= 0:
                            key, width = closed, 2
                if place < 0:
                    row = text.arabic[this] if words else this
                    key = key * hashes[row, level + 1] + hashes[row, level]
                    place = _place(table, key)
                    if place < 0:
                        break
                for part in range(at, at + width):
                    this = word[part]
                    written = written * hashes[this, WRITTEN + 1] + hashes[this, WRITTEN]
                    exact = exact * hashes[this, EXACT + 1] + hashes[this, EXACT]
                    if shape[this] & ACRONYM and words < MASKED_WORDS:
                        acronyms |= 1 << words
                at, words, taken = at + width, words + 1, taken + width

                if (
                    landed
                    and taken > best_taken
                    and not banned >> min(taken, 62) & 1
                    and text.role[at - 1] & MAY_END
                ):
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

    ``alone`` comes filled with ``UNKNOWN``. It remembers what each word means by itself, which spares the
    walk wherever no phrase starts with a token and the next.
    """
    count, word, joint, hashes = len(text.word), text.word, text.joint, text.hashes
    token = np.int64(0)
    while token < count:
        this, separator = word[token], joint[token + 1]
        simple = (
            separator != TIGHT
            and text.role[token] == ANYWHERE
            and not text.shape[this] & (UPPER | ACRONYM | GENERIC)
        )
        if simple and separator != APART:
            other = text.arabic[word[token + 1]]
            for level in range(PLAIN, hashes.shape[1], 2):
                key = np.uint64(level) * SEED * hashes[this, level + 1] + hashes[this, level]
                key = (key + np.uint64(max(separator, TIGHT))) * BASE
                key = key * hashes[other, level + 1] + hashes[other, level]
                simple &= not _may_hold(table.present, table.shift, key)
            simple &= joint[token + 2] != TIGHT
        if simple and alone[this] != UNKNOWN:
            if alone[this] >= 0:
                found.first[token], found.size[token], found.sense[token] = 0, 1, alone[this]
            token += 1
            continue
        end = sense = -1
        if text.role[token] & MAY_START:
            end, sense = walk(text, table, token, token, token, count)
        if simple:
            alone[this] = sense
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


@kernel
def find_coordinated(text: Text, table: Table, found: Found) -> None:
    """Complete the conjuncts that lack a head (``renal and hepatic failure``) or a start (``hepatitis B or C``).

    The mention covers the conjunct's own words only.
    """
    count, word, joint, shape = len(text.word), text.word, text.joint, text.shape
    for right in range(1, count):
        # ``left`` is the end of the conjunct before "and", "and/or" or a slash.
        left = right
        while left > right - 2 and joint[left] <= TIGHT and shape[word[left - 1]] & CONJUNCTION:
            left -= 1
        if left == right and (text.gap[right] or not shape[word[right]] & (SMALL | CAPITALISED | NUMBER)):
            continue
        if joint[left] > LISTED or found.first[left] > 0 or found.first[right] > 0:
            continue
        kind = shape[word[right]]
        if kind & STOP_WORD and not (kind & LETTER and kind & UPPER):
            continue
        tag = kind & (LETTER | NUMBER) > 0 or text.arabic[word[right]] != word[right]

        head_end = right + found.size[right]
        end = left
        # Where the right conjunct and the head are no phrase, the left one must mean nothing alone.
        dangling = joint[right + 1] <= TIGHT and (tag or found.first[left - 1] < 0)
        while found.size[right] > 1 or dangling:
            start = _complete_with_head(text, table, found, end, right, head_end)
            if start < 0 or joint[start] != LISTED:
                break
            end = start

        # A word that means something alone takes a start only after a preposition or as a tag, like "C".
        last = left - 1
        while last > 0 and tag and found.first[last] < 0 and joint[last] == LISTED and left - last < 8:
            last -= 1
        opening = last - found.first[last]
        for leap in range(last, opening, -1):
            if found.size[right] and not tag and not shape[word[leap - 1]] & STOP_WORD:
                continue
            end, sense = walk(text, table, opening, leap, right, count)
            if end > 0 and end >= right + found.size[right] and (end == count or found.first[end] <= 0):
                put(found, right, end, sense)
                for member in range(last + 1, left):
                    end, sense = walk(text, table, opening, leap, member, member + 1)
                    put(found, member, member + 1, sense)
                break


@kernel
def _complete_with_head(text: Text, table: Table, found: Found, end: int, right: int, head_end: int) -> int:
    """Match the words before ``end`` with the head of the phrase at ``right``. Returns their start, or -1."""
    kind = text.shape[text.word[end - 1]]
    if found.first[end] > 0 or (kind & STOP_WORD and not kind & UPPER):
        return -1
    earliest = end - 1
    while end - earliest < _LONGEST_CONJUNCT and text.joint[earliest] <= TIGHT:
        earliest -= 1
    for start in range(earliest, end):
        if found.first[start] <= 0 and text.role[start] & MAY_START:
            for head in range(right + 1, max(head_end, right + 2)):
                limit = head_end if head_end > right + 1 else len(text.word)
                stop, sense = walk(text, table, start, end, head, limit)
                if stop >= head_end:
                    put(found, start, end, sense)
                    return start
    return -1


@kernel
def find_prepositional(text: Text, table: Table, found: Found) -> None:
    """Read ``cirrhosis of the liver`` as ``liver cirrhosis``, where no label has it in the first order."""
    word, joint, shape = text.word, text.joint, text.shape
    for of in range(1, len(word) - 1):
        if not shape[word[of]] & OF or found.first[of] >= 0 or joint[of] or joint[of + 1]:
            continue
        first = of + 1 + (shape[word[of + 1]] & ARTICLE > 0 and joint[of + 2] <= TIGHT)
        end = first  # all that follows must modify the head: "rate of heart disease" is no heart rate
        while end - first <= _LONGEST_CONJUNCT and joint[end] <= TIGHT and not shape[word[end]] & STOP_WORD:
            end += 1
        if not 0 < end - first <= _LONGEST_CONJUNCT or found.first[first] > 0 or found.first[end] > 0:
            continue
        head = of - 1 - max(found.first[of - 1], 0)
        if end - head <= table.window and not shape[word[head]] & STOP_WORD:
            stop, sense = walk(text, table, first, end, head, of)
            if stop == of:
                put(found, head, end, sense)
