"""What a large ontology's labels teach about their own words.

Everything here needs the evidence of many concepts, so a small ontology matches by its labels alone.
"""

from typing import NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray

from superconcept.text.annotator.key_index import search_sorted
from superconcept.text.annotator.label_words import Evidence, LabelWords, distinct_pairs, values_of
from superconcept.text.annotator.lexicon import GENERIC, GROUP, IN_BAGS, ROOT, WORD, Lexicon
from superconcept.text.annotator.substitutes import find_substitutes, is_content, select_bags

# For a word to be generic. Set by reading what they let through in MeSH; checked on BC5CDR's training set.
_FEWEST_HEADED = 200  # concepts with a label that ends in it
_LEAST_HEADED = 0.01  # their share of all concepts
_MOST_BENEATH = 0.1  # the share of them that lie beneath the word's own concept


class Usage(NamedTuple):
    """Words by their summands. All but ``group`` are sorted."""

    swapped: NDArray[np.uint64]  # words that stand for a commoner one
    group: NDArray[np.uint64]  # for each of them, that word's root
    in_bags: NDArray[np.uint64]  # the roots that some label's bag holds
    generic: NDArray[np.uint64]  # words


def learn_usage(natural: LabelWords, lexicon: Lexicon, evidence: Evidence) -> Usage:
    witnessed = natural.select(evidence.counts[natural.concept])
    word, root = lexicon.summands[:, WORD], lexicon.summands[:, ROOT]
    substitutes = find_substitutes(witnessed, lexicon, evidence.hierarchy.size)
    swapped = sorted(substitutes, key=word.__getitem__)
    in_bags = np.bincount(select_bags(natural, lexicon).row, minlength=len(root)) > 0
    generic = _find_generic(witnessed, evidence)
    return Usage(
        word[swapped],
        root[[substitutes[row] for row in swapped]],
        np.unique(root[in_bags]),
        np.sort(word[generic]),
    )


def apply_usage(usage: Usage, lexicon: Lexicon) -> None:
    """Put the words into their groups, and set the bits of their shapes that the ontology decides."""
    _apply(usage, lexicon.summands, lexicon.shape)


@njit(cache=True, nogil=True)
def _apply(usage: Usage, summands: np.ndarray, shape: np.ndarray) -> None:
    for row in range(len(shape)):
        swap = search_sorted(usage.swapped, summands[row, WORD])
        if swap >= 0:
            summands[row, GROUP] = usage.group[swap]
        if is_content(shape[row]) and search_sorted(usage.in_bags, summands[row, ROOT]) >= 0:
            shape[row] |= IN_BAGS
        if search_sorted(usage.generic, summands[row, WORD]) >= 0:
            shape[row] |= GENERIC


def _find_generic(labels: LabelWords, evidence: Evidence) -> list[int]:
    """Labels of one word, such as MeSH's ``Syndrome``, that end very many labels which are not beneath them.

    After another word, such a word is the head of some phrase that the ontology lacks, and not its concept.
    """
    hierarchy = evidence.hierarchy
    is_head = (labels.place == labels.size - 1) & (labels.size > 1)
    headed = distinct_pairs(labels.word[is_head], labels.concept[is_head], hierarchy.size)
    alone = labels.select(labels.size == 1)
    fewest = max(_FEWEST_HEADED, _LEAST_HEADED * evidence.total)
    generic = []
    for word in np.intersect1d(np.flatnonzero(np.bincount(headed[0]) >= fewest), alone.word).tolist():
        beneath = hierarchy.below[np.isin(hierarchy.above, alone.concept[alone.word == word])]
        if np.isin(values_of(headed, word), beneath).mean() <= _MOST_BENEATH:
            generic.append(word)
    return generic
