"""From the rows of a table, or from records, to documents."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import chain
from typing import Any

from superconcept.core.corpus import Document, titled
from superconcept.core.errors import InvalidInput, SuperconceptError
from superconcept.formats.cells import text_of
from superconcept.formats.corpus import label_flags
from superconcept.formats.corpus.columns import USUAL_NAMES, Columns, index_of
from superconcept.formats.corpus.context import Layout, Placed, Reading
from superconcept.formats.corpus.label_cells import are_bare_lists, items_of_bare_list
from superconcept.formats.corpus.splits import split_named
from superconcept.formats.sources import note, shown
from superconcept.formats.tables import Table

Record = tuple[str, dict[str, Any]]  # with its place in the file

# The start of a table shows what its columns hold. It is long enough for most labels, and small in memory.
_SAMPLE_ROWS = 1_000
_SAMPLE_CHARACTERS = 2_000_000
_SHOWN_ROWS = 5


def from_table(
    table: Table, reading: Reading, split: str | None = None, usual: Mapping[str, str] = USUAL_NAMES
) -> Iterator[Placed]:
    names, rows = table.columns, table.rows
    if partition := {key: value for key, value in reading.partition.items() if key not in names}:
        names = [*names, *partition]
        rows = ((number, [*row, *partition.values()]) for number, row in table.rows)
    sample, rows = look_ahead(rows)
    reader = _RowReader(names, [row for _, row in sample], reading.columns(usual), reading)
    reader.check(table.name, names)
    roles = reader.roles.items()
    for number, row in rows:
        place = f"{table.name}, {table.unit} {number}"
        cells = {role: row[at] for role, at in roles}
        flags = [(names[at], row[at]) for at in reader.flags] if reader.flags else ()
        yield place, reader.document(place, cells, flags, split)


def from_records(
    name: str, records: Iterator[Record], reading: Reading, usual: Mapping[str, str] = USUAL_NAMES
) -> Iterator[Placed]:
    """Records may leave keys out, so the columns are known, and checked, only after the last."""
    if reading.partition:
        records = ((place, {**reading.partition, **record}) for place, record in records)
    sample, records = look_ahead(records)
    columns = reading.columns(usual)
    names = list(dict.fromkeys(key for _, record in sample for key in record))
    reader = _RowReader(names, [list(map(record.get, names)) for _, record in sample], columns, reading)
    # A first record without a title is read as a later one would be.
    chosen, every = set(reader.roles), dict.fromkeys(names)

    @lru_cache(maxsize=256)
    def roles_of(keys: tuple[str, ...]) -> dict[str, int]:
        roles = columns.find(keys)
        every.update(dict.fromkeys(keys))
        chosen.update(roles)
        return roles

    for place, record in records:
        place, keys, row = f"{name}, {place}", tuple(record), list(record.values())
        roles = roles_of(keys)
        if "text" not in roles and "title" not in roles and "text" in columns.needed:
            columns.require(place, keys)
        cells = {role: row[roles[role]] if role in roles else None for role in chosen}
        flags = [(names[at], record.get(names[at])) for at in reader.flags] if reader.flags else ()
        yield place, reader.document(place, cells, flags)
    if every:
        reader.check(name, list(every))


def look_ahead(rows: Iterator[tuple[Any, Any]]) -> tuple[list[tuple[Any, Any]], Iterator[tuple[Any, Any]]]:
    """The first rows or records, each with its place, and then all of them.

    A bad row raises only in its turn, so that a fault in the header is the one reported.
    """
    sample, size = [], 0
    try:
        for place, row in rows:
            sample.append((place, row))
            cells = row.values() if isinstance(row, dict) else row
            size += sum(len(cell) for cell in cells if isinstance(cell, str))
            if len(sample) == _SAMPLE_ROWS or size > _SAMPLE_CHARACTERS:
                break
    except InvalidInput as error:
        return sample, _ending_in(error, sample)
    return sample, chain(sample, rows)


def _ending_in(error: InvalidInput, rows: list[tuple[Any, Any]]) -> Iterator[tuple[Any, Any]]:
    yield from rows
    raise error


class _RowReader:
    """Reads the rows of one table in the way that its first rows suggest.

    ``roles`` has the index of each role's column, and ``flags`` those of the categories' own columns.
    """

    def __init__(
        self, names: list[str], sample: list[Sequence[Any]], columns: Columns, reading: Reading
    ) -> None:
        self._columns, self._reading = columns, reading
        self.roles = columns.find(names)
        self.flags = [] if "label" in self.roles else self._find_flags(names, sample)
        is_guessed = "label" in self.roles and reading.options.label_separator is None
        label_sample = [row[self.roles["label"]] for row in sample] if is_guessed else []
        self._vector_length = label_flags.vector_length(label_sample)
        self._has_bare_lists = are_bare_lists(label_sample)
        if names and not any(layout.columns == names for layout in reading.layouts):
            self._report(names, sample[:_SHOWN_ROWS])

    def _find_flags(self, names: list[str], sample: list[Sequence[Any]]) -> list[int]:
        if (asked := self._columns.asked.get("label")) is not None:
            listed = [index_of(name.strip(), names) for name in asked.split(",")]
            return [] if None in listed else [at for at in listed if at is not None]
        if self._columns.usual is not USUAL_NAMES:  # a format with fixed fields
            return []
        unused = [at for at, name in enumerate(names) if name and at not in self.roles.values()]
        return label_flags.flag_columns({at: [row[at] for row in sample] for at in unused})

    def _report(self, names: list[str], first_rows: list[Sequence[Any]]) -> None:
        role_at = {at: role for role, at in self.roles.items()} | dict.fromkeys(self.flags, "label")
        cells = [["" if cell is None else str(cell) for cell in row] for row in first_rows]
        self._reading.layouts.append(Layout(names, [role_at.get(at, "") for at in range(len(names))], cells))
        for at in self.flags:
            note(self._reading.notes, "column read as a category", names[at])
        if self._vector_length:
            note(self._reading.notes, "categories named by their position from 0", names[self.roles["label"]])

    def check(self, table: str, names: list[str]) -> None:
        """Refuse a table that lacks a column, and note the columns that are not used."""
        self._columns.require(table, names, self.flags)
        used = {*self._columns.find(names).values(), *self.flags}
        noted = set(self._reading.notes.get("unused column", ()))
        for at, name in enumerate(names):
            if name and at not in used and name not in noted:
                note(self._reading.notes, "unused column", name)

    def document(
        self, place: str, cells: Mapping[str, Any], flags: Sequence[tuple[str, Any]], split: str | None = None
    ) -> Document:
        """``cells`` are by role, and ``flags`` the names and cells of the categories' own columns."""
        try:
            labels = label_flags.labels_of_flags(flags) if flags else cells.get("label")
            if self._vector_length:
                labels = label_flags.labels_of_vector(labels, self._vector_length)
            elif self._has_bare_lists:
                labels = items_of_bare_list(labels)
            if "split" in cells:
                split = _split(cells["split"]) or split
            return self._reading.label_cells.document(_id(cells), _text(cells), labels, split)
        except SuperconceptError as error:
            raise error.at(place) from error


def _id(cells: Mapping[str, Any]) -> str:
    id = text_of(cells.get("id")).strip()
    if not id and "id" in cells:
        raise InvalidInput(
            "the id is missing.", "id_column", "Fill it in, or number the documents with an empty {}."
        )
    return id


def _text(cells: Mapping[str, Any]) -> str:
    body = cells.get("text")
    if isinstance(body, list) and all(isinstance(paragraph, str) for paragraph in body):
        body = "\n".join(body)
    text = text_of(body)
    return titled(text_of(cells["title"]), text) if "title" in cells else text


def _split(cell: Any) -> str | None:
    name = text_of(cell).strip()
    if name and not split_named(name):
        raise InvalidInput(
            f"the split is {shown(name)}, but must be train, validation, test or empty.",
            "split_column",
            "Change it, or leave the column out with an empty {}.",
        )
    return split_named(name)
