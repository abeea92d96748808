"""What every stage is given: the text, the ontology's table and the mentions found so far."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from superconcept.text.annotator.bags import Bags
from superconcept.text.annotator.cues import Cues
from superconcept.text.annotator.key_index import KeyIndex
from superconcept.text.annotator.phrases import Phrases
from superconcept.text.kernels import kernel

# Bits of ``Text.role``.
MAY_START, MAY_CONTINUE, MAY_END = 1, 2, 4
ANYWHERE = MAY_START | MAY_CONTINUE | MAY_END

# Bits of ``Found.flags``.
NEGATED = 1

NO_SENSE = -1


class Text(NamedTuple):
    """A batch of documents as arrays: the columns of ``Tokens`` and of their ``Lexicon``."""

    offsets: NDArray[np.int64]
    # By token:
    word: NDArray[np.int32]
    gap: NDArray[np.uint8]
    pause: NDArray[np.uint8]
    joint: NDArray[np.uint8]  # with one more APART at the end
    role: NDArray[np.uint8]  # the places that it may take in a phrase
    # By word:
    hashes: NDArray[np.uint64]
    summands: NDArray[np.uint64]
    shape: NDArray[np.uint32]
    cue: NDArray[np.uint16]
    letters: NDArray[np.uint16]
    length: NDArray[np.uint8]


class Table(NamedTuple):
    """What the stages look up."""

    phrases: Phrases
    phrase_index: KeyIndex
    bags: Bags
    bag_index: KeyIndex
    vocabulary: NDArray[np.uint64]  # see ``abbreviations.vocabulary_of``
    cues: Cues
    window: int  # the most tokens in a match


class Found(NamedTuple):
    """Mentions, by token. They never overlap."""

    place: NDArray[np.int8]  # the token's place in its mention, from 0; -1 outside mentions
    size: NDArray[np.int8]  # at a mention's first token: how many tokens it has; elsewhere 0
    sense: NDArray[np.int32]  # at a mention's first token; see ``Phrases``
    flags: NDArray[np.uint8]  # a mention has those of its first token


def nothing_found(tokens: int) -> Found:
    place, size = np.full(tokens + 1, -1, np.int8), np.zeros(tokens + 1, np.int8)
    return Found(place, size, np.empty(tokens, np.int32), np.zeros(tokens, np.uint8))


@kernel
def record(found: Found, first: int, end: int, sense: int) -> None:
    """Record a mention in place of whatever its tokens held. ``NO_SENSE`` just clears them."""
    for token in range(first, end):
        found.place[token], found.size[token] = token - first if sense >= 0 else -1, 0
    if sense >= 0:
        found.size[first], found.sense[first] = end - first, sense
