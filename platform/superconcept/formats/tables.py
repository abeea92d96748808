"""Tables in delimited text and in workbooks: where the header is, and what lies under it."""

import csv
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, islice
from typing import Any

from superconcept.core.errors import SuperconceptError
from superconcept.formats import limits
from superconcept.formats.cells import text_of
from superconcept.formats.sheets import is_workbook, sheets
from superconcept.formats.sources import Notes, Source, note

Row = tuple[int, Sequence[Any]]
Score = Callable[[Sequence[str]], int]  # 1 for each usual column name in a row, 2 for each asked for

_ABOVE_HEADER = 50  # rows of titles and remarks
_SPACES = " \t\xa0"


@dataclass
class Table:
    """``rows`` are numbered, never blank, and as wide as ``columns``."""

    name: str
    columns: list[str]
    rows: Iterator[Row]
    unit: str = "row"
    sheet: str = ""


@lru_cache(maxsize=1024)
def column_key(name: str) -> str:
    """A column's name without what people vary: letter case, spaces and punctuation."""
    return re.sub(r"[\W_]+", "", name.casefold())


def tables(source: Source, score: Score, notes: Notes, *, short_rows: bool) -> list[Table]:
    """A file's table, or a workbook's sheets that look most like what ``score`` asks for."""
    if is_workbook(source):
        return _workbook(source, score, notes)
    source.require_text()
    return [_delimited(source, score, notes, short_rows)]


def _header(rows: Sequence[Row], score: Score) -> tuple[tuple[int, int], int]:
    """How well the likeliest header fits, and its index among the rows."""
    cells = [[text_of(cell).strip() for cell in row] for _, row in rows]
    widths = [sum(map(bool, row)) for row in cells]
    at = next((index for index, row in enumerate(cells) if score(row)), None)
    if at is None:
        at = widths.index(max(widths))
    elif score(cells[at]) == 1 < widths[at] <= max(widths[:at], default=0):
        # One known word under rows as wide is a value, such as the label "review", not a header.
        at = next(index for index, width in enumerate(widths) if width >= widths[at])
    # A title may happen to be a column's name, or hold one. The header below it then knows more of them.
    for later in range(at + 1, min(at + 6, len(cells))):
        if widths[later] > widths[at] and score(cells[later]) > score(cells[at]):
            at = later
    return (score(cells[at]), widths[at]), at


def _note_titles(rows: Sequence[Row], notes: Notes) -> None:
    for _, row in rows:
        note(notes, "row above the header", " ".join(map(text_of, row)).strip()[:80])


def _filled(row: Sequence[Any]) -> bool:
    return any(cell.strip() if isinstance(cell, str) else True for cell in row)


def _workbook(source: Source, score: Score, notes: Notes) -> list[Table]:
    found = []
    for sheet, cells in sheets(source):
        if rows := [(number, row) for number, row in enumerate(cells, 1) if _filled(row)]:
            fit, at = _header(rows[:_ABOVE_HEADER], score)
            columns = [text_of(cell).strip() for cell in rows[at][1]]
            _note_titles(rows[:at], notes)
            body = _body(rows[at][1], iter(rows[at + 1 :]))
            found.append((fit[0], Table(f"{source.name}, sheet {sheet}", columns, body, sheet=sheet)))
    if not found:
        raise source.error("the workbook is empty.")
    best = max(known for known, _ in found)
    for known, table in found:
        if known < best:
            note(notes, "sheet left out", table.sheet)
    return [table for known, table in found if known == best]


def _body(header: Sequence[Any], rows: Iterator[Row]) -> Iterator[Row]:
    """Rows without spaces around their cells. The header recurs where files were joined."""
    names = _trimmed(header)
    for number, row in rows:
        if (cells := _trimmed(row)) != names or len(names) == 1:
            yield number, cells


def _trimmed(row: Sequence[Any]) -> list[Any]:
    return [cell.strip(_SPACES) if isinstance(cell, str) else cell for cell in row]


def _delimited(source: Source, score: Score, notes: Notes, short_rows: bool) -> Table:
    csv.field_size_limit(max(csv.field_size_limit(), limits.RECORD_BYTES))
    start = list(islice(source.lines(), 4 * _ABOVE_HEADER))
    choices = []
    for delimiter in "\t,;|" if source.suffix in (".tsv", ".tab") else ",;\t|":
        # Line by line, so that a stray quote in a title does not swallow the header.
        split = (
            next(csv.reader([line[:10_000]], delimiter=delimiter, skipinitialspace=True)) for line in start
        )
        rows = [(number, row) for number, row in enumerate(split, 1) if _filled(row)]
        if rows:
            fit, at = _header(rows[:_ABOVE_HEADER], score)
            choices.append((fit, delimiter, rows[at][0], rows[:at]))
    if not choices:
        raise source.error("it begins with no header row.")
    _, delimiter, first, above = max(choices, key=lambda choice: choice[0])
    _note_titles(above, notes)
    quoted = delimiter != "\t" or _quotes_are_sound(source, first)
    records = _records(source, delimiter, first, quoted)
    header = next(records)[1]
    body = _body(header, _even(source, records, header, short_rows))
    return Table(source.name, [name.strip() for name in header], body, "line")


def _quotes_are_sound(source: Source, first: int) -> bool:
    """Spreadsheets quote tab-separated cells, while most programs leave a quote as part of the text."""
    try:
        return all(_records(source, "\t", first, quoted=True))
    except SuperconceptError:
        return False


def _records(source: Source, delimiter: str, first: int, quoted: bool) -> Iterator[tuple[int, list[str]]]:
    quoting = csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE
    lines = islice(source.lines(), first - 1, None)
    reader = csv.reader(lines, delimiter=delimiter, quoting=quoting, skipinitialspace=True, strict=True)  # type: ignore[arg-type]
    line = first
    try:
        for row in reader:
            if _filled(row) and row != ["```"]:  # the end of a table pasted from Markdown
                yield line, row
            line = first + reader.line_num
    except csv.Error as error:
        raise source.error(
            f"the quotes do not pair up ({error}). Put the cell in quotes and double each quote inside it.",
            line,
        ) from error


def _even(
    source: Source, rows: Iterator[tuple[int, list[str]]], header: list[str], short_rows: bool
) -> Iterator[Row]:
    named = max(index for index, name in enumerate(header, 1) if name.strip())
    for line, row in rows:
        if len(row) != named:
            if _filled(row[named:]) or (len(row) < named and not short_rows):
                raise source.error(
                    f"the row has {len(row)} cell{'s' * (len(row) > 1)} but the header has {named}. Give it "
                    "one for each column, in quotes where it holds the separator or a line break.",
                    line,
                )
            row = list(islice(chain(row, [""] * len(header)), len(header)))
        yield line, row + [""] * (len(header) - len(row))
