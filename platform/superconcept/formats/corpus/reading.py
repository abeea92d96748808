"""Corpora in: the one way to read documents, and what every document is held to."""

import os
import sys
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import Any

from superconcept.core.corpus import SPLITS, Document
from superconcept.core.errors import InvalidInput, NotFound, listing
from superconcept.core.options.corpus import CorpusOptions
from superconcept.core.options.declaring import takes
from superconcept.formats import limits
from superconcept.formats.corpus.context import Placed, Reading
from superconcept.formats.corpus.document_tables import read_frame
from superconcept.formats.corpus.files import documents
from superconcept.formats.corpus.label_separators import divide_labels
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
    reading = Reading.start(CorpusOptions.of(options), {} if notes is None else notes)
    return read_documents(source, reading, first_number)


def read_documents(source: Any, reading: Reading, first_number: int = 1) -> Iterator[Document]:
    """As ``read_corpus``, for a caller that wants to see in ``reading`` how the source was understood."""
    name = os.fspath(source) if isinstance(source, str | os.PathLike) else "The corpus"
    found = divide_labels(_placed(source, reading), reading)
    return checked_documents(name, found, reading.notes, first_number, reading.options.empty_labels)


def _placed(source: Any, reading: Reading) -> Iterator[Placed]:
    pandas = sys.modules.get("pandas")
    if pandas and isinstance(source, pandas.DataFrame):
        reading.formats.add("DataFrame")
        yield from read_frame(source, reading)
        return
    if isinstance(source, str | os.PathLike):
        source = [source]
    if not isinstance(source, Iterable) or isinstance(source, Mapping | bytes):
        raise InvalidInput(f"{_SOURCES}, not a {type(source).__name__}.")
    items = iter(source)
    for first in items:
        if isinstance(first, str | os.PathLike):
            yield from documents([_path(item) for item in (first, *items)], reading)
            _require_columns(reading)
            return
        for number, item in enumerate(chain([first], items), 1):
            yield f"Document {number}", _given(item)


def _require_columns(reading: Reading) -> None:
    """Refuse a column that was asked for where no file has any."""
    asked = [role for role, name in reading.columns().asked.items() if name]
    if asked and reading.formats and not reading.layouts:
        formats = listing(sorted(reading.formats))
        raise InvalidInput(f"The format ({formats}) has no columns.", f"{asked[0]}_column", "Leave out {}.")


def _path(item: Any) -> Path:
    if not (isinstance(item, str | os.PathLike) and os.path.exists(os.path.expanduser(item))):  # noqa: PTH110, PTH111
        name = repr(os.fspath(item)[:200]) if isinstance(item, str | os.PathLike) else shown(item)
        raise NotFound(f"There is no file or folder at {name}. Check the path.")
    return Path(item).expanduser()


def _given(item: Any) -> Document:
    if not isinstance(item, Document):
        raise InvalidInput(f"{_SOURCES}, but this one holds a {type(item).__name__}.")
    if not isinstance(item.text, str) or item.split not in (*SPLITS, None):
        raise InvalidInput(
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
        if fault := _fault(document):
            raise fault.at(place)
        content = hash((document.text, frozenset(document.labels), document.split))
        if document.id not in hashes:
            hashes[document.id] = content
            if not document.text or document.text.isspace():
                note(notes, "empty", document.id)
            yield document
        elif hashes[document.id] == content:
            note(notes, "repeated", document.id)
        else:
            raise InvalidInput(
                f"{place}: an earlier document has the id {shown(document.id)} too, with another text, split "
                "or labels.",
                "id_column",
                "Give each its own id, list a document once with its labels divided by |, or number the "
                "documents with an empty {}.",
            )
    if not hashes:
        raise InvalidInput(f"{name} holds no documents.")


def _fault(document: Document) -> InvalidInput | None:
    # One look at all the names together clears nearly every document.
    names = "".join((document.id, *document.labels))
    short = len(names) <= limits.ID_CHARACTERS and len(document.text) <= limits.DOCUMENT_CHARACTERS
    if short and not (flaw(names) or flaw(document.text)):
        return None
    parts = [("text", document.text, limits.DOCUMENT_CHARACTERS), ("id", document.id, limits.ID_CHARACTERS)]
    parts += [("label", label, limits.ID_CHARACTERS) for label in document.labels]
    for part, text, limit in parts:
        if len(text) > limit:
            return InvalidInput(
                f"the {part} has {len(text):,} characters, and the limit is {limit:,}. Shorten it."
            )
        if found := flaw(text):
            remedy = "Remove that, or name the file's encoding with {}."
            return InvalidInput(f"the {part} has {found} in it.", "encoding", remedy)
    return None
