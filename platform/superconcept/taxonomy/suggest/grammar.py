"""Signs that a run of English words is no name, taken from the function words in and before it."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from superconcept.text import english
from superconcept.text.languages import primary
from superconcept.text.tokens import SPACE, Tokens

Flags = NDArray[np.bool_]

_BEFORE_VERB = {*english.BEFORE_VERB, "i", "we", "he", "she", "it", "they"}
_BEFORE_PARTICIPLE = {"am", "is", "are", "was", "were", "been", "has", "have"}
_BEFORE_NOUN = {*english.DETERMINERS, "my", "our", "your", "of", "with", "in", "for"}
_INSIDE_A_NAME = {"of", "in", "on", "for", "with", "without", "to", "at", "by", "and", "or", "the", "versus"}


class Signs(NamedTuple):
    """A flag for each token. In other languages than English, none is set."""

    in_verb_place: Flags  # as in "we came" or "was resting"
    is_verb: Flags  # the word stands there more often than in a noun's place, or is a participle never in one
    parts_names: Flags  # as a stop word, it cannot stand inside a name: "it", "when", "is"


def signs_of(tokens: Tokens, language: str) -> Signs:
    if primary(language) != "en":
        return Signs(*np.zeros((3, len(tokens.word)), bool))
    numbers: dict[str, int] = {}
    word = np.array([numbers.setdefault(one.lower(), len(numbers)) for one in tokens.words], int)[tokens.word]

    def is_in(words: set[str]) -> Flags:
        return np.isin(word, [numbers[one] for one in words if one in numbers])

    def follows(words: set[str]) -> Flags:
        return np.roll(is_in(words), 1) & (tokens.gap == SPACE)

    def count(flags: Flags) -> NDArray[np.float64]:
        """For each token, how many tokens of the same word have the flag."""
        return np.bincount(word, flags, len(numbers))[word]

    is_past = is_in({one for one in numbers if one.endswith("ed") and not one.endswith("eed") and len(one) > 4})
    is_participle = is_past | is_in({one for one in numbers if one.endswith("ing")})
    in_verb_place = follows(_BEFORE_VERB) | (follows(_BEFORE_PARTICIPLE) & is_participle)
    as_noun = count(follows(_BEFORE_NOUN))
    is_verb = (count(in_verb_place) > as_noun) | (is_past & (as_noun == 0))
    return Signs(in_verb_place, is_verb, ~is_in(_INSIDE_A_NAME))
