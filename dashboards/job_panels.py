"""Starting jobs from a page, and showing how they are doing.

A job that makes a corpus, an ontology or a result is *launched* into that slot of the view, so the address
names the job until it can name the outcome. Any other is found again by a key that says what it computes.
"""

import time
from collections.abc import Callable, Hashable, Mapping
from functools import partial
from typing import Any, NamedTuple

import streamlit as st

from . import fields, jobs, session
from .jobs import Job
from .markup import tag
from .widgets import notice

_POLL_SECONDS = 0.5
_QUICK_SECONDS = 0.3  # a job that ends sooner never shows a panel


class _Launch(NamedTuple):
    slot: str
    browser: str
    subject: Hashable


def launch(
    slot: str, title: str, work: Callable[[], Mapping[str, str | None]], subject: Hashable = None
) -> None:
    """``work`` gives the changes to the view. A running job of this title and ``subject`` is not repeated."""
    browser = session.tab().browser
    job = jobs.start(_Launch(slot, browser, (title, subject)), title, work, browser)
    session.go(**{f"{slot}_job": job.id})


def _launched(slot: str) -> list[Job]:
    own = jobs.started_by(session.tab().browser)
    return [job for job in own if isinstance(job.key, _Launch) and job.key.slot == slot]


def _job_in(slot: str) -> Job | None:
    return next((job for job in _launched(slot) if job.id == session.value(f"{slot}_job")), None)


def messages_about(slot: str) -> list[str]:
    """What the job that made the slot's present value had to say."""
    made = [job for job in _launched(slot) if job.result and job.result.get(slot) == session.value(slot)]
    return made[-1].messages if made else []


def settle(has_arrived: bool) -> None:
    """Put the outcomes of finished jobs into the view.

    A visitor who arrives without asking for anything else gets their latest job, if they have not seen it.
    """
    st.session_state["panels"] = set()
    for slot in session.SLOTS:
        if has_arrived and session.value(slot) is None:
            for latest in _launched(slot)[-1:]:
                if not latest.was_seen:
                    session.assume(f"{slot}_job", latest.id)
        if (job := _job_in(slot)) and not job.running and job.error is None:
            job.was_seen = True
            session.go(**job.result, **{f"{slot}_job": None})
    if has_arrived:
        session.tab().has_moved = False  # or Back to the address of a job would lead forward again


def occupied(slot: str) -> bool:
    """Show the job that is making the slot's value, or why it failed. False means that there is none."""
    if session.value(f"{slot}_job") is None:
        return False
    if not (job := _job_in(slot)):
        notice("Not found. This address names a job that this browser has no record of.", "bad")
    elif job.error is None:
        watch(job)
    else:
        _failure(job)
    label = "Leave it running" if job and job.running else "Dismiss"
    fields.button(label, partial(session.go, **{f"{slot}_job": None}), slot)
    return True


def watch(job: Job) -> None:
    """Show a job's progress, and run the page again when it ends."""
    st.session_state["panels"].add(job)
    _panel(job)


def _failure(job: Job) -> None:
    job.was_seen = True
    st.session_state["panels"].add(job)
    notice(f"{job.title} failed. {job.error}", "bad")


def is_ready(job: Job) -> bool:
    """Whether a job has its result. If not, its progress or its failure is shown."""
    if job.running:
        watch(job)
        return False
    if job.error is not None:
        _failure(job)
    return job.error is None


def _usable(key: Hashable) -> Job | None:
    """Anyone may use a result, but a failure is shown only to the browser that started the job."""
    job = jobs.find(key)
    return job if job and (job.error is None or job.browser == session.tab().browser) else None


def needed(key: Hashable, title: str, work: Callable[[], Any]) -> Job | None:
    """The finished job for something that a page cannot do without, or None while it is under way."""
    start = partial(jobs.start, key, title, work, session.tab().browser)
    job = _usable(key) or start()
    job.ended.wait(_QUICK_SECONDS)
    if is_ready(job):
        return job
    if job.error is not None:
        fields.button("Try again", start, ascii(key))
    return None


def on_request(label: str, key: Hashable, title: str, work: Callable[[], Any], **looks: Any) -> Job | None:
    """Like ``needed``, but the job waits for the press of a button."""
    if _usable(key):
        return needed(key, title, work)
    fields.button(label, partial(jobs.start, key, title, work, session.tab().browser), **looks)
    return None


def restart(job: Job, work: Callable[[], Any]) -> None:
    jobs.start(job.key, job.title, work, session.tab().browser)


def versions(corpus: str | None, *ontologies: str | None) -> tuple[Any, ...]:
    """Names with the versions of their content, for the key of what is computed from them."""
    kb = session.kb()
    stored = kb.versions("ontology")
    return corpus, kb.versions("corpus").get(corpus or ""), *((n, stored.get(n or "")) for n in ontologies)


def annotated(corpus: str, ontology: str) -> bool:
    """Whether the corpus's mentions are stored. If not, a job makes them."""
    kb, key = session.kb(), ("annotate", corpus, ontology)
    if kb.is_annotated(corpus, ontology):
        return True
    if (job := jobs.find(key)) and not job.running and job.error is None:
        jobs.forget(key)  # the names have other content by now
    title = f"Finding the concepts of {ontology} in {corpus}"
    return needed(key, title, lambda: kb.annotate(corpus, ontology)) is not None


def show_others() -> None:
    """This browser's running jobs and unseen failures, where the page itself does not show them."""
    awaited = [_job_in(slot) for slot in session.SLOTS]
    for job in jobs.started_by(session.tab().browser):
        if job in st.session_state["panels"]:
            continue
        if job.error is not None and (job in awaited or not job.was_seen):
            _failure(job)
        elif job.running or (job in awaited and not job.was_seen):
            watch(job)


@st.fragment(run_every=_POLL_SECONDS)
def _panel(job: Job) -> None:
    if not job.running:
        session.tab().has_acted = True
        st.rerun()
    step = next(iter(job.steps[::-1]), None)
    doing = "Working"
    amount: dict[str, Any] = {}
    if step:
        count = f"{step.done:,} of {step.total:,}" if step.total else f"{step.done:,} done"
        doing = f"{step.description}, {count}" if step.done or step.total else step.description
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
