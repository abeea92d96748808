"""Labels for documents that are stored already: a mapping, a DataFrame or a file of ids and labels."""

import os
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from superconcept.core.corpus import Document
from superconcept.core.errors import InvalidInput
from superconcept.core.options.corpus import CorpusOptions
from superconcept.core.options.labels import LabelFileOptions
from superconcept.formats.cells import text_of
from superconcept.formats.corpus.context import Placed, Reading
from superconcept.formats.corpus.document_tables import read_frame
from superconcept.formats.corpus.files import documents
from superconcept.formats.corpus.label_separators import divide_labels
from superconcept.formats.corpus.reading import checked_documents
from superconcept.formats.sources import shown


def read_labels(source: Any, options: LabelFileOptions) -> list[Document]:
    """One document without a text for each id."""
    as_corpus = CorpusOptions(title_column="", text_column="", split_column="", **options.given())
    reading = Reading.start(as_corpus, {}, needed=("id", "label"))
    pandas = sys.modules.get("pandas")
    name = "The labels"
    if isinstance(source, str | os.PathLike):
        name = os.fspath(source)
        found = divide_labels(documents([Path(source).expanduser()], reading), reading)
    elif pandas and isinstance(source, pandas.DataFrame):
        found = divide_labels(read_frame(source, reading), reading)
    elif not hasattr(source, "items"):
        raise InvalidInput(f"Labels are a dict by id, a DataFrame or a path, not {shown(source)}.")
    elif len(source):
        found = _from_mapping(source, reading)
    else:
        return []
    return list(checked_documents(name, found, {}, empty_labels=options.empty_labels))


def _from_mapping(labels: Any, reading: Reading) -> Iterator[Placed]:
    for key, value in labels.items():
        if not (id := text_of(key)):
            raise InvalidInput(f"The labels {shown(value)} have no document's id.")
        # In Python a string is one label, whatever it holds.
        cell = [value] if isinstance(value, str) and value.strip() else value
        yield f"The labels of {shown(id)}", reading.label_cells.document(id, "", cell, None)
