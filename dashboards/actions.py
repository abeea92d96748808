"""The jobs that several pages start, and what a page offers while there is nothing to show."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from superconcept import sample

from . import job_panels, session
from .widgets import notice


def experiment_button(
    label: str, title: str, ready: object, work: Callable[..., Any], *inputs: Any, **options: Any
) -> None:
    """Runs something that stores an experiment, and waits for it on the Compare page."""

    def clicked() -> None:
        key = ("experiment", title, repr((inputs, options)))
        job_panels.launch(key, title, lambda: work(*inputs, **options).id, lambda id: {"experiment": id})
        session.go("compare")

    st.button(label, type="primary", disabled=not ready, on_click=clicked)


def ankolekar_button() -> None:
    title = "Reproducing Ankolekar, Seo and Sycara"
    experiment_button("Reproduce Ankolekar", title, True, session.kb().reproduce_ankolekar)


def _try_sample() -> None:
    kb = session.kb()

    def work() -> dict[str, str]:
        corpus, ontology = kb.load_corpus(sample.CORPUS).name, kb.load_ontology(sample.ONTOLOGY).name
        return {"corpus": corpus, "ontology": ontology, "experiment": kb.compare(corpus, [ontology]).id}

    job_panels.launch(("experiment", "sample"), "Trying the synthetic sample", work, lambda place: place)


def sample_button(then: str | None = None, primary: bool = True) -> None:
    def clicked() -> None:
        _try_sample()
        session.go(then)

    st.button(
        "Try the synthetic sample",
        on_click=clicked,
        type="primary" if primary else "secondary",
        help="Model-written field notes and an ontology of wildlife, built so that the hierarchy helps.",
    )


def nothing_yet(message: str) -> None:
    if job_panels.show_group("experiment"):
        return
    notice(message)
    with st.container(horizontal=True):
        sample_button()
        st.button("Load your own files", on_click=session.go, args=["data"])
