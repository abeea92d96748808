"""The places that each token may take in a noun phrase, by spaCy's tags."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from superconcept.core.errors import InvalidInput
from superconcept.text import spacy_model
from superconcept.text.annotator.state import ANYWHERE, MAY_CONTINUE, MAY_END, MAY_START
from superconcept.text.tokens import Tokens

_PIECE = 20_000  # characters tagged at a time
_MODIFIER = MAY_START | MAY_CONTINUE
_ROLES = {
    **dict.fromkeys(("NOUN", "PROPN", "NUM", "X", "SYM"), ANYWHERE),
    **dict.fromkeys(("ADJ", "ADV"), _MODIFIER),
    "VERB": 0,
    "AUX": 0,
}


def roles_of(tokens: Tokens, model: str | None) -> NDArray[np.uint8]:
    """A phrase starts with a noun or its modifier, ends with a noun and has no finite verb."""
    nlp = spacy_model.load(model, exclude=("parser", "ner", "lemmatizer", "senter"))
    roles = np.full(len(tokens.word), MAY_CONTINUE, dtype=np.uint8)
    tagged = False
    for piece, (first, end, base) in nlp.pipe(_pieces(tokens), as_tuples=True, batch_size=32):
        tagged = tagged or piece.has_annotation("POS")
        given, after_noun = [], False
        for token in piece:
            role = _ROLES.get(token.pos_, MAY_CONTINUE)
            if token.pos_ == "VERB" and {"Part", "Ger"} & set(token.morph.get("VerbForm", [])):
                role = _MODIFIER
            # "Vitamin A", and the adjective that follows its noun in French or Spanish.
            if after_noun and (token.pos_ == "ADJ" or (len(token) <= 3 and token.is_upper)):
                role |= MAY_CONTINUE | MAY_END
            given.append(role)
            after_noun = bool(role & MAY_END)
        starts = [base + token.idx for token in piece]
        roles[first:end] = np.array(given)[np.searchsorted(starts, tokens.start[first:end], side="right") - 1]
    if len(roles) and not tagged:
        raise InvalidInput(
            f"The spaCy model {model!r} gives no parts of speech, which noun phrases need.",
            "spacy_model",
            "Name a model with a tagger in {}.",
        )
    return roles


def _pieces(tokens: Tokens) -> Iterator[tuple[str, tuple[int, int, int]]]:
    """Parts of texts, each with the range of our tokens in it and the offset of its first character."""
    for text, first, limit in zip(tokens.texts, tokens.offsets[:-1], tokens.offsets[1:], strict=True):
        while first < limit:
            base = int(tokens.start[first])
            end = first + np.searchsorted(tokens.start[first:limit], np.int32(min(base + _PIECE, len(text))))
            stop = min(int(tokens.start[end]) if end < limit else len(text), base + 2 * _PIECE)
            yield text[base:stop].encode(errors="replace").decode(), (first, end, base)
            first = end
