"""The stage that drops a word where its neighbours show it to be a verb, as in "this may lead to failure"."""

import numpy as np

from superconcept.text.annotator.joints import LOOSE
from superconcept.text.annotator.lexicon import (
    ADVERB,
    BEFORE_QUESTION,
    BEFORE_VERB,
    CAPITALISED,
    DETERMINER,
    PREPOSITION,
    TO,
    VERB_BEFORE_TO,
)
from superconcept.text.annotator.state import NO_SENSE, Found, Table, Text, record
from superconcept.text.kernels import kernel


@kernel
def drop_verbs(text: Text, table: Table, found: Found) -> None:
    for token in range(len(text.word)):
        shape = text.shape[np.uint32(text.word[token])]
        if shape & (BEFORE_VERB | VERB_BEFORE_TO):
            verb = _verb_after(text, token) if shape & BEFORE_VERB else _verb_before_to(text, token)
            if verb >= 0 and found.size[verb] == 1:
                record(found, verb, verb + 1, NO_SENSE)


@kernel
def _shape_before(text: Text, token: int) -> int:
    return text.shape[text.word[token - 1]] if text.joint[token] == LOOSE else 0


@kernel
def _verb_after(text: Text, token: int) -> int:
    """The verb that follows a modal verb or a pronoun, or -1.

    "Can lead harm us?", "how can lead" and "the will" have none, and nor has "in May prices rose".
    """
    if text.shape[text.word[token]] & CAPITALISED or _shape_before(text, token) & (
        BEFORE_QUESTION | DETERMINER
    ):
        return -1
    for verb in range(token + 1, token + 4):  # after two adverbs at most
        if text.joint[verb] != LOOSE or text.shape[text.word[verb]] & CAPITALISED:
            break
        if not text.shape[text.word[verb]] & ADVERB:
            return verb
    return -1


@kernel
def _verb_before_to(text: Text, token: int) -> int:
    """The token if it is a verb, as in "mutations lead to" but not "the binding of lead to"; else -1."""
    if text.joint[token + 1] != LOOSE or not text.shape[text.word[token + 1]] & TO:
        return -1
    before = _shape_before(text, token)
    return -1 if before & (DETERMINER | PREPOSITION) and not before & TO else token
