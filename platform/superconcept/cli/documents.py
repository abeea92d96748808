"""Documents for the commands that take a saved model, and so may need no server."""

import io
import os
import shutil
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import superconcept
from superconcept.core.corpus import Document
from superconcept.core.errors import InvalidInput, SuperconceptError, listing

STANDARD_INPUT = "-"


def is_local(source: str) -> bool:
    """Whether a source is read without the database."""
    return source == STANDARD_INPUT or os.path.exists(source)  # noqa: PTH110 (Path's raises on a long name)


def documents_in(source: str, reading: dict[str, Any]) -> Iterator[Document]:
    """A stream of the documents of a file, a folder, standard input, a stored corpus or a named data set."""
    if source == STANDARD_INPUT:
        yield from _piped_file(reading) if "format" in reading else _piped_lines(reading)
    elif is_local(source):
        from superconcept.formats.corpus.reading import read_corpus

        yield from read_corpus(source, **reading)
    else:
        with superconcept.connect() as kb:
            yield from kb.stream_documents(source)


def numbered(texts: Iterable[str]) -> Iterator[Document]:
    """Texts as documents, whose ids count from 1."""
    return (Document(str(number), text) for number, text in enumerate(texts, 1))


def lines_of_input(encoding: str | None = None) -> Iterator[str]:
    """Standard input is read as files are: as UTF-8, whatever the locale."""
    try:
        if isinstance(sys.stdin, io.TextIOWrapper):
            sys.stdin.reconfigure(encoding=encoding or "utf-8-sig", errors="strict")
        yield from sys.stdin
    except (LookupError, UnicodeError) as error:
        raise InvalidInput(f"Standard input cannot be read as {encoding or 'UTF-8'}.", "encoding") from error


def _piped_lines(reading: dict[str, Any]) -> Iterator[Document]:
    """A document for each line, even an empty one, so that its id is the line's number."""
    if of_files := reading.keys() - {"encoding"}:
        cause = f"Standard input is read as one text a line, which has no {listing(sorted(of_files))}."
        raise InvalidInput(cause, "format", "If it is a table, name its format with {}.")
    return numbered(line.rstrip("\r\n") for line in lines_of_input(reading.get("encoding")))


def _piped_file(reading: dict[str, Any]) -> Iterator[Document]:
    """Readers go through a file more than once, which a pipe does not allow."""
    with TemporaryDirectory() as folder:
        copy = Path(folder, "input")
        with copy.open("wb") as stream:
            shutil.copyfileobj(sys.stdin.buffer, stream)
        try:
            yield from documents_in(str(copy), reading)
        except SuperconceptError as error:
            error.message = error.message.replace(str(copy), "Standard input")
            raise
