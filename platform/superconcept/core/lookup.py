"""Finding a concept by what people call it: its id, a former id, its name, a tree number or a synonym."""

import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from difflib import get_close_matches
from typing import Self

from superconcept.core import progress
from superconcept.core.errors import InvalidInput, NotFound, listing
from superconcept.core.ontology import Concept, Ontology

NEAREST = 5  # as many names as fit a line of a message
_PLAIN_PUNCTUATION = str.maketrans("‘’ʼ‐‑–—", "'''----")


def fold(text: str) -> str:
    """A text without what people vary unawares: letter case, spacing, and the shapes of ``'`` and ``-``."""
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text).translate(_PLAIN_PUNCTUATION)
    return " ".join(text.casefold().split())


class ConceptIndex:
    """Finds concepts by the first of these that fits.

    1. An id, a former id or a name, exactly as written. A former id leads to its successors, and says so.
    2. The same whatever the letter case (see ``fold``), or a tree number.
    3. A synonym, exactly as written and then whatever the letter case.

    Parameters
    ----------
    concepts : the concepts, in their ontology's order.
    former_ids : obsolete and alternative ids, each with its successors' ids.
    title : what messages call the ontology.

    Examples
    --------
    >>> index = ConceptIndex([Concept("D1", "Otter", ["Otter", "Lutra"])])
    >>> index.get("d1").name, index.position("lutra"), index.find("badger")
    ('Otter', 0, None)
    """

    def __init__(
        self,
        concepts: Iterable[Concept],
        former_ids: Mapping[str, Sequence[str]] | None = None,
        title: str = "The ontology",
    ) -> None:
        self._title = title
        self._concepts: list[Concept] = []
        self._positions: dict[str, int] = {}
        self._by_spelling: dict[str, list[Concept]] = {}
        for concept in concepts:
            self.add(concept)
        self._former_ids = former_ids or {}
        self._former_by_spelling = {fold(id): id for id in self._former_ids}

    @classmethod
    def of(cls, ontology: Ontology, title: str = "The ontology") -> Self:
        return cls(ontology.concepts, ontology.former_ids, title)

    def add(self, concept: Concept) -> None:
        """Enter a new concept, or the labels that a known one has gained."""
        if concept.id not in self._positions:
            self._positions[concept.id] = len(self._concepts)
            self._concepts.append(concept)
        for label in (concept.id, concept.name, *concept.tree_numbers, *concept.synonyms):
            sharing = self._by_spelling.setdefault(fold(label), [])
            if not sharing or sharing[-1] is not concept:
                sharing.append(concept)

    def __contains__(self, id: str) -> bool:
        """Whether a concept has exactly this id."""
        return id in self._positions

    def matching(self, wanted: str) -> list[Concept]:
        """Every concept that fits ``wanted`` equally well. An id that was retired for good is an error."""
        if wanted in self._positions:
            return [self._concepts[self._positions[wanted]]]
        if wanted in self._former_ids:
            return self._successors(wanted)
        spelling = fold(wanted)
        candidates = self._candidates(spelling)
        if found := [c for c in candidates if c.name == wanted]:
            return found
        if found := [c for c in candidates if fold(c.id) == spelling]:
            return found
        if spelling in self._former_by_spelling:
            return self._successors(self._former_by_spelling[spelling])
        if found := [c for c in candidates if fold(c.name) == spelling]:
            return found
        return [c for c in candidates if spelling in map(fold, c.tree_numbers)] or self.labelled(wanted)

    def labelled(self, wanted: str) -> list[Concept]:
        """The concepts with this name, or else this synonym. Ids and tree numbers do not count."""
        spelling = fold(wanted)
        candidates = self._candidates(spelling)
        return (
            [c for c in candidates if c.name == wanted]
            or [c for c in candidates if fold(c.name) == spelling]
            or [c for c in candidates if wanted in c.synonyms]
            or [c for c in candidates if spelling in map(fold, c.synonyms)]
        )

    def find(self, wanted: str) -> Concept | None:
        """The one concept that is meant, or None. If several fit, the error lists them."""
        found = self.matching(wanted)
        return only_one(wanted, found) if found else None

    def get(self, wanted: str) -> Concept:
        """The one concept that is meant. If there is none, the error gives the nearest names."""
        if concept := self.find(wanted):
            return concept
        raise self.unknown(wanted)

    def position(self, wanted: str) -> int:
        """The place of ``get(wanted)`` among the concepts."""
        return self._positions[self.get(wanted).id]

    def unknown(self, wanted: str) -> NotFound:
        """The error for a text that names no concept."""
        advice = "Give an id, a name or a synonym."
        if nearest := self.nearest(wanted):
            advice = f"The nearest names are {listing(map(repr, nearest))}."
        return NotFound(f"{self._title} has no concept {wanted!r:.80}. {advice}")

    def nearest(self, wanted: str) -> list[str]:
        """The names that are spelt most like a text, followed by the shortest that contain it."""
        spelling = fold(wanted)
        names = {fold(concept.name): concept.name for concept in self._concepts}
        similar = get_close_matches(spelling, names, NEAREST, cutoff=0.7)  # 0.7 lets two slips in seven pass
        containing = sorted((name for name in names if spelling and spelling in name), key=len)
        return [names[name] for name in dict.fromkeys(similar + containing)][:NEAREST]

    def _candidates(self, spelling: str) -> list[Concept]:
        return list({concept.id: concept for concept in self._by_spelling.get(spelling, ())}.values())

    def _successors(self, former_id: str) -> list[Concept]:
        ids = self._former_ids[former_id]
        successors = [self._concepts[self._positions[id]] for id in ids if id in self._positions]
        return followed(former_id, successors, self._title)


def followed(former_id: str, successors: list[Concept], title: str) -> list[Concept]:
    """The successors of a former id, once the user has been told of them."""
    if not successors:
        raise NotFound(f"{title} has made {former_id} obsolete, and names no successor.")
    progress.say(f"{former_id} has been replaced by {_described(successors)}.")
    return successors


def only_one(wanted: str, found: list[Concept]) -> Concept:
    """The concept that was found for a text, or an error that offers the choice if there are several."""
    if len(found) > 1:
        raise InvalidInput(
            f"Several concepts are called {wanted!r:.80}. Give one of their ids: {_described(found)}."
        )
    return found[0]


def _described(concepts: list[Concept]) -> str:
    return listing(c.id if c.id == c.name else f"{c.id} ({c.name})" for c in concepts)
