"""Restoring a backup: all of it is staged, and then every name moves at once."""

import re
import zlib
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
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
        for page in pages:
            if page.part == "links":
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
            elif "SuperconceptOwner" in page.shape:
                own = {name: value for name, (value,) in zip(page.names, page.columns, strict=True)}
                own.pop("name", None)
                staging.write("describe", key=moved(own.pop("key")), properties=own)
            else:
                key_column = page.columns[page.names.index("key")]
                key_column[:] = map(moved, key_column)
                staging.write("import_nodes", _pattern(page), columns=page.columns)
            totals[page.part] += page.size
            advance(page.size)
        staging.flush()
    return dict(totals)


def _pattern(page: Page) -> dict[str, str]:
    """The labels or type, and the property map, for which Cypher takes no parameters."""
    properties = (f"{_quoted(name)}: $columns[{index}][i]" for index, name in enumerate(page.names))
    return {"shape": ":".join(map(_quoted, page.shape)), "properties": ", ".join(properties)}


def _quoted(identifier: str) -> str:
    if re.search(r"[`\\]|<<", identifier):  # these could end the quotes, or be taken for a mark to fill
        raise ValueError(identifier)
    return f"`{identifier}`"
