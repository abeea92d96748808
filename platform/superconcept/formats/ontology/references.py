"""Links as people write them: to a concept's id or to its name."""

from superconcept.core.errors import listing
from superconcept.core.ontology import Concept
from superconcept.formats.sources import Source, shown


class Directory:
    """Finds a concept by its id, else by its name, else by its name in any letter case and spacing."""

    def __init__(self, concepts: list[Concept], source: Source) -> None:
        self._source = source
        self._ids = {concept.id for concept in concepts}
        self._exact: dict[str, dict[str, None]] = {}
        self._loose: dict[str, dict[str, None]] = {}
        for concept in concepts:
            self._exact.setdefault(concept.name, {})[concept.id] = None
            self._loose.setdefault(_loosely(concept.name), {})[concept.id] = None

    def find(self, reference: str, line: int | None) -> str | None:
        if reference in self._ids:
            return reference
        # pandas saves a column of whole numbers with gaps in it as 101.0.
        if reference.endswith(".0") and reference[:-2].isdecimal() and reference[:-2] in self._ids:
            return reference[:-2]
        ids = self._exact.get(reference) or self._loose.get(_loosely(reference), {})
        if len(ids) > 1:
            raise self._source.error(
                f"{shown(reference)} is the name of {len(ids):,} concepts ({listing(ids)}). "
                "Refer to the one that you mean by its id.",
                line,
            )
        return next(iter(ids), None)


def resolve_links(concepts: list[Concept], lines: list[int], source: Source) -> None:
    """Turn each link's end into an id. One that names nothing stays, to be reported as undefined."""
    find = Directory(concepts, source).find
    for concept, line in zip(concepts, lines, strict=True):
        concept.broader = [find(parent, line) or parent for parent in concept.broader]
        concept.related = [(kind, find(other, line) or other) for kind, other in concept.related]


def _loosely(name: str) -> str:
    return " ".join(name.casefold().split())
