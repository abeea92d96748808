"""Starting jobs from a page, and showing how they are doing."""

import time
from collections.abc import Callable, Hashable
from typing import Any

import streamlit as st

from . import jobs, session
from .jobs import Job
from .markup import tag
from .widgets import notice

_POLL_SECONDS = 0.5
_QUICK_SECONDS = 0.3  # a job that ends sooner never shows a panel


def launch(
    key: Hashable, title: str, work: Callable[[], Any], lands: Callable[[Any], dict[str, str]] | None = None
) -> None:
    _awaited().add(jobs.start(key, title, work, lands))


def _awaited() -> set[Job]:
    return st.session_state.setdefault("awaited", set())


def settle() -> None:
    """Move the visitor to the results of the jobs that they were waiting for."""
    st.session_state["panels"] = set()
    for job in sorted(_awaited(), key=lambda job: job.began):
        if not job.running:
            _awaited().discard(job)
            if job.lands and job.error is None:
                session.go(None, **job.lands(job.result))


def pending(job: Job) -> bool:
    """Show a job's progress or its error. False means that its result is ready."""
    if job.running or job in _awaited():
        _awaited().add(job)
        st.session_state["panels"].add(job)
        _panel(job)
    elif job.error is not None:
        notice(f"{job.title} failed. {job.error}", "bad")
    else:
        return False
    return True


def needed(key: Hashable, title: str, work: Callable[[], Any]) -> Job | None:
    """The finished job for something that a page cannot do without, or None while it is under way."""
    job = jobs.find(key) or jobs.start(key, title, work)
    job.ended.wait(_QUICK_SECONDS)
    if not pending(job):
        return job
    if job.error is not None:
        st.button("Try again", key=f"again {key!a}", on_click=jobs.forget, args=[key])
    return None


def annotated(corpus: str, ontology: str) -> bool:
    """Whether the corpus's mentions are stored. If not, a job makes them."""
    kb, key = session.kb(), ("annotate", corpus, ontology)
    if kb.is_annotated(corpus, ontology):
        return True
    if (job := jobs.find(key)) and not job.running and job.error is None:
        jobs.forget(key)  # the names have other content by now
    title = f"Finding the concepts of {ontology} in {corpus}"
    return needed(key, title, lambda: kb.annotate(corpus, ontology)) is not None


def show_group(group: str) -> bool:
    """Panels for a group's running and failed jobs. Says whether there were any."""
    shown = [job for job in jobs.listed(group) if _pending_or_dismissed(job)]
    return bool(shown)


def _pending_or_dismissed(job: Job) -> bool:
    shown = pending(job)
    if job.error is not None:
        st.button("Dismiss", key=f"dismiss {job.key!a}", on_click=jobs.forget, args=[job.key])
    return shown


def show_others() -> None:
    """Panels for the running jobs that the page itself does not show."""
    for job in jobs.listed():
        if job.running and job not in st.session_state["panels"]:
            _panel(job)


@st.fragment(run_every=_POLL_SECONDS)
def _panel(job: Job) -> None:
    if not job.running:
        st.rerun()
    step = next(iter(job.steps[::-1]), None)
    doing = "Working"
    amount: dict[str, Any] = {}
    if step:
        count = f"{step.done:,} of {step.total:,}" if step.total else f"{step.done:,} done"
        doing = step.description + f", {count}" * bool(step.done or step.total)
        amount = {"value": step.done, "max": step.total} if step.total else {}
    st.html(
        tag(
            "div.sc-job",
            tag("strong", job.title),
            tag("progress", **amount),
            tag("div.sc-quiet", f"{doing} · {time.monotonic() - job.began:.0f} s"),
            *(tag("div.sc-quiet", message) for message in job.messages[-3:]),
            role="status",
        )
    )
