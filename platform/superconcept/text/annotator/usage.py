"""What a large ontology's labels teach about their own words.

Everything here needs the evidence of many concepts, so a small ontology matches by its labels alone.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from superconcept.core.ontology import Hierarchy
from superconcept.text import english
from superconcept.text.annotator.joints import APART, TIGHT
from superconcept.text.annotator.lexicon import (
    BASE,
    DIGITS,
    GENERIC,
    LETTER,
    PLAIN,
    SMALL,
    STOP_WORD,
    Lexicon,
)
from superconcept.text.annotator.variants import INFERRED, UNINVERTED, Variants
from superconcept.text.tokens import Tokens

# These thresholds were set by reading what they let through in MeSH, and checked on BC5CDR's training set.
# For two words to stand for each other:
_FEWEST_WITNESSES = 5  # concepts whose synonyms differ in just these words
_LEAST_SWAPPED = 0.15  # the witnesses' share of the concepts that use the rarer word
_MOST_CONTRASTS = 0.1  # concepts that the words tell apart, for each witness
_LONGEST_FRAME = 5  # words in a label that is looked at
# For a word to be generic:
_FEWEST_HEADED = 200  # concepts with a label that ends in it
_LEAST_HEADED = 0.01  # their share of all concepts
_MOST_BENEATH = 0.1  # the share of them that lie beneath the word's own concept
# For a learned noun to name a concept:
_FEWEST_KINDS = 4  # concepts with a label that ends in it
_LEAST_AGREEING = 0.6  # the share of them that lie beneath that concept
_BROADEST_KIND = 0.02  # the share of all concepts that may lie beneath it


class Usage(NamedTuple):
    """Words go by the hashes of their plain forms."""

    swapped: NDArray[np.uint64]  # sorted
    substitute: NDArray[np.uint64]  # for each swapped word, the commoner one that it stands for
    substitute_power: NDArray[np.uint64]
    generic: NDArray[np.uint64]


class _Labels(NamedTuple):
    """The tokens of labels in their natural order."""

    token: np.ndarray
    word: np.ndarray  # the first row of the lexicon with the same plain form
    concept: np.ndarray
    place: np.ndarray  # from 0
    size: np.ndarray  # of the whole label


def learn_usage(
    labels: Tokens, lexicon: Lexicon, variants: Variants, hierarchy: Hierarchy
) -> tuple[Usage, Variants]:
    """The usage, and the variants with the single words that it shows to name a concept."""
    plain = lexicon.hashes[:, PLAIN]
    _, first_row, same = np.unique(plain, return_index=True, return_inverse=True)
    opens = variants.joint == APART
    run = np.cumsum(opens) - 1
    punctuated = np.bincount(run, (variants.joint > TIGHT) & ~opens) > 0
    kept = (~punctuated & (variants.rank <= UNINVERTED) & (variants.concept >= 0))[run]
    place = np.arange(len(run)) - np.flatnonzero(opens)[run]
    word = first_row[same][labels.word[variants.token]]
    natural = _Labels(
        variants.token[kept],
        word[kept],
        variants.concept[run[kept]],
        place[kept],
        np.bincount(run)[run[kept]],
    )

    ordinary = np.zeros(len(plain), dtype=bool)
    ordinary[first_row[same[lexicon.shape & (SMALL | DIGITS | LETTER | STOP_WORD) == SMALL]]] = True
    swaps = _swaps(natural, plain, ordinary, hierarchy.size)
    swapped = sorted(swaps, key=plain.__getitem__)
    substitutes = [swaps[word] for word in swapped]
    generic = _generic(natural, hierarchy)
    usage = Usage(plain[swapped], plain[substitutes], lexicon.hashes[substitutes, PLAIN + 1], plain[generic])

    learned = np.zeros(len(plain), dtype=bool)
    learned[first_row[same[[english.is_learned(word) for word in labels.words]]]] = True
    learned[natural.word[natural.size == 1]] = False
    tokens, concepts = _names(natural, learned, generic, hierarchy)
    added = Variants(
        tokens,
        np.full(len(tokens), APART, dtype=np.uint8),
        np.searchsorted(labels.offsets, tokens, side="right") - 1,
        concepts,
        np.full(len(tokens), INFERRED),
    )
    columns: list[Any] = [*zip(variants, added, strict=True)]
    return usage, Variants(*map(np.concatenate, columns))


def apply_usage(usage: Usage, lexicon: Lexicon) -> Lexicon:
    """The lexicon with its generic words marked and, if there are substitutes, a last form that uses them."""
    plain, shape = lexicon.hashes[:, PLAIN : PLAIN + 2], lexicon.shape.copy()
    shape[(plain[:, :1] == usage.generic).any(axis=1)] |= GENERIC
    if not len(usage.swapped):
        return lexicon._replace(shape=shape)
    place = np.minimum(np.searchsorted(usage.swapped, plain[:, 0]), len(usage.swapped) - 1)
    substitute = np.column_stack([usage.substitute[place], usage.substitute_power[place]])
    similar = np.where(usage.swapped[place, None] == plain[:, :1], substitute, plain)
    return lexicon._replace(shape=shape, hashes=np.hstack([lexicon.hashes, similar]))


def swappable(usage: Usage, lexicon: Lexicon) -> NDArray[np.bool_]:
    return np.isin(lexicon.hashes[:, PLAIN], np.append(usage.swapped, usage.substitute))


def _distinct(first: np.ndarray, second: np.ndarray, limit: int) -> tuple[np.ndarray, np.ndarray]:
    """The distinct pairs, sorted. ``second`` is below ``limit``."""
    pairs = np.sort(first.astype(np.int64) * limit + second)
    return np.divmod(pairs[np.diff(pairs, prepend=-1) > 0], max(limit, 1))


def _swaps(labels: _Labels, plain: np.ndarray, ordinary: np.ndarray, size: int) -> dict[int, int]:
    """Words that labels use interchangeably, as ``Kidney Failure`` and ``Renal Failure`` do.

    A frame is a label with one word taken out. Two words that fill a frame within one concept have a
    witness; two that fill it for different concepts, as ``left`` and ``right`` do, have a contrast.
    """
    salts = np.cumprod(np.full(_LONGEST_FRAME, BASE + np.uint64(2)))
    _, word, concept, place, length = (c[(labels.size > 1) & (labels.size <= _LONGEST_FRAME)] for c in labels)
    if not len(word):
        return {}
    terms = (plain[word] ^ plain[word] >> np.uint64(29)) * salts[place]
    frame = np.add.reduceat(terms, np.flatnonzero(place == 0))[np.cumsum(place == 0) - 1] - terms
    frame, word, concept = (c[ordinary[word]] for c in (frame + length.astype(np.uint64), word, concept))
    uses = np.bincount(_distinct(word, concept, size)[0], minlength=len(plain))

    filled = frame + concept.astype(np.uint64) * BASE
    order = np.argsort(filled + word.astype(np.uint64))  # hashes lie far apart, so this sorts by both
    filled, fillers, witnesses = filled[order], word[order], concept[order]
    new = np.append(True, (filled[1:] != filled[:-1]) | (fillers[1:] != fillers[:-1]))[: len(filled)]
    filled, fillers, witnesses = filled[new], fillers[new], witnesses[new]
    pairs, seen_in = [], []
    for step in range(1, 8):
        at = np.flatnonzero(filled[step:] == filled[:-step])
        one, other = fillers[at], fillers[at + step]
        rarer = uses[one] * len(plain) + one < uses[other] * len(plain) + other
        pairs.append(np.where(rarer, one * len(plain) + other, other * len(plain) + one))
        seen_in.append(witnesses[at])
    pair, support = np.unique(
        _distinct(np.concatenate(pairs), np.concatenate(seen_in), size)[0], return_counts=True
    )
    rare, common = np.divmod(pair, len(plain))
    likely = np.flatnonzero((support >= _FEWEST_WITNESSES) & (support >= _LEAST_SWAPPED * uses[rare]))

    owners: dict[int, dict[int, int]] = {w: {} for w in [*rare[likely].tolist(), *common[likely].tolist()]}
    wanted = np.isin(word, list(owners))
    for filler, key, owner in zip(
        word[wanted].tolist(), frame[wanted].tolist(), concept[wanted].tolist(), strict=True
    ):
        owners[filler][key] = owner
    named = dict(
        zip(labels.word[labels.size == 1].tolist(), labels.concept[labels.size == 1].tolist(), strict=True)
    )
    swaps: dict[int, int] = {}
    for best in likely[np.argsort(-support[likely], kind="stable")]:
        one, other = int(rare[best]), int(common[best])
        contrasts = {owner for key, owner in owners[one].items() if owners[other].get(key, owner) != owner}
        distinct = one in named and named.get(other, named[one]) != named[one]  # plasma is not serum
        if not distinct and len(contrasts) <= _MOST_CONTRASTS * support[best]:
            swaps.setdefault(one, other)
    return {one: swaps.get(other, other) for one, other in swaps.items()}


def _generic(labels: _Labels, hierarchy: Hierarchy) -> list[int]:
    """Labels of one word, such as MeSH's ``Syndrome``, that end very many labels which are not beneath them.

    After another word, such a word is the head of some phrase that the ontology lacks, and not its concept.
    """
    last = (labels.place == labels.size - 1) & (labels.size > 1)
    head, headed = _distinct(labels.word[last], labels.concept[last], hierarchy.size)
    fewest = max(_FEWEST_HEADED, _LEAST_HEADED * hierarchy.size)
    generic = []
    for word in np.flatnonzero(np.bincount(head) >= fewest).tolist():
        named = labels.concept[(labels.size == 1) & (labels.word == word)]
        beneath = np.isin(headed[head == word], hierarchy.below[np.isin(hierarchy.above, named)])
        if len(named) and beneath.mean() <= _MOST_BENEATH:
            generic.append(word)
    return generic


def _names(
    labels: _Labels, learned: np.ndarray, generic: list[int], hierarchy: Hierarchy
) -> tuple[np.ndarray, np.ndarray]:
    """Tokens of learned nouns that are no label themselves, and the concept that each names.

    If most labels that end in ``nephropathy`` lie beneath Kidney Diseases, a nephropathy is a kidney
    disease. And ``Neurotoxicity Syndromes`` says no more than ``neurotoxicity``.
    """
    padded = (labels.size == 2) & (labels.place == 0) & np.isin(np.roll(labels.word, -1), generic)
    padded &= learned[labels.word]
    tokens, concepts = labels.token[padded].tolist(), labels.concept[padded].tolist()

    heads = np.flatnonzero(learned[labels.word] & (labels.place == labels.size - 1))
    heads = heads[~np.isin(labels.word[heads], labels.word[padded])]
    token_of = dict(zip(labels.word[heads].tolist(), labels.token[heads].tolist(), strict=True))
    head, headed = _distinct(labels.word[heads], labels.concept[heads], hierarchy.size)
    breadth = np.bincount(hierarchy.above, minlength=hierarchy.size)
    eligible = np.isin(np.arange(hierarchy.size), labels.concept) & (
        breadth <= _BROADEST_KIND * hierarchy.size
    )
    links_at = np.searchsorted(hierarchy.below, np.arange(hierarchy.size + 1))
    for word in np.flatnonzero(np.bincount(head) >= _FEWEST_KINDS).tolist():
        kinds = headed[np.searchsorted(head, word) : np.searchsorted(head, word, side="right")]
        links = np.concatenate([hierarchy.above[links_at[kind] : links_at[kind + 1]] for kind in kinds])
        above, votes = np.unique(links, return_counts=True)
        above = above[eligible[above] & (votes >= max(_FEWEST_KINDS, _LEAST_AGREEING * len(kinds)))]
        if len(above):
            tokens.append(token_of[word])
            concepts.append(above[np.argmin(breadth[above])])
    return np.array(tokens, dtype=np.int64), np.array(concepts, dtype=np.int64)
