"""Corpora in: the one way to read documents, and what every document is held to."""

import os
import sys
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import Any

from superconcept.core.corpus import SPLITS, Document
from superconcept.core.errors import SuperconceptError
from superconcept.core.options.corpus import CorpusOptions
from superconcept.core.options.declaring import takes
from superconcept.formats import limits
from superconcept.formats.corpus.document_tables import Columns, Placed, from_frame
from superconcept.formats.corpus.files import Reading, documents
from superconcept.formats.sources import Notes, flaw, note, shown

_SOURCES = "A corpus is a path, a list of paths, a DataFrame or an iterable of Documents"


@takes(CorpusOptions)
def read_corpus(
    source: Any, *, notes: Notes | None = None, first_number: int = 1, **options: Any
) -> Iterator[Document]:
    """The documents of a path, several paths, a DataFrame or an iterable of Documents, as a stream.

    A column that is not named is looked for under its usual names; ``""`` says that there is none.
    Ids come out unique, and documents without one are numbered from ``first_number``. What was left out or
    found odd is added to ``notes``. Bad input raises when the stream reaches it, so keep nothing before its
    end.
    """
    notes = {} if notes is None else notes
    given = CorpusOptions.of(options)
    columns = Columns(
        given.id_column, given.title_column, given.text_column, given.label_column, given.split_column
    )
    name = os.fspath(source) if isinstance(source, str | os.PathLike) else "The corpus"
    found = _placed(source, Reading(columns, given.encoding, notes))
    return checked_documents(name, found, notes, first_number, given.empty_labels)


def _placed(source: Any, reading: Reading) -> Iterator[Placed]:
    pandas = sys.modules.get("pandas")
    if pandas and isinstance(source, pandas.DataFrame):
        yield from from_frame(source, reading.columns, reading.notes)
        return
    if isinstance(source, str | os.PathLike):
        source = [source]
    if not isinstance(source, Iterable) or isinstance(source, Mapping | bytes):
        raise SuperconceptError(f"{_SOURCES}, not a {type(source).__name__}.")
    items = iter(source)
    for first in items:
        if isinstance(first, str | os.PathLike):
            yield from documents([_path(item) for item in (first, *items)], reading)
            return
        for number, item in enumerate(chain([first], items), 1):
            yield f"Document {number}", _given(item)


def _path(item: Any) -> Path:
    if not (isinstance(item, str | os.PathLike) and os.path.exists(os.path.expanduser(item))):  # noqa: PTH110, PTH111
        name = repr(os.fspath(item)[:200]) if isinstance(item, str | os.PathLike) else shown(item)
        raise SuperconceptError(f"There is no file or folder at {name}. Check the path.")
    return Path(item).expanduser()


def _given(item: Any) -> Document:
    if not isinstance(item, Document):
        raise SuperconceptError(f"{_SOURCES}, but this one holds a {type(item).__name__}.")
    if not isinstance(item.text, str) or item.split not in (*SPLITS, None):
        raise SuperconceptError(
            f"The document {shown(item.id)} needs a string as its text, and train, validation, test or "
            "None as its split."
        )
    return replace(item, id=str(item.id), labels=tuple(dict.fromkeys(map(str, item.labels))))


def checked_documents(
    name: str, found: Iterator[Placed], notes: Notes, first_number: int = 1, empty_labels: str | None = None
) -> Iterator[Document]:
    """Documents fit to store. An exact repeat is dropped, and any other reuse of an id is an error."""
    hashes: dict[str, int] = {}
    for number, (place, document) in enumerate(found, first_number):
        if not document.id:
            document = replace(document, id=str(number))
        if document.blank and empty_labels:
            document = replace(document, labelled=empty_labels == "none", blank=False)
        if cause := _fault(document):
            raise SuperconceptError(f"{place}: {cause}")
        content = hash((document.text, frozenset(document.labels), document.split))
        if document.id not in hashes:
            hashes[document.id] = content
            if not document.text or document.text.isspace():
                note(notes, "empty", document.id)
            yield document
        elif hashes[document.id] == content:
            note(notes, "repeated", document.id)
        else:
            raise SuperconceptError(
                f"{place}: an earlier document has the id {shown(document.id)} too, with another text, split "
                "or labels. Give each its own id, or list a document once with its labels divided by |."
            )
    if not hashes:
        raise SuperconceptError(f"{name} holds no documents.")


def _fault(document: Document) -> str | None:
    # One look at all the names together clears nearly every document.
    names = "".join((document.id, *document.labels))
    short = len(names) <= limits.ID_CHARACTERS and len(document.text) <= limits.DOCUMENT_CHARACTERS
    if short and not (flaw(names) or flaw(document.text)):
        return None
    parts = [("text", document.text, limits.DOCUMENT_CHARACTERS), ("id", document.id, limits.ID_CHARACTERS)]
    parts += [("label", label, limits.ID_CHARACTERS) for label in document.labels]
    for part, text, limit in parts:
        if len(text) > limit:
            return f"the {part} has {len(text):,} characters, and the limit is {limit:,}. Shorten it."
        if found := flaw(text):
            return f"the {part} has {found} in it. Remove that, or name the file's encoding with --encoding."
    return None
