"""Corpora as tables: CSV, TSV, workbooks, JSON, Parquet and DataFrames."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import replace
from statistics import median
from typing import Any

from superconcept.core.errors import InvalidInput
from superconcept.formats import json_records
from superconcept.formats.cells import text_of
from superconcept.formats.corpus.columns import USUAL_NAMES, Columns
from superconcept.formats.corpus.context import Placed, Reading
from superconcept.formats.corpus.rows import from_records, from_table, look_ahead
from superconcept.formats.sources import Source, note
from superconcept.formats.tables import Dialect, Row, Table, tables

_NAME_WORDS = 4  # a first cell with more words than this is a text, not a column's name


def read_table(
    source: Source, reading: Reading, usual: Mapping[str, str] = USUAL_NAMES, quotes: bool | None = None
) -> Iterator[Placed]:
    """Delimited text or a workbook. ``usual`` and ``quotes`` are for formats that fix them."""
    options, columns = reading.options, reading.columns(usual)
    dialect = Dialect(options.delimiter, quotes if options.quotes is None else options.quotes)
    position = columns.asked.get("text") or columns.asked.get("title") or ""
    if options.header is not None:
        dialect = replace(dialect, header=options.header)
    elif position.isdecimal():
        dialect = replace(dialect, header=_has_header(source, columns, dialect, int(position) - 1))
        note(
            reading.notes,
            f"first row read as {'the header' if dialect.header else 'a document'}",
            source.name,
        )
    found = tables(source, columns.score, reading.notes, short_rows=False, dialect=dialect)
    splits = reading.splits_of(table.sheet for table in found)
    for table in found:
        yield from from_table(table, reading, splits.get(table.sheet), usual)


def _has_header(source: Source, columns: Columns, dialect: Dialect, at: int) -> bool:
    """Whether the first row is names and not a document, given the index of the texts' column."""
    table = tables(source, columns.score, {}, short_rows=True, dialect=dialect)[0]
    names = table.columns
    numbered_by_pandas = [name for name in names if name] == list(map(str, range(sum(map(bool, names)))))
    if columns.score(names) > 1 or numbered_by_pandas or not 0 <= at < len(names):
        return True
    rows = [[text_of(cell) for cell in row] for _, row in look_ahead(table.rows)[0]]
    recurs = any(name and name == cell for row in rows for name, cell in zip(names, row, strict=True))
    if recurs or not rows or any(name.isdecimal() for name in names):
        return False
    # Characters as well as words, for scripts without spaces and for texts of one word.
    is_short = len(names[at]) < median(len(row[at]) for row in rows) and len(names[at].split()) <= _NAME_WORDS
    return is_short or columns.score([names[at]]) > 0


def read_json(source: Source, reading: Reading) -> Iterator[Placed]:
    return from_records(source.name, json_records.records(source), reading)


def read_parquet(source: Source, reading: Reading) -> Iterator[Placed]:
    import pyarrow as pa
    import pyarrow.parquet as pq

    try:
        with source.binary() as stream:
            file = pq.ParquetFile(stream, pre_buffer=False, buffer_size=1 << 20)
            names = file.schema_arrow.names
            table = Table(source.name, names, _parquet_rows(source, file, reading.columns()))
            yield from from_table(table, reading)
    except (pa.ArrowException, UnicodeError) as error:
        raise source.error(f"the Parquet file cannot be read ({error}). Get a new copy.") from error


def _parquet_rows(source: Source, file: Any, columns: Columns) -> Iterator[Row]:
    """Unused columns of lists or bytes, which may be embeddings or images, are left empty."""
    import pyarrow as pa

    fields = list(file.schema_arrow)
    roles = columns.find([field.name for field in fields])
    wanted = [
        field.name
        for at, field in enumerate(fields)
        if at in roles.values() or not (pa.types.is_nested(field.type) or pa.types.is_binary(field.type))
    ]
    classes = {at: _class_names(file, fields[at].name) for at in roles.values()}
    batches = file.iter_batches(256, columns=wanted, use_threads=False)
    for number, record in enumerate((record for batch in batches for record in batch.to_pylist()), 1):
        row = [record.get(field.name) for field in fields]
        for at, names in classes.items():
            try:
                row[at] = _class_name(row[at], names) if names else row[at]
            except InvalidInput as error:
                raise error.at(f"{source.name}, row {number}") from error
        yield number, row


def _class_names(file: Any, column: str) -> list[str]:
    """The names of a column's classes, where Hugging Face's ``datasets`` recorded a ``ClassLabel``."""
    try:
        feature = json.loads(file.schema_arrow.metadata[b"huggingface"])["info"]["features"][column]
        feature = feature[0] if isinstance(feature, list) else feature.get("feature", feature)
        return list(feature["names"])
    except (LookupError, TypeError, ValueError, AttributeError):
        return []


def _class_name(value: Any, names: list[str]) -> Any:
    """-1 stands for a label that is withheld. A list with a 0 or 1 for each class is a vector of flags."""
    if isinstance(value, list):
        if len(value) == len(names) > 2 and set(value) <= {0, 1}:
            return [name for name, on in zip(names, value, strict=True) if on]
        return None if set(value) == {-1} else [_class_name(item, names) for item in value]
    if not isinstance(value, int):
        return value
    if not -1 <= value < len(names):
        raise InvalidInput(f"the class is {value}, but the file names only {len(names)} classes.")
    return None if value == -1 else names[value]


def read_frame(frame: Any, reading: Reading) -> Iterator[Placed]:
    """An index counts as a column if it is named, and as the ids if it is of unique strings."""
    import pandas as pd

    index, columns = frame.index, reading.columns()
    lacks_ids = "id" not in columns.asked and "id" not in columns.find([str(name) for name in frame.columns])
    if any(name is not None and name not in frame.columns for name in index.names):
        frame = frame.reset_index(allow_duplicates=True)
    elif index.inferred_type == "string" and index.is_unique and lacks_ids:
        frame = frame.reset_index(names="id")
    rows = (
        (number, [None if cell is pd.NA or cell is pd.NaT else cell for cell in row])
        for number, row in enumerate(frame.itertuples(index=False, name=None), 1)
    )
    return from_table(Table("The DataFrame", [str(name) for name in frame.columns], rows), reading)
