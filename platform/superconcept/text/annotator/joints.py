"""How each token is joined to the one before it, which decides whether a phrase may run across."""

import numpy as np
from numba import njit
from numpy.typing import NDArray

from superconcept.text.annotator.lexicon import CAPITALISED, DIGITS, LETTER, NUMBER, UPPER, Lexicon
from superconcept.text.tokens import BREAK, CLOSING, COMMA, HYPHEN, OPENING, SPACE, STOP, SYMBOL, Tokens

# Phrases run freely over these two:
LOOSE = 0  # a space
TIGHT = 1  # a hyphen or the like, so that the tokens may also be one word: pre-eclampsia, U.S, B 12
# over these only where the label has the same:
LISTED = 2  # a comma
DOTTED = 3  # a full stop
MARKED = 4  # a bracket or other punctuation
# and never over this:
APART = 5  # the start of a document, a body or a paragraph


def _joint(gap: int) -> int:
    if gap & BREAK:
        return APART
    if gap & STOP:
        return DOTTED
    if gap & (OPENING | CLOSING | SYMBOL) or gap & (COMMA | SPACE) == COMMA:
        return MARKED
    return LISTED if gap & COMMA else TIGHT if gap & HYPHEN else LOOSE


_JOINTS = np.array([_joint(gap) for gap in range(256)], dtype=np.uint8)


def find_joints(tokens: Tokens, lexicon: Lexicon) -> NDArray[np.uint8]:
    """Each token's joint, and one more ``APART`` to end on."""
    return _joints(tokens.word, tokens.gap, lexicon.shape, _JOINTS)


@njit(cache=True, nogil=True)
def _joints(word: np.ndarray, gap: np.ndarray, shape: np.ndarray, by_gap: np.ndarray) -> np.ndarray:
    joints = np.empty(len(word) + 1, np.uint8)
    before = 0
    for token in range(len(word)):
        joint, this = by_gap[gap[token]], shape[np.uint32(word[token])]
        if before & UPPER:
            if (gap[token] == SPACE and this & NUMBER) or (gap[token] == STOP and before & this & LETTER):
                joint = TIGHT
            elif gap[token] | SPACE == STOP | SPACE and before & LETTER and not this & (CAPITALISED | NUMBER):
                joint = LOOSE  # E. coli
        if joint == TIGHT and before & DIGITS and this & NUMBER:
            joint = LOOSE  # 1-2 is not 12
        joints[token], before = joint, this
    joints[len(word)] = APART
    return joints
