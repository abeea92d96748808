"""How a corpus would be read, without storing it."""

import os
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from superconcept.core.corpus import Document
from superconcept.core.errors import InvalidInput, listing
from superconcept.core.labels import LabelTally
from superconcept.core.options.corpus import CorpusOptions
from superconcept.core.options.declaring import takes
from superconcept.core.paths import StoredName
from superconcept.formats.corpus.context import Reading
from superconcept.formats.corpus.reading import read_documents
from superconcept.workflows.store import Store

_SHOWN_DOCUMENTS = 5
_SHOWN_CHARACTERS = 70
_BATCH = 1_000


@dataclass
class CorpusPreview:
    """What a load would make of a source.

    Attributes
    ----------
    formats : those that were read.
    columns, roles, rows : the first table's columns; the role of each (id, title, text, label, split, or ""
        if it is unused); and its first rows as text. They are there even if the table is refused.
    first_documents : with their labels as they would be stored.
    documents, splits, categories : counts, up to the error if there is one.
    notes : what would be left out or is odd, by reason.
    error : what a load would raise, or None. Its ``option`` is the way out, if there is one.
    """

    formats: list[str] = field(default_factory=list)
    columns: list[str] = field(default_factory=list)
    roles: list[str] = field(default_factory=list)
    rows: list[list[str]] = field(default_factory=list, repr=False)
    first_documents: list[Document] = field(default_factory=list, repr=False)
    documents: int = 0
    splits: dict[str, int] = field(default_factory=dict)
    categories: dict[str, int] = field(default_factory=dict, repr=False)
    notes: dict[str, list[str]] = field(default_factory=dict, repr=False)
    error: InvalidInput | None = None

    def __str__(self) -> str:
        return "\n".join([self.findings(), *([f"Refused: {self.error}"] if self.error else [])])

    def findings(self) -> str:
        """All but the error, in words."""
        lines = [f"Format: {listing(self.formats)}"] if self.formats else []
        for position, (name, role) in enumerate(zip(self.columns, self.roles, strict=True), 1):
            example = f", such as {_opening(self.rows[0][position - 1])!r}" if self.rows else ""
            lines.append(f"  Column {position}, {name!r}: {role or 'unused'}{example}")
        if self.documents and not self.error:
            counts = [f"{self.documents:,} documents", f"{len(self.categories):,} categories"]
            counts += [f"{count:,} {split}" for split, count in self.splits.items()]
            lines.append(f"Would store {', '.join(counts)}.")
        for document in self.first_documents:
            labels = listing(map(repr, document.labels)) or ("none" if document.labelled else "no label")
            split = f" ({document.split})" if document.split else ""
            lines.append(f"  {document.id}{split}: {_opening(document.text)} [{labels}]")
        lines += [f"{reason} ({len(items):,}): {listing(items, 4)}" for reason, items in self.notes.items()]
        return "\n".join(lines)


@takes(CorpusOptions)
def preview_corpus(store: Store, source: Any, **options: Any) -> CorpusPreview:
    """Read a corpus as ``load_corpus`` would, and store nothing.

    Parameters
    ----------
    source : anything that ``load_corpus`` takes.

    Returns
    -------
    A ``CorpusPreview``, to print or to look into. Bad content does not raise, but is in its ``error``.

    Examples
    --------
    >>> preview = kb.preview_corpus("survey.csv")  # doctest: +SKIP
    >>> preview.columns, preview.error.option  # doctest: +SKIP
    (['comment', 'grade'], 'text_column')
    """
    if not is_name(source):
        return preview_files(source, **options)
    from superconcept.workflows.corpora import stream_documents

    preview = CorpusPreview()
    _count(stream_documents(store, source, **options), preview)
    return preview


def is_name(source: Any) -> bool:
    """Whether a source can only be a stored corpus or a named data set, and so needs the database."""
    if isinstance(source, list | tuple) and len(source) == 1:
        source = source[0]
    if isinstance(source, StoredName):
        return True
    return isinstance(source, str) and not os.path.exists(os.path.expanduser(source))  # noqa: PTH110, PTH111


def preview_files(source: Any, **options: Any) -> CorpusPreview:
    """The preview of paths or of data in memory, which needs no database."""
    preview = CorpusPreview()
    reading = Reading.start(CorpusOptions.of(options), preview.notes)
    _count(read_documents(source, reading), preview)
    preview.formats = sorted(reading.formats)
    if reading.layouts:
        layout = reading.layouts[0]
        preview.columns, preview.roles, preview.rows = layout.columns, layout.roles, layout.first_rows
    return preview


def _count(documents: Iterator[Document], preview: CorpusPreview) -> None:
    tally, label_sets, splits = LabelTally(), Counter[tuple[str, ...]](), Counter[str]()
    batch: list[Document] = []
    try:
        for document in documents:
            preview.documents += 1
            if preview.documents <= _SHOWN_DOCUMENTS:
                preview.first_documents.append(document)
            label_sets[document.labels] += 1
            if document.split:
                splits[document.split] += 1
            batch.append(document)
            if len(batch) == _BATCH:
                tally.add(batch)
                batch = []
    except InvalidInput as error:
        preview.error = error
    tally.add(batch)
    category_of, categories = tally.categories(), Counter[str]()
    for labels, count in label_sets.items():
        categories.update({category_of[label]: count for label in labels})
    preview.first_documents = tally.settle(preview.first_documents)
    preview.splits, preview.categories = dict(splits), dict(categories.most_common())
    if merged := tally.merged():
        preview.notes["label merged"] = merged


def _opening(text: str) -> str:
    start = " ".join(text[: 4 * _SHOWN_CHARACTERS].split())
    return start if len(start) <= _SHOWN_CHARACTERS else start[: _SHOWN_CHARACTERS - 3] + "..."
