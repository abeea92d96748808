"""Documents in and predictions out, for work that may need no server."""

import os
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import Any

import superconcept
from superconcept.core.corpus import Document
from superconcept.core.outputs import replacing
from superconcept.formats.export import spreadsheets


def documents(source: str, options: dict[str, Any]) -> Iterator[Document]:
    """A stream of documents. The database is opened only for a source that is no file or folder."""
    if os.path.exists(source):  # noqa: PTH110 (Path's test raises on a name too long for a file)
        from superconcept.formats.corpus.reading import read_corpus

        yield from read_corpus(source, **options)
    else:
        with superconcept.connect() as kb:
            yield from kb.stream_documents(source)


def csv_text(table: Any) -> str:
    """A table as CSV in which a spreadsheet finds no formula. Lists are joined by ``|``."""
    return spreadsheets.csv_text(
        table.map(lambda cell: "|".join(map(str, cell)) if isinstance(cell, list) else cell)
    )


def write_csv(path: str | os.PathLike[str], table: Any) -> None:
    """With a byte-order mark, by which spreadsheets know UTF-8."""
    with replacing(path) as stream:
        stream.write(csv_text(table).encode("utf-8-sig"))


def write_predictions(path: Path, rows: Iterable[tuple[str, Any]]) -> int:
    """Write ids and labels as CSV, whole or not at all, and count them."""
    import pandas as pd

    rest, written = iter(rows), 0
    with replacing(path) as stream:
        while page := list(islice(rest, 10_000)):
            text = csv_text(pd.DataFrame(page, columns=["id", "labels"]))
            stream.write((text.partition("\n")[2] if written else text).encode())
            written += len(page)
    return written
