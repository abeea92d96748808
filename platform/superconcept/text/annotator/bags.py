"""Labels as bags of words, in which order, derivation and words such as "of the" count for nothing."""

from typing import NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray

from superconcept.text.annotator.label_words import Evidence, LabelWords, concatenate
from superconcept.text.annotator.lexicon import (
    ACRONYM,
    BASE,
    CLASSIFIER,
    DIGITS,
    GROUP,
    LETTER,
    PREPOSITION,
    ROMAN,
    ROOT,
    STATE,
    UPPER,
    WORD,
    Lexicon,
    mix,
)
from superconcept.text.annotator.phrases import EXCLUDED, run_starts
from superconcept.text.annotator.substitutes import find_optional, is_link, select_bags
from superconcept.text.annotator.variants import CaseDemands
from superconcept.text.kernels import Integer, kernel

TAG = LETTER | DIGITS | ROMAN  # as in "type C"


class Bags(NamedTuple):
    """A row for each label's ``Bag``, sorted by key and then by preference. Other hashes have 32 bits."""

    keys: NDArray[np.uint64]
    roots: NDArray[np.uint32]
    words: NDArray[np.uint32]
    head: NDArray[np.uint32]
    has_state_head: NDArray[np.bool_]
    capitals: NDArray[np.uint8]  # how many words a text must write as acronyms
    sense: NDArray[np.int32]  # a concept's position, or ``EXCLUDED``


class Bag(NamedTuple):
    """A phrase, as sums over its words other than prepositions and determiners."""

    key: np.uint64  # of their groups
    roots: np.uint64
    words: np.uint64
    head: np.uint64  # the group of the last word before any preposition that is no tag
    head_shape: Integer
    capitals: Integer
    previous: np.uint64  # the last word's group, or 0 after a preposition or determiner
    has_preposition: bool | np.bool_


@kernel
def empty_bag() -> Bag:
    zero = np.uint64(0)
    return Bag(zero, zero, zero, zero, np.int64(0), np.int64(0), zero, np.bool_(False))


@kernel
def key_summand(shape: int, group: np.uint64, previous: np.uint64) -> np.uint64:
    """What a word adds to the key. A tag is bound to the word before it: "2 types" is not "type 2"."""
    if shape & ROMAN and not previous:
        return mix(group + BASE)  # an X-ray is not 10 rays
    return mix(group + previous * BASE) if shape & TAG else group


@kernel
def add_word(bag: Bag, shapes: np.ndarray, summands: np.ndarray, word: int) -> Bag:
    shape = shapes[word]
    key, roots, words, head, head_shape, capitals, previous, has_preposition = bag
    if is_link(shape):
        previous, has_preposition = np.uint64(0), has_preposition or shape & PREPOSITION > 0
    else:
        group = summands[word, GROUP]
        key += key_summand(shape, group, previous)
        roots, words = roots + summands[word, ROOT], words + summands[word, WORD]
        if not has_preposition and not shape & (TAG | CLASSIFIER):
            head, head_shape = group, np.int64(shape)
        capitals += shape & (ACRONYM | UPPER) > 0
        previous = group
    return Bag(key, roots, words, head, head_shape, capitals, previous, has_preposition)


def compile_bags(
    natural: LabelWords, lexicon: Lexicon, case: CaseDemands, precedence: np.ndarray, evidence: Evidence
) -> Bags:
    """The bags of the labels, and of the same without a last word that the ontology shows to be optional.

    Where several concepts have one bag, an excluded label comes first, then a whole label, and then the
    broader concept, which is the safer guess.
    """
    whole = select_bags(natural, lexicon)
    whole = whole.select(~case.verbatim[whole.label])
    hierarchy = evidence.hierarchy
    optional = find_optional(whole.select(evidence.counts[whole.concept]), lexicon, hierarchy.size)
    is_optional = optional[whole.word] & (whole.place == whole.size - 1) & (whole.concept >= 0)
    has_optional = whole.total(is_optional) > 0
    shortened = select_bags(whole.select(has_optional).without(is_optional[has_optional]), lexicon)
    words = concatenate(whole, shortened)

    firsts = np.flatnonzero(words.place == 0)
    concept = words.concept[firsts]
    capitals = words.total(case.strict[words.token])[firsts].astype(np.uint8)
    keys, *checks = _describe(words.row, np.append(firsts, len(words.row)), lexicon.shape, lexicon.summands)
    breadth = np.append(np.bincount(hierarchy.above, minlength=hierarchy.size), 0)[concept]
    is_shortened = firsts >= len(whole.row)
    order = np.lexsort((precedence[words.label[firsts]], -breadth, is_shortened, concept >= 0, keys))
    columns = [column[order] for column in (keys, *checks, capitals, concept)]
    # A row that differs from the one before only in its concept could never be chosen.
    is_new = np.logical_or.reduce([run_starts(column) for column in (*columns[:-1], columns[-1] == EXCLUDED)])
    return Bags(*(column[is_new] for column in columns))


@njit(cache=True, nogil=True)
def _describe(
    word: np.ndarray, bounds: np.ndarray, shapes: np.ndarray, summands: np.ndarray
) -> tuple[np.ndarray, ...]:
    """The first five columns of ``Bags``, for labels that ``bounds`` divides."""
    count = len(bounds) - 1
    keys, has_state_head = np.empty(count, np.uint64), np.empty(count, np.bool_)
    roots, words, head = np.empty(count, np.uint32), np.empty(count, np.uint32), np.empty(count, np.uint32)
    for label in range(count):
        bag = empty_bag()
        for token in range(bounds[label], bounds[label + 1]):
            bag = add_word(bag, shapes, summands, word[token])
        keys[label], has_state_head[label] = bag.key, bag.head_shape & STATE > 0
        roots[label], words[label], head[label] = bag.roots, bag.words, bag.head
    return keys, roots, words, head, has_state_head
