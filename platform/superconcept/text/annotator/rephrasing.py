"""The stages for labels that a text splits or turns round: coordinated and prepositional phrases."""

import numpy as np

from superconcept.text.annotator.joints import LISTED, TIGHT
from superconcept.text.annotator.lexicon import (
    ARTICLE,
    CAPITALISED,
    CONJUNCTION,
    LETTER,
    NUMBER,
    OF,
    ROMAN,
    SMALL,
    STOP_WORD,
    UPPER,
)
from superconcept.text.annotator.matching import longest_phrase
from superconcept.text.annotator.state import MAY_START, Found, Table, Text, record
from superconcept.text.kernels import kernel

_LONGEST_CONJUNCT = 3  # words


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
        tag = kind & (LETTER | NUMBER | ROMAN) > 0

        head_end = right + found.size[right]
        end = left
        # Where the right conjunct and the head are no phrase, the left one must mean nothing alone.
        dangling = joint[right + 1] <= TIGHT and (tag or found.place[left - 1] < 0)
        while found.size[right] > 1 or dangling:
            start = _complete_with_head(text, table, found, end, right, head_end)
            if start < 0 or joint[start] != LISTED:
                break
            end = start

        # A word that means something alone takes a start only after a preposition or as a tag, like "C".
        last = left - 1
        while last > 0 and tag and found.place[last] < 0 and joint[last] == LISTED and left - last < 8:
            last -= 1
        opening = last - found.place[last]
        for skip_from in range(last, opening, -1):
            after_preposition = skip_from - 1 > opening and shape[word[skip_from - 1]] & STOP_WORD > 0
            if found.size[right] and not tag and not after_preposition:
                continue
            end, sense = longest_phrase(text, table, opening, skip_from, right, count)
            if end > 0 and end >= right + found.size[right] and (end == count or found.place[end] <= 0):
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
                if stop >= head_end:
                    record(found, start, end, sense)
                    return start
    return -1


@kernel
def find_prepositional(text: Text, table: Table, found: Found) -> None:
    """Read ``cirrhosis of the liver`` as ``liver cirrhosis``, where no label has it in the first order."""
    word, joint, shape = text.word, text.joint, text.shape
    for of in range(1, len(word) - 1):
        if not shape[np.uint32(word[np.uint64(of)])] & OF:
            continue
        if found.place[of] >= 0 or joint[of] or joint[of + 1]:
            continue
        first = of + 1 + (shape[word[of + 1]] & ARTICLE > 0 and joint[of + 2] <= TIGHT)
        end = first  # all that follows must modify the head: "rate of heart disease" is no heart rate
        while end - first <= _LONGEST_CONJUNCT and joint[end] <= TIGHT and not shape[word[end]] & STOP_WORD:
            end += 1
        if not 0 < end - first <= _LONGEST_CONJUNCT or found.place[first] > 0 or found.place[end] > 0:
            continue
        head = of - 1 - max(found.place[of - 1], 0)
        if end - head <= table.window and not shape[word[head]] & STOP_WORD:
            stop, sense = longest_phrase(text, table, first, end, head, of)
            if stop == of:
                record(found, head, end, sense)
