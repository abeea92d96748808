"""Documents in and predictions out, for work that may need no server."""

import os
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Any

import pandas as pd

import superconcept
from superconcept.core.corpus import Document
from superconcept.formats.export.tables import csv_text, table_writer, write_table

__all__ = ["csv_text", "documents", "table_writer", "write_csv", "write_predictions", "write_table"]

PAGE = 10_000  # rows that are held in memory at once

write_csv = write_table


def documents(source: str, options: dict[str, Any]) -> Iterator[Document]:
    """A stream of documents. The database is opened only for a source that is no file or folder."""
    if os.path.exists(source):  # noqa: PTH110 (Path's test raises on a name too long for a file)
        from superconcept.formats.corpus.reading import read_corpus

        yield from read_corpus(source, **options)
    else:
        with superconcept.connect() as kb:
            yield from kb.stream_documents(source)


def write_predictions(path: Path, rows: Iterable[tuple], columns: Sequence[str] = ("id", "labels")) -> int:
    """Write rows in the format that the name says, whole or not at all, and count them."""

    def pages() -> Iterator[pd.DataFrame]:
        rest = iter(rows)
        while True:
            page = pd.DataFrame(list(islice(rest, PAGE)), columns=columns, dtype=object)
            if "probability" in page:  # a page of abstentions must not make it a column of text
                page = page.astype({"probability": float})
            yield page
            if len(page) < PAGE:
                return

    return write_table(path, pages())
