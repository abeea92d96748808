"""Model: how good the corpus's model is, where it errs, and its file."""

import shutil
from functools import partial
from typing import TYPE_CHECKING

import pandas as pd
import streamlit as st

from superconcept.reports import charts
from superconcept.reports.wording import percent, shortened

from . import actions, downloads, fields, job_panels, models, session, widgets
from .widgets import notice, quiet, table
from .words import category_namer, labels_text

if TYPE_CHECKING:
    from superconcept.evaluation.assessment.result import Evaluation

_USUAL_PRECISION = 90  # percent


def show() -> None:
    widgets.heading("Model", "Train a model, see where it errs, and take it with you.")
    if actions.lacking(
        "No documents are stored yet. A model needs some, and labels or categories.", "corpus"
    ):
        return
    corpus, ontologies = actions.choose_inputs()
    if not (kept := models.kept(corpus, ontologies)):
        return
    name = "-".join([corpus, *ontologies])
    with st.container(horizontal=True, vertical_alignment="center"):
        downloads.offer("Model", f"{name}.model", partial(shutil.copyfile, kept.path), type="primary")
        downloads.offer_table("Predictions", f"{name}-predictions", partial(_predictions, kept, corpus))
        quiet(str(kept.model))
    if evaluation := _evaluation(kept, corpus):
        _result(evaluation, corpus, ontologies, name)


def _predictions(kept: models.Kept, corpus: str) -> pd.DataFrame:
    documents = session.kb().documents(corpus)
    texts = [document.text for document in documents]
    return pd.DataFrame(
        {
            "id": [document.id for document in documents],
            "text": texts,
            "labels": [list(document.labels) for document in documents],
            "predicted": kept.model.predict(texts),
            "probability": [best.probability for (best,) in kept.model.rank(texts, 1)],
        }
    )


def _evaluation(kept: models.Kept, corpus: str) -> "Evaluation | None":
    kb = session.kb()
    listed = kb.corpora()
    is_testable = (listed["categories"] > 0) & ((listed["name"] != corpus) | (listed["test"] > 0))
    names = list(listed["name"][is_testable])
    scored = fields.choose(
        "Score it on",
        "test_corpus",
        names,
        lambda name: f"the test split of {name}" if name == corpus else name,
        default=corpus if corpus in names else "",
        none="(nothing)",
        width=420,
    )
    if not scored:
        notice(
            "To see the model's errors, store labelled documents that it has not learned from, and choose "
            "them under “Score it on”. The Label page has an estimate of its score."
        )
        return None
    key = "evaluate", kept.path, job_panels.versions(scored)
    job = job_panels.needed(key, f"Scoring the model on {scored}", partial(kb.evaluate, kept.model, scored))
    return job.result if job else None


def _result(evaluation: "Evaluation", corpus: str, ontologies: list[str], name: str) -> None:
    notice(evaluation.sentence, "verdict")
    if remarks := [*evaluation.warnings, *evaluation.remarks]:
        notice(" ".join(remarks))
    with st.container(horizontal=True):
        downloads.offer("Report", f"{name}-report.html", lambda path: evaluation.report(path))
        downloads.offer_table("Errors", f"{name}-errors", evaluation.errors.copy)
    fields.tabs(
        {
            "Categories": partial(_categories, evaluation),
            "Confident errors": partial(_errors, evaluation, corpus),
            "Precision against coverage": partial(_trade, evaluation, corpus, ontologies, name),
        }
    )
    widgets.glossary()


def _categories(evaluation: "Evaluation") -> None:
    name_of, subject = category_namer(evaluation.corpus), evaluation.sentence
    left, right = st.columns(2, gap="large")
    with left:
        widgets.title("Each category")
        rows = evaluation.categories
        frame = rows[["category", "support", "precision", "recall", "f1"]]
        formats: widgets.Formats = {
            "category": name_of,
            "precision": percent,
            "recall": percent,
            "F1": percent,
        }
        widgets.long_table(
            frame.rename(columns={"support": "documents", "f1": "F1"}), "each", subject, formats
        )
    with right:
        widgets.title("The commonest confusions")
        rows = evaluation.confusions[["label", "predicted", "documents"]]
        widgets.long_table(rows, "confusions", subject, {"label": name_of, "predicted": name_of})


def _errors(evaluation: "Evaluation", corpus: str) -> None:
    quiet("Where the model is surest and yet wrong, the label is often at fault. Click a row to read it.")

    def open_document(id: str) -> None:
        session.go("documents", corpus=corpus, document=id)

    def show_rows(rows: pd.DataFrame) -> None:
        frame = rows[["id", "text", "labels", "predicted", "probability", "explanation"]]
        labels = partial(labels_text, evaluation.corpus)
        formats: widgets.Formats = {"labels": labels, "predicted": labels, "probability": percent}
        picks = list(rows["id"]) if evaluation.corpus == corpus else None
        frame = frame.assign(text=[shortened(text, 130) for text in rows["text"]])
        table(
            frame.rename(columns={"explanation": "why"}),
            "errors",
            formats,
            picks=picks,
            on_pick=open_document,
        )

    fetch = widgets.rows_of(evaluation.errors)
    widgets.paged("errors", evaluation.sentence, fetch, show_rows, 10, "It made no error on these documents.")


def _trade(evaluation: "Evaluation", corpus: str, ontologies: list[str], name: str) -> None:
    curve = evaluation.precision_coverage
    if curve is None or curve.empty:
        quiet("The model gave no answers to weigh.")
        return
    left, right = st.columns(2, gap="large")
    with right:
        widgets.chart(charts.precision_against(curve, "coverage", "documents that get an answer"))
    with left:
        quiet("A model that answers only where it is sure is right more often, and leaves the rest to you.")
        label = "Answers that must be right"
        wanted = fields.slider(label, "precision", 50, 100, _USUAL_PRECISION, format="%d%%") / 100
        enough = curve[curve["precision"] >= wanted]
        if enough.empty:
            notice(f"On these documents the model is never right in {wanted:.0%} of its answers.")
        else:
            widest = enough.loc[enough["coverage"].idxmax()]
            widgets.figures(
                {"Get an answer": percent(widest["coverage"]), "Right": percent(widest["precision"])}
            )
        quiet(
            "A model for this aim sets its threshold on training documents, so its figures differ a little."
        )
        if aimed := models.kept(corpus, ontologies, "Train a model for this aim", precision=wanted):
            quiet(str(aimed.model.aim))
            file = f"{name}-precision-{100 * wanted:.0f}.model"
            downloads.offer("Model for this aim", file, partial(shutil.copyfile, aimed.path))
