"""What the annotator returns."""

import ctypes
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice, pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from superconcept.text.annotator.state import NEGATED


class Mention(NamedTuple):
    """A concept's id and where it stands: ``text[start:end]``.

    ``negated`` is an attribute but no item, so a mention unpacks, and compares, as these three values.
    """

    concept: str
    start: int
    end: int

    @property
    def negated(self) -> bool:
        """Whether the text denies it, as in "no evidence of metastasis"."""
        return False


class NegatedMention(Mention):
    """A mention that the text denies. A tuple has no room for a flag, so its class carries it."""

    __slots__ = ()

    @property
    def negated(self) -> bool:
        return True


_MANY = 50_000  # mentions; fewer hardly ever set off a full collection
_YOUNG = 500  # mentions; fewer than set off the smallest collection
_untrack = ctypes.PYFUNCTYPE(None, ctypes.py_object)(("PyObject_GC_UnTrack", ctypes.pythonapi))
_CLASS_BY_FLAGS = np.array([Mention, NegatedMention], dtype=object)


@dataclass(frozen=True)
class Matches:
    """Mentions as arrays, in text order. Document ``d`` owns ``offsets[d]`` up to ``offsets[d + 1]``."""

    offsets: NDArray[np.int64]
    concept: NDArray[np.int32]  # positions in ``Annotator.concept_ids``
    start: NDArray[np.int32]
    end: NDArray[np.int32]
    flags: NDArray[np.uint8]

    @property
    def negated(self) -> NDArray[np.bool_]:
        return self.flags & NEGATED > 0


def list_mentions(matches: Matches, concept_ids: NDArray[np.object_]) -> list[list[Mention]]:
    """Each document's mentions as objects."""
    ids = concept_ids[matches.concept].tolist()
    fields = zip(ids, _integers(matches.start), _integers(matches.end), strict=True)
    made: Iterator[Mention] = map(tuple.__new__, _CLASS_BY_FLAGS[matches.flags].tolist(), fields)
    mentions = _list_untracked(made) if len(ids) > _MANY else list(made)
    return [mentions[first:last] for first, last in pairwise(matches.offsets.tolist())]


def _list_untracked(made: Iterator[Mention]) -> list[Mention]:
    """The mentions, each taken off the cycle collector's list while it is young.

    CPython does that itself for a plain tuple of strings and numbers, which can be in no cycle, but not for a
    subclass. Python 3.11 then sets off full collections that take longer than finding the mentions did. Only
    these objects are affected, and they are still freed when the last reference goes.
    """
    mentions: list[Mention] = []
    while young := list(islice(made, _YOUNG)):
        deque(map(_untrack, young), maxlen=0)
        mentions += young
    return mentions


def _integers(offsets: NDArray[np.int32]) -> list[int]:
    """``offsets.tolist()``, with one object for each value where values repeat a lot."""
    top = int(offsets.max(initial=0))
    return np.arange(top + 1).astype(object)[offsets].tolist() if top < len(offsets) else offsets.tolist()
