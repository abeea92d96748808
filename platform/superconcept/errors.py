"""The one exception that users can cause."""

from collections.abc import Iterable
from itertools import islice


class SuperconceptError(Exception):
    """A problem that the user can put right. The message says what is wrong and what to do."""


def listing(values: Iterable[object], most: int = 8) -> str:
    """The first few values, for a message: ``a, b, c and 4 more``."""
    rest = iter(values)
    shown = ", ".join(str(value) for value in islice(rest, most))
    more = sum(1 for _ in rest)
    return f"{shown} and {more:,} more" if more else shown
