"""The table of phrases that an ontology's labels make."""

from itertools import chain, pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from superconcept.text.annotator.joints import APART, TIGHT
from superconcept.text.annotator.lexicon import ARABIC, BASE, EXACT, PLAIN, ROMAN, SEED, WRITTEN, Lexicon
from superconcept.text.annotator.variants import CLOSED, CaseDemands, Variants
from superconcept.text.tokens import Tokens

MASKED_WORDS = 16  # how many of a phrase's first words can be required to be acronyms

# What a reading asks of the text, beyond its key. A phrase's readings are tried in this order.
AS_WRITTEN, AS_EXACT, AS_ANY = range(3)
EXCLUDED = -1  # the sense of an excluded label


class Phrases(NamedTuple):
    """A trie, flattened into the sorted hashes of every phrase and every beginning of one.

    Key ``k`` has the readings from ``readings_at[k]`` up to ``readings_at[k + 1]``, and the first that fits
    the text gives the sense. A sense below the number of concepts is a concept's position. The others
    count on from there through the sets of concepts that share a label.
    """

    keys: NDArray[np.uint64]
    readings_at: NDArray[np.int32]
    demand: NDArray[np.uint8]  # AS_WRITTEN, AS_EXACT or AS_ANY
    check: NDArray[np.uint32]  # the top half of the hash of the demanded form
    acronyms: NDArray[np.uint16]  # a bit for each word that the text must write as an acronym
    sense: NDArray[np.int32]


class Shared(NamedTuple):
    """Sets of concepts that share a label, each in the order that breaks a tie."""

    concepts: NDArray[np.int32]
    concepts_at: NDArray[np.int32]


def compile_phrases(
    labels: Tokens,
    lexicon: Lexicon,
    variants: Variants,
    case: CaseDemands,
    precedence: np.ndarray,
    size: int,
) -> tuple[Phrases, Shared]:
    """The table for the variants of an ontology with ``size`` concepts.

    Of concepts that share a label, that with the lower ``precedence`` comes first.
    """
    fixed, concept = case.verbatim[variants.label], variants.concept
    opens = variants.joint == APART
    everything, readings = [], []
    for level in range(PLAIN, lexicon.hashes.shape[1], 2):
        entered = np.ones(len(concept), dtype=bool)
        if level > PLAIN:
            entered = ~fixed & (concept >= 0)
        at = np.flatnonzero(entered)
        beginnings, key, written, exact, acronyms, words = _hashed(
            variants, np.flatnonzero(opens)[at], labels, lexicon, case.strict, level
        )
        everything += [beginnings, key]
        loose, banned = ~fixed[at], concept[at] < 0
        demands = [(AS_ANY, np.zeros_like(exact), loose & ~banned)]
        if level == PLAIN:
            # The exact form matters only to tell concepts apart, and to a single word in capitals.
            needs_exact = (words == 1) | banned | _contested(key, concept)
            demands += [(AS_WRITTEN, written, ~loose), (AS_EXACT, exact, needs_exact & loose)]
        for demand, check, chosen in demands:
            # One number sorts a phrase's readings: bans first, then by demand, then acronyms before words.
            required = acronyms * (demand != AS_WRITTEN) * ~banned
            test = ~banned * 2**50 | demand << 48 | (0xFFFF - required) << 32 | check
            readings.append((key[chosen], test[chosen], at[chosen]))

    key, test, variant = (np.concatenate(column) for column in zip(*readings, strict=True))
    order = np.lexsort((test << 3 | variants.rank[variant], key))
    key, test, variant = key[order], test[order], variant[order]
    opens = run_starts(key) | run_starts(test)
    reading, rank = np.cumsum(opens) - 1, variants.rank[variant]
    best = rank == rank[opens][reading]  # a label as given beats another label's rewording
    variant = variant[best]
    sense, shared = _senses(reading[best], concept[variant], precedence[variants.label[variant]], size)

    keys = np.sort(np.concatenate(everything))
    keys, test = keys[run_starts(keys)], test[opens]
    phrases = Phrases(
        keys,
        np.append(np.searchsorted(key[opens], keys), len(test)).astype(np.int32),
        (test >> 48 & 3).astype(np.uint8),
        test.astype(np.uint32),
        ~(test >> 32).astype(np.uint16),
        sense,
    )
    return phrases, shared


