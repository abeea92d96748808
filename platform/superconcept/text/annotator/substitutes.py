"""Which words an ontology's labels use for each other, and which they leave out at will.

A *frame* is a label's bag of roots with one word taken out. A concept is a *witness* for two words if both
fill one frame among its synonyms, as in "Renal Failure" and "Failure of the Kidney". A concept whose frame
the other word fills only for another concept, as with "left" and "right", is a *contrast*.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from superconcept.text.annotator.label_words import LabelWords, distinct_pairs
from superconcept.text.annotator.lexicon import (
    BASE,
    CAPITALISED,
    DETERMINER,
    DIGITS,
    GROUP,
    LETTER,
    PREPOSITION,
    ROOT,
    SMALL,
    STOP_WORD,
    UPPER,
    Lexicon,
)
from superconcept.text.annotator.phrases import run_starts
from superconcept.text.kernels import kernel

LONGEST_BAG = 6  # words; longer labels are hardly ever reworded whole
# Set by reading the pairs that they let through in MeSH, HPO and STW, and checked on GSC+ and on BC5CDR's
# training set.
_FEWEST_WITNESSES = 4
_LEAST_WITNESSED = 0.15  # the witnesses' share of the concepts that use the rarer word
_MOST_CONTRASTS = 0.2  # for each witness
_FEWEST_OMISSIONS = 50  # concepts that have a label both with and without an optional word
_MOST_FILLERS = 8  # of one frame in one concept, that are paired with each other


class _Frames(NamedTuple):
    """The distinct ways in which an ordinary word fills a frame, sorted by frame and concept together."""

    frame: NDArray[np.uint64]
    concept: NDArray[np.int32]
    filler: NDArray[np.int32]  # the first row of the lexicon with that plain form


def _is_link(shape: Any) -> Any:
    """Whether a word is a preposition or determiner. The "A" of "type A" is neither."""
    return (shape & (PREPOSITION | DETERMINER) > 0) & (shape & (LETTER | UPPER) != LETTER | UPPER)


def _is_content(shape: Any) -> Any:
    """Whether a word can be in a bag. Stop words such as "without" cannot, as order matters around them."""
    is_stop_word = (shape & STOP_WORD > 0) & (shape & (LETTER | UPPER) != LETTER | UPPER)
    return (shape & (SMALL | CAPITALISED | DIGITS) > 0) & ~is_stop_word


is_link, is_content = kernel(_is_link), kernel(_is_content)


def select_bags(words: LabelWords, lexicon: Lexicon) -> LabelWords:
    """The labels that can be bags: a few content words, with nothing but links between them."""
    link, content = _is_link(lexicon.shape)[words.row], _is_content(lexicon.shape)[words.row]
    is_edge = (words.place == 0) | (words.place == words.size - 1)
    size, misfits = words.total(content), words.total(~content & (is_edge | ~link))
    return words.select((size > 1) & (size <= LONGEST_BAG) & (misfits == 0))


def _list_frames(bags: LabelWords, lexicon: Lexicon, column: int) -> tuple[_Frames, np.ndarray, np.ndarray]:
    """The frames over one column of the summands, and each label's whole bag and its concept."""
    summand = (lexicon.summands[:, column] * _is_content(lexicon.shape))[bags.row]
    whole = bags.total(summand)
    ordinary = _is_ordinary(lexicon.shape)[bags.row]
    frame, concept = (whole - summand)[ordinary], bags.concept[ordinary]
    filler = bags.word[ordinary]
    entry = _pair(frame, concept) + filler.astype(np.uint64)  # hashes lie far apart, so this sorts by both
    order = np.argsort(entry)
    order = order[run_starts(entry[order])]
    first = bags.place == 0
    return _Frames(frame[order], concept[order], filler[order]), whole[first], bags.concept[first]


def _pair(frame: np.ndarray, concept: np.ndarray) -> NDArray[np.uint64]:
    return frame + concept.astype(np.uint64) * BASE


def _count_concepts(filler: np.ndarray, concept: np.ndarray, rows: int, concepts: int) -> np.ndarray:
    return np.bincount(distinct_pairs(filler, concept, concepts)[0], minlength=rows)


