"""What every group of the knowledge base's methods stands on."""

import hashlib
import json
from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path
from typing import Any, Self, TypeVar

from superconcept.errors import SuperconceptError
from superconcept.graph import names
from superconcept.graph.database import Database
from superconcept.graph.names import Kind, Stored

Result = TypeVar("Result")
Names = str | Iterable[str]


class Base:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._memo: dict[tuple[str, str], tuple[str, Any]] = {}

    def close(self) -> None:
        """Close the connection. The local server stays running for other processes."""
        self._database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def _read(self, kind: Kind, name: str, work: Callable[[Stored], Result]) -> Result:
        """Call ``work`` with one whole version of a stored thing; again, if it is replaced meanwhile."""
        return names.steadily(self._database, [(kind, name)], work)

    def _read_with(
        self, corpus: str, ontologies: Names, work: Callable[[Stored, list[Stored]], Result]
    ) -> Result:
        """The same for a corpus and some ontologies."""
        wanted: list[tuple[Kind, str]] = [("corpus", corpus)]
        wanted += [("ontology", name) for name in as_list(ontologies)]
        return names.steadily(self._database, wanted, lambda first, *rest: work(first, list(rest)))

    def _remembered(self, what: str, stored: Stored, make: Callable[[], Result]) -> Result:
        """Keep what was derived from a stored thing, for as long as its name has that content."""
        digest, value = self._memo.get((what, stored.name), ("", None))
        if digest != stored.digest:
            value = make()
            self._still_named(stored)
            self._memo[what, stored.name] = stored.digest, value
        return value

    def _still_named(self, stored: Stored) -> None:
        """Vouch for what has been read of ``stored`` so far, before anything made from it is kept."""
        if names.lookup(self._database, stored.kind, stored.name) != stored:
            raise names.Moved(f"{stored.name} was replaced while it was read.")


def as_list(values: Names) -> list[str]:
    """One name or several, each once."""
    if not isinstance(values, Iterable):
        raise SuperconceptError(f"{values!r} is neither a name nor a list of names.")
    return [values] if isinstance(values, str) else list(dict.fromkeys(values))


def stamp(*parts: Any, files: Iterable[Path] = ()) -> str:
    """A hash of some values, some files and this program: if it is unchanged, so is what they lead to."""
    digest = hashlib.sha256(json.dumps([_code_stamp(), *parts], sort_keys=True, default=repr).encode())
    for path in files:
        with path.open("rb") as stream:
            digest.update(hashlib.file_digest(stream, "sha256").digest())
    return digest.hexdigest()


@cache
def _code_stamp() -> str:
    modules = sorted(file for kind in ("*.py", "*.txt") for file in Path(__file__).parents[1].rglob(kind))
    return hashlib.sha256(b"".join(module.read_bytes() for module in modules)).hexdigest()
