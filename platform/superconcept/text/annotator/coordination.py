"""The stage for labels that a text splits by coordination."""

import numpy as np

from superconcept.text.annotator.joints import LISTED, TIGHT
from superconcept.text.annotator.lexicon import (
    CAPITALISED,
    CONJUNCTION,
    LETTER,
    NUMBER,
    ROMAN,
    SMALL,
    STOP_WORD,
    UPPER,
)
from superconcept.text.annotator.matching import longest_phrase
from superconcept.text.annotator.rewording import reworded_sense
from superconcept.text.annotator.state import MAY_START, Found, Table, Text, record
from superconcept.text.kernels import kernel

_LONGEST_CONJUNCT = 3  # words
_LONGEST_LIST = 8  # conjuncts


@kernel
def find_coordinated(text: Text, table: Table, found: Found) -> None:
    """Complete conjuncts that lack a head (``renal and hepatic failure``) or a start (``type A or B``).

    The mention covers the conjunct's own words only.
    """
    count, word, joint, shape = len(text.word), text.word, text.joint, text.shape
    for right in range(1, count):
        if text.gap[np.uint64(right)] and not shape[np.uint32(word[np.uint64(right - 1)])] & CONJUNCTION:
            continue
        # ``left`` is the end of the conjunct before "and", "and/or" or a slash.
        left = right
        while left > right - 2 and joint[left] <= TIGHT and shape[word[left - 1]] & CONJUNCTION:
            left -= 1
        if left == right and (text.gap[right] or not shape[word[right]] & (SMALL | CAPITALISED | NUMBER)):
            continue
        if joint[left] > LISTED or found.place[left] > 0 or found.place[right] > 0:
            continue
        kind = shape[word[right]]
        if kind & STOP_WORD and not (kind & LETTER and kind & UPPER):
            continue
        is_tag = kind & (LETTER | NUMBER | ROMAN) > 0

        _share_head(text, table, found, left, right, is_tag)
        _share_start(text, table, found, left, right, is_tag)


@kernel
def _share_head(text: Text, table: Table, found: Found, left: int, right: int, is_tag: bool) -> None:
    """Give the head of the phrase at ``right`` to each conjunct of the list that ends at ``left``."""
    # Where the right conjunct and the head are no phrase, the left one must mean nothing alone.
    may_lend = text.joint[right + 1] <= TIGHT and (is_tag or found.place[left - 1] < 0)
    if found.size[right] <= 1 and not may_lend:
        return
    end, head_end = left, right + found.size[right]
    for _ in range(_LONGEST_LIST):
        start = _complete_with_head(text, table, found, end, right, head_end)
        if start < 0 and found.size[right] > 1 and found.place[end - 1] < 0:
            start = end - 1  # a word that the ontology lacks does not end the list
        if start < 0 or text.joint[start] != LISTED:
            break
        end = start


@kernel
def _share_start(text: Text, table: Table, found: Found, left: int, right: int, is_tag: bool) -> None:
    """Give the start of the mention that ends at ``left``, or before a list of tags, to later conjuncts."""
    count, last = len(text.word), left - 1
    while is_tag and found.place[last] < 0 and text.joint[last] == LISTED and left - last < _LONGEST_LIST:
        last -= 1
    opening = last - found.place[last]
    for skip_from in range(last, opening, -1):
        # A word that means something alone takes a start only after a preposition or as a tag, like "C".
        after_preposition = skip_from - 1 > opening and text.shape[text.word[skip_from - 1]] & STOP_WORD > 0
        if found.size[right] and not is_tag and not after_preposition:
            continue
        least_end = right + max(found.size[right], 1)
        end, sense = longest_phrase(text, table, opening, skip_from, right, count)
        if end < least_end and after_preposition:
            end, sense = least_end, reworded_sense(text, table, opening, skip_from, right, least_end)
        if sense >= 0 and end >= least_end and found.place[end] <= 0:
            record(found, right, end, sense)
            for member in range(last + 1, left):
                end, sense = longest_phrase(text, table, opening, skip_from, member, member + 1)
                record(found, member, member + 1, sense)
            break


@kernel
def _complete_with_head(text: Text, table: Table, found: Found, end: int, right: int, head_end: int) -> int:
    """Match the words before ``end`` with the head of the phrase at ``right``. Returns their start, or -1."""
    kind = text.shape[text.word[end - 1]]
    if found.place[end] > 0 or (kind & STOP_WORD and not kind & UPPER):
        return -1
    earliest = end - 1
    while end - earliest < _LONGEST_CONJUNCT and text.joint[earliest] <= TIGHT:
        earliest -= 1
    for start in range(earliest, end):
        if found.place[start] <= 0 and text.role[start] & MAY_START:
            for head in range(right + 1, max(head_end, right + 2)):
                limit = head_end if head_end > right + 1 else len(text.word)
                stop, sense = longest_phrase(text, table, start, end, head, limit)
                if stop < head_end and head < head_end:
                    stop, sense = head_end, reworded_sense(text, table, start, end, head, head_end)
                if sense >= 0 and stop >= head_end:
                    record(found, start, end, sense)
                    return start
    return -1
