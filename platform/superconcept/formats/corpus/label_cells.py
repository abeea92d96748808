"""What a cell of labels says: some categories, none of them, or nothing yet."""

import math
import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from superconcept.core.corpus import Document
from superconcept.formats.cells import texts_of, written_list

# What pandas, spreadsheets and databases write for an empty cell. NA and None can be real categories.
MISSING = frozenset(["nan", "NaN", "#N/A", "NULL", "null"])
# Marks that divide labels in some files and are part of a label in others, the likelier divider first.
DOUBTFUL_SEPARATORS = "#,+/ "
URI = re.compile(r"<[^<>\s]+>|[A-Za-z][\w.+-]*:[^<>\s]+")
_BRACKETED = re.compile(r"\[.*\]|\{.*\}", re.DOTALL)
_BETWEEN_URIS = re.compile(r",\s*(?=<|https?://)|,?\s+|(?<=>)(?=<)")


class LabelCells:
    """Makes documents from cells of labels, and keeps the labels that may turn out to be several.

    ``separator`` is all that divides a text into labels, if it is given. An empty one divides nothing.
    """

    def __init__(self, separator: str | None) -> None:
        self.separator = separator
        self.seen: set[str] = set()
        self.doubtful: set[str] = set()
        self._read_cached = lru_cache(maxsize=4096)(self._read)  # a column of labels repeats itself

    def document(self, id: str, text: str, cell: Any, split: str | None) -> Document:
        """An empty list is "none of the categories", null is "not labelled", and an empty cell is blank."""
        if cell is None or (isinstance(cell, float) and math.isnan(cell)):
            return Document(id, text, (), split)
        if isinstance(cell, str):
            labels, blank = self._read_cached(cell)
        elif isinstance(cell, list) and set(map(type, cell)) == {str}:
            labels, blank = self._read_cached(tuple(cell))
        else:
            labels, blank = self._read(cell)
        return Document(id, text, labels, split, not blank, blank=blank)

    def _read(self, cell: Any) -> tuple[tuple[str, ...], bool]:
        """The cell's labels, and whether it is blank."""
        if isinstance(cell, str) and (items := written_list(cell)) is not None:
            cell = items
        is_text = isinstance(cell, str)
        values = self._divide(cell) if is_text else texts_of(_without_records(cell))
        labels = tuple(dict.fromkeys(_bare_uri(value) for value in values if value not in MISSING))
        self.seen.update(labels)
        if is_text and self.separator is None:
            self.doubtful.update(filter(_may_be_several, labels))
        return labels, not labels and (is_text or bool(values))

    def _divide(self, cell: str) -> list[str]:
        if self.separator is None:
            return [label for text in texts_of(cell) for label in _uris_in(text) or [text]]
        return texts_of(cell.split(self.separator) if self.separator else [cell])


def are_bare_lists(sample: Iterable[Any]) -> bool:
    """Whether a column has lists without quotes, as Spark's ``[a, b]`` and PostgreSQL's ``{a,b}``."""
    cells = [cell for cell in sample if isinstance(cell, str) and cell and cell not in MISSING]
    has_several = any("," in cell and written_list(cell) is None for cell in cells)
    return has_several and all(map(_BRACKETED.fullmatch, cells))


def items_of_bare_list(cell: Any) -> Any:
    """PostgreSQL quotes the items that have a space or a comma. Any other cell stays as it is."""
    if not (isinstance(cell, str) and _BRACKETED.fullmatch(cell)):
        return cell
    return [item.strip('" ') for item in re.findall(r'\s*"[^"]*"|[^,]+', cell[1:-1])]


def _bare_uri(label: str) -> str:
    """``<http://a.org/1>`` without its brackets. Any other label stays as it is."""
    return label[1:-1] if label[0] == "<" and ":" in label and URI.fullmatch(label) else label


def _uris_in(text: str) -> list[str]:
    """The URIs in a text that holds nothing else."""
    parts = _BETWEEN_URIS.split(text) if ":" in text else [""]
    return parts if all(map(URI.fullmatch, parts)) else []


def _may_be_several(label: str) -> bool:
    return any(mark in label for mark in DOUBTFUL_SEPARATORS) and not URI.fullmatch(label)


def _without_records(cell: Any) -> Any:
    """Annif lists subjects as records, each with a URI, a label or both."""
    if not isinstance(cell, list):
        return cell
    return [item.get("uri") or item.get("label") or item if isinstance(item, dict) else item for item in cell]
