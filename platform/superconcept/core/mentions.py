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

    @property
    def count(self) -> NDArray[np.integer]:
        return np.diff(self.offsets)


def tabulate(
    offsets: NDArray[np.integer],
    concept: NDArray[np.integer],
    start: NDArray[np.integer],
    end: NDArray[np.integer],
    title_lengths: list[int],
) -> MentionTable:
    """Group single mentions, of which document ``d`` has those from ``offsets[d]`` to ``offsets[d + 1]``."""
    document = np.repeat(np.arange(len(title_lengths)), np.diff(offsets))
    pair = document << 32 | concept
    order = np.argsort(pair, kind="stable")
    firsts = np.flatnonzero(np.diff(pair[order], prepend=-1))
    bounds = np.append(firsts, len(order))
    in_title = np.append(0, np.cumsum((start < np.array(title_lengths, dtype=int)[document])[order]))
    leaders = order[firsts]
    return MentionTable(
        len(title_lengths),
        document[leaders],
        concept[leaders],
        np.diff(in_title[bounds]),
        bounds,
        start[order],
        end[order],
    )
