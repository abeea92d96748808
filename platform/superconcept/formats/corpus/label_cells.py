"""What a cell of labels says: some categories, none of them, or nothing yet."""

import math
from typing import Any

from superconcept.core.corpus import Document
from superconcept.formats.cells import texts_of

# What pandas, spreadsheets and databases write for an empty cell. NA and None can be real categories.
_MISSING = frozenset(["nan", "NaN", "#N/A", "NULL", "null"])


def labelled_document(id: str, text: str, cell: Any, split: str | None) -> Document:
    """An empty list is "none of the categories", null is "not labelled", and an empty cell is blank."""
    if cell is None or (isinstance(cell, float) and math.isnan(cell)):
        return Document(id, text, (), split)
    values = texts_of(cell)
    if labels := tuple(label for label in values if label not in _MISSING):
        return Document(id, text, labels, split)
    is_empty_list = cell.replace(" ", "") == "[]" if isinstance(cell, str) else not values
    return Document(id, text, (), split, labelled=is_empty_list, blank=not is_empty_list)
