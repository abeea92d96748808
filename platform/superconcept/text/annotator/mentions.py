"""What the annotator returns."""

from dataclasses import dataclass
from itertools import pairwise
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
    mentions: list[Mention] = list(map(tuple.__new__, _CLASS_BY_FLAGS[matches.flags].tolist(), fields))
    return [mentions[first:last] for first, last in pairwise(matches.offsets.tolist())]


def _integers(offsets: NDArray[np.int32]) -> list[int]:
    """``offsets.tolist()``, with one object for each value where values repeat a lot."""
    top = int(offsets.max(initial=0))
    return np.arange(top + 1).astype(object)[offsets].tolist() if top < len(offsets) else offsets.tolist()
