"""The stage for labels that a text puts in another order, or in other forms of the same words."""

import numpy as np

from superconcept.text.annotator.bags import Bag, add_word, empty_bag, key_summand
from superconcept.text.annotator.joints import TIGHT
from superconcept.text.annotator.key_index import may_hold, position_of
from superconcept.text.annotator.lexicon import (
    ADVERB,
    GROUP,
    IN_BAGS,
    PARTICIPLE,
    PROCESS,
    STATE,
    STOP_WORD,
)
from superconcept.text.annotator.phrases import EXCLUDED
from superconcept.text.annotator.state import (
    MAY_CONTINUE,
    MAY_END,
    MAY_START,
    NO_SENSE,
    Found,
    Table,
    Text,
    record,
)
from superconcept.text.annotator.substitutes import LONGEST_BAG, is_link
from superconcept.text.kernels import Integer, kernel

LONGEST_SPAN = LONGEST_BAG + 4  # tokens, with room for "of the" twice


@kernel
def find_reworded(text: Text, table: Table, found: Found) -> None:
    """Match the longest bag of words at each token, if it takes in whole the mentions that it touches.

    This reads "cirrhosis of the liver" as Liver Cirrhosis, and "absence of speech" as Absent Speech.
    """
    count, longest = len(text.word), min(LONGEST_SPAN, table.window)
    first: Integer = np.int64(0)
    while first < count:
        word = np.uint32(text.word[np.uint64(first)])
        best_end, best_sense = first + 1, NO_SENSE
        if text.shape[word] & IN_BAGS and found.place[np.uint64(first)] <= 0:
            previous = text.summands[word, GROUP]
            key, end = key_summand(text.shape[word], previous, np.uint64(0)), first + 1
            while text.joint[np.uint64(end)] <= TIGHT and end - first < longest:
                word = np.uint32(text.word[np.uint64(end)])
                shape, end = text.shape[word], end + 1
                if shape & IN_BAGS:
                    key += key_summand(shape, text.summands[word, GROUP], previous)
                    previous = text.summands[word, GROUP]
                    if (
                        may_hold(table.bag_index, key)
                        and end - first > found.size[first]
                        and found.place[end] <= 0
                    ):
                        sense = reworded_sense(text, table, first, end, end, end)
                        if sense >= 0:
                            best_end, best_sense = end, sense
                elif is_link(shape):
                    previous = np.uint64(0)
                else:
                    break
        if best_sense >= 0:
            record(found, first, best_end, best_sense)
        first = best_end


@kernel
def reworded_sense(text: Text, table: Table, first: int, skip_from: int, skip_to: int, end: int) -> int:
    """The concept whose label has the same bag as some tokens, or ``NO_SENSE``.

    The tokens are those from ``first`` up to ``skip_from``, and from ``skip_to`` up to ``end``.
    """
    last_shape = text.shape[text.word[end - 1]]
    if not text.shape[text.word[first]] & last_shape & IN_BAGS or last_shape & PARTICIPLE:
        return NO_SENSE  # a verb, as in "the drugs used"
    if not text.role[first] & MAY_START or not text.role[end - 1] & MAY_END:
        return NO_SENSE
    bag, tokens = empty_bag(), skip_from - first + end - skip_to
    for step in range(tokens):
        token = first + step if first + step < skip_from else first + step + skip_to - skip_from
        is_joined = token in (first, skip_to) or text.joint[token] <= TIGHT
        if not is_joined or not text.role[token] & MAY_CONTINUE:
            return NO_SENSE
        bag = add_word(bag, text.shape, text.summands, text.word[token])
        if not bag.previous and not bag.has_preposition:
            return NO_SENSE  # a determiner follows a verb: "play a role"
    # All that follows a preposition must be in the bag: "rate of heart disease" is no heart rate.
    goes_on = text.joint[end] <= TIGHT and not text.shape[text.word[end]] & (STOP_WORD | PARTICIPLE | ADVERB)
    if tokens > table.window or (bag.has_preposition and goes_on):
        return NO_SENSE
    return _closest_label(table, bag)


@kernel
def _closest_label(table: Table, bag: Bag) -> int:
    """Of the labels with the bag's key, the first with its words, else with its roots, else any.

    The heads must agree, since a lipid membrane is no membrane lipid, unless one phrase has the other's head
    as an adjective. A text may name the process where the label has its result ("shortening of the thumb" for
    Short Thumb), but not the other way round: selected patients are no Patient Selection.
    """
    bags, row = table.bags, position_of(table.bag_index, bag.key)
    best_sense, best_likeness = NO_SENSE, -1
    while 0 <= row < len(bags.keys) and bags.keys[row] == bag.key:
        same_words = bags.words[row] == np.uint32(bag.words)
        is_derived = not same_words and (bag.head_shape & (STATE | PROCESS) > 0 or bags.has_state_head[row])
        if bags.sense[row] == EXCLUDED:
            if same_words:
                return NO_SENSE
        elif (bags.head[row] == np.uint32(bag.head) or is_derived) and bags.capitals[row] <= bag.capitals:
            likeness = 2 if same_words else 1 if bags.roots[row] == np.uint32(bag.roots) else 0
            if likeness > best_likeness:
                best_sense, best_likeness = bags.sense[row], likeness
        row += 1
    return best_sense