def run_starts(values: np.ndarray) -> NDArray[np.bool_]:
    """Where each run of equal values starts."""
    opens = np.ones(len(values), dtype=bool)
    opens[1:] = values[1:] != values[:-1]
    return opens


def _contested(key: np.ndarray, concept: np.ndarray) -> NDArray[np.bool_]:
    """Which keys belong to more than one concept."""
    order = np.argsort(key)
    opens = run_starts(key[order])
    group = np.cumsum(opens) - 1
    contested = np.empty(len(key), dtype=bool)
    contested[order] = np.bincount(group, run_starts(concept[order]) & ~opens)[group] > 0
    return contested


def _hashed(
    variants: Variants, firsts: np.ndarray, labels: Tokens, lexicon: Lexicon, strict: np.ndarray, level: int
) -> tuple[np.ndarray, ...]:
    """For the variants at ``firsts``: the keys of all beginnings, and each one's key, checks, bits and size.

    This is the arithmetic of ``matching.longest_phrase``, one place in all the variants at a time.
    """
    joints, hashes = np.append(variants.joint, APART), np.ascontiguousarray(lexicon.hashes.T)
    key = np.full(len(firsts), level, dtype=np.uint64) * SEED
    written, exact = np.zeros_like(key), np.zeros_like(key)
    acronyms, words = np.zeros(len(firsts), np.int64), np.zeros(len(firsts), np.int64)
    beginnings = [key[:0]]
    going, at = np.arange(len(firsts)), firsts
    while len(going):
        token, joint, ahead = variants.token[at], joints[at], joints[at + 1]
        word, part = labels.word[token], (joint == CLOSED) | (ahead == CLOSED)
        so_far, spaced = key[going], joint < APART
        separator = np.maximum(joint, TIGHT).astype(np.uint64)
        so_far = np.where(spaced, (so_far + separator) * BASE, so_far)
        is_numeral = spaced & ~part & (lexicon.shape[word] & ROMAN > 0)
        form = np.where(ahead == CLOSED, EXACT, np.where(is_numeral, ARABIC, level))
        key[going] = so_far = so_far * hashes[form + 1, word] + hashes[form, word]
        written[going] = written[going] * hashes[WRITTEN + 1, word] + hashes[WRITTEN, word]
        exact[going] = exact[going] * hashes[EXACT + 1, word] + hashes[EXACT, word]
        acronyms[going] |= strict[token] << np.minimum(words[going], MASKED_WORDS) & 0xFFFF
        words[going] += ahead != CLOSED
        beginnings.append(so_far[ahead < APART])
        going, at = going[ahead != APART], at[ahead != APART] + 1
    checks = [(hashed >> np.uint64(32)).astype(np.int64) for hashed in (written, exact)]
    return np.concatenate(beginnings), key, *checks, acronyms, words


def _senses(
    reading: np.ndarray, concept: np.ndarray, precedence: np.ndarray, size: int
) -> tuple[NDArray[np.int32], Shared]:
    """Each reading's sense, from pairs of a reading and a concept that are sorted by reading."""
    opens = run_starts(reading)
    sense = concept[opens].astype(np.int32)
    several = np.bincount(reading, concept != sense[reading]) > 0
    pairs = np.flatnonzero(several[reading])
    pairs = pairs[np.lexsort((precedence[pairs], reading[pairs]))]
    bounds = np.append(np.flatnonzero(run_starts(reading[pairs])), len(pairs)).tolist()
    concepts = concept[pairs].tolist()
    sets: dict[tuple[int, ...], int] = {}
    sense[several] = [
        sets.setdefault(tuple(dict.fromkeys(concepts[first:last])), size + len(sets))
        for first, last in pairwise(bounds)
    ]
    members = np.fromiter(chain.from_iterable(sets), np.int32)
    return sense, Shared(members, np.cumsum([0, *map(len, sets)], dtype=np.int32))
