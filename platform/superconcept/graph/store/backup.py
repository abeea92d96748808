"""Backups: our nodes and the links between them, as gzipped JSON Lines.

The first line has the format version and the owners. Each further line is a page of nodes with the same
labels, or of links of one type, and the last line counts them all.
"""

import base64
import gzip
import json
import re
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import IO, Any

import neo4j.time

from superconcept.core import progress
from superconcept.core.errors import SuperconceptError, listing
from superconcept.graph.database import Database, Transaction
from superconcept.graph.store import names
from superconcept.graph.store.names import READ_ATTEMPTS, SPAN, Stored
from superconcept.graph.store.schema import FORMAT_VERSION
from superconcept.graph.store.staging import Staging, move_name, staged

MAGIC = "superconcept backup"
PAGE = 500
_TIMES = {
    kind.__name__: kind
    for kind in (neo4j.time.Date, neo4j.time.DateTime, neo4j.time.Duration, neo4j.time.Time)
}


def write(database: Database, stream: IO[bytes]) -> dict[str, int]:
    """Export one state of the database, starting again if a name or an annotation moves meanwhile."""

    def state() -> tuple[list[Stored], list[dict[str, Any]]]:
        return names.listed(database), database.read("ledgers")

    for _ in range(READ_ATTEMPTS):
        before = state()
        stream.seek(0)
        stream.truncate()
        totals = Counter(nodes=0, links=0)
        with gzip.GzipFile("", "wb", 1, stream) as packed, progress.step("Backing up") as advance:
            packed.write(
                _line({"file": MAGIC, "format": FORMAT_VERSION, "owners": [vars(s) for s in before[0]]})
            )
            for part, shape, rows in _pages(database, before[0]):
                packed.write(_line([part, shape, rows]))
                totals[part] += len(rows)
                advance(len(rows))
            packed.write(_line(["end", [], totals]))
        if state() == before:
            return dict(totals)
    raise SuperconceptError("The database kept changing during the backup. Try again when the loads end.")


def _pages(database: Database, owners: list[Stored]) -> Iterator[tuple[str, tuple[str, ...], list[Any]]]:
    keys = [owner.key for owner in owners]
    for part in "nodes", "links":
        for key in keys:
            after = key - 1
            while last := database.read("page_end", after=after, stop=key + SPAN, length=PAGE)[0]["last"]:
                shapes = defaultdict(list)
                for shape, *row in database.read(
                    f"export_{part}", after=after, last=last, owners=keys, span=SPAN
                )[0]["rows"]:
                    shapes[tuple(sorted(shape))].append(row)
                yield from ((part, shape, rows) for shape, rows in shapes.items())
                after = last


def _line(value: Any) -> bytes:
    def encoded(other: Any) -> dict[str, str]:
        text = (
            base64.b64encode(other).decode() if isinstance(other, bytes | bytearray) else other.iso_format()
        )
        return {"$type": type(other).__name__, "$value": text}

    return json.dumps(value, default=encoded, separators=(",", ":")).encode() + b"\n"


def _decoded(value: dict[str, Any]) -> Any:
    if "$type" not in value:
        return value
    kind = _TIMES.get(value["$type"])
    return kind.from_iso_format(value["$value"]) if kind else base64.b64decode(value["$value"])


def restore(database: Database, stream: IO[bytes], file: str, overwrite: bool) -> dict[str, int]:
    """Stage all of a backup, then move every name at once."""
    lines = (json.loads(line, object_hook=_decoded) for line in gzip.GzipFile(fileobj=stream, mode="rb"))
    try:
        header: Any = next(lines, {})
        if header["file"] != MAGIC:
            raise ValueError(header["file"])
        if header["format"] != FORMAT_VERSION:
            raise SuperconceptError(
                f"{file} has format version {header['format']}, and this release reads version "
                f"{FORMAT_VERSION}. Upgrade superconcept to restore it."
            )
        owners = [Stored(**owner) for owner in header["owners"]]
        _refuse_clashes(owners, names.listed(database), overwrite)
        with staged(database) as staging:
            keys = {owner.key: staging.new_owner(owner.kind, owner.key) for owner in owners}
            totals = _stage(staging, lines, keys)

            def publish(tx: Transaction) -> None:
                _refuse_clashes(owners, names.locked(tx), overwrite)
                for owner in owners:
                    move_name(tx, replace(owner, key=keys[owner.key]))

            database.transaction(publish)
            return totals
    except (EOFError, KeyError, OSError, TypeError, ValueError, zlib.error) as error:
        raise SuperconceptError(
            f"{file} is not a whole superconcept backup. Nothing was restored."
        ) from error


def _refuse_clashes(owners: list[Stored], stored: list[Stored], overwrite: bool) -> None:
    digests = {(other.kind, other.name): other.digest for other in stored}
    clashes = [o.name for o in owners if digests.get((o.kind, o.name), o.digest) != o.digest]
    if clashes and not overwrite:
        raise SuperconceptError(
            f"The database has other content under the backup's names: {listing(clashes)}. "
            "Pass --replace (replace=True) to overwrite it, or restore into an empty database."
        )


def _stage(staging: Staging, lines: Iterator[Any], keys: dict[int, int]) -> dict[str, int]:
    def moved(key: int) -> int:
        return keys[key - key % SPAN] + key % SPAN

    totals = Counter(nodes=0, links=0)
    with progress.step("Restoring") as advance:
        for part, shape, rows in lines:
            if part == "end":
                if rows != totals or next(lines, None):  # reading on has gzip verify its checksum
                    break
                staging.flush()
                return dict(totals)
            fill = {"shape": ":".join(map(_quoted, shape))}
            if part == "links":
                staging.write(
                    "import_links", fill, rows=[[moved(a), moved(b), values] for a, b, values in rows]
                )
            elif "SuperconceptOwner" in shape:
                ((own,),) = rows
                key = moved(own.pop("key"))
                own.pop("name", None)
                staging.write("describe", key=key, properties=own)
            else:
                staging.write(
                    "import_nodes", fill, rows=[{**own, "key": moved(own["key"])} for (own,) in rows]
                )
            totals[part] += len(rows)
            advance(len(rows))
    raise EOFError


def _quoted(identifier: str) -> str:
    if re.search(r"[`\\]", identifier):
        raise ValueError(identifier)
    return f"`{identifier}`"
