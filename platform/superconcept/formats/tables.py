"""Tables in delimited text and in workbooks: where the header is, and what lies under it."""

import csv
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, islice
from operator import itemgetter
from typing import Any, NamedTuple

from superconcept.core.errors import InvalidInput
from superconcept.formats import limits
from superconcept.formats.cells import text_of
from superconcept.formats.sheets import is_workbook, sheets
from superconcept.formats.sources import Notes, Source, note

Row = tuple[int, Sequence[Any]]
Score = Callable[[Sequence[str]], int]  # 1 for each usual column name in a row, 2 for each asked for

_ABOVE_HEADER = 50  # rows of titles and remarks
_HEADER_CHARACTERS = 100_000  # of a line, enough for a column for each of some thousand categories
_SPACES = " \t\xa0"


@dataclass
class Table:
    """``rows`` are numbered, never blank, and as wide as ``columns``."""

    name: str
    columns: list[str]
    rows: Iterator[Row]
    unit: str = "row"
    sheet: str = ""


@dataclass(frozen=True)
class Dialect:
    """How a table is written. None is for the file to show. Without a header, columns are named from 1."""

    delimiter: str | None = None
    quotes: bool | None = None
    header: bool = True


@lru_cache(maxsize=1024)
def column_key(name: str) -> str:
    """A column's name without what people vary: letter case, spaces and punctuation."""
    return re.sub(r"[\W_]+", "", name.casefold())


def tables(
    source: Source, score: Score, notes: Notes, *, short_rows: bool, dialect: Dialect | None = None
) -> list[Table]:
    """A file's table, or a workbook's sheets that look most like what ``score`` asks for."""
    dialect = dialect or Dialect()
    if is_workbook(source):
        return _workbook(source, score, notes, dialect.header)
    source.require_text()
    return [_delimited(source, score, notes, short_rows, dialect)]


def _first_full_row(rows: Sequence[Row]) -> int:
    """The index of the first row that reaches as far right as most do. Titles above it do not."""
    reaches = [max(at for at, cell in enumerate(row) if _filled([cell])) for _, row in rows]
    counts = Counter(reaches)
    usual = max(counts, key=lambda reach: (counts[reach], reach))
    return next(index for index, reach in enumerate(reaches) if reach >= usual)


def _numbered_columns(count: int) -> list[str]:
    return [str(position) for position in range(1, count + 1)]


def _header(rows: Sequence[Row], score: Score) -> tuple[tuple[int, int], int]:
    """How well the likeliest header fits, and its index among the rows."""
    cells = [[text_of(cell).strip() for cell in row] for _, row in rows]
    widths = [sum(map(bool, row)) for row in cells]
    at = next((index for index, row in enumerate(cells) if score(row)), None)
    if at is None:
        at = _first_full_row(rows)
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
    for cell in row:  # noqa: SIM110, since this runs for every row and a generator is slower
        if not isinstance(cell, str) or cell.strip():
            return True
    return False


def _workbook(source: Source, score: Score, notes: Notes, has_header: bool) -> list[Table]:
    found = []
    for sheet, cells in sheets(source):
        if rows := [(number, row) for number, row in enumerate(cells, 1) if _filled(row)]:
            if not has_header:
                rows.insert(0, (0, _numbered_columns(len(rows[0][1]))))
            (known, _), at = _header(rows[:_ABOVE_HEADER], score) if has_header else ((0, 0), 0)
            columns = [text_of(cell).strip() for cell in rows[at][1]]
            _note_titles(rows[:at], notes)
            body = _body(rows[at][1], iter(rows[at + 1 :]))
            found.append((known, Table(f"{source.name}, sheet {sheet}", columns, body, sheet=sheet)))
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


def _delimited(source: Source, score: Score, notes: Notes, short_rows: bool, dialect: Dialect) -> Table:
    csv.field_size_limit(max(csv.field_size_limit(), limits.RECORD_BYTES))
    lines = list(islice(source.lines(), 4 * _ABOVE_HEADER))
    delimiters = _delimiters(source, dialect.delimiter)
    start = _start_by_names(lines, delimiters, score) if dialect.header else None
    start = start or _start_by_shape(lines, delimiters)
    if start is None:
        raise source.error("it begins with no header row.")
    first = start.line if dialect.header else 1
    quoted = dialect.quotes
    if quoted is None:
        quoted = start.delimiter != "\t" or _quotes_are_sound(source, first)
    records = _records(source, start.delimiter, first, quoted)
    if dialect.header:
        _note_titles(start.above, notes)
        header = _with_names_from_above(next(records)[1], start.above)
    else:
        header = _numbered_columns(start.width)
    body = _body(header, _even(source, records, header, short_rows))
    return Table(source.name, [name.strip() for name in header], body, "line")


