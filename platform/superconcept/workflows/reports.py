"""What a load kept, and what it left out."""

from dataclasses import dataclass, field
from typing import Any

from superconcept.core.errors import listing

_REMARKS = {"none": "in none of the categories", "ambiguous": "with an ambiguous empty label"}


@dataclass(frozen=True)
class OntologyReport:
    """``notes`` lists, by reason, what was left out or is odd: obsolete, unlabelled, cycle and so on."""

    name: str
    concepts: int
    synonyms: int
    broader: int
    related: int
    superconcept_links: int  # between different concepts
    depth: int  # the longest of those links
    max_depth: int
    deeper: bool  # whether the hierarchy goes on past max_depth
    language: str
    settings: dict[str, Any]
    notes: dict[str, list[str]] = field(repr=False)

    def __str__(self) -> str:
        lines = [
            f"{self.name}: {self.concepts:,} concepts, {self.synonyms:,} labels ({self.language}), "
            f"{self.broader:,} broader and {self.related:,} related links, depth {self.depth}.",
            *(_note(reason, len(items), items) for reason, items in self.notes.items()),
        ]
        if self.deeper:
            lines.append(f"  The hierarchy goes deeper than the max_depth of {self.max_depth} steps.")
        return "\n".join(lines)


@dataclass(frozen=True)
class CorpusReport:
    """A stored corpus in numbers. ``notes`` gives a count and examples for each reason.

    ``splits``, ``categories`` and ``remarks`` count documents. The remarks are ``none`` (in none of the
    categories), ``unlabelled``, ``ambiguous`` (an empty cell that could mean either) and ``empty`` (no text).
    """

    name: str
    documents: int
    splits: dict[str, int]
    categories: dict[str, int] = field(repr=False)
    remarks: dict[str, int]
    notes: dict[str, tuple[int, list[str]]] = field(repr=False)

    def __str__(self) -> str:
        parts = [f"{self.documents:,} documents", f"{len(self.categories):,} categories"]
        parts += [f"{count:,} {split}" for split, count in self.splits.items() if split != "none"]
        parts += [f"{count:,} {_REMARKS.get(remark, remark)}" for remark, count in self.remarks.items()]
        notes = [_note(reason, count, items) for reason, (count, items) in self.notes.items()]
        return "\n".join([f"{self.name}: {', '.join(parts)}.", *notes])


@dataclass(frozen=True)
class LabelReport(CorpusReport):
    """A corpus after a change of labels, and how many of its documents that changed."""

    changed: int

    def __str__(self) -> str:
        return f"Changed the labels of {self.changed:,} of the documents.\n{super().__str__()}"


def _note(reason: str, count: int, items: list[str]) -> str:
    return f"  {reason} ({count:,}): {listing(items[:4])}{', ...' if count > 4 else ''}"
