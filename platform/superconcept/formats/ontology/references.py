"""Links as people write them: to a concept's id or to its name."""

import re
from collections.abc import Sequence
from functools import cached_property

from superconcept.core.errors import InvalidInput
from superconcept.core.lookup import ConceptIndex, only_one
from superconcept.core.ontology import Concept
from superconcept.formats.ontology.obo import short_id

_URI = re.compile(r"https?://\S+")


class Directory:
    """Finds a concept by its id, else by its name, else by its name in any letter case and spacing."""

    def __init__(self, concepts: Sequence[Concept]) -> None:
        self._concepts = concepts
        self.ids = {concept.id for concept in concepts}

    def find(self, reference: str) -> str | None:
        if reference in self.ids:
            return reference
        # pandas saves a column of whole numbers with gaps in it as 101.0.
        if reference.endswith(".0") and reference[:-2].isdecimal() and reference[:-2] in self.ids:
            return reference[:-2]
        named = self._index.labelled(reference)
        return only_one(reference, named).id if named else None

    def find_all(self, reference: str) -> list[str]:
        """The ids that a link's end stands for. One that names nothing stays, to be reported as undefined.

        Commas and spaces are common inside names, so they divide only where that is beyond doubt.
        """
        if found := self.find(reference):
            return [found]
        words = [word for word in re.split(r",?\s+|,", reference) if word]
        if words and all(word in self.ids or _URI.fullmatch(word) for word in words):
            return [short_id(word) for word in words]
        parts = [self.find(part.strip()) for part in reference.split(",")]
        return [part for part in parts if part] if all(parts) else [reference]

    @cached_property
    def _index(self) -> ConceptIndex:
        return ConceptIndex(Concept(concept.id, concept.name) for concept in self._concepts if concept.name)


def resolve_links(concepts: Sequence[Concept], places: Sequence[str] = ()) -> None:
    """Turn each link's end into ids. ``places`` says where each concept was read, for messages."""
    directory = Directory(concepts)
    for position, concept in enumerate(concepts):
        try:
            if not directory.ids.issuperset(concept.broader):
                concept.broader = [key for parent in concept.broader for key in directory.find_all(parent)]
            if concept.related:
                links = concept.related
                concept.related = [(kind, key) for kind, other in links for key in directory.find_all(other)]
        except InvalidInput as error:
            raise error.at(places[position]) if places else error from None
