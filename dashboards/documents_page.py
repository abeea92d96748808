"""Documents: a text with its concepts, what the model predicts, and the path from each word to that."""

from collections.abc import Iterator
from functools import lru_cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

import pandas as pd
import streamlit as st

import superconcept
from superconcept.core.corpus import title_length
from superconcept.core.errors import SuperconceptError

from . import actions, job_panels, jobs, session, widgets
from .markup import BAD, GOOD, Html, clickable, shortened, tag
from .widgets import choose, notice, quiet, table

if TYPE_CHECKING:
    from superconcept import Model

_MOST_SHOWN = 50_000  # characters
_MOST_CATEGORIES = 12


def show() -> None:
    widgets.heading("Documents", "The concepts in a text, what the model predicts for it, and why.")
    kb = session.kb()
    corpora, ontologies = list(kb.versions("corpus")), list(kb.versions("ontology"))
    if not corpora and not ontologies:
        actions.nothing_yet(
            "Nothing is stored yet. With documents and an ontology, you can read them together here."
        )
        return
    with st.container(horizontal=True):
        corpus = choose("Corpus", "corpus", corpora) if corpora else None
        ontology = choose("Ontology", "ontology", ontologies) if ontologies else None
    views = {"Stored": partial(_stored, corpus, ontology)} if corpus else {}
    widgets.open_tab("text source", views | {"Your own text": partial(_pasted, corpus, ontology)})


def _stored(corpus: str, ontology: str | None) -> None:
    kb, reading = session.kb(), st.container()
    widgets.title("Find another document")
    text = st.text_input("Part of a title, or an id", placeholder="Then Enter").strip()
    fetch = widgets.rows_from("search_documents", corpus=corpus, text=text)
    try:
        document = kb.document(corpus, session.place().get("document", ""))
    except SuperconceptError:
        first = kb.run_query("search_documents", corpus=corpus, text="", limit=1)
        document = kb.document(corpus, first["document"][0])
    with reading:
        facts = [
            f"Document {document.id}",
            document.split,
            f"labelled {', '.join(document.labels) or 'nothing'}",
        ]
        _reading(document.text, " · ".join(filter(None, facts)), corpus, ontology)
        if document.labels and document.split != "test":
            quiet("This is a training document, so the model has seen its labels.")

    def show_rows(rows: pd.DataFrame) -> None:
        ids = list(rows["document"])
        frame = rows.assign(title=kb.openings(corpus, ids)).rename(columns={"title": "text"})
        table(frame, "found", picks=ids, on_pick=lambda id: session.go(document=id), chosen=document.id)

    widgets.paged("found", (corpus, text), fetch, show_rows, 10, "No title contains that.")


def _pasted(corpus: str | None, ontology: str | None) -> None:
    with st.form("pasted", border=False):
        text = st.text_area(
            "Text", placeholder="Paste a text. If it has several lines, the first is its title."
        )
        st.form_submit_button("Analyse", type="primary")
    if text.strip():
        _reading(text, "Your text", corpus, ontology)


def _reading(text: str, facts: str, corpus: str | None, ontology: str | None) -> None:
    left, right = st.columns(2, border=True)
    with left:
        quiet(facts)
        _highlighted(text, ontology)
    with right:
        if corpus and session.kb().describe_corpus(corpus).categories:
            _prediction(text, corpus, [ontology] if ontology else [])
        else:
            notice("Predictions need a corpus with labels to learn from.")


def _highlighted(whole: str, ontology: str | None) -> None:
    kb, text = session.kb(), whole[:_MOST_SHOWN]
    mentions = kb.annotator(ontology).find([text])[0] if ontology else []
    names = kb.concept_names(ontology, [mention.concept for mention in mentions]) if ontology else {}
    spans: dict[tuple[int, int], list[str]] = {}
    for mention in mentions:
        spans.setdefault((mention.start, mention.end), []).append(mention.concept)

    def pieces(done: int, stop: int) -> Iterator[str]:
        for (start, end), ids in spans.items():
            if done <= start and end <= stop:
                yield text[done:start]
                yield tag("mark", text[start:end], title="\n".join(names[id] for id in ids), pick=ids[0])
                done = end
        yield text[done:stop]

    cut = title_length(text)
    page = tag("div.sc-text", tag("strong", *pieces(0, cut)), *pieces(cut, len(text)))
    clickable(page, "text", lambda id: session.go("hierarchy", concept=id))
    if ontology:
        quiet(f"Mentions: {len(spans):,}. Concepts: {len(names):,}. Click one to see it in the hierarchy.")
    if len(whole) > len(text):
        quiet(f"These are the first {len(text):,} of {len(whole):,} characters. The prediction uses all.")


@lru_cache(3)
def _loaded(path: Path) -> "Model":
    return superconcept.load_model(path)


def _prediction(text: str, corpus: str, ontologies: list[str]) -> None:
    kb = session.kb()
    path = kb.model_file(corpus, ontologies)
    key = ("model", path)

    def prepare() -> None:
        if not path.exists():
            kb.keep_model(corpus, ontologies)
        _loaded(path).explain("")

    job = jobs.find(key)
    if not path.exists() and not (job and job.running):
        if job and job.error is not None:
            job_panels.pending(job)
        widgets.title(
            "Prediction", f"A model is trained once on {' with '.join([corpus, *ontologies])}, and kept."
        )
        arguments = key, f"Training a model on {corpus}", prepare
        st.button("Train the model", type="primary", on_click=job_panels.launch, args=arguments)
    elif job_panels.needed(key, "Opening the model", prepare):
        model = _loaded(path)
        _explanation(model, text)
        quiet(str(model))
        widgets.download("Model", f"{corpus}.model", path.read_bytes)


def _explanation(model: "Model", text: str) -> None:
    predicted = model.explain(text).predicted
    widgets.title(f"Predicted: {', '.join(predicted) or 'no category'}")
    scores = pd.Series(model.decision_function([text])[0], model.categories).sort_values(ascending=False)
    options = list(dict.fromkeys([*predicted, *scores.index[:_MOST_CATEGORIES]]))
    category = st.selectbox(
        "Reasons for", options, format_func=lambda name: f"{name} (score {scores[name]:+.2f})"
    )
    rows = model.explain(text, [category]).table
    words = rows[rows["kind"] != "bias"]
    shown = pd.concat([words[words["contribution"] > 0][:9], words[words["contribution"] < 0][-3:]])
    largest = shown["contribution"].abs().max()

    def weight(amount: float) -> Html:
        style = f"width:{2 + 44 * abs(amount) / largest:.0f}px;background:{GOOD if amount > 0 else BAD}"
        return tag(
            "div",
            tag("span.sc-bar", style=style),
            f"{amount:+.3f}",
            style="text-align:right;white-space:nowrap",
        )

    paths = [
        tag(
            "span",
            tag("span.sc-word", shortened(", ".join(row.words), 60)),
            "".join(f" → {name}" for name in reversed(row.path)) or tag("span.sc-quiet", " as a word"),
        )
        for row in shown.itertuples()
    ]
    columns = {"from the word up to the feature": paths, "adds": list(map(weight, shown["contribution"]))}
    table(pd.DataFrame(columns, dtype=object), "reasons")
    quiet(f"The rest, with the bias, adds {scores[category] - shown['contribution'].sum():+.3f}.")
