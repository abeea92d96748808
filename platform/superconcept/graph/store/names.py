"""Stored things and their names.

An ontology, a corpus or an experiment is an *owner*. Its key is a multiple of 2**32 and its members' keys
follow it, so the member at a position, or a page of members, is one look-up in the key index.
"""

import hashlib
import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any, Literal, TypeVar

from superconcept.core.errors import InvalidInput, NotFound, Unavailable, listing
from superconcept.graph.database import Database, Row, Transaction

Kind = Literal["ontology", "corpus", "experiment", "proposal"]
Result = TypeVar("Result")

FORMAT_VERSION = 2  # of the database and of backups
SPAN = 1 << 32
EXTRAS = 1 << 31  # categories, dependencies and caches are keyed from here, clear of the positions
NAME_LIMIT = 200
READ_ATTEMPTS = 20


@dataclass(frozen=True)
class Stored:
    """One version of a named thing. ``digest`` stands for its content."""

    kind: Kind
    name: str
    key: int
    size: int
    digest: str
    source: str | None = field(compare=False)  # stands for the files and options that it was read from
    summary: dict[str, Any]
    revision: int = 0  # counts the changes made in place
    # Of a corpus: digests of its ids and texts alone, as it was loaded and after each addition.
    text_digests: list[str] = field(default_factory=list)

    @property
    def text_digest(self) -> str:
        """Stands for a corpus's ids and texts, in order. A change of labels leaves it as it is."""
        return self.text_digests[-1] if self.text_digests else self.digest

    @property
    def first(self) -> int:
        return self.key + 1

    def pages(self, length: int) -> Iterator[dict[str, int]]:
        return pages(self.key, 0, self.size, length)


class Moved(Unavailable):
    """What was being read or annotated has been replaced meanwhile."""


def pages(owner: int, start: int, stop: int, length: int) -> Iterator[dict[str, int]]:
    """The key ranges of the members at positions ``start`` to ``stop``, as query parameters."""
    for position in range(start, stop, length):
        yield {"start": owner + 1 + position, "stop": owner + 1 + min(position + length, stop)}


def derived_digest(digest: str, *changes: Any) -> str:
    """The digest of something after some changes, which are plain data."""
    return hashlib.sha256(json.dumps([digest, *changes]).encode()).hexdigest()


def check_name(name: str) -> None:
    if not (isinstance(name, str) and name.strip() and name.isprintable() and len(name) <= NAME_LIMIT):
        raise InvalidInput(f"{name!r:.60} cannot be a name. Use 1 to {NAME_LIMIT} printable characters.")


def _stored(rows: list[Row]) -> list[Stored]:
    return [Stored(**{**row, "summary": json.loads(row["summary"])}) for row in rows]


def listed(database: Database, kind: Kind | None = None) -> list[Stored]:
    return _stored(database.read("named", kind=kind, name=None))


def lookup(database: Database, kind: Kind, name: str) -> Stored | None:
    return next(iter(_stored(database.read("named", kind=kind, name=name))), None)


def find(database: Database, kind: Kind, name: str) -> Stored:
    return database.transaction(lambda tx: _find(tx, kind, name), write=False)


def _find(tx: Transaction, kind: Kind, name: str) -> Stored:
    if found := _stored(tx.run("named", kind=kind, name=str(name))):
        return found[0]
    known = listing(row["name"] for row in tx.run("named", kind=kind, name=None))
    choices = f"The stored ones are {known}." if known else "None is stored yet."
    raise NotFound(f"There is no {kind} named {name!r}. {choices}")


def lock(tx: Transaction) -> int:
    """Take the lock under which names move, and give the database's format version."""
    return int(tx.run("lock", format=FORMAT_VERSION)[0]["format"])


def locked(tx: Transaction, kind: Kind | None = None) -> list[Stored]:
    """Take the lock, and give what is named now."""
    lock(tx)
    return _stored(tx.run("named", kind=kind, name=None))


def find_locked(tx: Transaction, kind: Kind, name: str) -> Stored:
    """Take the lock, and give what has this name now."""
    lock(tx)
    return _find(tx, kind, name)


def read_consistently(
    database: Database, wanted: list[tuple[Kind, str]], work: Callable[..., Result]
) -> Result:
    """Call ``work`` with the stored things of these names, and again if one of them changed meanwhile.

    Neo4j gives readers no snapshot, so whatever a read of a replaced thing returns or raises is void.
    """

    def current() -> list[Stored]:
        return [find(database, kind, name) for kind, name in wanted]

    before = current()
    for _ in range(READ_ATTEMPTS):
        try:
            result = work(*before)
        except Exception:
            if (after := current()) == before:
                raise
        else:
            if (after := current()) == before:
                return result
        before = after
    names = listing(name for _, name in wanted)
    raise Unavailable(f"{names} kept being replaced while it was read. Try again when the loads end.")
