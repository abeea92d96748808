"""An ontology's labels as one table of words, from which the rules that need many labels are learned."""

from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from superconcept.core.ontology import Hierarchy, Ontology
from superconcept.text.annotator.joints import APART, TIGHT
from superconcept.text.annotator.lexicon import PLAIN, Lexicon
from superconcept.text.annotator.variants import UNINVERTED, Variants
from superconcept.text.tokens import Tokens

Columns = TypeVar("Columns", bound=NamedTuple)


class LabelWords(NamedTuple):
    """The tokens of the labels that have no punctuation once they are in their natural order."""

    token: NDArray[np.int32]  # among the tokens of all labels
    row: NDArray[np.int32]  # in the lexicon
    word: NDArray[np.int32]  # the first row of the lexicon with the same plain form
    label: NDArray[np.int32]
    concept: NDArray[np.int32]  # -1 for an excluded label
    place: NDArray[np.int8]  # from 0
    size: NDArray[np.int8]  # of the whole label

    def select(self, kept: NDArray[np.bool_]) -> "LabelWords":
        return LabelWords._make(column[kept] for column in self)

    def total(self, values: np.ndarray) -> np.ndarray:
        """For each token, the sum of the values over its label. The labels must be whole."""
        (firsts,) = (self.place == 0).nonzero()
        return np.add.reduceat(values, firsts).repeat(self.size[firsts])

    def without(self, dropped: NDArray[np.bool_]) -> "LabelWords":
        """The same labels, closed up where tokens are dropped."""
        return _renumbered(self.select(~dropped), np.cumsum(self.place == 0)[~dropped])


class Evidence(NamedTuple):
    """The concepts that rules are learned from.

    Where an ontology has tree numbers, these are the concepts that have one. MeSH's supplementary records
    outnumber its descriptors ten to one, and would otherwise change how the descriptors match.
    """

    counts: NDArray[np.bool_]  # by concept, with one more False for an excluded label's -1
    hierarchy: Hierarchy  # the links from those concepts

    @property
    def total(self) -> int:
        return int(self.counts.sum())


def select_evidence(ontology: Ontology, hierarchy: Hierarchy) -> Evidence:
    counts = np.array([*(bool(concept.tree_numbers) for concept in ontology.concepts), False])
    if not counts.any():
        counts[:-1] = True
    kept = counts[hierarchy.below]
    links = hierarchy.below[kept], hierarchy.above[kept], hierarchy.distance[kept]
    return Evidence(counts, Hierarchy(hierarchy.size, *links))


def list_label_words(labels: Tokens, lexicon: Lexicon, variants: Variants) -> LabelWords:
    starts = variants.joint == APART
    variant = np.cumsum(starts, dtype=np.int32) - 1
    is_natural = variants.rank <= UNINVERTED
    is_natural[variant[(variants.joint > TIGHT) & ~starts]] = False
    kept = is_natural[variant]
    token, variant = variants.token[kept].astype(np.int32), variant[kept]
    row, unset = labels.word[token], np.zeros(0, np.int8)
    label, concept = (column.astype(np.int32)[variant] for column in (variants.label, variants.concept))
    word = first_equal(lexicon.hashes[:, PLAIN])[row]
    return _renumbered(LabelWords(token, row, word, label, concept, unset, unset), variant)


def _renumbered(words: LabelWords, run: np.ndarray) -> LabelWords:
    """The words with their places and sizes, where equal neighbours in ``run`` make a label."""
    firsts = np.flatnonzero(np.diff(run, prepend=-1))
    sizes = np.diff(firsts, append=len(run))
    place = np.arange(len(run)) - firsts.repeat(sizes)
    return words._replace(place=place.astype(np.int8), size=sizes.astype(np.int8).repeat(sizes))


def concatenate(first: Columns, second: Columns) -> Columns:
    """The rows of one table of parallel arrays, and then those of another."""
    return first._make(np.concatenate(pair) for pair in zip(first, second, strict=True))


def first_equal(values: np.ndarray) -> NDArray[np.int32]:
    """For each value, the index at which it first occurs."""
    _, first, same = np.unique(values, return_index=True, return_inverse=True)
    return first.astype(np.int32)[same]


def distinct_pairs(first: np.ndarray, second: np.ndarray, limit: int) -> tuple[np.ndarray, np.ndarray]:
    """The distinct pairs, sorted. ``second`` is from 0 and below ``limit``."""
    pairs = np.sort(first.astype(np.int64) * limit + second)
    return np.divmod(pairs[np.diff(pairs, prepend=-1) > 0], max(limit, 1))


def values_of(pairs: tuple[np.ndarray, np.ndarray], first: int) -> np.ndarray:
    """What ``distinct_pairs`` pairs with one value."""
    return pairs[1][pairs[0].searchsorted(first) : pairs[0].searchsorted(first, side="right")]
