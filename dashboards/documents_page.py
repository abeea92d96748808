"""Documents: a text with its concepts, what the model predicts, and the path from each word to that."""

from functools import partial

import pandas as pd
import streamlit as st

from superconcept.core.corpus import Document

from . import actions, fields, models, session, widgets
from .markup import MOST_SHOWN, clickable, document_text
from .widgets import quiet, table
from .words import counted, labels_text


def show() -> None:
    widgets.heading("Documents", "The concepts in a text, what the model predicts for it, and why.")
    kb = session.kb()
    if kb.versions("ontology") and not kb.versions("corpus") and not session.value("corpus"):
        _pasted(None, [actions.choose_ontology()])
    elif not actions.lacking(
        "Nothing is stored yet. Here you can read documents with their concepts.", "corpus"
    ):
        inputs = actions.choose_inputs()
        fields.tabs({"Stored": partial(_stored, *inputs), "Your own text": partial(_pasted, *inputs)})


def _stored(corpus: str, ontologies: list[str]) -> None:
    kb = session.kb()
    id = session.value("document")
    if not id:
        (id,) = kb.run_query("search_documents", corpus=corpus, text="", limit=1)["document"]
    with st.container(), widgets.reporting():
        document = kb.document(corpus, id)
        _reading(document.text, _facts(corpus, document), corpus, ontologies)
        if document.labelled and document.split != "test":
            quiet("This is a training document, so the model has seen its labels.")
    text = fields.text("Find another document", "find", placeholder="An id, or part of a title or a text")

    def show_rows(rows: pd.DataFrame) -> None:
        ids = list(rows["document"])
        frame = rows.assign(title=kb.openings(corpus, ids)).rename(columns={"title": "text"})
        formats = {"labels": lambda labels: labels_text(corpus, labels) if labels else ""}
        table(frame, "found", formats, picks=ids, on_pick=lambda own: session.go(document=own), chosen=id)

    fetch = widgets.rows_from("search_documents", corpus=corpus, text=text.strip())
    widgets.paged("found", (corpus, text), fetch, show_rows, 10, "No document contains that.")


def _facts(corpus: str, document: Document) -> str:
    labels = f"labelled {labels_text(corpus, document.labels)}" if document.labelled else "not labelled"
    return " · ".join(filter(None, [f"Document {document.id}", document.split, labels]))


def _pasted(corpus: str | None, ontologies: list[str]) -> None:
    hint = "Paste a text. If it has several lines, the first is its title."
    text = fields.text("Text", "text", private=session.private("pasted", dict), tall=True, placeholder=hint)
    fields.button("Analyse", lambda: None, type="primary")
    if text.strip():
        _reading(text, "Your text", corpus, ontologies)


def _reading(text: str, facts: str, corpus: str | None, ontologies: list[str]) -> None:
    left, right = st.columns(2, border=True)
    with left:
        quiet(facts)
        _highlighted(text, next(iter(ontologies), None))
    with right:
        if not corpus:
            quiet("Predictions need a corpus to learn from.")
        elif kept := models.kept(corpus, ontologies):
            models.explanation(kept.model, corpus, text)


def _highlighted(text: str, ontology: str | None) -> None:
    kb = session.kb()
    mentions = kb.annotator(ontology).find([text[:MOST_SHOWN]])[0] if ontology else []
    names = kb.concept_names(ontology, [mention.concept for mention in mentions]) if ontology else {}
    concepts: dict[tuple[int, int], list[str]] = {}
    for mention in mentions:
        concepts.setdefault((mention.start, mention.end), []).append(mention.concept)
    spans = {
        span: {"title": "\n".join(names[id] for id in ids), "pick": ids[0]} for span, ids in concepts.items()
    }
    clickable(
        document_text(text, spans),
        "text",
        lambda id: session.go("hierarchy", concept=id, search=None, tab=None),
    )
    if ontology:
        found = f"{counted(len(spans), 'mention')} of {counted(len(names), 'concept')}."
        quiet(
            f"{found} Click one to see it in the hierarchy."
            if spans
            else f"No concept of {ontology} is here."
        )
