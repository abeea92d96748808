"""Tables out, a page at a time, in the format that the file's name says."""

import csv
import json
import os
import re
from codecs import BOM_UTF8
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain
from typing import IO, Any

import numpy as np
import pandas as pd

from superconcept.core.errors import InvalidInput, listing
from superconcept.core.outputs import replacing

Writer = Callable[[IO[bytes], Iterator[pd.DataFrame]], None]

_OTHER_FORMATS = {
    ".arrow",
    ".feather",
    ".html",
    ".json",
    ".npz",
    ".ods",
    ".pdf",
    ".xls",
    ".xlsx",
    ".xml",
    ".zip",
}
_FORMULA = re.compile(r"[\t\r]|\s*[=+\-@＝＋－＠]")
_NUMBER = re.compile(r"[+-]([0-9]+([.,][0-9]*)?|\.[0-9]+)([eE][+-]?[0-9]+)?")


def write_table(
    path: str | os.PathLike[str], pages: pd.DataFrame | Iterable[pd.DataFrame], *, for_programs: bool = False
) -> int:
    """Write a table whole or not at all, holding one page in memory, and return the number of its rows.

    Parameters
    ----------
    path : ends in ``.csv``, ``.tsv``, ``.jsonl`` or ``.parquet``, with ``.gz`` after it if need be. A name
        that says no format gets CSV.
    pages : a DataFrame, or several with the same columns. The index is left out. Give an empty page for a
        table without rows, so that the file names its columns.
    for_programs : leave out the byte-order mark, by which spreadsheets know that CSV or TSV is UTF-8.
    """
    write = table_writer(path)
    rows = 0

    def counted() -> Iterator[pd.DataFrame]:
        nonlocal rows
        for page in [pages] if isinstance(pages, pd.DataFrame) else pages:
            rows += len(page)
            yield page

    with replacing(path) as stream:
        if not for_programs and write in (WRITERS[".csv"], WRITERS[".tsv"]):
            stream.write(BOM_UTF8)
        write(stream, counted())
    return rows


def suffix_of(path: str | os.PathLike[str]) -> str:
    """The suffix that says a file's format: ``.csv`` for ``Hits.CSV.gz``."""
    return os.path.splitext(os.fspath(path).lower().removesuffix(".gz"))[1]  # noqa: PTH122


def table_writer(path: str | os.PathLike[str]) -> Writer:
    """The writer for a file's name. Call it before long work, so that a wrong name is refused at once."""
    if suffix_of(path) in _OTHER_FORMATS:
        raise InvalidInput(
            f"The name {path} says a format that is not written. End it in {listing(WRITERS)}."
        )
    return WRITERS.get(suffix_of(path), WRITERS[".csv"])


def csv_text(table: pd.DataFrame, *, separator: str = ",", header: bool = True) -> str:
    """A table as CSV. Lists are joined by ``|``, and text that would be a formula gets a leading apostrophe.

    All text is quoted, so that a spreadsheet which divides at semicolons finds no cell inside a cell.
    """
    cells = table.astype(object).to_numpy(copy=True)  # as objects, whole numbers beside a gap stay whole
    may_hold_text = np.array([dtype.kind not in "biuf" for dtype in table.dtypes], dtype=bool)
    cells[:, may_hold_text] = np.frompyfunc(inert_cell, 1, 1)(cells[:, may_hold_text])
    inert = pd.DataFrame(cells, columns=[inert_cell(str(name)) for name in table.columns], dtype=object)
    return str(
        inert.to_csv(
            index=False, header=header, sep=separator, lineterminator="\n", quoting=csv.QUOTE_NONNUMERIC
        )
    )


def inert_cell(value: Any) -> Any:
    """A value that no spreadsheet takes for a formula."""
    if isinstance(value, str):
        return "'" + value if _FORMULA.match(value) and not _NUMBER.fullmatch(value) else value
    if isinstance(value, list | tuple):
        return inert_cell("|".join(map(str, value)))
    return value


def _write_delimited(stream: IO[bytes], pages: Iterator[pd.DataFrame], separator: str) -> None:
    for number, page in enumerate(pages):
        stream.write(csv_text(page, separator=separator, header=number == 0).encode())


def _write_json_lines(stream: IO[bytes], pages: Iterator[pd.DataFrame]) -> None:
    encode = json.JSONEncoder(default=_plain).encode
    for page in pages:
        rows = page.astype(object).where(page.notna(), None).to_numpy().tolist()
        names = [str(name) for name in page.columns]
        stream.write("".join(encode(dict(zip(names, row, strict=True))) + "\n" for row in rows).encode())


def _plain(value: Any) -> Any:
    return value.tolist() if isinstance(value, np.ndarray | np.generic) else str(value)


def _write_parquet(stream: IO[bytes], pages: Iterator[pd.DataFrame]) -> None:
    """The first page with rows sets the columns' types. One that it leaves open is taken to hold text."""
    import pyarrow as pa
    import pyarrow.parquet as pq

    def settled(kind: pa.DataType) -> pa.DataType:
        if pa.types.is_list(kind):
            return pa.list_(settled(kind.value_type))
        return pa.string() if pa.types.is_null(kind) else kind

    first = pd.DataFrame()
    for first in pages:
        if len(first):
            break
    inferred = pa.Schema.from_pandas(first, preserve_index=False)
    schema = pa.schema([field.with_type(settled(field.type)) for field in inferred])
    with pq.ParquetWriter(stream, schema) as writer:
        for page in filter(len, chain([first], pages)):
            writer.write_table(pa.Table.from_pandas(page, schema, preserve_index=False))


WRITERS: dict[str, Writer] = {
    ".csv": partial(_write_delimited, separator=","),
    ".tsv": partial(_write_delimited, separator="\t"),
    ".jsonl": _write_json_lines,
    ".parquet": _write_parquet,
}
