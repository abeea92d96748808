"""What several pages offer: the choice of inputs, the jobs that store results, and the samples."""

from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st

from superconcept import sample

from . import fields, job_panels, session, setups
from .widgets import notice


def choose_corpus(label: str = "Corpus") -> str:
    return fields.choose(label, "corpus", session.kb().versions("corpus"))


def choose_ontology(none: str | None = None) -> str:
    return fields.choose("Ontology", "ontology", session.kb().versions("ontology"), none=none)


def choose_inputs() -> tuple[str, list[str]]:
    """A corpus and at most one ontology, side by side."""
    left, right = st.columns(2)
    with left:
        corpus = choose_corpus()
    with right:
        ontology = choose_ontology(none="(none)")
    return corpus, [ontology] if ontology else []


def run_experiment(title: str, work: Callable[..., Any], *inputs: Any, **options: Any) -> None:
    """Start something that stores an experiment, and wait for it on the Compare page."""
    subject = repr((inputs, options))
    job_panels.launch("experiment", title, lambda: {"experiment": work(*inputs, **options).id}, subject)
    session.go("compare")


def ankolekar_button() -> None:
    title = "Reproducing Ankolekar, Seo and Sycara"
    action = partial(run_experiment, title, session.kb().reproduce_ankolekar)
    fields.button("Reproduce Ankolekar", action, type="primary")


def _try_notes(then: str | None) -> None:
    kb = session.kb()

    def work() -> dict[str, str]:
        corpus, ontology = kb.load_corpus(sample.CORPUS).name, kb.load_ontology(sample.ONTOLOGY).name
        return {"corpus": corpus, "ontology": ontology, "experiment": kb.compare(corpus, [ontology]).id}

    job_panels.launch("experiment", "Trying the labelled sample", work)
    session.go(then)


def _try_repairs() -> None:
    kb = session.kb()

    def work() -> dict[str, str]:
        corpus = kb.load_corpus(sample.REPAIRS).name
        if not setups.read(corpus).categories:
            setups.keep_categories_from(corpus, sample.REPAIR_CATEGORIES)
        return {"corpus": corpus, "ontology": kb.load_ontology(sample.REPAIR_ONTOLOGY).name}

    job_panels.launch("corpus", "Loading the sample to label", work)
    session.go("label")


def sample_buttons(then: str | None = None) -> None:
    fields.button(
        "Try the labelled sample",
        partial(_try_notes, then),
        help="Model-written field notes and an ontology of wildlife, built so that the hierarchy helps.",
    )
    fields.button(
        "Try the sample to label",
        _try_repairs,
        help="Model-written requests for repairs, mostly unlabelled, and an ontology with gaps.",
    )


def lacking(message: str, *kinds: Any) -> bool:
    """Whether a page has nothing to show yet. If so, it says what is on its way, or what can be done."""
    if any(job_panels.occupied(kind) for kind in kinds):
        return True
    if all(session.value(kind) or session.kb().versions(kind) for kind in kinds):
        return False
    if not job_panels.occupied("experiment"):
        notice(message)
        with st.container(horizontal=True):
            fields.button("Load your own files", partial(session.go, "data"), type="primary")
            sample_buttons()
    return True
