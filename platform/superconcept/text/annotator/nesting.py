"""Listing the mentions that the stages found, with or without the concepts inside them."""

from typing import NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray

from superconcept.text.annotator.matching import longest_phrase
from superconcept.text.annotator.rewording import LONGEST_SPAN, reworded_sense
from superconcept.text.annotator.state import MAY_START, Found, Table, Text
from superconcept.text.kernels import Integer


class Spans(NamedTuple):
    """Mentions by their first and last tokens, in text order and the longer first."""

    first: NDArray[np.int64]
    last: NDArray[np.int64]
    sense: NDArray[np.int32]
    is_outermost: NDArray[np.bool_]


def list_spans(found: Found) -> Spans:
    (first,) = (found.size > 0).nonzero()
    return Spans(first, first + found.size[first] - 1, found.sense[first], np.ones(len(first), dtype=bool))


def list_nested_spans(text: Text, table: Table, found: Found) -> Spans:
    first, last, sense, is_outermost = _nested_rows(text, table, found).T.copy()
    return Spans(first, last, sense.astype(np.int32), is_outermost > 0)


@njit(cache=True, nogil=True)
def _nested_rows(text: Text, table: Table, found: Found) -> np.ndarray:
    """Each mention and then every phrase inside it that has another sense, as rows of ``Spans``."""
    rows: list[tuple[Integer, ...]] = []
    for outer in np.flatnonzero(found.size > 0):
        outer_end, outer_sense = outer + found.size[outer], np.int64(found.sense[outer])
        rows.append((outer, outer_end - 1, outer_sense, 1))
        for first in range(outer, outer_end):
            end = outer_end - (first == outer)
            while end > first and text.role[first] & MAY_START:
                phrase_end, sense = longest_phrase(text, table, first, first, first, end)
                if phrase_end < end:
                    sense = reworded_sense(text, table, first, end, end, end)
                if sense >= 0 and sense != outer_sense:
                    rows.append((first, end - 1, sense, 0))
                end = min(end - 1, max(phrase_end, first + LONGEST_SPAN))
    spans = np.empty((len(rows), 4), np.int64)
    for number, row in enumerate(rows):
        spans[number, 0], spans[number, 1], spans[number, 2], spans[number, 3] = row
    return spans
