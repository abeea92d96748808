"""What a page is made of. Each part is drawn by the macro of its name in templates/parts.html."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any, NamedTuple

import pandas as pd

from superconcept.reports.wording import GLOSSARY, shortened

MOST_ROWS = 30
LONGEST_CELL, LONGEST_PASSAGE = 300, 1_200  # characters; most abstracts are shown whole
FAINTEST = 0.15  # of the strongest highlight; below it, nearly every word of a text would be marked


@dataclass(frozen=True)
class Notice:
    text: str
    tone: str = "plain"  # or good, bad, warning


@dataclass(frozen=True)
class Bullets:
    lines: Sequence[str]


class Card(NamedTuple):
    title: str
    value: str
    note: str = ""


@dataclass(frozen=True)
class Cards:
    cards: Sequence[Card]


@dataclass(frozen=True)
class Facts:
    """Terms, each with its value or its meaning."""

    facts: Mapping[str, str]

    @classmethod
    def glossary(cls, *terms: str) -> "Facts":
        return cls({term: GLOSSARY[term] for term in terms})


@dataclass(frozen=True)
class Chart:
    """``spec`` comes from ``charts``. Two charts that are not ``wide`` stand side by side."""

    title: str
    note: str
    spec: dict[str, Any]
    wide: bool = False


@dataclass(frozen=True)
class Table:
    """The first rows of a frame. ``formats`` says by column how a value is written."""

    frame: pd.DataFrame
    formats: Mapping[str, Callable[[Any], str]] = field(default_factory=dict)
    most: int = MOST_ROWS

    @property
    def is_numeric(self) -> list[bool]:
        return [dtype.kind in "fiu" for dtype in self.frame.dtypes]

    @property
    def rows(self) -> list[list[str]]:
        shown = self.frame[: self.most].astype(object)
        return [list(map(self._cell, shown.columns, row)) for row in shown.itertuples(index=False)]

    def _cell(self, column: str, value: Any) -> str:
        if isinstance(value, list | tuple):
            value = "; ".join(map(str, value))
        if pd.isna(value):
            return ""
        if column in self.formats:
            return self.formats[column](value)
        return f"{value:,}" if isinstance(value, int) else shortened(str(value), LONGEST_CELL)


class Mark(NamedTuple):
    """Words to highlight, what they stand for, and how much they speak for (above 0) or against."""

    start: int
    end: int
    name: str
    weight: float = 1.0


class Stretch(NamedTuple):
    """Text that is highlighted alike. ``strength`` runs from -1 to 1."""

    text: str
    names: str
    strength: float


@dataclass(frozen=True)
class Passage:
    """A document with highlighted words, and some facts about it."""

    heading: str
    text: str
    marks: Sequence[Mark]
    facts: Mapping[str, str] = field(default_factory=dict)
    longest: int = LONGEST_PASSAGE

    @property
    def stretches(self) -> Iterable[Stretch]:
        """Where marks overlap, their weights add up."""
        text = shortened(self.text, self.longest)
        covering: list[tuple[Mark, ...]] = [()] * len(text)
        for mark in self.marks:
            for place in range(mark.start, min(mark.end, len(text))):
                covering[place] += (mark,)
        greatest = max((abs(_weight(marks)) for marks in set(covering)), default=0) or 1
        for marks, run in groupby(zip(covering, text, strict=True), key=lambda pair: pair[0]):
            strength = _weight(marks) / greatest
            names = dict.fromkeys(mark.name for mark in marks) if abs(strength) >= FAINTEST else ()
            yield Stretch("".join(character for _, character in run), "; ".join(names), strength)


def _weight(marks: Iterable[Mark]) -> float:
    return sum(mark.weight for mark in marks)


Part = Notice | Bullets | Cards | Facts | Chart | Table | Passage


@dataclass(frozen=True)
class Section:
    title: str
    note: str
    parts: Sequence[Part]


@dataclass(frozen=True)
class Page:
    """A report. A notebook shows only its ``summary``."""

    title: str
    lead: str
    summary: Sequence[Part]
    sections: Sequence[Section] = ()

    @property
    def charts(self) -> list[Chart]:
        parts = [*self.summary, *(part for section in self.sections for part in section.parts)]
        return [part for part in parts if isinstance(part, Chart)]


def warnings_as_notices(warnings: Iterable[str]) -> list[Notice]:
    return [Notice(warning, "warning") for warning in warnings]
