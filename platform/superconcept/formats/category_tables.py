"""A list of categories, each with the concepts or descriptions that say what it is."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from superconcept.core.errors import InvalidInput, NotFound, SuperconceptError
from superconcept.formats.cells import text_of, texts_of
from superconcept.formats.json_records import parsed
from superconcept.formats.sources import Source, shown
from superconcept.formats.tables import Dialect, Table, column_key, tables

Categories = dict[str, tuple[str, ...]]

# Of several such columns, the one that stands first here holds the labels, and the others describe them.
_LABEL_COLUMNS = (
    "category",
    "categories",
    "label",
    "labels",
    "class",
    "code",
    "id",
    "topic",
    "intent",
    "name",
)
_CONCEPT_COLUMNS = ("concept", "concepts", "conceptid", "uri", "heading", "term", "terms")
_DESCRIPTION_COLUMNS = (
    "description",
    "descriptions",
    "definition",
    "meaning",
    "keywords",
    "examples",
    "example",
)
_KNOWN = {*_LABEL_COLUMNS, *_CONCEPT_COLUMNS, *_DESCRIPTION_COLUMNS}


def read_categories(source: Any) -> Categories:
    """From a dict of concepts or descriptions by category, a list of names, a DataFrame or a file.

    A file is JSON, a table whose other columns describe the first, or text with a category on each line.
    """
    if isinstance(source, str | os.PathLike):
        return _from_file(source)
    if hasattr(source, "columns"):
        return _merged(_pairs([str(name) for name in source.columns], source.itertuples(index=False)))
    if hasattr(source, "keys") and not hasattr(source, "dtype"):
        return _merged((name, [value] if isinstance(value, str) else value) for name, value in source.items())
    if not isinstance(source, Iterable):
        remedy = "Give {} a list of names, a dict of concepts or descriptions, or a file."
        raise InvalidInput(f"categories cannot be {shown(source)}.", "categories", remedy)
    return _merged((name, None) for name in source)


def _from_file(path: str | os.PathLike[str]) -> Categories:
    if not os.path.isfile(os.path.expanduser(path)):  # noqa: PTH111, PTH113 (Path's own raise on odd names)
        remedy = "Give {} a file with a category on each line, or in Python a list or a dict."
        raise NotFound(f"There is no file {shown(os.fspath(path))}.", "categories", remedy)
    source = Source.at(Path(path).expanduser())
    try:
        if source.suffix == ".json":
            return _from_json(parsed(source.text(), source))
        return _merged(pair for table in _tables(source) for pair in _pairs_of_table(table))
    except SuperconceptError as error:
        if error.option == "encoding":  # that option is the corpus's
            raise InvalidInput(f"{error.message} Save it as UTF-8.") from error
        raise


def _from_json(value: Any) -> Categories:
    if isinstance(value, list) and value and all(isinstance(record, dict) for record in value):
        columns = list(dict.fromkeys(name for record in value for name in record))
        return _merged(_pairs(columns, ([record.get(name) for name in columns] for record in value)))
    return read_categories([value] if isinstance(value, str) else value)


def _tables(source: Source) -> list[Table]:
    """Under the header if a row is made of the usual names of columns, and otherwise without one."""

    def score(row: Sequence[str]) -> int:
        return sum(column_key(cell) in _KNOWN for cell in row)

    with_header = tables(source, score, {}, short_rows=True)
    if score(with_header[0].columns):
        return with_header
    delimiter = "tab" if source.suffix == ".txt" else None  # there, a comma is part of a name
    return tables(source, score, {}, short_rows=True, dialect=Dialect(delimiter, header=False))


def _pairs_of_table(table: Table) -> Iterable[tuple[Any, list[str]]]:
    return _pairs(table.columns, (row for _, row in table.rows))


def _pairs(columns: list[str], rows: Iterable[Sequence[Any]]) -> Iterable[tuple[Any, list[str]]]:
    """Each row's category and what describes it. Where such columns are named, the others are passed over."""
    keys = [column_key(name) for name in columns]
    label = next((keys.index(name) for name in _LABEL_COLUMNS if name in keys), 0)
    others = [at for at in range(len(keys)) if at != label]
    named = [at for at in others if keys[at] in _KNOWN and keys[at] not in ("id", "code")]
    for row in rows:
        values = [text for at in named or others for text in texts_of(row[at])]
        yield row[label], values if named else [value for value in values if not value.isdigit()]


def _merged(pairs: Iterable[tuple[Any, Any]]) -> Categories:
    """A category that stands several times has the values of all."""
    categories: Categories = {}
    for name, value in pairs:
        values = texts_of(value)
        if not (category := text_of(name).strip()):
            raise InvalidInput(f"A category has no name. It is described as {shown(values)}.")
        categories[category] = tuple(dict.fromkeys([*categories.get(category, ()), *values]))
    if not categories:
        raise InvalidInput("The list of categories is empty.", "categories", "Name at least one with {}.")
    return categories
