"""The stage that flags what a text negates, by cues and their scope, in the manner of NegEx."""

import numpy as np

from superconcept.text.annotator.cues import (
    AFTER,
    AFTER_LIST,
    ALTERNATIVE,
    BEFORE,
    BOUNDARY,
    PSEUDO,
    VALUE,
    VALUE_OR_BEFORE,
    VERB,
    Cues,
)
from superconcept.text.annotator.joints import APART, DOTTED, LISTED, LOOSE, TIGHT
from superconcept.text.annotator.lexicon import ACRONYM, CAPITALISED, CONJUNCTION, STOP_WORD
from superconcept.text.annotator.matching import among_capitals
from superconcept.text.annotator.state import NEGATED, Found, Table, Text
from superconcept.text.kernels import Integer, kernel
from superconcept.text.tokens import CLOSING, COLON, COMMA, NEW_LINE, OPENING, SEMICOLON, SPACE, SYMBOL

_LONGEST_SCOPE = 40  # tokens; room for a long list of symptoms, and it keeps the stage linear
_LONGEST_ITEM = 4  # tokens, a mention counting as one; more after a comma is a clause, and no item of a list


@kernel
def mark_negated(text: Text, table: Table, found: Found) -> None:
    """Flag the tokens in the scope of each cue."""
    cues, count = table.cues, len(text.word)
    token: Integer = np.int64(0)
    while token < count:
        if not cues.following[0, text.cue[np.uint32(text.word[np.uint64(token)])]]:
            token += 1
            continue
        kind, end = _cue_at(text, cues, found, token)
        if kind in (VALUE, VALUE_OR_BEFORE):
            kind = _direction(text, kind, token, end)
        first = last = token
        if kind == BEFORE:
            first, last = end, _scope_end(text, cues, found, end)
        elif kind in (AFTER, AFTER_LIST):
            first = _scope_start(text, cues, found, token, kind == AFTER_LIST)
        elif kind == VALUE:
            first = token - 1 - max(found.place[token - 1], 0)
        for negated in range(first, last):
            found.flags[negated] |= NEGATED
        token = max(end, token + 1)


@kernel
def _cue_at(text: Text, cues: Cues, found: Found, token: int) -> tuple[int, int]:
    """The kind and end of the longest listed phrase at a token, or kind 0.

    Part of a longer mention, as in ``migraine without aura``, is no cue. Nor is an acronym, such as ``NO``.
    """
    kind, end = 0, token
    state, at = cues.following[0, text.cue[text.word[token]]], token
    while state:
        at += 1
        if cues.kind[state]:
            kind, end = cues.kind[state], at
        state = cues.following[state, text.cue[text.word[at]]] if text.joint[at] <= TIGHT else 0
    if not kind or found.place[token] > 0 or found.size[token] > end - token:
        return 0, token
    is_acronym = text.shape[text.word[token]] & ACRONYM and found.size[token]
    if is_acronym and not among_capitals(text.word, text.joint, text.shape, token):
        return 0, token
    return kind, end


@kernel
def _direction(text: Text, kind: int, cue: int, end: int) -> int:
    """What a cue that may be a value does here: ``VALUE``, ``BEFORE`` or nothing."""
    if text.joint[cue] == TIGHT:
        return VALUE
    ends_clause = text.joint[end] > TIGHT or text.pause[end] & NEW_LINE
    if ends_clause and not (text.joint[end] != APART and text.pause[end] & COLON):
        follows_word = text.joint[cue] == LOOSE and not text.pause[cue] & NEW_LINE
        is_answer = text.joint[cue] != APART and text.gap[cue] & SYMBOL and not text.pause[cue] & SEMICOLON
        if follows_word or is_answer:
            return VALUE
    return BEFORE if kind == VALUE_OR_BEFORE else 0


@kernel
def _starts_clause(text: Text, token: int) -> bool:
    """Whether punctuation or layout parts a token from the one before it."""
    if text.joint[token] in (DOTTED, APART) or text.pause[token] & (SEMICOLON | COLON):
        return True
    # A wrapped line goes on in small letters, after a comma or after a word such as "of".
    if not text.pause[token] & NEW_LINE or text.gap[token] & COMMA:
        return False
    if text.shape[text.word[token - 1]] & STOP_WORD:
        return False
    return text.shape[text.word[token]] & CAPITALISED > 0 or text.gap[token] & SYMBOL > 0


@kernel
def _scope_end(text: Text, cues: Cues, found: Found, first: int) -> int:
    """Where the scope that starts after a cue ends."""
    brackets, has_begun = 0, False
    for token in range(first, first + _LONGEST_SCOPE):
        if text.joint[token] == APART:
            return token
        if found.place[token] > 0:
            continue
        gap = text.gap[token]
        brackets += (gap & OPENING > 0) - (gap & CLOSING > 0)
        opens_list = token == first and text.pause[token] & COLON  # denies: fever, cough
        if brackets < 0 or (brackets == 0 and not opens_list and _starts_clause(text, token)):
            return token
        is_hyphenated = token == first and text.joint[token] == TIGHT  # a no-reflow state
        if is_hyphenated:
            return token + 1
        if (
            brackets == 0
            and gap & COMMA
            and gap & SPACE
            and not (has_begun and _is_item(text, cues, found, token))
        ):
            return token
        kind, _ = _cue_at(text, cues, found, token)
        if kind == BOUNDARY or (has_begun and kind in (VERB, AFTER, AFTER_LIST)):
            return token
        has_begun |= not text.shape[text.word[token]] & STOP_WORD
    return first + _LONGEST_SCOPE


@kernel
def _is_item(text: Text, cues: Cues, found: Found, first: int) -> bool:
    """Whether what follows a comma goes on with a list: "or" leads it, or it is short and has no verb."""
    if _cue_at(text, cues, found, first)[0] == ALTERNATIVE:
        return True
    token = first
    for _ in range(_LONGEST_ITEM):
        kind, _ = _cue_at(text, cues, found, token)
        if kind in (VERB, BOUNDARY, AFTER, AFTER_LIST):
            return False
        token += max(found.size[token], 1)
        if (
            text.joint[token] > TIGHT
            or _starts_clause(text, token)
            or text.shape[text.word[token]] & CONJUNCTION
        ):
            return True
    return False


@kernel
def _scope_start(text: Text, cues: Cues, found: Found, cue: int, takes_list: bool) -> int:
    """Where the subject of a cue such as ``was ruled out`` starts."""
    token, brackets = cue, 0
    while cue - token < _LONGEST_SCOPE and text.joint[token] != APART:
        if found.place[token] <= 0:
            brackets += (text.gap[token] & CLOSING > 0) - (text.gap[token] & OPENING > 0)
            if brackets < 0 or (brackets == 0 and _starts_clause(text, token)):
                break
            is_listed = text.joint[token] == LISTED or text.shape[text.word[token]] & CONJUNCTION
            if is_listed and not takes_list and token < cue:
                break
        kind, _ = _cue_at(text, cues, found, token - 1)
        if kind == VERB and token == cue:  # has been ruled out
            cue -= 1
        elif kind and kind not in (PSEUDO, VALUE, ALTERNATIVE):
            # In "has asthma and fever was absent", what precedes "and" belongs to the first verb.
            return _after_conjunction(text, token, cue) if kind == VERB else token
        token -= 1
    return token


@kernel
def _after_conjunction(text: Text, first: int, end: int) -> int:
    for token in range(first, end):
        if text.joint[token] == LISTED or text.shape[text.word[token]] & CONJUNCTION:
            return token
    return first
