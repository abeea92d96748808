"""Restoring a backup: all of it is staged, and then every name moves at once."""

import re
import zlib
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from itertools import cycle, groupby
from operator import attrgetter
from typing import IO

from superconcept.core import progress
from superconcept.core.errors import InvalidInput, listing
from superconcept.graph.database import Database, Transaction
from superconcept.graph.store import backup_file, names
from superconcept.graph.store.backup_file import Page
from superconcept.graph.store.migration import upgrade
from superconcept.graph.store.names import FORMAT_VERSION, SPAN, Stored
from superconcept.graph.store.schema import require_readable
from superconcept.graph.store.staging import Staging, move_name, staged

WRITERS = 3  # a transaction keeps one of the server's cores busy at most
LINK_BATCH = 25_000  # the larger, the less often a much-linked node is rewritten, and the more memory
_DAMAGE = (AttributeError, EOFError, LookupError, OSError, TypeError, ValueError, zlib.error)


def restore(database: Database, stream: IO[bytes], file: str, overwrite: bool) -> dict[str, int]:
    """Add a backup of this or an earlier format, and count its nodes and links."""
    try:
        header, pages = backup_file.read(stream)
        version = header["format"]
        require_readable(file, version)
        owners = [Stored(**owner) for owner in header["owners"]]
        # An upgrade may change a corpus's digest, so a clash of those shows only at the end.
        certain = [owner for owner in owners if version == FORMAT_VERSION or owner.kind != "corpus"]
        _refuse_clashes(certain, names.listed(database), overwrite)
        with staged(database) as staging:
            keys = {owner.key: staging.new_owner(owner.kind, owner.key) for owner in owners}
            totals = _stage(staging, pages, keys)

            def publish(tx: Transaction) -> None:
                stored = names.locked(tx)
                upgraded = upgrade(tx, [replace(owner, key=keys[owner.key]) for owner in owners], version)
                _refuse_clashes(upgraded, stored, overwrite)
                for owner in upgraded:
                    move_name(tx, owner)

            database.transaction(publish)
            return totals
    except _DAMAGE as error:
        raise InvalidInput(f"{file} is not a whole superconcept backup. Nothing was restored.") from error


def _refuse_clashes(owners: list[Stored], stored: list[Stored], overwrite: bool) -> None:
    digests = {(other.kind, other.name): other.digest for other in stored}
    clashes = [o.name for o in owners if digests.get((o.kind, o.name), o.digest) != o.digest]
    if clashes and not overwrite:
        raise InvalidInput(
            f"The database has other content under the backup's names: {listing(clashes)}.",
            "replace",
            "Overwrite it with {}, or restore into an empty database.",
        )


def _stage(staging: Staging, pages: Iterator[Page], owner_keys: dict[int, int]) -> dict[str, int]:
    """``owner_keys`` gives each owner's key in the database, by its key in the backup."""

    def moved(key: int) -> int:
        return owner_keys[key - key % SPAN] + key % SPAN

    totals = Counter(nodes=0, links=0)
    with progress.step("Restoring") as advance:
        # Every node is committed before any link is written.
        for part, alike in groupby(_in_batches(pages), attrgetter("part")):
            write = _write_links if part == "links" else _write_nodes
            with _writers(staging) as writers:
                for page in alike:
                    write(next(writers), page, moved)
                    totals[part] += page.size
                    advance(page.size)
    return dict(totals)


def _in_batches(pages: Iterator[Page]) -> Iterator[Page]:
    """The pages of nodes as they are, and those of links joined or cut to the size of one transaction."""
    waiting: dict[tuple[str, ...], Page] = {}
    for page in pages:
        if page.part == "nodes":
            yield page
            continue
        batch = waiting.setdefault((*page.shape, *page.names), page)
        if batch is not page:
            for column, more in zip(batch.columns, page.columns, strict=True):
                column.extend(more)
        while batch.size >= LINK_BATCH:
            yield batch._replace(columns=[column[:LINK_BATCH] for column in batch.columns])
            for column in batch.columns:
                del column[:LINK_BATCH]
    yield from (batch for batch in waiting.values() if batch.size)


@contextmanager
def _writers(staging: Staging) -> Iterator[Iterator[Staging]]:
    """Stagings to take in turn, which write at the same time. All have finished when the block ends.

    Each numbers its batches on an empty owner of its own. That gets no name, so the load clears it away.
    """
    writers = [Staging(staging.database, staging.writer) for _ in range(WRITERS)]
    with ExitStack() as stack:
        for writer in writers:
            writer.new_owner("experiment")
            stack.callback(writer.flush)
        yield cycle(writers)


def _write_nodes(staging: Staging, page: Page, moved: Callable[[int], int]) -> None:
    keys = page.columns[page.names.index("key")]
    keys[:] = map(moved, keys)
    if "SuperconceptOwner" in page.shape:
        properties = {name: value for name, (value,) in zip(page.names, page.columns, strict=True)}
        properties.pop("name", None)
        staging.write("describe", key=keys[0], properties=properties)
    else:
        staging.write("import_nodes", _pattern(page), columns=page.columns)


def _write_links(staging: Staging, page: Page, moved: Callable[[int], int]) -> None:
    sources, targets, *columns = page.columns
    keys = sorted({*sources, *targets}, key=moved)
    index_of = {key: index for index, key in enumerate(keys)}
    staging.write(
        "import_links",
        _pattern(page),
        keys=list(map(moved, keys)),
        sources=[index_of[key] for key in sources],
        targets=[index_of[key] for key in targets],
        columns=columns,
    )


def _pattern(page: Page) -> dict[str, str]:
    """The labels or type, and the property map, for which Cypher takes no parameters."""
    properties = (f"{_quoted(name)}: $columns[{index}][i]" for index, name in enumerate(page.names))
    return {"shape": ":".join(map(_quoted, page.shape)), "properties": ", ".join(properties)}


def _quoted(identifier: str) -> str:
    if re.search(r"[`\\]|<<", identifier):  # these could end the quotes, or be taken for a mark to fill
        raise ValueError(identifier)
    return f"`{identifier}`"
