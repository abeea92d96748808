"""Labels that the rest of the ontology shows to mean something else, or something wider, in a text."""

import re

import numpy as np
from numpy.typing import NDArray

from superconcept.text.annotator.label_words import Evidence, distinct_pairs, first_equal, values_of
from superconcept.text.annotator.lexicon import PLAIN, WORD, Lexicon
from superconcept.text.tokens import Tokens

# The code that opens a heading of a classification: "V.05.03 Inflation", "V Economics".
_NOTATION = re.compile(r"[A-Z]{0,2}\d*(?:\.\d+)+ |[A-Z] |\d+ ")
# For a synonym to be an ordinary word. Set by reading what they let through in MeSH, HPO and STW, and checked
# on BC5CDR's training set.
_FEWEST_USERS = 100  # concepts with the word in a longer label
_MOST_BENEATH = 0.2  # the share of them that lie beneath the synonym's concept


def find_taken_headings(
    labels: Tokens, lexicon: Lexicon, is_name: np.ndarray, owner: np.ndarray
) -> NDArray[np.bool_]:
    """The words of a heading such as "V.05.03 Inflation", where a concept that is no heading has them too."""
    captions = {}
    for label in np.flatnonzero(is_name & (owner >= 0)).tolist():
        if notation := _NOTATION.match(labels.texts[label]):
            captions[owner[label]] = labels.texts[label][notation.end() :]
    is_caption = np.zeros(len(labels), dtype=bool)
    for label in np.flatnonzero(np.isin(owner, list(captions))).tolist():
        is_caption[label] = labels.texts[label] == captions[owner[label]]
    if not is_caption.any():
        return is_caption
    sums = np.append(np.uint64(0), lexicon.summands[labels.word, WORD].cumsum())
    words = np.diff(sums[labels.offsets])
    is_heading = np.isin(owner, owner[is_caption])
    return is_caption & np.isin(words, words[~is_heading & (owner >= 0)])


def find_ordinary_words(
    labels: Tokens, lexicon: Lexicon, is_name: np.ndarray, owner: np.ndarray, evidence: Evidence
) -> NDArray[np.bool_]:
    """Synonyms of one word that labels use all over the hierarchy, so in a wider sense than the concept's.

    MeSH has "Technique" for Methods. A word that the concept's name ends in is never one of them.
    """
    sizes, hierarchy = np.diff(labels.offsets), evidence.hierarchy
    word = first_equal(lexicon.hashes[:, PLAIN])[labels.word]
    is_use = ((sizes > 1) & evidence.counts[owner]).repeat(sizes)
    users_of = distinct_pairs(word[is_use], owner.repeat(sizes)[is_use], hierarchy.size)
    last_word = np.append(-1, word)[labels.offsets[1:]]
    name_ends = np.full(hierarchy.size + 1, -1)
    name_ends[owner[is_name]] = last_word[is_name]

    is_common = np.bincount(users_of[0], minlength=len(lexicon.shape)) >= _FEWEST_USERS
    alone = np.flatnonzero((sizes == 1) & (owner >= 0) & (last_word != name_ends[owner]))
    is_ordinary = np.zeros(len(labels), dtype=bool)
    for label in alone[is_common[last_word[alone]]].tolist():
        if labels.texts[label][1:].islower():  # capitals already set an acronym apart
            beneath = hierarchy.below[hierarchy.above == owner[label]]
            is_ordinary[label] = (
                np.isin(values_of(users_of, last_word[label]), beneath).mean() <= _MOST_BENEATH
            )
    return is_ordinary