def find_substitutes(natural: LabelWords, lexicon: Lexicon, concepts: int) -> dict[int, int]:
    """For each word that stands for a commoner one, that word. Both are given as rows of the lexicon."""
    frames, _, _ = _list_frames(select_bags(natural, lexicon), lexicon, ROOT)
    rows = len(lexicon.shape)
    uses = _count_concepts(frames.filler, frames.concept, rows, concepts)
    rare, common, witnesses = _count_witnesses(frames, uses, concepts)
    is_attested = (witnesses >= _FEWEST_WITNESSES) & (witnesses >= _LEAST_WITNESSED * uses[rare])
    likely = np.flatnonzero(is_attested & (lexicon.summands[rare, ROOT] != lexicon.summands[common, ROOT]))

    candidates = np.append(rare[likely], common[likely])
    owners: dict[int, dict[int, set[int]]] = {word: {} for word in candidates.tolist()}
    wanted = np.isin(frames.filler, candidates)
    for frame, concept, filler in zip(*(column[wanted].tolist() for column in frames), strict=True):
        owners[filler].setdefault(frame, set()).add(concept)
    alone = natural.select((natural.size == 1) & np.isin(natural.word, candidates))
    named: dict[int, set[int]] = {}  # the concepts that have a word as a whole label
    for word, concept in zip(alone.word.tolist(), alone.concept.tolist(), strict=True):
        named.setdefault(word, set()).add(concept)

    substitutes: dict[int, int] = {}
    for pair in likely[np.argsort(-witnesses[likely], kind="stable")]:
        one, other = int(rare[pair]), int(common[pair])
        contrasts = {
            min(ours)
            for frame, ours in owners[one].items()
            if ours.isdisjoint(owners[other].get(frame, ours))
        }
        are_distinct = one in named and named[one].isdisjoint(named.get(other, named[one]))  # plasma, serum
        if not are_distinct and len(contrasts) <= _MOST_CONTRASTS * witnesses[pair]:
            substitutes.setdefault(one, other)
    return {one: _follow(substitutes, one) for one in substitutes}


def _follow(substitutes: dict[int, int], word: int) -> int:
    while word in substitutes:  # each step is to a commoner word, so this ends
        word = substitutes[word]
    return word


def _count_witnesses(frames: _Frames, uses: np.ndarray, concepts: int) -> tuple[np.ndarray, ...]:
    """Each pair of words that has a witness, the rarer first, and how many it has."""
    filled, rows = _pair(frames.frame, frames.concept), len(uses)
    rank = uses * rows + np.arange(rows)
    pairs, witnesses = [], []
    for step in range(1, _MOST_FILLERS):
        at = np.flatnonzero(filled[step:] == filled[:-step])
        one, other = frames.filler[at].astype(np.int64), frames.filler[at + step].astype(np.int64)
        pairs.append(np.where(rank[one] < rank[other], one * rows + other, other * rows + one))
        witnesses.append(frames.concept[at])
    witnessed, _ = distinct_pairs(np.concatenate(pairs), np.concatenate(witnesses), concepts)
    pair, count = np.unique(witnessed, return_counts=True)
    return *np.divmod(pair, max(rows, 1)), count


def find_optional(bags: LabelWords, lexicon: Lexicon, concepts: int) -> NDArray[np.bool_]:
    """By word: whether labels mean the same without the word, as HPO's do without "morphology"."""
    frames, whole, concept = _list_frames(bags, lexicon, GROUP)
    rows = len(lexicon.shape)
    is_label = _is_among(frames.frame, whole)
    is_witness = _is_among(_pair(frames.frame, frames.concept), _pair(whole, concept))
    uses, witnesses, contrasts = (
        _count_concepts(frames.filler[kept], frames.concept[kept], rows, concepts)
        for kept in (slice(None), is_witness, is_label & ~is_witness)
    )
    is_common = (witnesses >= _FEWEST_OMISSIONS) & (witnesses >= _LEAST_WITNESSED * uses)
    is_optional = is_common & (contrasts <= _MOST_CONTRASTS * witnesses)
    return is_optional


def _is_ordinary(shape: np.ndarray) -> NDArray[np.bool_]:
    return shape & (SMALL | DIGITS | LETTER | STOP_WORD) == SMALL


def _is_among(hashes: np.ndarray, others: np.ndarray) -> NDArray[np.bool_]:
    """``np.isin`` without its sort of both arrays together."""
    others = np.sort(others)
    return others.take(others.searchsorted(hashes), mode="clip") == hashes
