"""Labels as flags: a vector of 0 and 1 in one cell, or a column of them for each category."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from superconcept.core.errors import InvalidInput
from superconcept.formats.cells import text_of
from superconcept.formats.corpus.label_cells import MISSING
from superconcept.formats.sources import shown

# True is on, False is off, and None says nothing. -1 is "off" in some files and "withheld" in others.
_FLAGS: dict[str, bool | None] = {
    **dict.fromkeys(["1", "+1", "true", "yes", "y", "x"], True),
    **dict.fromkeys(["0", "false", "no", "n"], False),
    **dict.fromkeys(["", "-1", "na", *map(str.lower, MISSING)]),
}
_ZERO_DECIMALS = re.compile(r"(?<=\d)[.,]0*$")
_BIT = r"(?:[01](?:\.0*)?|true|false)"
# Without brackets it takes three, since 1,0 may be a number.
_VECTOR = re.compile(
    rf"[\[(]\s*{_BIT}(?:[\s,;|]+{_BIT})+\s*[\])]|{_BIT}(?:[\s,;|]+{_BIT}){{2,}}", re.IGNORECASE
)


def flag_columns(samples: Mapping[int, Sequence[Any]]) -> list[int]:
    """Which columns, given by their first values, are one category each. It takes two or more."""
    marks = {at: set(map(_mark, values)) for at, values in samples.items()}
    flags = {at: {_FLAGS[mark] for mark in found} for at, found in marks.items() if found <= _FLAGS.keys()}
    seen = set().union(*flags.values())
    filled = [at for at, values in flags.items() if values != {None}]
    if True not in seen or len(filled) < 2:
        return []
    # Where "off" is left empty, a rare category's column is empty at first.
    return filled if False in seen else list(flags)


def labels_of_flags(cells: Iterable[tuple[str, Any]]) -> list[str] | str:
    """The names of the columns that are on, or an empty cell if none of them says anything."""
    flags = {}
    for name, cell in cells:
        if (mark := _mark(cell)) not in _FLAGS:
            raise InvalidInput(
                f"{shown(name)} is read as a category's column of 0 and 1, but holds {shown(cell)}.",
                "label_column",
                "Mend it, or list the categories' columns, divided by commas, with {}.",
            )
        flags[name] = _FLAGS[mark]
    return [name for name, on in flags.items() if on] if set(flags.values()) != {None} else ""


def vector_length(sample: Iterable[Any]) -> int | None:
    """The length of a column's vectors, or None if it holds labels: ``[0, 1]`` beside ``[2]`` does."""
    vectors = [_vector(cell) for cell in sample if not _is_missing(cell)]
    lengths = [len(vector) for vector in vectors if vector]
    has_repeats = any(len(set(vector)) < len(vector) for vector in vectors if vector)
    if lengths and (has_repeats or len(lengths) == len(vectors)):
        return lengths[0]
    return None


def labels_of_vector(cell: Any, length: int) -> Any:
    """The positions that are on, from 0. A cell without a value stays as it is."""
    if _is_missing(cell):
        return cell
    vector = _vector(cell)
    if vector is None or len(vector) != length:
        raise InvalidInput(f"expected {length} values of 0 or 1, as in other rows, but found {shown(cell)}.")
    return [position for position, on in enumerate(vector) if on]


def _mark(cell: Any) -> str:
    if isinstance(cell, list | tuple | set | dict | bytes) or getattr(cell, "ndim", 0):
        return repr(cell)
    text = text_of(cell).strip().lower()
    return text if text in _FLAGS else _ZERO_DECIMALS.sub("", text)


def _is_missing(cell: Any) -> bool:
    mark = _mark(cell)
    return mark == "[]" or (mark in _FLAGS and _FLAGS[mark] is None)


def _vector(cell: Any) -> list[bool] | None:
    if isinstance(cell, str):
        if not _VECTOR.fullmatch(cell.strip()):
            return None
        return [bit[0] in "1t" for bit in re.findall(_BIT, cell.lower())]
    values = cell.tolist() if hasattr(cell, "tolist") else cell
    if isinstance(values, list | tuple) and len(values) > 1 and all(v in (0, 1, "0", "1") for v in values):
        return [value in (1, "1") for value in values]
    return None
