"""The values in tables, whether a person, a spreadsheet or a program put them there."""

import ast
import datetime
import math
import re
import warnings
from decimal import Decimal
from functools import lru_cache
from typing import Any

from superconcept.core.errors import InvalidInput
from superconcept.formats.sources import shown

_LIST = re.compile(r"""\[\s*(['"\d].*)?\]|\(['"].*\)|\{['"][^:]*\}""", re.DOTALL)
_QUOTED = re.compile(r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|[^\s,]+""")


def text_of(value: Any) -> str:
    """A cell as it would be typed: ``7`` for 7.0, ``2024-01-31`` for that midnight, nothing for NaN."""
    if isinstance(value, str):
        return str(value)
    if value is None:
        return ""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float):
        return "" if math.isnan(value) else str(int(value) if value.is_integer() else value)
    if isinstance(value, datetime.datetime):
        return str(value).removesuffix(" 00:00:00")
    if isinstance(value, int | Decimal | datetime.date | datetime.time | datetime.timedelta):
        return str(value)
    if isinstance(value, bytes):
        try:
            return value.decode()
        except UnicodeError as error:
            raise InvalidInput(f"{shown(value)} is not UTF-8 text. Decode it first.") from error
    if hasattr(value, "tolist"):  # NumPy's
        return text_of(value.tolist())
    if isinstance(value, list | tuple | set | dict):
        raise InvalidInput(f"expected one value but found {shown(value)}. Turn it into text first.")
    return str(value)


def texts_of(value: Any) -> list[str]:
    """The values of a cell that may hold several: a list, or text divided by ``|``, ``;`` or line breaks."""
    if value is None:
        return []
    if isinstance(value, str):
        return list(_texts_in(value) if len(value) > 200 else _remembered_texts_in(value))
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, dict) and all(isinstance(flag, int | float) for flag in value.values()):
        value = [name for name, flag in value.items() if flag >= 0.5]
    elif isinstance(value, set | frozenset):
        value = sorted(value, key=str)
    elif not isinstance(value, list | tuple):
        value = [value]
    return list(dict.fromkeys(text for item in value if (text := text_of(item).strip())))


def _texts_in(cell: str) -> list[str]:
    items = written_list(cell)
    return texts_of(re.split(r"[|;\r\n]", cell) if items is None else items)


_remembered_texts_in = lru_cache(maxsize=4096)(_texts_in)  # a column of labels repeats itself


def written_list(cell: str) -> list[Any] | None:
    """The items of a cell that spells a list, as pandas saves one: ``['a', 'b']``, or ``['a' 'b']``."""
    if not _LIST.fullmatch(cell := cell.strip()):
        return None
    try:
        with warnings.catch_warnings(action="ignore"):
            return [ast.literal_eval(item) for item in _QUOTED.findall(cell[1:-1])]
    except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
        return None
