"""Label: tie categories to concepts, and label the documents that teach the model most."""

from functools import partial

import pandas as pd
import streamlit as st
from scipy.stats import binomtest

from superconcept.core.errors import InvalidInput
from superconcept.workflows.reports import CorpusReport

from . import actions, downloads, fields, job_panels, session, setups, subjects, widgets
from .labelling import PICKED_FOR_EACH_CHECK, Card, Desk
from .markup import clickable, document_text, key_button, tag
from .widgets import notice, quiet
from .words import category_namer, counted, labels_text

_KEYS = "123456789"
_MOST_CATEGORIES = 500
_LEAST_CHECKS, _LATEST_CHECKS = 5, 40  # fewer say nothing, and older ones were of a much weaker model


def show() -> None:
    widgets.heading(
        "Label", "Label the documents that teach the model most. Each decision is stored at once."
    )
    if actions.lacking("No documents are stored yet. They need no labels to start with.", "corpus"):
        return
    corpus, ontologies = actions.choose_inputs()
    fields.tabs(
        {
            "Documents": partial(_documents, corpus, ontologies),
            "Categories": partial(_categories, corpus, ontologies),
            "Subjects": partial(subjects.show, corpus, ontologies),
        }
    )


def _desk(corpus: str, ontologies: list[str], setup: setups.Setup, categories: list[str]) -> Desk:
    if len(categories) > _MOST_CATEGORIES:
        raise InvalidInput(
            f"{corpus} has {len(categories):,} categories, and this page takes {_MOST_CATEGORIES}. If they "
            "are an ontology's concepts, use “Subjects”."
        )
    kb = session.kb()
    version = kb.text_version(corpus)
    desk = session.private(("desk", corpus, version), lambda: Desk(kb, corpus, version))
    desk.advance(ontologies, {"categories": True} | setup.options())
    return desk


def _all_categories(setup: setups.Setup, report: CorpusReport) -> list[str]:
    return list(dict.fromkeys([*setup.described(), *sorted(report.categories)]))


def _await_round(desk: Desk) -> None:
    """Show how the job for the next round is doing."""
    if desk.job and job_panels.is_ready(desk.job):
        st.rerun()
    if desk.job and desk.job.error is not None:
        fields.button("Try again", desk.retry)


def _categories(corpus: str, ontologies: list[str]) -> None:
    setup = setups.edit(corpus)
    if not (categories := _all_categories(setup, session.kb().describe_corpus(corpus))):
        return
    desk = _desk(corpus, ontologies, setup, categories)
    if desk.job:
        _await_round(desk)
    elif desk.round and desk.round.model:
        widgets.title("What each category is tied to", "A concept stands for all that lies below it.")
        widgets.long_table(desk.round.model.ties.drop(columns="ids"), "ties", corpus)
    elif desk.round and desk.round.obstacle:
        notice(desk.round.obstacle)


def _documents(corpus: str, ontologies: list[str]) -> None:
    setup, report = setups.read(corpus), session.kb().describe_corpus(corpus)
    if not (categories := _all_categories(setup, report)):
        notice(f"{corpus} has no categories yet.")
        fields.button("Name the categories", partial(session.go, tab="Categories"), type="primary")
        return
    desk = _desk(corpus, ontologies, setup, categories)
    labelled = report.documents - report.remarks.get("unlabelled", 0) - report.remarks.get("ambiguous", 0)
    has_several = sum(report.categories.values()) > labelled - report.remarks.get("none", 0)
    left, right = st.columns([5, 2], gap="medium")
    with left, st.container(border=True):
        if desk.card:
            _card(desk, desk.card, categories, setup.multi_label or has_several)
        elif not desk.job:
            notice(f"No document of {corpus} is left to label, but for test documents and any you skipped.")
        if desk.job and (not desk.card or desk.job.error):
            _await_round(desk)
        _last_decision(desk)
    with right:
        widgets.figures({"Labelled": f"{labelled:,} of {report.documents:,}"})
        _estimate(list(desk.checks().values())[-_LATEST_CHECKS:])
        if desk.round and desk.round.obstacle:
            quiet(f"There is no model yet. {desk.round.obstacle}")
        with st.container(horizontal=True):
            fields.button("Make the model", partial(session.go, "model"), type="primary")
            downloads.offer_table("Labels", f"{corpus}-labels", partial(_labels, corpus))


def _card(desk: Desk, card: Card, categories: list[str], is_multiple: bool) -> None:
    """A pick names its document, so a key pressed twice cannot label one that has not been seen."""
    text = session.kb().document(desk.corpus, card.id).text
    name_of = category_namer(desk.corpus)
    if len(categories) > len(_KEYS):  # otherwise each keeps its key from one document to the next
        categories = list(dict.fromkeys([*card.likeliest, *categories]))
    keys = dict(zip(categories, _KEYS, strict=False))
    choices = [
        key_button(name_of(one), [card.id, "category", one], keys.get(one), one in desk.ticked)
        for one in categories
    ]
    others = [key_button("Store these", [card.id, "store", None], "d")] if is_multiple else []
    others.append(key_button("None of them", [card.id, "none", None], "0"))
    others.append(key_button("Skip", [card.id, "skip", None], "s"))

    def picked(pick: list[str]) -> None:
        id, choice, category = pick
        if not desk.card or desk.card.id != id:
            return
        if choice == "category" and is_multiple:
            desk.tick(category)
        else:
            desk.decide({"category": [category], "store": desk.ticked, "none": [], "skip": None}[choice])

    parts = [
        tag("div.sc-quiet", f"Document {card.id} · {card.reason}"),
        document_text(text, style="min-height:12rem;margin:.5rem 0"),
        tag("div.sc-keys", *choices),
        tag("div.sc-keys", *others, style="margin-top:.6rem"),
    ]
    clickable(tag("div", *parts, data_document=card.id), "card", picked)


def _last_decision(desk: Desk) -> None:
    if not desk.history:
        return
    card, labels = desk.history[-1]
    said = "was skipped" if labels is None else f"is stored as {labels_text(desk.corpus, labels)}"
    line = tag("div", key_button("Undo", card.id, "u"), tag("span.sc-quiet", f" Document {card.id} {said}."))
    clickable(line, "undo", desk.undo)


def _estimate(checks: list[bool]) -> None:
    """The picked documents are the hard ones, so a score on them would say little about the rest."""
    if len(checks) < _LEAST_CHECKS:
        quiet(
            f"One document in {PICKED_FOR_EACH_CHECK + 1} is drawn at random, to check the model. An "
            f"estimate of its score comes after {counted(_LEAST_CHECKS - len(checks), 'more such check')}."
        )
        return
    low, high = binomtest(sum(checks), len(checks)).proportion_ci(method="wilson")
    widgets.figures({"Estimated share right": f"{sum(checks) / len(checks):.0%}"})
    quiet(
        f"Probably {low:.0%} to {high:.0%}. This is how the model did on the last {len(checks)} documents "
        "drawn at random, before it knew their labels. It has learned more since."
    )


def _labels(corpus: str) -> pd.DataFrame:
    rows = [(one.id, list(one.labels), one.text) for one in session.kb().documents(corpus) if one.labelled]
    return pd.DataFrame(rows, columns=["id", "labels", "text"])
