"""Suggested subjects out: a table with a row for each, or the TSV that Annif reads as a corpus."""

import os
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from urllib.parse import quote

import pandas as pd

from superconcept.core.corpus import Document
from superconcept.core.outputs import replacing
from superconcept.formats.export.tables import inert_cell, suffix_of, write_table

Suggested = tuple[Document, Sequence[tuple[str, str, float]]]  # with each concept's id, name and probability
COLUMN_TYPES = {"document": object, "concept": object, "name": object, "probability": float}
_PAGE = 2_000  # documents


def subject_table(suggested: Iterable[Suggested]) -> pd.DataFrame:
    rows = [(d.id, id, name, round(value, 4)) for d, subjects in suggested for id, name, value in subjects]
    return pd.DataFrame(rows, columns=list(COLUMN_TYPES)).astype(COLUMN_TYPES)


def write_subjects(path: str | os.PathLike[str], suggested: Iterable[Suggested]) -> int:
    """Write a file whole or not at all, and count the suggestions in it.

    ``.tsv`` is Annif's format: a line for each document, with its text, a tab and its subjects' ids in angle
    brackets. Any other suffix of a table gives ``subject_table``.
    """
    if suffix_of(path) != ".tsv":
        return write_table(path, _pages(iter(suggested)))
    count = 0
    with replacing(path) as stream:
        for document, subjects in suggested:
            uris = " ".join(f"<{_without_spaces(id)}>" for id, _, _ in subjects)
            stream.write(f"{inert_cell(' '.join(document.text.split()))}\t{uris}\n".encode())
            count += len(subjects)
    return count


def _without_spaces(id: str) -> str:
    """Annif divides subjects at spaces, so an id that has one is encoded as in a URI."""
    return "".join(quote(c) if c.isspace() or c in "<>" else c for c in id)


def _pages(suggested: Iterator[Suggested]) -> Iterator[pd.DataFrame]:
    yield subject_table(islice(suggested, _PAGE))
    while page := list(islice(suggested, _PAGE)):
        yield subject_table(page)
