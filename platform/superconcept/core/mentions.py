"""Mentions summed by document and concept: the shape of a MENTIONS link."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True)
class MentionTable:
    """Row ``i`` joins ``document[i]`` to ``concept[i]``. ``offsets`` divides the spans among the rows."""

    documents: int
    document: NDArray[np.integer]
    concept: NDArray[np.integer]
    title_count: NDArray[np.integer]
    offsets: NDArray[np.integer]
    starts: NDArray[np.integer]
    ends: NDArray[np.integer]
    negated: NDArray[np.bool_]  # for each span

    @property
    def count(self) -> NDArray[np.integer]:
        return np.diff(self.offsets)

    @property
    def negated_count(self) -> NDArray[np.integer]:
        return _count_between(self.offsets, self.negated)


def _count_between(bounds: NDArray[np.integer], marked: NDArray[np.bool_]) -> NDArray[np.integer]:
    """How many are marked from each bound up to the next."""
    return np.add.reduceat(marked, bounds[:-1], dtype=np.int64)  # no row is empty


def tabulate(
    offsets: NDArray[np.integer],
    concept: NDArray[np.integer],
    start: NDArray[np.integer],
    end: NDArray[np.integer],
    negated: NDArray[np.bool_],
    title_lengths: list[int],
) -> MentionTable:
    """Group single mentions, of which document ``d`` has those from ``offsets[d]`` to ``offsets[d + 1]``."""
    document = np.arange(len(title_lengths)).repeat(offsets[1:] - offsets[:-1])
    in_title = start < np.array(title_lengths, dtype=int)[document]
    pair = document << 32 | concept
    order = pair.argsort(kind="stable")
    pair = pair[order]
    is_bound = np.ones(len(pair) + 1, dtype=bool)
    is_bound[1:-1] = pair[1:] != pair[:-1]
    (bounds,) = is_bound.nonzero()
    firsts = order[bounds[:-1]]
    return MentionTable(
        len(title_lengths),
        document[firsts],
        concept[firsts],
        _count_between(bounds, in_title[order]),
        bounds,
        start[order],
        end[order],
        negated[order],
    )
