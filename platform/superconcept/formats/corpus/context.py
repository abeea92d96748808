"""What the readers of one load share."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from superconcept.core.corpus import Document
from superconcept.core.options.corpus import CorpusOptions
from superconcept.formats.corpus.columns import USUAL_NAMES, Columns
from superconcept.formats.corpus.label_cells import LabelCells
from superconcept.formats.corpus.pubmed import Revisions
from superconcept.formats.corpus.splits import splits_within
from superconcept.formats.sources import Notes

Placed = tuple[str, Document]  # with its place, for messages; the id is empty where the source has none


@dataclass(frozen=True)
class Layout:
    """A table as it was understood. ``roles`` has the role of each column, or "" for one that is unused."""

    columns: list[str]
    roles: list[str]
    first_rows: list[list[str]]


@dataclass
class Reading:
    """The options of one load, and what it has found so far."""

    options: CorpusOptions
    notes: Notes
    label_cells: LabelCells
    lewis: bool = False  # Reuters records take ModLewis's split, not ModApte's
    needed: tuple[str, ...] = ("text",)  # the roles that a table must have a column for
    partition: Mapping[str, str | None] = field(default_factory=dict)  # columns in the current file's path
    revisions: Revisions = field(default_factory=Revisions)
    formats: set[str] = field(default_factory=set)
    layouts: list[Layout] = field(default_factory=list)  # one for each different header

    @classmethod
    def start(cls, options: CorpusOptions, notes: Notes, **settings: Any) -> "Reading":
        return cls(options, notes, LabelCells(options.label_separator), **settings)

    def columns(self, usual: Mapping[str, str] = USUAL_NAMES) -> Columns:
        """The columns to look for, under the usual names or under those of one format."""
        asked = {role: getattr(self.options, f"{role}_column") for role in USUAL_NAMES}
        return Columns({role: name for role, name in asked.items() if name is not None}, usual, self.needed)

    def splits_of(self, names: Iterable[str]) -> dict[str, str]:
        """The splits that the names of files or sheets stand for."""
        return splits_within(names) if self.options.splits_from_names else {}
