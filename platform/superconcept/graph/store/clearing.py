"""Clearing away what has no name and no live writer. Safe to interrupt, and to run twice at once."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from superconcept.core import progress
from superconcept.graph.database import Database, Transaction
from superconcept.graph.server.disk import DiskFull
from superconcept.graph.store import names
from superconcept.graph.store.names import SPAN

PAGE = 2_000


def sweep(database: Database, ended: str | None = None) -> None:
    """``ended`` is a writer that has finished, though the server may not have noticed yet."""
    with suppress(DiskFull):  # deleting writes to the log too, and can wait for a later load
        _sweep(database, ended)


def _sweep(database: Database, ended: str | None) -> None:
    nameless = database.read("nameless")
    if not nameless:
        return
    live = {row["writer"] for row in database.write("live_writers")} - {ended}
    keys = [row["key"] for row in nameless if row["writer"] is None or row["writer"] not in live]

    def abandon(tx: Transaction) -> list[int]:
        names.locked(tx)
        return [row["key"] for row in tx.run("abandon", keys=keys)]

    for key in database.transaction(abandon) if keys else ():
        with progress.step("Clearing away replaced or unfinished data"):
            _clear(database, key)


def clear_mentions(
    database: Database, corpus: int, ontology: int, guard: Callable[[Transaction], bool]
) -> None:
    """Delete from the documents' side, which is several times as fast as from the concepts'."""
    _page_by_page(database, "delete_mentions", corpus, guard, low=ontology, high=ontology + SPAN)


def _clear(database: Database, key: int) -> None:
    def still_there(tx: Transaction) -> bool:  # and locked, so that two sweepers take turns
        return bool(tx.run("hold_abandoned", key=key))

    for row in database.read("annotating_corpora", key=key):
        clear_mentions(database, row["key"], key, still_there)
    # Links go first and from below, so that no transaction has to hold all the links of a top concept.
    _page_by_page(database, "delete_links", key, still_there)
    _page_by_page(database, "delete_members", key, still_there)
    database.transaction(lambda tx: still_there(tx) and tx.run("delete_owner", key=key))


def _page_by_page(
    database: Database, query: str, owner: int, guard: Callable[[Transaction], bool], **parameters: int
) -> None:
    def page(after: int, tx: Transaction) -> int | None:
        if not guard(tx):
            return None
        last: int | None = tx.run("page_end", after=after, stop=owner + SPAN, length=PAGE)[0]["last"]
        if last:
            tx.run(query, after=after, last=last, **parameters)
        return last

    after: int | None = owner
    while after:
        after = database.transaction(partial(page, after))
