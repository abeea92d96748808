"""Corpora as tables: CSV, TSV, workbooks, JSON, Parquet and DataFrames."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, islice
from typing import Any

from superconcept.core.corpus import Document, titled
from superconcept.core.errors import SuperconceptError, listing
from superconcept.formats import json_records
from superconcept.formats.cells import text_of
from superconcept.formats.corpus.label_cells import labelled_document
from superconcept.formats.corpus.splits import split_named, splits_within
from superconcept.formats.sources import Notes, Source, note, shown
from superconcept.formats.tables import Table, column_key, tables

Placed = tuple[str, Document]  # with its place, for messages; the id is empty where the source has none

_RECORDS_AHEAD = 200  # of JSON, so that a first record without a title is read as a later one would be
# The likelier name first.
_USUAL = {
    "id": "id docid documentid pmid uid identifier articleid textid",
    "title": "title headline articletitle documenttitle",
    "text": "text abstract body content contents fulltext abstracttext bodytext documenttext document doc "
    "article sentence review message description summary",
    "label": "labels label categories category classes class target targets topics topic tags tag subjects "
    "cats sentiment",
    "split": "split partition subset set datasplit",
}


@dataclass(frozen=True)
class Columns:
    """The columns that the user named. None asks for a usual name, and an empty name for no column."""

    id: str | None = None
    title: str | None = None
    text: str | None = None
    label: str | None = None
    split: str | None = None

    def find(self, columns: Sequence[str]) -> dict[str, int]:
        keys = [column_key(column) for column in columns]
        roles = {}
        for role, wanted in vars(self).items():
            if wanted and wanted in columns:
                roles[role] = columns.index(wanted)
            elif wanted and column_key(wanted) in filter(None, keys):
                roles[role] = keys.index(column_key(wanted))
        for role, names in _USUAL.items():
            if getattr(self, role) is None:
                usual = (keys.index(name) for name in names.split() if name in keys)
                if (at := next((at for at in usual if at not in roles.values()), None)) is not None:
                    roles[role] = at
        return roles

    def score(self, row: Sequence[str]) -> int:
        return sum(2 if getattr(self, role) else 1 for role in self.find(row))

    def require(self, name: str, columns: Sequence[str], notes: Notes) -> dict[str, int]:
        """As ``find``, for a table that must have every named column and some text."""
        roles = self.find(columns)
        unused = [column for at, column in enumerate(columns) if column and at not in roles.values()]
        missing = [role for role, wanted in vars(self).items() if wanted and role not in roles]
        # Titles alone make a corpus, unless another column may be the text.
        if "text" not in roles and ("title" not in roles or (unused and self.text != "")):
            missing.append("text")
        if missing:
            role = missing[0]
            raise SuperconceptError(
                f"{name} has no column named {getattr(self, role) or role!r}; it has "
                f"{listing(map(shown, filter(None, columns)), 20)}. Name the one that holds the "
                f"{'documents' if role == 'text' else role + 's'} with --{role}-column."
            )
        for at in roles.values():
            if columns.count(columns[at]) > 1:
                raise SuperconceptError(f"{name} has two columns named {shown(columns[at])}. Rename one.")
        for column in unused:
            if column not in notes.get("unused column", ()):
                note(notes, "unused column", column)
        return roles


def from_delimited_or_workbook(source: Source, columns: Columns, notes: Notes) -> Iterator[Placed]:
    found = tables(source, columns.score, notes, short_rows=False)
    splits = splits_within(table.sheet for table in found)
    for table in found:
        yield from _documents(table, columns, notes, splits.get(table.sheet))


def from_json(source: Source, columns: Columns, notes: Notes) -> Iterator[Placed]:
    """Records may leave keys out, so the columns are known, and checked, only after the last."""
    roles_of = lru_cache(maxsize=256)(columns.find)
    every: dict[str, Any] = {}
    records = json_records.records(source)
    ahead = list(islice(records, _RECORDS_AHEAD))
    chosen = {role for _, record in ahead for role in roles_of(tuple(record))}
    for place, record in chain(ahead, records):
        place, keys = f"{source.name}, {place}", tuple(record)
        roles = roles_of(keys)
        if "text" not in roles and "title" not in roles:
            columns.require(place, keys, notes)
        every.update(dict.fromkeys(keys))
        chosen.update(roles)
        row = list(record.values())
        yield place, _document(place, {role: row[roles[role]] if role in roles else None for role in chosen})
    if every:
        columns.require(source.name, list(every), notes)


def from_parquet(source: Source, columns: Columns, notes: Notes) -> Iterator[Placed]:
    import pyarrow as pa
    import pyarrow.parquet as pq

    try:
        with source.binary() as stream:
            file = pq.ParquetFile(stream, pre_buffer=False, buffer_size=1 << 20)
            names = file.schema_arrow.names
            roles = {role: names[at] for role, at in columns.require(source.name, names, notes).items()}
            batches = file.iter_batches(256, columns=list(set(roles.values())), use_threads=False)
            for number, row in enumerate((row for batch in batches for row in batch.to_pylist()), 1):
                place = f"{source.name}, row {number}"
                yield place, _document(place, {role: row[name] for role, name in roles.items()})
    except (pa.ArrowException, UnicodeError) as error:
        raise source.error(f"the Parquet file cannot be read ({error}). Get a new copy.") from error


def from_frame(frame: Any, columns: Columns, notes: Notes) -> Iterator[Placed]:
    """An index counts as a column if it is named, and as the ids if it is of unique strings."""
    import pandas as pd

    index = frame.index
    lacks_ids = columns.id is None and "id" not in columns.find([str(name) for name in frame.columns])
    if any(name is not None and name not in frame.columns for name in index.names):
        frame = frame.reset_index(allow_duplicates=True)
    elif index.inferred_type == "string" and index.is_unique and lacks_ids:
        frame = frame.reset_index(names="id")
    rows = (
        (number, [None if cell is pd.NA or cell is pd.NaT else cell for cell in row])
        for number, row in enumerate(frame.itertuples(index=False, name=None), 1)
    )
    return _documents(Table("The DataFrame", [str(name) for name in frame.columns], rows), columns, notes)


def _documents(table: Table, columns: Columns, notes: Notes, split: str | None = None) -> Iterator[Placed]:
    roles = columns.require(table.name, table.columns, notes).items()
    for number, row in table.rows:
        place = f"{table.name}, {table.unit} {number}"
        yield place, _document(place, {role: row[at] for role, at in roles}, split)


def _document(place: str, cells: Mapping[str, Any], split: str | None = None) -> Document:
    try:
        key = text_of(cells.get("id")).strip()
        if not key and "id" in cells:
            raise SuperconceptError(
                "the id is missing. Fill it in, or number the documents with --id-column ''."
            )
        text = _body(cells.get("text"))
        if "title" in cells:
            text = titled(text_of(cells["title"]), text)
        if (name := text_of(cells.get("split")).strip()) and not (split := split_named(name)):
            raise SuperconceptError(
                f"the split is {shown(name)}, but must be train, validation, test or empty. Change it, or "
                "leave the column out with --split-column ''."
            )
        return labelled_document(key, text, cells.get("label"), split)
    except SuperconceptError as error:
        raise error.at(place) from error


def _body(value: Any) -> str:
    if isinstance(value, list) and all(isinstance(paragraph, str) for paragraph in value):
        return "\n".join(value)
    return text_of(value)
