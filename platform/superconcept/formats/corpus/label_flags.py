"""Labels as flags: a vector of 0 and 1 in one cell, or a column of them for each category."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from enum import Enum, auto
from functools import lru_cache
from typing import Any

from superconcept.core.errors import InvalidInput
from superconcept.formats.cells import text_of
from superconcept.formats.corpus.label_cells import MISSING
from superconcept.formats.sources import shown


class _Flag(Enum):
    """What a cell says of its column's category."""

    ON = auto()
    OFF = auto()
    UNSAID = auto()
    NO_FLAG = auto()


_WORDS = {
    **dict.fromkeys(["true", "yes", "y", "x"], _Flag.ON),
    **dict.fromkeys(["false", "no", "n"], _Flag.OFF),
    **dict.fromkeys(["", "-", "na", "n/a", *map(str.lower, MISSING)], _Flag.UNSAID),
}
_NUMBERS = {1.0: _Flag.ON, 0.0: _Flag.OFF, -1.0: _Flag.UNSAID}  # -1 is "off" to some, "withheld" to others
_FLAG_CHARACTERS = 30  # enough for 1 as NumPy's savetxt writes it
_BIT = r"(?:[01](?:\.0*)?|true|false)"
# Without brackets it takes three, since 1,0 may be a number.
_VECTOR = re.compile(
    rf"[\[(]\s*{_BIT}(?:[\s,;|]+{_BIT})+\s*[\])]|{_BIT}(?:[\s,;|]+{_BIT}){{2,}}", re.IGNORECASE
)


def flag_columns(samples: Mapping[int, Sequence[Any]]) -> list[int]:
    """Which columns, given by their first values, are one category each. It takes two or more."""
    counts = {at: Counter(map(_flag, values)) for at, values in samples.items()}
    found = {at: count for at, count in counts.items() if _are_flags(count)}
    total = sum(found.values(), Counter[_Flag]())
    filled = [at for at, count in found.items() if count[_Flag.ON] or count[_Flag.OFF]]
    if not total[_Flag.ON] or len(filled) < 2:
        return []
    # Where "off" is left empty, a rare category's column is empty at first.
    return filled if total[_Flag.OFF] else list(found)


def _are_flags(count: Counter[_Flag]) -> bool:
    """One odd cell among several flags, a slip or a total, must not cost a category. Its row is refused."""
    odd = count[_Flag.NO_FLAG]
    return odd == 0 or (odd == 1 and count[_Flag.ON] + count[_Flag.OFF] > 2)


def labels_of_flags(cells: Iterable[tuple[str, Any]]) -> list[str] | str:
    """The names of the columns that are on, or an empty cell if none of them says anything."""
    labels, any_off = [], False
    for name, cell in cells:
        flag = _flag(cell)
        if flag is _Flag.OFF:
            any_off = True
        elif flag is _Flag.ON:
            labels.append(name)
        elif flag is _Flag.NO_FLAG:
            raise InvalidInput(
                f"{shown(name)} is read as a category's column of 0 and 1, but holds {shown(cell)}.",
                "label_column",
                "Mend it, or give {} the categories' columns, divided by commas; or nothing, for no labels.",
            )
    return labels if labels or any_off else ""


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


def _flag(cell: Any) -> _Flag:
    if not isinstance(cell, str):
        if hasattr(cell, "__len__"):
            return _Flag.NO_FLAG
        cell = text_of(cell)
    return _flag_of_text(cell) if len(cell) <= _FLAG_CHARACTERS else _Flag.NO_FLAG


@lru_cache(maxsize=256)
def _flag_of_text(text: str) -> _Flag:
    if (word := text.strip().lower()) in _WORDS:
        return _WORDS[word]
    try:
        return _NUMBERS.get(float(word.replace(",", ".")), _Flag.NO_FLAG)
    except ValueError:
        return _Flag.NO_FLAG


def _is_missing(cell: Any) -> bool:
    cell = _plain(cell)
    return cell in ("[]", [], ()) or _flag(cell) is _Flag.UNSAID


def _vector(cell: Any) -> list[bool] | None:
    cell = _plain(cell)
    if isinstance(cell, str):
        bits = re.findall(_BIT, cell.lower()) if _VECTOR.fullmatch(cell.strip()) else []
    else:
        bits = [str(value).lower() for value in cell] if isinstance(cell, list | tuple) else []
    if len(bits) < 2 or not all(re.fullmatch(_BIT, bit) for bit in set(bits)):
        return None
    return [bit[0] in "1t" for bit in bits]


def _plain(cell: Any) -> Any:
    """NumPy's arrays and numbers as Python's."""
    return cell.tolist() if hasattr(cell, "tolist") else cell
