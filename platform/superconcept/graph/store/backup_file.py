"""The backup file: our nodes and the links between them, as gzipped JSON Lines.

The first line has the format version and the owners. Each further line is a ``Page``, nodes before links,
and the last line counts them all. Nothing here knows a particular label, type or property.
"""

import base64
import gzip
import json
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import IO, Any, NamedTuple

import neo4j.time

MAGIC = "superconcept backup"
_TIMES = {
    kind.__name__: kind
    for kind in (neo4j.time.Date, neo4j.time.DateTime, neo4j.time.Duration, neo4j.time.Time)
}


class Page(NamedTuple):
    """Nodes with the same labels, or links of one type, that have the same properties."""

    part: str  # nodes or links
    shape: list[str]  # the labels, or the type
    names: list[str]  # of the properties
    columns: list[list[Any]]  # one for each name; before them, links have the keys of their two ends

    @property
    def size(self) -> int:
        return len(self.columns[0])


def line(value: Any) -> bytes:
    return json.dumps(value, default=_encoded, separators=(",", ":"), check_circular=False).encode() + b"\n"


def _encoded(value: Any) -> dict[str, str]:
    text = base64.b64encode(value).decode() if isinstance(value, bytes | bytearray) else value.iso_format()
    return {"$type": type(value).__name__, "$value": text}


def _decoded(value: dict[str, Any]) -> Any:
    if not isinstance(value.get("$type"), str):
        return value
    kind = _TIMES.get(value["$type"])
    return kind.from_iso_format(value["$value"]) if kind else base64.b64decode(value["$value"])


def read(stream: IO[bytes]) -> tuple[dict[str, Any], Iterator[Page]]:
    """The header and the pages. These end in an EOFError unless the file is whole."""
    lines = (json.loads(text, object_hook=_decoded) for text in gzip.GzipFile(fileobj=stream, mode="rb"))
    header: Any = next(lines, {})
    if header["file"] != MAGIC or header["format"] < 1:
        raise ValueError(header["file"])
    return header, _pages(lines, header["format"])


def _pages(lines: Iterator[Any], version: int) -> Iterator[Page]:
    totals = Counter(nodes=0, links=0)
    for part, *rest in lines:
        if part == "end":
            if rest[-1] == totals and next(lines, None) is None:  # reading on has gzip verify its checksum
                return
            break
        for page in _from_rows(part, *rest) if version == 1 else [Page(part, *rest)]:
            totals[part] += page.size
            yield page
    raise EOFError


def _from_rows(part: str, shape: list[str], rows: list[list[Any]]) -> Iterator[Page]:
    """Format 1 had a row for each node or link: the keys of its ends, if any, and a map of its properties."""
    by_names = defaultdict(list)
    for *ends, properties in rows:
        by_names[tuple(properties)].append([*ends, *properties.values()])
    for names, alike in by_names.items():
        yield Page(part, shape, list(names), [list(column) for column in zip(*alike, strict=True)])
