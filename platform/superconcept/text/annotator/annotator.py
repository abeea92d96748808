"""Finding an ontology's concepts in text."""

import gc
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import pairwise, repeat
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from superconcept.core.ontology import Hierarchy, Ontology
from superconcept.text.annotator.abbreviations import find_abbreviations
from superconcept.text.annotator.dictionary import VERSION, Dictionary, dictionary_of, packed, unpacked
from superconcept.text.annotator.lexicon import joints_of, lexicon_of
from superconcept.text.annotator.matching import ANYWHERE, UNKNOWN, Found, Table, Text, find_longest, index_of
from superconcept.text.annotator.rephrasing import find_coordinated, find_prepositional
from superconcept.text.annotator.senses import settled
from superconcept.text.annotator.usage import applied
from superconcept.text.tokens import Tokens, tokenize

__all__ = ["VERSION", "Annotator", "Matches", "Mention"]

_MANY = 100_000


class Mention(NamedTuple):
    """A concept's id and where it stands: ``text[start:end]``."""

    concept: str
    start: int
    end: int


@dataclass(frozen=True)
class Matches:
    """Mentions as arrays, in text order. Document ``d`` owns ``offsets[d]`` up to ``offsets[d + 1]``."""

    offsets: NDArray[np.int64]
    concept: NDArray[np.int32]  # positions in ``Annotator.concept_ids``
    start: NDArray[np.int32]
    end: NDArray[np.int32]


@contextmanager
def _collector_paused(objects: int) -> Iterator[None]:
    """Making many small objects sets off garbage collections, which take longer than finding them."""
    was_running = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if objects > _MANY and not gc.get_freeze_count():
            gc.freeze()  # and back: this puts them in the oldest generation without visiting each
            gc.unfreeze()
        if was_running:
            gc.enable()


def _integers(offsets: NDArray[np.int32]) -> list[int]:
    """``offsets.tolist()``, with one object for each value where values repeat a lot."""
    top = int(offsets.max(initial=0))
    return np.arange(top + 1).astype(object)[offsets].tolist() if top < len(offsets) else offsets.tolist()


class Annotator:
    """Finds the concepts of one ontology. It never changes, so threads may share it.

    Mentions do not overlap, and a text's mentions do not depend on the texts that come with it.
    """

    def __init__(self, dictionary: Dictionary) -> None:
        self._dictionary = dictionary
        self._table = Table(*dictionary.phrases, *index_of(dictionary.phrases.keys), dictionary.window)
        self._ids = np.array(dictionary.concept_ids, dtype=object)

    @classmethod
    def build(cls, ontology: Ontology, hierarchy: Hierarchy) -> "Annotator":
        """An annotator for the ontology's synonyms, under its settings."""
        return cls(dictionary_of(ontology, hierarchy))

    @property
    def concept_ids(self) -> list[str]:
        """Every concept of the ontology, in its order, whether or not it can match."""
        return self._dictionary.concept_ids

    def find(self, texts: Iterable[str]) -> list[list[Mention]]:
        """Each text's mentions, in text order."""
        matches = self.match(tokenize(texts))
        fields = zip(
            self._ids[matches.concept].tolist(), _integers(matches.start), _integers(matches.end), strict=True
        )
        with _collector_paused(len(matches.concept)):
            mentions: list[Any] = list(map(tuple.__new__, repeat(Mention), fields))
            return [mentions[first:last] for first, last in pairwise(matches.offsets.tolist())]

    def match(self, tokens: Tokens) -> Matches:
        """What ``find`` finds, as arrays, in texts that are already tokenised."""
        dictionary, count = self._dictionary, len(tokens.word)
        lexicon = applied(dictionary.usage, lexicon_of(tokens.words, dictionary.language, dictionary.stemmer))
        if dictionary.noun_phrases:
            from superconcept.text.annotator.noun_phrases import roles_of

            roles = roles_of(tokens, dictionary.spacy_model)
        else:
            roles = np.full(count, ANYWHERE, dtype=np.uint8)
        joints = joints_of(tokens, lexicon)
        text = Text(tokens.word, tokens.gap, joints, roles, lexicon.hashes, lexicon.shape, lexicon.arabic)
        found = Found(
            np.full(count + 1, -1, np.int8), np.zeros(count + 1, np.int8), np.empty(count, np.int32)
        )

        find_longest(text, self._table, found, np.full((len(tokens.words), 4), UNKNOWN, np.int32))
        find_coordinated(text, self._table, found)
        find_prepositional(text, self._table, found)
        find_abbreviations(text, lexicon, tokens.offsets, dictionary.vocabulary, dictionary.window, found)

        firsts = np.flatnonzero(found.size > 0)
        offsets = np.searchsorted(firsts, tokens.offsets)
        document = np.repeat(np.arange(len(tokens)), np.diff(offsets))
        concept = settled(found.sense[firsts], document, dictionary.shared, dictionary.kin)
        return Matches(offsets, concept, tokens.start[firsts], tokens.end[firsts + found.size[firsts] - 1])

    def to_bytes(self) -> bytes:
        return packed(self._dictionary)

    @classmethod
    def from_bytes(cls, data: bytes) -> "Annotator":
        """The annotator that ``to_bytes`` wrote. Damaged bytes, or another version's, are an error."""
        return cls(unpacked(data))

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self).from_bytes, (self.to_bytes(),)

    def __deepcopy__(self, memo: dict[int, Any]) -> "Annotator":
        return self
