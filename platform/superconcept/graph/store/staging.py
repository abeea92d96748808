"""Writing whole or not at all: fill a nameless owner, then move a name to it in one transaction."""

import json
import secrets
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from itertools import count
from typing import Any

from superconcept.core.errors import SuperconceptError, Unavailable
from superconcept.graph.database import Database, Row, Transaction
from superconcept.graph.store import names
from superconcept.graph.store.clearing import sweep
from superconcept.graph.store.names import SPAN, Kind, Stored

_CLEARED = "The load lost its connection and another process cleared it away. Run it again."


class Staging:
    """One load. Its owners are left alone for as long as its connection holds a transaction open."""

    def __init__(self, database: Database, writer: str) -> None:
        self.database = database
        self.writer = writer
        self.owners: list[int] = []
        self._batches = count(1)
        self._background = ThreadPoolExecutor(1)
        self._pending: Future[list[Row]] | None = None

    def new_owner(self, kind: Kind, key: int | None = None) -> int:
        """Create a nameless owner, under the given key if that is free, and return its key."""
        fill = {"label": kind.capitalize()}
        while True:
            key = key or (1 + secrets.randbelow(2**30)) * SPAN
            given = {"key": key, "kind": kind, "writer": self.writer}
            if self.database.transaction(lambda tx, given=given: tx.run("new_owner", fill, **given)):  # type: ignore[misc]
                self.owners.append(key)
                return key
            key = None

    def write(self, query: str, fill: dict[str, str] | None = None, /, **parameters: Any) -> None:
        """Send a batch while the caller prepares the next. A batch that is sent twice counts once."""
        batch = next(self._batches)

        def work(tx: Transaction) -> list[Row]:
            claims = tx.run("claim_batch", keys=self.owners, batch=batch)
            if len(claims) < len(self.owners):
                raise Unavailable(_CLEARED)
            return tx.run(query, fill, **parameters) if claims[0]["fresh"] else []

        self.flush()
        self._pending = self._background.submit(self.database.transaction, work)

    def flush(self) -> None:
        pending, self._pending = self._pending, None
        if pending:
            pending.result()

    def publish(self, new: Stored, replace: bool) -> Stored:
        """Name the filled owner, and return what now holds its content.

        Stored content that is the same stays, with its mentions. Without ``replace``, it may have any
        name, and new content takes the first free one of ``name``, ``name-2``, ...
        """

        def work(tx: Transaction) -> Stored:
            stored = names.locked(tx, new.kind)
            if same := same_content(stored, new, replace):
                tx.run("set_source", key=same.key, source=new.source)
                return same
            name, taken = new.name, {other.name for other in stored}
            for number in count(2):
                if replace or name not in taken:
                    break
                name = f"{new.name}-{number}"
            named = Stored(**{**vars(new), "name": name})
            move_name(tx, named)
            return named

        self.flush()
        return self.database.transaction(work)


def same_content(stored: list[Stored], new: Stored, replace: bool) -> Stored | None:
    same = [s for s in stored if s.digest == new.digest and (s.name == new.name or not replace)]
    return min(same, key=lambda other: other.name != new.name, default=None)


def move_name(tx: Transaction, new: Stored) -> None:
    """Give a staged owner its name, taking it from any other. The caller holds the lock."""
    tx.run("unname", kind=new.kind, name=new.name, spared=new.key)
    if not tx.run("name", **{**vars(new), "summary": json.dumps(new.summary)}):
        raise Unavailable(_CLEARED)


@contextmanager
def staged(database: Database) -> Iterator[Staging]:
    """A load. Whatever it leaves without a name, its own work or what it replaced, is cleared at the end."""
    sweep(database)
    staging = Staging(database, secrets.token_hex(8))
    try:
        with database.presence(staging.writer):
            yield staging
    except Exception:
        with suppress(SuperconceptError):
            staging.flush()
        with suppress(SuperconceptError):  # the next load clears up if this one cannot
            sweep(database, ended=staging.writer)
        raise
    sweep(database, ended=staging.writer)


def delete(database: Database, kind: Kind, name: str) -> None:
    def work(tx: Transaction) -> None:
        names.locked(tx, kind)
        tx.run("unname", kind=kind, name=name, spared=0)

    names.find(database, kind, name)
    database.transaction(work)
    sweep(database)
