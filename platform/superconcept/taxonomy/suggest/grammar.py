"""Signs that a run of English words is no name, taken from the function words in and before it."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from superconcept.text import english
from superconcept.text.languages import primary
from superconcept.text.tokens import HYPHEN, SPACE, Tokens

Flags = NDArray[np.bool_]

_BEFORE_VERB = {*english.BEFORE_VERB, "i", "we", "he", "she", "it", "they"}
_BEFORE_PARTICIPLE = {"am", "is", "are", "was", "were", "been", "has", "have"}
_PREPOSITIONS = {"of", "in", "on", "for", "with", "without", "at", "by", "from"}
_BEFORE_NOUN = {*english.DETERMINERS, "my", "our", "your", *_PREPOSITIONS}
_INSIDE_A_NAME = {*_PREPOSITIONS, "to", "and", "or", "the", "versus"}


class Signs(NamedTuple):
    """A flag for each token. In other languages than English, none is set."""

    in_verb_place: Flags  # as in "we came" or "was resting"
    is_verb: Flags  # the word stands there more often than in a noun's place, or is a participle never in one
    is_formula: Flags  # the word always has the same neighbours, and they never show it to be a noun
    parts_names: Flags  # as a stop word, it cannot stand inside a name: "it", "when", "is"


def signs_of(tokens: Tokens, language: str) -> Signs:
    if primary(language) != "en":
        return Signs(*np.zeros((4, len(tokens.word)), bool))
    index: dict[str, int] = {}
    word = np.array([index.setdefault(one.lower(), len(index)) for one in tokens.words], int)[tokens.word]

    def is_in(words: set[str]) -> Flags:
        return np.isin(word, [index[one] for one in words if one in index])

    def follows(words: set[str]) -> Flags:
        return np.roll(is_in(words), 1) & (tokens.gap == SPACE)

    def count(flags: Flags) -> NDArray[np.float64]:
        """For each token, how many tokens of the same word have the flag."""
        return np.bincount(word, flags, len(index))[word]

    is_past = is_in({one for one in index if one.endswith("ed") and not one.endswith("eed") and len(one) > 4})
    is_participle = is_past | is_in({one for one in index if one.endswith("ing")})
    in_verb_place = follows(_BEFORE_VERB) | (follows(_BEFORE_PARTICIPLE) & is_participle)
    as_noun = count(follows({*_BEFORE_NOUN, *filter(str.isdigit, index)}))
    is_verb = (count(in_verb_place) > as_noun) | (is_past & (as_noun == 0))

    is_joined = np.isin(tokens.gap, (SPACE, HYPHEN))
    before = np.where(is_joined, np.roll(word, 1), -1)
    after = np.roll(np.where(is_joined, word, -1), -1)
    is_object_or_subject = follows({"has", "have", "had"}) | np.isin(after, word[is_in(_BEFORE_PARTICIPLE)])
    is_alone = (before < 0) & (after < 0)
    _, firsts, which = np.unique(word, return_index=True, return_inverse=True)
    first = firsts[which]
    varies = (before != before[first]) | (after != after[first])
    is_formula = as_noun + count(varies | is_alone | is_object_or_subject) == 0
    return Signs(in_verb_place, is_verb, is_formula, ~is_in(_INSIDE_A_NAME))
