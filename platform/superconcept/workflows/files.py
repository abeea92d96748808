"""Tables and predictions, as the interfaces write them."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path

import pandas as pd

from superconcept.formats.export.tables import table_writer, write_table

__all__ = ["table_writer", "write_predictions", "write_table"]

PAGE = 10_000  # rows that are held in memory at once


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

    return write_table(path, pages(), for_programs=True)