def _with_names_from_above(header: list[str], above: Sequence[Row]) -> list[str]:
    """Of two header rows, only the upper one may name the last columns."""
    if not above or len(upper := above[-1][1]) != len(header):
        return header
    named = max(position for position, name in enumerate(header, 1) if name.strip())
    return [*header[:named], *upper[named:]]


class _Start(NamedTuple):
    """Where delimited text begins as a table, and the rows of titles above that."""

    delimiter: str
    line: int
    width: int
    above: Sequence[Row]

    @classmethod
    def at(cls, index: int, rows: Sequence[Row], delimiter: str) -> "_Start":
        return cls(delimiter, rows[index][0], len(rows[index][1]), rows[:index])


def _delimiters(source: Source, given: str | None) -> str:
    """Those to try, the likelier first."""
    if given is None:
        return "\t,;|" if source.suffix in (".tsv", ".tab") else ",;\t|"
    delimiter = "\t" if given.lower() in ("tab", r"\t") else given
    if len(delimiter) != 1 or delimiter in ' "\r\n':
        raise InvalidInput(f"Cells cannot be divided by {given!r}.", "delimiter", "Give {} a mark, or tab.")
    return delimiter


def _start_by_names(lines: list[str], delimiters: str, score: Score) -> _Start | None:
    """The header with the most known names, if any has one."""
    choices = []
    for delimiter in delimiters:
        # Line by line, so that a stray quote in a title does not swallow the header.
        split = (next(_lenient_reader([line[:_HEADER_CHARACTERS]], delimiter)) for line in lines)
        if rows := [(number, row) for number, row in enumerate(split, 1) if _filled(row)]:
            (known, width), at = _header(rows[:_ABOVE_HEADER], score)
            if known:
                choices.append(((known, width), _Start.at(at, rows, delimiter)))
    return max(choices, key=itemgetter(0))[1] if choices else None


def _start_by_shape(lines: list[str], delimiters: str) -> _Start | None:
    """The start under the delimiter that gives the most rows one width."""
    choices = []
    for delimiter in delimiters:
        reader, rows, number = _lenient_reader(lines, delimiter), [], 1
        with suppress(csv.Error):  # an overlong cell, which is reported when the table is read
            for row in reader:
                if _filled(row):
                    rows.append((number, row))
                number = reader.line_num + 1
        if rows:
            start = _Start.at(_first_full_row(rows), rows, delimiter)
            even = sum(len(row) == start.width > 1 for _, row in rows)
            in_prose = sum(line.count(f"{delimiter} ") for line in lines)  # punctuation has a space after it
            choices.append(((even, -in_prose), start))
    if several_columns := [choice for choice in choices if choice[1].width > 1]:
        return max(several_columns, key=itemgetter(0))[1]
    return choices[0][1] if choices else None


def _lenient_reader(lines: list[str], delimiter: str) -> Any:
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=True)


def _quotes_are_sound(source: Source, first: int) -> bool:
    """Spreadsheets quote tab-separated cells, while most programs leave a quote as part of the text.

    Two stray quotes pair up by chance. They show by making one cell of lines that are each a whole row.
    """
    lines = islice(source.lines(), first - 1, None)
    tabs: list[int] = []  # in each line of the current row

    def counted() -> Iterator[str]:
        for line in lines:
            tabs.append(line.count("\t"))
            yield line

    needed, swallowed = None, False
    try:
        for row in csv.reader(counted(), delimiter="\t", skipinitialspace=True, strict=True):
            if needed is None and _filled(row):
                needed = max(at for at, name in enumerate(row) if name.strip())
            if len(tabs) > 1:
                if not needed or min(tabs[0], tabs[-1]) < needed:
                    return True
                swallowed = True
            tabs.clear()
    except csv.Error:
        return False
    return not swallowed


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
