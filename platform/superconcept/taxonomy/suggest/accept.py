"""Adding accepted suggestions to an ontology."""

from collections.abc import Iterable, Mapping
from copy import deepcopy
from dataclasses import replace
from graphlib import CycleError, TopologicalSorter
from itertools import count
from typing import Any

from superconcept.core.errors import InvalidInput, NotFound, listing
from superconcept.core.lookup import ConceptIndex, fold
from superconcept.core.ontology import Concept, Ontology


def with_suggestions(
    ontology: Ontology | None, accepted: Iterable[Mapping[str, Any]], language: str = "en"
) -> Ontology:
    """A copy of the ontology, or a new one in ``language``, with a concept for each accepted phrase.

    A row has a ``phrase``, and may have a ``parent``, ``synonyms`` parted by semicolons and a ``category``.
    The parent is the id or label of a concept, another accepted phrase, or else the row's category, which
    then becomes a concept that is not itself matched in text. A phrase that is a label already, or that
    stands in several rows, remains one concept and gains each parent. Under a concept with tree numbers, a
    new one gets a number below each of them.
    """
    editor = _Editor(deepcopy(ontology) if ontology else Ontology([], language))
    rows = [row for row in accepted if row["phrase"].strip()]
    if not rows:
        raise InvalidInput("No suggestion was accepted. Keep at least one row with a phrase.")
    children = [editor.labelled(row["phrase"], row.get("synonyms", "").split(";")) for row in rows]
    links = []
    for child, row in zip(children, rows, strict=True):
        if wanted := row.get("parent", "").strip():
            parent = editor.parent(wanted, row.get("category", "").strip(), child)
            if parent is not child:
                links.append((child, parent))
    editor.link(links)
    settings = editor.ontology.settings
    if settings.branches:  # what was accepted is to be matched, wherever it hangs
        branches = dict.fromkeys([*settings.branches, *(child.id for child in children)])
        editor.ontology.settings = replace(settings, branches=tuple(branches))
    return editor.ontology


class _Editor:
    def __init__(self, ontology: Ontology) -> None:
        self.ontology = ontology
        self.index = ConceptIndex.of(ontology)
        self.numbers = {number for concept in ontology.concepts for number in concept.tree_numbers}

    def _new(self, name: str) -> Concept:
        ids = (name if n == 1 else f"{name} ({n})" for n in count(1))
        concept = Concept(next(id for id in ids if id not in self.index), name)
        self.ontology.concepts.append(concept)
        self.index.add(concept)
        return concept

    def labelled(self, phrase: str, synonyms: list[str]) -> Concept:
        """The concept that has the phrase as a label, or a new one. It gains the labels that no other has."""
        known = self.index.labelled(phrase)
        concept = known[0] if known else self._new(phrase.strip())
        for label in filter(None, map(str.strip, [phrase, *synonyms])):
            owners = self.index.labelled(label)
            is_taken = owners and owners[0] is not concept
            if not is_taken and fold(label) not in map(fold, concept.synonyms):
                concept.synonyms.append(label)
        self.index.add(concept)
        return concept

    def parent(self, wanted: str, category: str, child: Concept) -> Concept:
        if wanted == category and wanted not in self.index:  # a code such as B01 is no tree number here
            known = self.index.labelled(wanted)
            return known[0] if known else self._new(wanted)
        if found := self.index.find(wanted):
            return found
        nearest = self.index.nearest(wanted)
        hint = f" The nearest names are {listing(map(repr, nearest))}." if nearest else ""
        raise NotFound(
            f"The parent {wanted!r} of {child.name!r} is not in the ontology. Correct it, leave it empty, "
            f"or add a row with it as the phrase.{hint}"
        )

    def link(self, links: list[tuple[Concept, Concept]]) -> None:
        """Make each link that is new, a parent's own links first, so that tree numbers pass down a chain."""
        order: TopologicalSorter[str] = TopologicalSorter()
        parents: dict[str, list[Concept]] = {}
        for child, parent in links:
            order.add(child.id, parent.id)
            parents.setdefault(child.id, []).append(parent)
        try:
            ids = list(order.static_order())
        except CycleError as error:
            ring = listing(self.index.get(key).name for key in error.args[1][1:])
            raise InvalidInput(f"{ring} would each be above the other. Clear one parent.") from error
        for child in (self.index.get(key) for key in ids):
            for parent in parents.get(child.id, ()):
                if parent.id not in child.broader:
                    child.broader.append(parent.id)
                    child.tree_numbers += map(self._number_below, parent.tree_numbers)

    def _number_below(self, above: str) -> str:
        """A number with a letter in its last part, which no release of MeSH will give to something else."""
        number = next(new for n in count(1) if (new := f"{above}.S{n}") not in self.numbers)
        self.numbers.add(number)
        return number
