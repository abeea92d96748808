"""An upload, from its preview until it is stored. Its options belong to it, so the next starts clean."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any, Literal

import pandas as pd
import streamlit as st

from superconcept.core.errors import InvalidInput, SuperconceptError, listing
from superconcept.core.options.corpus import CorpusOptions
from superconcept.core.options.ontology import OntologyLoad
from superconcept.reports.wording import shortened

from . import fields, job_panels, session, widgets
from .widgets import notice, quiet, table
from .words import counted, field_label, message_for

if TYPE_CHECKING:
    from superconcept.workflows.ontologies import OntologyPreview
    from superconcept.workflows.previews import CorpusPreview

Kind = Literal["corpus", "ontology"]

_ROLES = ("text", "label", "title", "id", "split")
_NO_COLUMN = "\0"  # no column has this name
_MOST_COLUMNS = 12  # of a preview


@dataclass
class Upload:
    folder: TemporaryDirectory = field(default_factory=TemporaryDirectory)
    files: list[Path] = field(default_factory=list)
    typed: dict[str, str] = field(default_factory=dict)

    @property
    def title(self) -> str:
        return listing(file.name for file in self.files)

    def renamed(self, error: SuperconceptError) -> SuperconceptError:
        """The error with the names that the visitor knows the files by."""
        for file in self.files:
            error.message = error.message.replace(str(file), file.name)
        return error

    @contextmanager
    def reading(self) -> Iterator[list[Path]]:
        try:
            yield self.files
        except SuperconceptError as error:
            self.renamed(error)
            raise


def _waiting() -> dict[Kind, Upload]:
    return session.private("uploads", dict)


def is_waiting(kind: Kind) -> bool:
    return kind in _waiting()


def uploader(kind: Kind) -> None:
    counter = f"{kind} uploads"
    key = f"{kind} uploader {st.session_state.get(counter, 0)}"

    def take() -> None:
        """The uploader is emptied, so that a corrected file is not added to the faulty one."""
        if not (given := st.session_state[key]):
            return
        upload = _waiting()[kind] = Upload()
        for index, one in enumerate(given):
            path = Path(upload.folder.name, str(index), Path(one.name).name)
            path.parent.mkdir()
            path.write_bytes(one.getvalue())
            upload.files.append(path)
        st.session_state[counter] = st.session_state.get(counter, 0) + 1
        session.go(**{f"{kind}_job": None})

    st.file_uploader(
        f"Upload the {kind}",
        accept_multiple_files=True,
        key=key,
        on_change=fields.act,
        args=[take],
        label_visibility="collapsed",
    )


def review(kind: Kind) -> None:
    """How the upload would be read, the fields that change that, and the button that stores it."""
    upload = _waiting()[kind]
    widgets.title(upload.title, "Nothing is stored until you press Store.")
    previewing = st.container()
    with st.expander("Encoding, format and other options"):
        group = CorpusOptions if kind == "corpus" else OntologyLoad
        picked = [f"{role}_column" for role in _ROLES] if kind == "corpus" else []
        read_form = fields.form(group, without=picked, private=upload.typed)

    def options() -> dict[str, Any]:
        columns = {name: upload.typed[name] for name in picked if upload.typed.get(name)}
        return read_form() | {name: "" if own == _NO_COLUMN else own for name, own in columns.items()}

    with previewing, widgets.reporting():
        work = partial(_preview, kind, upload, options())
        key = "preview", upload.folder.name, repr(options())
        if job := job_panels.needed(key, f"Reading {upload.title}", work):
            (_corpus_preview if kind == "corpus" else _ontology_preview)(upload, job.result)
    name = fields.text("Store as", "name", private=upload.typed, placeholder="the file's name, or a free one")
    may_replace = fields.tick("Replace what has that name", "replace", private=upload.typed)
    with st.container(horizontal=True):
        fields.button(
            "Store", lambda: _store(kind, upload, name.strip(), may_replace, options()), kind, type="primary"
        )
        fields.button("Discard", partial(_waiting().pop, kind), kind)


def _preview(kind: Kind, upload: Upload, options: dict[str, Any]) -> Any:
    kb = session.kb()
    with upload.reading() as files:
        return (kb.preview_corpus if kind == "corpus" else kb.preview_ontology)(files, **options)


def _corpus_preview(upload: Upload, preview: "CorpusPreview") -> None:
    if preview.columns:
        rows = [[shortened(cell, 50) for cell in row[:_MOST_COLUMNS]] for row in preview.rows[:4]]
        table(pd.DataFrame(rows, columns=preview.columns[:_MOST_COLUMNS], dtype=object), "corpus rows")
        if len(preview.columns) > _MOST_COLUMNS:
            quiet(f"These are the first {_MOST_COLUMNS} of {len(preview.columns):,} columns.")
        places = [*st.columns(3), *st.columns(3)]
        for place, role in zip(places, _ROLES, strict=False):
            with place, widgets.reporting():
                _column_picker(upload, preview, role)
    elif preview.first_documents:
        starts = [(one.id, shortened(one.text, 110), one.labels) for one in preview.first_documents]
        table(pd.DataFrame(starts, columns=["id", "text", "labels"]), "corpus rows")
    documents = counted(preview.documents, "document")
    if preview.error:
        notice(message_for(upload.renamed(preview.error)), "bad")
    elif preview.categories:
        notice(f"{documents}, labelled {listing(preview.categories, 6)}.", "good")
    else:
        advice = "If a column holds them, pick it under “Label column”. " if preview.columns else ""
        notice(f"{documents} without labels. {advice}You can also label them on the Label page.")
    _notes(preview.notes)


def _column_picker(upload: Upload, preview: "CorpusPreview", role: str) -> None:
    columns, option = preview.columns, f"{role}_column"
    texts = {}
    for position, name in enumerate(columns, 1):
        is_unique = name and columns.count(name) == 1
        texts[name if is_unique else str(position)] = name if is_unique else f"{name} (column {position})"
    texts[_NO_COLUMN] = "(there is none)"
    found = [name for name, own in zip(columns, preview.roles, strict=True) if own == role]
    automatic = "(automatic)" if upload.typed.get(option) else f"({listing(found, 2) or 'none'}, automatic)"
    label = field_label(option)
    fields.choose(label, option, texts, texts.__getitem__, default="", none=automatic, private=upload.typed)


def _ontology_preview(upload: Upload, preview: "OntologyPreview") -> None:
    rows = [(one["name"], listing(one["synonyms"], 3), one["broader"]) for one in preview.first[:5]]
    table(pd.DataFrame(rows, columns=["concept", "synonyms", "parents"]), "ontology rows")
    links = counted(preview.broader, "link")
    notice(f"{counted(preview.concepts, 'concept')} ({preview.language}), with {links} to parents.", "good")
    _notes(preview.notes)


def _notes(notes: dict[str, list[str]]) -> None:
    for reason, items in notes.items():
        quiet(f"{reason} ({len(items):,}): {listing(items, 4)}")


def loader(kind: Kind) -> Callable[..., Any]:
    return session.kb().load_corpus if kind == "corpus" else session.kb().load_ontology


def _store(kind: Kind, upload: Upload, name: str, may_replace: bool, options: dict[str, Any]) -> None:
    waiting = _waiting()
    if name in session.kb().versions(kind) and not may_replace:
        remedy = "Give another under {}, or tick the box to replace it."
        raise InvalidInput(f"The name {name} is taken.", "name", remedy)

    def work() -> dict[str, str]:
        with upload.reading() as files:
            stored = loader(kind)(files, name or None, **options)
        if waiting.get(kind) is upload:
            del waiting[kind]
        return {kind: stored.name}

    job_panels.launch(kind, f"Loading {upload.title}", work, (upload.folder.name, name, repr(options)))
