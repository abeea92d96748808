"""Writing one state of the database to a backup."""

import gzip
from collections import Counter
from collections.abc import Iterator
from typing import IO

from superconcept.core import progress
from superconcept.core.parallel import in_threads
from superconcept.graph.database import Database, Row, Transaction
from superconcept.graph.store import names
from superconcept.graph.store.backup_file import MAGIC, Page, line
from superconcept.graph.store.names import FORMAT_VERSION, SPAN, Stored

PAGE = 500  # nodes; with their links, a few megabytes of abstracts or mentions


def write(database: Database, stream: IO[bytes]) -> dict[str, int]:
    """Write the backup, and count its nodes and links.

    Neo4j gives readers no snapshot. The first attempt only reads. If a name or an annotation moved
    meanwhile, the second holds the locks that they need, so writers wait for it.
    """

    def state() -> tuple[list[Stored], list[Row]]:
        return names.listed(database), database.read("ledgers")

    def while_writers_wait(tx: Transaction) -> dict[str, int]:
        owners = names.locked(tx)
        tx.run("hold_owners")
        return _export(database, owners, stream)

    before = state()
    totals = _export(database, before[0], stream)
    return totals if state() == before else database.transaction(while_writers_wait)


def _export(database: Database, owners: list[Stored], stream: IO[bytes]) -> dict[str, int]:
    keys = [owner.key for owner in owners]
    ranges = [bounds for key in keys for bounds in _key_ranges(database, key)]

    def fetch(task: tuple[str, dict[str, int]]) -> list[Page]:
        part, bounds = task
        return [
            Page(part, **row) for row in database.read(f"export_{part}", **bounds, owners=keys, span=SPAN)
        ]

    stream.seek(0)
    stream.truncate()
    totals = Counter(nodes=0, links=0)
    with gzip.GzipFile("", "wb", 1, stream) as packed, progress.step("Backing up") as advance:
        packed.write(line({"file": MAGIC, "format": FORMAT_VERSION, "owners": list(map(vars, owners))}))
        for pages in in_threads(fetch, [(part, bounds) for part in ("nodes", "links") for bounds in ranges]):
            for page in pages:
                packed.write(line(page))
                totals[page.part] += page.size
                advance(page.size)
        packed.write(line(["end", totals]))
    return dict(totals)


def _key_ranges(database: Database, owner: int) -> Iterator[dict[str, int]]:
    after = owner - 1
    while last := database.read("page_end", after=after, stop=owner + SPAN, length=PAGE)[0]["last"]:
        yield {"after": after, "last": last}
        after = last
