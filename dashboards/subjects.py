"""The Label page's tab for an indexer: accept or reject the concepts that it suggests for each document."""

from functools import partial
from typing import TYPE_CHECKING

import pandas as pd
import streamlit as st

from superconcept.core.errors import NotFound

from . import downloads, fields, job_panels, session
from .markup import clickable, document_text, key_button, tag
from .widgets import notice, quiet

if TYPE_CHECKING:
    from superconcept import Model

_MOST_SUGGESTED = 10


def show(corpus: str, ontologies: list[str]) -> None:
    quiet("An indexer suggests concepts as each document's subjects. One that you accept becomes a label.")
    if not ontologies:
        notice("Choose the ontology whose concepts are the subjects.")
        return
    _indexer(corpus, *ontologies)
    _document(corpus, *ontologies)


def _indexer(corpus: str, ontology: str) -> None:
    kb = session.kb()
    listed = kb.corpora()
    with st.container(horizontal=True, vertical_alignment="bottom"):
        examples = fields.choose(
            "Learn from the subjects of",
            "examples",
            listed["name"][listed["categories"] > 0],
            default="",
            none="(nothing: go by mentions alone)",
            width=320,
        )

        def work() -> "Model":
            indexer = kb.train_indexer(ontology, examples or None)
            kb.store_suggestions(corpus, indexer, ontology, limit=_MOST_SUGGESTED)
            return indexer

        key = "index", corpus, kb.text_version(corpus), job_panels.versions(None, ontology), examples
        job = job_panels.on_request("Suggest subjects", key, f"Indexing {corpus}", work, type="primary")
        if job:
            fields.button("Suggest again", partial(job_panels.restart, job, work))
            downloads.offer("Indexer", f"{ontology}-indexer.model", job.result.save)
        downloads.offer_table(
            "Subjects", f"{corpus}-{ontology}-subjects", partial(kb.suggested_subjects, corpus, ontology)
        )


def _document(corpus: str, ontology: str) -> None:
    kb = session.kb()
    count = kb.describe_corpus(corpus).documents
    number = fields.number("Document", session.value("number") or "") or 1
    if not 1 <= number <= count:
        raise NotFound(f"{corpus} has no document number {number:,}.")
    (id,) = kb.run_query("search_documents", corpus=corpus, text="", skip=number - 1, limit=1)["document"]
    text = kb.document(corpus, id).text
    left, right = st.columns(2, border=True)
    with left:
        quiet(f"Document {id}, number {number:,} of {count:,}")
        st.html(document_text(text))
    with right:
        turns = [key_button("Previous", number - 1, "p")] if number > 1 else []
        turns += [key_button("Next", number + 1, "n")] if number < count else []
        clickable(tag("div.sc-keys", *turns), "turns", lambda to: session.go(number=str(to)))
        _suggestions(corpus, ontology, id, kb.suggested_subjects(corpus, ontology, id))


def _suggestions(corpus: str, ontology: str, document: str, rows: pd.DataFrame) -> None:
    if rows.empty:
        quiet("No suggestion is stored for this document.")
        return
    next_open = next(iter(rows["concept"][rows["status"] == "open"]), None)
    lines = []
    for row in rows.itertuples():
        buttons = [
            key_button(
                label,
                [document, row.concept, status],
                label[0].lower() if row.concept == next_open else None,
                row.status == status,
            )
            for label, status in (("Accept", "accepted"), ("Reject", "rejected"))
        ]
        name = tag("s" if row.status == "rejected" else "span", row.name)
        cells = tag("td", name), tag("td.number", f"{row.probability:.0%}"), tag("td.number", *buttons)
        lines.append(tag("tr", *cells))

    def decide(pick: list[str]) -> None:
        kb, (shown, concept, status) = session.kb(), pick
        (kb.accept_subject if status == "accepted" else kb.reject_subject)(corpus, ontology, shown, concept)

    clickable(tag("table.sc-table", *lines), "subjects", decide)
