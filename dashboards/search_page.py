"""Search: the documents that mention some concepts, or anything below them."""

from functools import partial
from typing import Any

import pandas as pd
import streamlit as st

from superconcept.core import progress
from superconcept.core.corpus import SPLITS

from . import actions, downloads, fields, job_panels, jobs, session, widgets
from .markup import Html, clickable, marked, tag
from .widgets import quiet
from .words import category_namer, counted

_MOST_CATEGORIES = 2000  # in the list
_SYNTAX = (
    "Name concepts, and join them with AND, OR, NOT and brackets. A concept stands for all that lies below "
    'it. For plain words, write text:"some words".'
)


def show() -> None:
    widgets.heading("Search", "Find documents by what they are about, whatever words they use for it.")
    if actions.lacking("A search needs stored documents and an ontology.", "corpus", "ontology"):
        return
    kb = session.kb()
    with st.container(horizontal=True):
        corpus, ontology = actions.choose_corpus(), actions.choose_ontology()
        options = _filters(corpus)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        query = fields.text("Query", "query", placeholder='bird AND NOT "bird of prey"').strip()
        fields.button("Search", lambda: None, type="primary")
    options["negated"] = fields.tick('Count negated mentions, as in "no fever"', "negated", True)
    if not query:
        quiet(_SYNTAX)
    elif job_panels.annotated(corpus, ontology):
        _results(partial(kb.search, corpus, ontology, query, **options), f"{corpus}-{query}")


def _filters(corpus: str) -> dict[str, Any]:
    report = session.kb().describe_corpus(corpus)
    commonest = sorted(report.categories, key=report.categories.__getitem__, reverse=True)[:_MOST_CATEGORIES]
    category = fields.choose(
        "Category", "category", sorted(commonest), category_namer(corpus), default="", none="(any)"
    )
    splits = [split for split in SPLITS if split in report.splits]
    split = fields.choose("Split", "split", splits, default="", none="(any)", width=140)
    depth = fields.text("Steps below", "depth", placeholder="all", width=110).strip()
    return {"category": category or None, "split": split or None, "depth": depth or None}


def _results(search: "partial[pd.DataFrame]", name: str) -> None:
    listener = jobs.Job(None, "", "")

    def fetch(skip: int, limit: int) -> pd.DataFrame:
        with progress.listening(listener):
            return search(skip=skip, limit=limit)

    def show_hits(hits: pd.DataFrame) -> None:
        with st.container(horizontal=True, vertical_alignment="center"):
            widgets.title(counted(hits.attrs["total"], "document"), " ".join(listener.messages))
            downloads.offer_table("All hits", name, lambda: search()[["id", "title", "score", "snippet"]])
        page = tag("div", *map(_hit, hits.itertuples()))
        clickable(page, "hits", lambda id: session.go("documents", document=id, tab=None))

    subject = repr((search.args, search.keywords))
    widgets.paged("hits", subject, fetch, show_hits, 10, "No document satisfies the query.")


def _hit(hit: Any) -> Html:
    spans: dict[tuple[int, int], dict[str, Any]] = {
        (start - hit.start, end - hit.start): {} for start, end in hit.highlights
    }
    snippet = tag("div", "… " if hit.start else "", *marked(hit.snippet, spans, 0, len(hit.snippet)))
    return tag(
        "div.sc-hit", tag("strong", hit.title), tag("span.sc-quiet", f" {hit.id}"), snippet, pick=hit.id
    )
