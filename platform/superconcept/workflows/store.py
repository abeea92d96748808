"""What every workflow is given: the database, and what has been derived from it."""

import os
from collections.abc import Callable, Hashable, Iterable
from typing import TypeVar

from superconcept.core.cache import Recent
from superconcept.core.errors import InvalidInput
from superconcept.graph.database import Database
from superconcept.graph.store import names
from superconcept.graph.store.names import Kind, Stored

Result = TypeVar("Result")
File = str | os.PathLike[str]
Names = str | Iterable[str]
REMEMBERED = 48  # a job keeps about ten things for an ontology and a corpus


class Store:
    """A connection, with consistent reads and a memory of what was derived from stored things."""

    def __init__(self, database: Database) -> None:
        self.database = database
        self._derived = Recent(REMEMBERED)

    def read(self, kind: Kind, name: str, work: Callable[[Stored], Result]) -> Result:
        """Call ``work`` with one whole version of a stored thing; again, if it is replaced meanwhile."""
        return names.read_consistently(self.database, [(kind, name)], work)

    def read_with(
        self, corpus: str, ontologies: Names, work: Callable[[Stored, list[Stored]], Result]
    ) -> Result:
        """The same for a corpus and some ontologies."""
        wanted: list[tuple[Kind, str]] = [("corpus", corpus)]
        wanted += [("ontology", name) for name in as_list(ontologies)]
        return names.read_consistently(self.database, wanted, lambda first, *rest: work(first, list(rest)))

    def remembered(
        self, what: Hashable, stored: Stored, make: Callable[[], Result], texts_only: bool = False
    ) -> Result:
        """Keep what was derived from a stored thing's content, or from a corpus's texts whatever its
        labels."""

        def make_and_vouch() -> Result:
            value = make()
            self.still_named(stored)
            return value

        version = (stored.key, stored.text_digest) if texts_only else stored.digest
        return self._derived.get((what, stored.kind, stored.name, version), make_and_vouch)

    def still_named(self, stored: Stored) -> None:
        """Vouch for what has been read of ``stored`` so far, before anything made from it is kept."""
        if names.lookup(self.database, stored.kind, stored.name) != stored:
            raise names.Moved(f"{stored.name} was replaced while it was read.")


def as_list(values: Names) -> list[str]:
    """One name or several, each once."""
    if not isinstance(values, Iterable):
        raise InvalidInput(f"{values!r} is neither a name nor a list of names.")
    return [values] if isinstance(values, str) else list(dict.fromkeys(values))
