"""What each category is tied to: concepts, descriptions, or both."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from superconcept.core.errors import listing
from superconcept.core.labels import spelling_key
from superconcept.core.lookup import ConceptIndex
from superconcept.features.blocks.ties import Ties
from superconcept.features.space import ConceptSpace

_LIST_SEPARATOR = re.compile(r"\s*[,/&]\s*|\s+and\s+")
_CODE = re.compile(
    r"[A-Za-z]{0,3}[\d\W_]+|\w+:[\d/]\S+"
)  # such as 7, C04 or HP:0001250: it describes nothing
_WORD_BREAK = re.compile(r"[_\s]+|(?<=[a-z])(?=[A-Z][a-z])")


class TiedConcept(NamedTuple):
    ontology: str
    id: str
    name: str


@dataclass(frozen=True)
class Tie:
    """A category's concepts, and the texts that describe it. A concept's name counts as a description."""

    category: str
    concepts: tuple[TiedConcept, ...] = ()
    descriptions: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        """What people call the category."""
        return self.concepts[0].name if len(self.concepts) == 1 else self.category

    def as_json(self) -> dict[str, Any]:
        concepts = [concept._asdict() for concept in self.concepts]
        return {"category": self.category, "concepts": concepts, "descriptions": list(self.descriptions)}


@dataclass(frozen=True)
class Finder:
    """Finds one ontology's concepts by what people call them."""

    space: ConceptSpace
    index: ConceptIndex

    def find(self, text: str, by_id: bool) -> list[TiedConcept]:
        """The concepts that all of ``text`` names, such as ``D009369``, ``birds`` or ``birds and fish``."""
        ids = [concept.id for concept in self.index.matching(text)] if by_id else []
        ids = ids or self._named(as_words(text))
        if not ids:
            parts = [self._named(part) for part in _LIST_SEPARATOR.split(as_words(text)) if part]
            ids = [id for part in parts for id in part] if all(parts) else []
        return [TiedConcept(self.space.name, id, self.index.get(id).name) for id in ids]

    def _named(self, words: str) -> list[str]:
        if concepts := self.index.labelled(words):
            return [concept.id for concept in concepts]
        (mentions,) = self.space.annotator.find([words])
        return [concept for concept, start, end in mentions if end - start == len(words)]


def as_words(name: str) -> str:
    """A name as it would stand in a sentence: ``card_arrival`` and ``cardArrival`` become two words."""
    return _WORD_BREAK.sub(" ", name).strip()


def tie(category: str, values: Sequence[str], finders: Sequence[Finder]) -> Tie:
    """Each value is a concept if an ontology has it, and otherwise a description.

    Without values, the category's own name is the value. Beside descriptions it may still name a concept.
    """

    def find(text: str, by_id: bool) -> list[TiedConcept]:
        return [concept for finder in finders for concept in finder.find(text, by_id)]

    concepts: list[TiedConcept] = []
    descriptions: list[str] = []
    for value in values or [category]:
        found = find(value, by_id=True)
        concepts += found
        if found and not find(value, by_id=False):
            descriptions += [concept.name for concept in found]
        elif found or not _CODE.fullmatch(value):
            descriptions.append(as_words(value))
    if not concepts:
        concepts = find(category, by_id=False)
        descriptions += [concept.name for concept in concepts]
    return Tie(category, tuple(dict.fromkeys(concepts)), tuple(dict.fromkeys(descriptions)))


def tie_blocks(ties: Sequence[Tie]) -> list[Ties]:
    """A block for each ontology that a category is tied to."""
    pairs = [(tie.category, concept) for tie in ties for concept in tie.concepts]
    blocks = []
    for ontology in dict.fromkeys(concept.ontology for _, concept in pairs):
        own = [(category, concept.id) for category, concept in pairs if concept.ontology == ontology]
        categories, concepts = zip(*own, strict=True)
        blocks.append(Ties(ontology, categories, concepts))
    return blocks


def ties_of(
    categories: Mapping[str, Sequence[str]], labels: Iterable[str], finders: Sequence[Finder]
) -> tuple[Tie, ...]:
    """A tie for each of the categories, spelt as the ``labels`` are, and for each label that they lack."""
    values: dict[str, list[str]] = {label: [] for label in sorted(labels)}
    spellings = {spelling_key(label): label for label in values}
    for category, own in categories.items():
        name = category if category in values else spellings.setdefault(spelling_key(category), category)
        values.setdefault(name, []).extend(own)
    return tuple(tie(category, own, finders) for category, own in values.items())


def summary(ties: Sequence[Tie]) -> list[str]:
    """Sentences that say what the categories were tied to."""
    kinds = {
        "Tied to concepts": [
            f"{tie.category} ({', '.join(c.name for c in tie.concepts)})" for tie in ties if tie.concepts
        ],
        "Tied to a description only": [tie.category for tie in ties if tie.descriptions and not tie.concepts],
        "Tied to nothing, so known only from labels": [tie.category for tie in ties if not tie.descriptions],
    }
    return [f"{kind}: {listing(names, 30)}." for kind, names in kinds.items() if names]
