"""The ways in which a label may be written: as given, uninverted, without punctuation, closed up."""

import re
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from superconcept.text.annotator.joints import APART, LISTED, LOOSE, TIGHT, find_joints
from superconcept.text.annotator.lexicon import (
    ACRONYM,
    CAPITALISED,
    CONJUNCTION,
    DIGITS,
    LETTER,
    NUMBER,
    ROMAN,
    SMALL,
    STOP_WORD,
    UPPER,
    Lexicon,
)
from superconcept.text.tokens import BREAK, HYPHEN, OPENING, SPACE, Tokens

LONGEST_PHRASE = 100  # words; longer labels are left out
UNINVERTED = 1  # the rank of a label put into its natural order
INFERRED = 5  # the rank of a word that is no label, but names a concept
CLOSED = APART + 1  # a joint that is not written at all
_QUALIFIER = re.compile(r"[^()]+\)\s*")
_LONGEST_ACRONYM = 7  # letters; longer words in capitals are mostly plain words
_SHORTEST_COMPOUND = 5  # letters; shorter ones are too often other words, as ``T-Ag`` and ``tag`` are


class Variants(NamedTuple):
    """Runs of the labels' tokens, each of which opens with the joint ``APART``."""

    token: NDArray[np.int64]
    joint: NDArray[np.uint8]
    label: NDArray[np.int64]  # one for each run
    concept: NDArray[np.int64]  # one for each run; -1 for an excluded label
    rank: NDArray[np.int64]  # one for each run: 0 for the label as given, more the further it is from that


class CaseDemands(NamedTuple):
    strict: NDArray[np.bool_]  # by token: a text must write it as an acronym
    verbatim: NDArray[np.bool_]  # by label: a text must write it just as it is


class _Runs(NamedTuple):
    token: np.ndarray
    joint: np.ndarray

    def number(self) -> np.ndarray:
        """The run that each token is in."""
        return np.cumsum(self.joint == APART) - 1

    def total(self, marked: np.ndarray) -> np.ndarray:
        """For each token, how many of its run's tokens are marked."""
        number = self.number()
        return np.bincount(number, marked).astype(np.int64)[number]

    def running_total(self, marked: np.ndarray) -> np.ndarray:
        """For each token, how many of its run's tokens up to and including it are marked."""
        total = np.cumsum(marked)
        return total - (total - marked)[self.joint == APART][self.number()]

    def select(self, kept: np.ndarray) -> "_Runs":
        return _Runs(self.token[kept], self.joint[kept])


def _label_of(labels: Tokens) -> NDArray[np.int64]:
    return np.repeat(np.arange(len(labels)), np.diff(labels.offsets))


def case_demands(labels: Tokens, lexicon: Lexicon) -> CaseDemands:
    label_of, shape, length = _label_of(labels), lexicon.shape[labels.word], labels.end - labels.start

    def any_token(marked: np.ndarray) -> NDArray[np.bool_]:
        return np.bincount(label_of, marked > 0, len(labels)) > 0

    # A phrase in capitals is no acronym, and nor is a word of a vocabulary that is all in capitals.
    capitals = any_token(shape & UPPER) & ~any_token(shape & SMALL)
    all_capitals = capitals & (
        any_token(length > _LONGEST_ACRONYM) | any_token(labels.gap & SPACE) & any_token(length > 3)
    )
    if all_capitals.sum() > len(labels) / 3 and capitals.sum() > 0.9 * len(labels):
        all_capitals = capitals
    strict = (shape & (ACRONYM | DIGITS) == ACRONYM) & (length <= _LONGEST_ACRONYM) & ~all_capitals[label_of]
    strict &= (shape & ROMAN == 0) | (labels.gap & BREAK > 0)  # VIII is 8
    # No ordinary word is hyphenated to a number, so Covid-19 is COVID-19.
    strict &= ~np.roll((labels.gap == HYPHEN) & (shape & NUMBER > 0), -1) | (shape & STOP_WORD > 0)

    article = shape & (STOP_WORD | LETTER | UPPER) == STOP_WORD | LETTER | UPPER
    strict |= article & (labels.gap & BREAK > 0) & (np.diff(labels.offsets) == 2)[label_of]  # A Fibers

    alone = (np.diff(labels.offsets) == 1)[label_of]
    symbol = (shape & CAPITALISED > 0) & (length <= 2) & (shape & (STOP_WORD | DIGITS) == 0)
    short_form = strict & ((shape & UPPER > 0) | (length <= 3)) | symbol
    stop_acronym = shape & (STOP_WORD | ACRONYM) == STOP_WORD | ACRONYM
    # Labels such as U.S. and In-111, which ordinary text would spell by chance.
    accidental = ~any_token(shape & (STOP_WORD | LETTER | NUMBER) == 0) & any_token(shape & (LETTER | NUMBER))
    accidental &= any_token((shape & CAPITALISED > 0) & ~alone)
    return CaseDemands(strict, any_token(alone & (short_form | stop_acronym)) | accidental)


