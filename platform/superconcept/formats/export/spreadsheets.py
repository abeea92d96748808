"""Tables out, for spreadsheets."""

import csv
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import pandas as pd


def csv_text(frame: "pd.DataFrame") -> str:
    """A table as CSV without its index. Text that would be taken for a formula gets a leading apostrophe.

    All text is quoted, so that a spreadsheet which divides at semicolons finds no cell inside a cell.
    """
    inert = frame.astype(object).map(_inert)
    inert.columns = [_inert(str(column)) for column in frame.columns]
    return str(inert.to_csv(index=False, lineterminator="\n", quoting=csv.QUOTE_NONNUMERIC))


def _inert(value: Any) -> Any:
    if isinstance(value, str) and (
        value[:1] in ("\t", "\r") or value.lstrip().startswith(tuple("=+-@＝＋－＠"))
    ):
        return "'" + value
    return value
