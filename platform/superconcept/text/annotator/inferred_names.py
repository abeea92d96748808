"""Single words that are no label, but that a large ontology shows to name one of its concepts."""

from collections.abc import Iterator

import numpy as np

from superconcept.text import english
from superconcept.text.annotator.joints import APART
from superconcept.text.annotator.label_words import (
    Evidence,
    LabelWords,
    concatenate,
    distinct_pairs,
    first_equal,
    values_of,
)
from superconcept.text.annotator.lexicon import GENERIC, PLAIN, Lexicon
from superconcept.text.annotator.variants import INFERRED, Variants
from superconcept.text.tokens import Tokens

# Set by reading what they let through in MeSH, and checked on BC5CDR's training set.
_FEWEST_KINDS = 4  # concepts with a label that ends in the word
_LEAST_AGREEING = 0.6  # the share of them that lie beneath the concept that it names
_BROADEST_KIND = 0.05  # the share of all concepts that may lie beneath that concept


def with_inferred_names(
    labels: Tokens, lexicon: Lexicon, variants: Variants, natural: LabelWords, evidence: Evidence
) -> Variants:
    """The variants, and the learned nouns that name a concept. Everyday nouns mean too many things."""
    is_learned = np.fromiter(map(english.is_learned, labels.words), bool, len(labels.words))
    is_free = np.bincount(first_equal(lexicon.hashes[:, PLAIN]), is_learned, len(is_learned)) > 0
    is_free[natural.word[(natural.size == 1) & (natural.concept >= 0)]] = False
    natural = natural.select(evidence.counts[natural.concept])

    # "Neurotoxicity Syndromes" says no more than "neurotoxicity".
    before_generic = np.roll(lexicon.shape[natural.row] & GENERIC > 0, -1)
    is_padded = (natural.size == 2) & (natural.place == 0) & before_generic & is_free[natural.word]
    is_free[natural.word[is_padded]] = False
    names = [
        *zip(natural.token[is_padded].tolist(), natural.concept[is_padded].tolist(), strict=True),
        *_name_by_kinds(natural, is_free, evidence),
    ]
    token, concept = np.array(names, dtype=np.int64).reshape(-1, 2).T
    label = np.searchsorted(labels.offsets, token, side="right") - 1
    added = Variants(
        token, np.full(len(token), APART, np.uint8), label, concept, np.full(len(token), INFERRED)
    )
    return concatenate(variants, added)


def _name_by_kinds(labels: LabelWords, is_free: np.ndarray, evidence: Evidence) -> Iterator[tuple[int, int]]:
    """A token of each noun whose kinds lie beneath one narrow concept, and that concept.

    If most labels that end in "nephropathy" lie beneath Kidney Diseases, a nephropathy is a kidney disease.
    """
    hierarchy, size = evidence.hierarchy, evidence.hierarchy.size
    heads = labels.select(is_free[labels.word] & (labels.place == labels.size - 1))
    token_of = dict(zip(heads.word.tolist(), heads.token.tolist(), strict=True))
    kinds_of = distinct_pairs(heads.word, heads.concept, size)
    breadth = np.bincount(hierarchy.above, minlength=size)
    is_eligible = (np.bincount(labels.concept, minlength=size) > 0) & (
        breadth <= _BROADEST_KIND * evidence.total
    )
    links_at = np.searchsorted(hierarchy.below, np.arange(size + 1))
    for word in np.flatnonzero(np.bincount(kinds_of[0]) >= _FEWEST_KINDS).tolist():
        kinds = values_of(kinds_of, word)
        links = np.concatenate([hierarchy.above[links_at[kind] : links_at[kind + 1]] for kind in kinds])
        above, votes = np.unique(links, return_counts=True)
        above = above[is_eligible[above] & (votes >= max(_FEWEST_KINDS, _LEAST_AGREEING * len(kinds)))]
        if len(above):
            yield token_of[word], above[np.argmin(breadth[above])]
