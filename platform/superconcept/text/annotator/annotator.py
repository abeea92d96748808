"""Finding an ontology's concepts in text."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

import numpy as np

from superconcept.core.ontology import Hierarchy, Ontology
from superconcept.text import VERSION
from superconcept.text.annotator.abbreviations import find_abbreviations
from superconcept.text.annotator.coordination import find_coordinated
from superconcept.text.annotator.cues import compile_cues
from superconcept.text.annotator.dictionary import Dictionary, compile_dictionary
from superconcept.text.annotator.joints import find_joints
from superconcept.text.annotator.key_index import index_keys
from superconcept.text.annotator.lexicon import Lexicon, describe_words
from superconcept.text.annotator.lexicon_cache import LexiconCache
from superconcept.text.annotator.matching import find_longest
from superconcept.text.annotator.mentions import Matches, Mention, list_mentions
from superconcept.text.annotator.negation import mark_negated
from superconcept.text.annotator.nesting import list_nested_spans, list_spans
from superconcept.text.annotator.rewording import find_reworded
from superconcept.text.annotator.senses import disambiguate
from superconcept.text.annotator.serialisation import read_dictionary, write_dictionary
from superconcept.text.annotator.state import ANYWHERE, Found, Table, Text, nothing_found
from superconcept.text.annotator.usage import apply_usage
from superconcept.text.annotator.verbs import drop_verbs
from superconcept.text.tokens import Tokens, tokenize

__all__ = ["STAGES", "VERSION", "Annotator", "Matches", "Mention"]

# Each stage reads the text and the mentions so far, and adds, replaces, drops or flags mentions in place.
STAGES: list[Callable[[Text, Table, Found], None]] = [
    find_longest,
    find_reworded,
    find_coordinated,
    drop_verbs,
    find_abbreviations,
    mark_negated,
]


class Annotator:
    """Finds the concepts of one ontology in any text. Threads may share it.

    A text's mentions do not depend on the texts that come with it or came before it.

    Examples
    --------
    >>> [[fever, cough]] = kb.annotator("mesh").find(["He denies fever but has a cough."])
    >>> fever.concept, fever.negated, cough.negated
    ('D005334', True, False)
    """

    def __init__(self, dictionary: Dictionary) -> None:
        self._dictionary = dictionary
        self._table = Table(
            dictionary.phrases,
            index_keys(dictionary.phrases.keys),
            dictionary.bags,
            index_keys(dictionary.bags.keys, spare_bits=1),
            dictionary.vocabulary,
            compile_cues(dictionary.language),
            dictionary.window,
        )
        self._ids = np.array(dictionary.concept_ids, dtype=object)
        self._lexicons = LexiconCache(partial(_describe, dictionary))

    @classmethod
    def build(cls, ontology: Ontology, hierarchy: Hierarchy) -> "Annotator":
        """An annotator for the ontology's synonyms, under its settings."""
        return cls(compile_dictionary(ontology, hierarchy))

    @property
    def concept_ids(self) -> list[str]:
        """Every concept of the ontology, in its order, whether or not it can match."""
        return self._dictionary.concept_ids

    def find(self, texts: Iterable[str], *, nested: bool = False) -> list[list[Mention]]:
        """Each text's mentions, in text order.

        Parameters
        ----------
        texts : any number of strings.
        nested : also give the concepts inside a longer mention, each after the mention that holds it.
            Without it, mentions never overlap.

        Examples
        --------
        >>> [mentions] = kb.annotator("hp").find(["bilateral renal agenesis"], nested=True)
        >>> [(start, end) for concept, start, end in mentions]
        [(0, 24), (0, 9), (10, 24)]
        """
        return list_mentions(self.match(tokenize(texts), nested=nested), self._ids)

    def match(self, tokens: Tokens, *, nested: bool = False) -> Matches:
        """What ``find`` finds, as arrays, in texts that are already tokenised."""
        text, found = self._prepare(tokens), nothing_found(len(tokens.word))
        for stage in STAGES:
            stage(text, self._table, found)
        spans = list_nested_spans(text, self._table, found) if nested else list_spans(found)
        offsets = spans.first.searchsorted(tokens.offsets)
        shared, relatives = self._dictionary.shared, self._dictionary.relatives
        concept = disambiguate(spans.sense, spans.is_outermost, offsets, shared, relatives)
        return Matches(
            offsets, concept, tokens.start[spans.first], tokens.end[spans.last], found.flags[spans.first]
        )

    def _prepare(self, tokens: Tokens) -> Text:
        lexicon = self._lexicons.look_up(tokens)
        if self._dictionary.noun_phrases:
            from superconcept.text.annotator.noun_phrases import roles_of

            roles = roles_of(tokens, self._dictionary.spacy_model)
        else:
            roles = np.full(len(tokens.word), ANYWHERE, dtype=np.uint8)
        joints = find_joints(tokens, lexicon)
        return Text(tokens.offsets, tokens.word, tokens.gap, tokens.pause, joints, roles, *lexicon)

    def to_bytes(self) -> bytes:
        """The compiled annotator, for ``from_bytes``."""
        return write_dictionary(self._dictionary)

    @classmethod
    def from_bytes(cls, data: bytes) -> "Annotator":
        """The annotator that ``to_bytes`` wrote. Damaged bytes, or another version's, are an error."""
        return cls(read_dictionary(data))

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self).from_bytes, (self.to_bytes(),)

    def __deepcopy__(self, memo: dict[int, Any]) -> "Annotator":
        return self


def _describe(dictionary: Dictionary, words: list[str]) -> Lexicon:
    lexicon = describe_words(words, dictionary.language, dictionary.stemmer)
    apply_usage(dictionary.usage, lexicon)
    return lexicon
