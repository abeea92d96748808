"""Labels for documents that are stored already: a mapping, a DataFrame or a file of ids and labels."""

import os
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from superconcept.core.corpus import Document
from superconcept.core.errors import InvalidInput, listing
from superconcept.core.options.labels import LabelFileOptions
from superconcept.formats.cells import text_of
from superconcept.formats.corpus.document_tables import Columns, Placed, from_frame
from superconcept.formats.corpus.files import Reading, documents
from superconcept.formats.corpus.label_cells import labelled_document
from superconcept.formats.corpus.reading import checked_documents
from superconcept.formats.sources import Notes, shown


class _IdsAndLabels(Columns):
    def require(self, name: str, columns: Sequence[str], notes: Notes) -> dict[str, int]:
        roles = self.find(columns)
        for role in "id", "label":
            if role not in roles:
                found = listing(map(shown, filter(None, columns)), 20)
                cause = f"{name} has no column named {getattr(self, role) or role!r}; it has {found}."
                raise InvalidInput(cause, f"{role}_column", f"Name the one that holds the {role}s with {{}}.")
        return roles


def read_labels(source: Any, options: LabelFileOptions) -> list[Document]:
    """One document without a text for each id."""
    columns = _IdsAndLabels(options.id_column, "", "", options.label_column, "")
    pandas = sys.modules.get("pandas")
    name = "The labels"
    if isinstance(source, str | os.PathLike):
        name = os.fspath(source)
        found = documents([Path(source).expanduser()], Reading(columns, options.encoding, {}))
    elif pandas and isinstance(source, pandas.DataFrame):
        found = from_frame(source, columns, {})
    elif not hasattr(source, "items"):
        raise InvalidInput(f"Labels are a dict by id, a DataFrame or a path, not {shown(source)}.")
    elif len(source):
        found = _from_mapping(source)
    else:
        return []
    return list(checked_documents(name, found, {}, empty_labels=options.empty_labels))


def _from_mapping(labels: Any) -> Iterator[Placed]:
    for key, value in labels.items():
        if not (id := text_of(key)):
            raise InvalidInput(f"The labels {shown(value)} have no document's id.")
        # In Python a string is one label, whatever it holds.
        cell = [value] if isinstance(value, str) and value.strip() else value
        yield f"The labels of {shown(id)}", labelled_document(id, "", cell, None)
