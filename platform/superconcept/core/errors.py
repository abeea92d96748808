"""The exceptions that users can cause."""

from collections.abc import Callable, Iterable
from copy import copy
from itertools import islice
from typing import Self


class SuperconceptError(Exception):
    """A problem that the user can put right. The message says what is wrong and what to do.

    Parameters
    ----------
    message : what is wrong.
    option : the option that is the way out, if there is one, by its name in Python.
    remedy : a sentence about that option, with ``{}`` where each interface puts its own name for it.

    Examples
    --------
    >>> error = InvalidInput("There is no column of texts.", "text_column", "Name it with {}.")
    >>> str(error)
    'There is no column of texts. Name it with text_column=.'
    >>> error.worded(lambda option: "--text-column")
    'There is no column of texts. Name it with --text-column.'
    """

    def __init__(self, message: str = "", option: str | None = None, remedy: str = "Use {}.") -> None:
        super().__init__(message)
        self.message, self.option, self.remedy = message, option, remedy

    def __str__(self) -> str:
        return self.worded(lambda option: f"{option}=")

    def worded(self, name_of: Callable[[str], str]) -> str:
        """The message, with the option as ``name_of`` calls it: a flag, a keyword or a field."""
        if self.option is None:
            return self.message
        return f"{self.message} {self.remedy.replace('{}', name_of(self.option))}".strip()

    def at(self, place: str) -> Self:
        """The same error, with the file or line where it arose in front."""
        placed = copy(self)
        placed.message = f"{place}: {self.message}"
        return placed


class NotFound(SuperconceptError):
    """What was named does not exist: a file, a stored name, a concept, a document."""


class InvalidInput(SuperconceptError):
    """A file, an option or a corpus cannot be used as it is."""


class Unavailable(SuperconceptError):
    """Something that the job needs is missing for now: the server, a download, an extra, disk space."""


def listing(values: Iterable[object], most: int = 8) -> str:
    """The first few values, for a message: ``a, b, c and 4 more``."""
    rest = iter(values)
    shown = ", ".join(str(value) for value in islice(rest, most))
    more = sum(1 for _ in rest)
    return f"{shown} and {more:,} more" if more else shown
