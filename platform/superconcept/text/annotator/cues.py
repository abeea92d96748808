"""The phrases that negate, and those that end a negation's scope, by language. The lists are model-written.

To add a language, add an entry to ``_CUES``. Phrases are divided by commas and written in lower case as the
tokenizer splits them, so "didn't" is ``didn t``. Bars divide the words that may stand in one place. Where
phrases overlap, the longest counts.
"""

from functools import cache
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

# The kinds of phrase. 0 is the mere beginning of one.
BEFORE = 1  # negates what follows: no fever
AFTER = 2  # negates the one thing before it: pneumonia was ruled out
AFTER_LIST = 3  # negates all that is listed before it: fever and cough were absent
VALUE = 4  # negates the thing that a colon or hyphen joins it to: fever: none, HIV-negative
VALUE_OR_BEFORE = 5  # the same where it ends its clause, and otherwise as BEFORE: fever: no
PSEUDO = 6  # looks like a cue but is none: not only
BOUNDARY = 7  # starts another clause, and so ends a scope: but
VERB = 8  # ends a scope that has begun: no fever was seen in asthma
ALTERNATIVE = 9  # carries a scope over a comma: or

_SEEN = (
    "seen|found|detected|detectable|observed|present|identified|noted|evident|demonstrated|appreciated|"
    "visualized|visualised|reported|confirmed|apparent|elicited|expressed"
)
_MISSING = "absent|negative|denied|excluded|undetectable|lacking"
_ENGLISH = {
    BEFORE: f"""not, without, w o, neither, nor, never, cannot, none of, deny|denies|denying,
        didn|doesn|don|isn|wasn|aren|weren|hasn|haven|hadn|couldn|can|won|wouldn t,
        negative|neg for, is|was|are|were|been negative for, free|devoid|absence|lack of, free from,
        is|was|are|were|been free of|from, lack|lacks|lacked|lacking, fail|fails|failed|failing|failure to,
        unable|inability to, rather than, instead of, rules out, ruled out for,
        is|was|are|were|been ruled out for, we|i|they|which|that|this|have|has|had ruled out,
        not {_SEEN} any, did|does|do|has|have|had not {_SEEN}""",
    AFTER: f"""is|was|been|be {_MISSING}, is|was|been|be ruled out, is|was not|never {_SEEN},
        is|was no longer {_SEEN}, isn|wasn t {_SEEN}, has|had not|never been {_SEEN},
        could|can not be {_SEEN}, cannot be {_SEEN}, not {_SEEN}, did|does not occur|recur,
        ruled out by|on|with|after""",
    AFTER_LIST: f"""are|were {_MISSING}, are|were all|both {_MISSING}, are|were ruled out,
        have been {_MISSING}, have been ruled out, are|were not|never {_SEEN}, aren|weren t {_SEEN},
        have not|never been {_SEEN}""",
    VALUE: "negative, neg, none, free, nil",
    VALUE_OR_BEFORE: "no, denied, absent, ruled out",
    PSEUDO: """not only|just|merely|necessarily|surprisingly|unlike|uncommon, no doubt|wonder|matter,
        whether or not, if not, with or|and without, with without, without doubt|difficulty,
        gram negative, no change|increase|decrease|improvement in, no significant change in,
        no more|less|fewer|later than, not more|less|fewer|later than, not|cannot rule out,
        not|cannot exclude, not|cannot be|been excluded, not|cannot be|been ruled out,
        not excluded, not ruled out, reports of,
        can|couldn t be excluded, can|couldn t be ruled out, can|couldn t rule out, can|couldn t exclude,
        to|should|must be excluded, to|should|must be ruled out, not known|clear|certain if|whether""",
    BOUNDARY: """but|however|although|though|whereas|while|whilst|yet|nevertheless|except|despite,
        because|since, which|who|whose|when|where|unless|until|if, thus|therefore|hence|so,
        apart|aside from, other than, due|secondary|owing to, he|she|we|they, positive for,
        suggesting|indicating|implying|demonstrating,
        reports|complains|complained|presents|presented|endorses|endorsed|admits|admitted|states""",
    VERB: """is|was|are|were|has|have|had|does|did, can|could|may|might|will|would|should|must,
        showed|shows|occurred|developed""",
    ALTERNATIVE: "or",
}
_CUES = {"en": _ENGLISH}


class Cues(NamedTuple):
    """A language's phrases as a trie. State 0 is its root, and also means that no phrase goes on so."""

    following: NDArray[np.int16]  # states x cue words: the next state
    kind: NDArray[np.uint8]  # by state: the kind of phrase that ends there


def _phrases(language: str) -> list[tuple[tuple[str, ...], int]]:
    return [
        (words, kind)
        for kind, patterns in _CUES.get(language, {}).items()
        for pattern in patterns.split(",")
        for words in product(*(place.split("|") for place in pattern.split()))
    ]


@cache
def cue_words(language: str) -> dict[str, int]:
    """A number from 1 for each word in the phrases of a primary language."""
    words = sorted({word for phrase, _ in _phrases(language) for word in phrase})
    return {word: number for number, word in enumerate(words, start=1)}


@cache
def compile_cues(language: str) -> Cues:
    """The trie for a primary language. One without cues gets an empty trie, and nothing is negated in it."""
    number = cue_words(language)
    steps: dict[tuple[int, int], int] = {}
    kinds = {}
    for phrase, kind in _phrases(language):
        state = 0
        for word in phrase:
            state = steps.setdefault((state, number[word]), len(steps) + 1)
        kinds[state] = kind
    cues = Cues(np.zeros((len(steps) + 1, len(number) + 1), np.int16), np.zeros(len(steps) + 1, np.uint8))
    for step, state in steps.items():
        cues.following[step] = state
    cues.kind[list(kinds)] = list(kinds.values())
    return cues