def make_variants(
    labels: Tokens, lexicon: Lexicon, verbatim: np.ndarray, owner: np.ndarray, is_left_out: np.ndarray
) -> Variants:
    """Every variant of labels that belong to the concepts ``owner``.

    Excluded labels stand only as given.
    """
    label_of, joint = _label_of(labels), find_joints(labels, lexicon)[:-1]
    joint[joint == APART] = LOOSE  # a line break within a label
    joint[labels.offsets[:-1][np.diff(labels.offsets) > 0]] = APART
    is_usable = ~is_left_out & (np.diff(labels.offsets) <= LONGEST_PHRASE)
    given = _Runs(np.arange(len(joint)), joint).select(is_usable[label_of])

    wanted = given.select(owner[label_of[given.token]] >= 0)
    bare, natural = _unqualified(wanted, labels, owner[label_of]), _uninverted(wanted)
    closed = [
        runs
        for open_runs in (wanted, natural[0])
        for runs in _closed(open_runs, labels, lexicon, verbatim[label_of])
    ]
    ranked = [[given], natural, [_unpunctuated(wanted, labels, lexicon)], closed, [bare, *_uninverted(bare)]]

    token, joint = (
        np.concatenate(column) for column in zip(*(r for same in ranked for r in same), strict=True)
    )
    sizes = [sum(int((runs.joint == APART).sum()) for runs in same) for same in ranked]
    label = label_of[token[joint == APART]]
    return Variants(token, joint, label, owner[label], np.repeat(np.arange(len(ranked)), sizes))


def _uninverted(runs: _Runs) -> list[_Runs]:
    """``Leukemia, Myeloid, Acute`` as ``Acute Myeloid Leukemia`` and as ``Myeloid Acute Leukemia``."""
    results = []
    for fewest in (1, 2):
        runs = runs.select(runs.total(runs.joint == LISTED) >= fewest)
        part = runs.running_total(runs.joint == LISTED)
        place = -part if fewest == 1 else part == 0  # all parts reversed, or only the first moved to the end
        order = np.argsort(runs.number() * LONGEST_PHRASE + place, kind="stable")
        joint = np.where((runs.joint == LISTED) | (runs.joint == APART), LOOSE, runs.joint)[order]
        joint[runs.joint == APART] = APART
        results.append(_Runs(runs.token[order], joint))
    return results


def _unpunctuated(runs: _Runs, labels: Tokens, lexicon: Lexicon) -> _Runs:
    """``St. John's Wort`` as ``St John's Wort``, and ``Diabetes, Type 2`` as ``Diabetes Type 2``.

    Other inverted labels keep their commas, as ``Lipids, Membrane`` are not a lipid membrane.
    """
    word = labels.word[runs.token]
    plain = lexicon.shape[word] & (NUMBER | LETTER | CONJUNCTION | ROMAN) == 0
    in_order = runs.total(~plain & (runs.running_total(runs.joint == LISTED) > 0)) > 0
    marked = (runs.joint > LISTED) & (runs.joint != APART) | (runs.joint == LISTED) & in_order
    return _Runs(runs.token, np.where(marked, LOOSE, runs.joint)).select(runs.total(marked) > 0)


def _unqualified(runs: _Runs, labels: Tokens, owner: np.ndarray) -> _Runs:
    """``Mercury (planet)`` as ``Mercury``.

    A qualifier warns that a word has other meanings, so a single word stands bare only for a concept that
    has no label without one.
    """
    gap, length = labels.gap[runs.token], (labels.end - labels.start)[runs.token]
    opens = (gap == SPACE | OPENING) & (length > 2)
    qualified = np.zeros(len(opens), dtype=bool)
    tokens = runs.token[opens]
    owners = np.searchsorted(labels.offsets, tokens, side="right") - 1
    qualified[opens] = [
        _QUALIFIER.fullmatch(labels.texts[label], start) is not None
        for label, start in zip(owners.tolist(), labels.start[tokens].tolist(), strict=True)
    ]
    concept, kept = owner[runs.token], runs.running_total(qualified) == 0
    has_qualifier = runs.total(qualified) > 0
    needed = ~np.isin(concept, concept[~has_qualifier]) | (runs.total(kept) > 1)
    return runs.select(has_qualifier & kept & needed)


def _closed(runs: _Runs, labels: Tokens, lexicon: Lexicon, verbatim: np.ndarray) -> list[_Runs]:
    """``Non-Small-Cell`` as ``Nonsmall-Cell`` and as ``Nonsmallcell``."""
    numbered = lexicon.shape[labels.word[runs.token]] & (NUMBER | DIGITS)
    spaced_number = (runs.joint == LOOSE) & (numbered & NUMBER > 0) & (np.roll(numbered, 1) == 0)  # alpha 1
    tight = (runs.joint == TIGHT) | spaced_number
    kept = runs.total(tight) > 0
    runs, tight = runs.select(kept), tight[kept]
    length, shape = (labels.end - labels.start)[runs.token], lexicon.shape[labels.word[runs.token]]
    distinctive = (shape | np.roll(shape, 1)) & (ACRONYM | DIGITS) > 0
    closable = distinctive | verbatim[runs.token] | (length + np.roll(length, 1) >= _SHORTEST_COMPOUND)
    closable &= tight
    first, count = closable & (runs.running_total(closable) == 1), runs.total(closable)
    return [
        _Runs(runs.token, np.where(first, CLOSED, runs.joint)).select(count > 0),
        _Runs(runs.token, np.where(closable, CLOSED, runs.joint)).select((count > 1) & (count < 4)),
    ]
