"""Labels such as ``fruit#boat``, which only the rest of their column shows to be several."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import chain

from superconcept.core.errors import InvalidInput
from superconcept.core.labels import spelling_key
from superconcept.formats.corpus.context import Placed, Reading
from superconcept.formats.corpus.label_cells import DOUBTFUL_SEPARATORS, LabelCells
from superconcept.formats.sources import note, shown

# How much is held back while the column is looked over: all of most corpora, in bounded memory.
_HELD_CHARACTERS = 32_000_000
_CHARACTERS_PER_DOCUMENT = 300  # about what one takes besides its text
_DECIMAL = re.compile(r"\d+,[05]")  # a grade such as 3,5, or the classes 3 and 5
_REMEDY = "Give the mark that divides labels with {}, or an empty one to keep each cell whole."


@dataclass(frozen=True)
class _Division:
    """A separator, and the labels that have it as a part of their names."""

    separator: str
    whole: frozenset[str]


def divide_labels(found: Iterator[Placed], reading: Reading) -> Iterator[Placed]:
    """The documents, with a label divided where each of its parts is a label elsewhere in the column."""
    cells = reading.label_cells
    held, size = [], 0
    for place, document in found:
        if not cells.doubtful:
            yield place, document
            continue
        held.append((place, document))
        size += len(document.text) + _CHARACTERS_PER_DOCUMENT
        if size > _HELD_CHARACTERS:
            break
    division, _ = _find_division(cells)
    for place, document in chain(held, found):
        if division and cells.doubtful.intersection(document.labels):
            parts = (part for label in document.labels for part in _divide(label, division))
            document = replace(document, labels=tuple(dict.fromkeys(parts)))
        yield place, document
    final, suspects = _find_division(cells)
    if final != division:
        cause = "The first documents and the later ones disagree on what divides their labels."
        raise InvalidInput(cause, "label_separator", _REMEDY)
    if division:
        note(reading.notes, "labels divided at", repr(division.separator))
    for label in suspects:
        note(reading.notes, "label kept whole that may be several", label)


def _find_division(cells: LabelCells) -> tuple[_Division | None, list[str]]:
    """The division that the labels so far bear out. Without one, the labels that looked like several."""
    known = set(map(spelling_key, cells.seen))
    suspects = []
    for separator in DOUBTFUL_SEPARATORS:
        several, unclear, whole = [], [], []
        for label in sorted(label for label in cells.doubtful if len(_parts(label, separator)) > 1):
            are_known = [spelling_key(part) in known for part in _parts(label, separator)]
            if all(are_known):
                several.append(label)
            elif any(are_known) or separator == " ":  # any name with a space speaks against spaces
                unclear.append(label)
            else:
                whole.append(label)
        if several and all(map(_DECIMAL.fullmatch, several)):
            unclear = several
        if several and not unclear:
            return _Division(separator, frozenset(whole)), []
        if several and _is_likely(separator, len(several), len(unclear)):
            raise InvalidInput(
                f"{shown(several[0])} looks like several labels, but {shown(unclear[0])} may be one.",
                "label_separator",
                _REMEDY,
            )
        suspects += [*unclear, *whole] if separator == "#" else several
    return None, suspects


def _is_likely(separator: str, for_it: int, against: int) -> bool:
    """Whether the parts are known too often for chance. Names often hold spaces, and hardly ever a #."""
    if separator == " ":
        return for_it > against
    return separator == "#" or for_it >= against


def _parts(label: str, separator: str) -> list[str]:
    return [part.strip() for part in label.split(separator) if part.strip()]


def _divide(label: str, division: _Division) -> list[str]:
    parts = _parts(label, division.separator)
    return parts if len(parts) > 1 and label not in division.whole else [label]
