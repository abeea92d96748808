"""Releases: what a new release of an ontology changes, in itself and in a corpus."""

from functools import partial
from typing import TYPE_CHECKING

import streamlit as st

from . import actions, downloads, fields, job_panels, session, widgets
from .widgets import notice, quiet

if TYPE_CHECKING:
    from superconcept.workflows.diff import Diff


def show() -> None:
    widgets.heading("Releases", "What a new release of an ontology changes. Concepts are matched by id.")
    if actions.lacking("No ontology is stored yet. Store two releases of one to compare them.", "ontology"):
        return
    kb = session.kb()
    ontologies = list(kb.versions("ontology"))
    with st.container(horizontal=True):
        old = fields.choose("Older release", "ontology", ontologies)
        others = [name for name in ontologies if name != old]
        new = fields.choose("Newer release", "newer", others, default="", none="(choose one)")
        corpus = fields.choose(
            "Effect on", "effect_on", kb.versions("corpus"), default="", none="(no corpus)"
        )
    if not new:
        notice("Choose the newer release." if others else "Store the newer release on the Data page.")
        return
    key = "diff", job_panels.versions(corpus, old, new)
    work = partial(kb.diff, old, new, corpus or None)
    if job := job_panels.needed(key, f"Comparing {old} with {new}", work):
        _difference(job.result)


def _difference(diff: "Diff") -> None:
    if diff.changes.empty:
        notice(f"{diff.old} and {diff.new} have the same concepts, names, synonyms and parents.", "good")
        return
    counts = diff.changes["change"].value_counts()
    widgets.figures({change.capitalize(): f"{count:,}" for change, count in counts.items()})
    downloads.offer("Report", f"{diff.old}-to-{diff.new}.html", diff.report)
    views = {"Changes": partial(_changes, diff, list(counts.index))}
    if diff.documents is not None:
        views["Documents"] = partial(_documents, diff)
    fields.tabs(views)


def _changes(diff: "Diff", kinds: list[str]) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        kind = fields.choose("Kind of change", "change", kinds, default="", none="(all)", width=240)
        rows = diff.changes[diff.changes["change"] == kind] if kind else diff.changes
        downloads.offer_table("Changes", f"{diff.old}-to-{diff.new}-{kind or 'changes'}", rows.copy)
    widgets.long_table(rows, "changes", (diff.old, diff.new, diff.corpus, kind))


def _documents(diff: "Diff") -> None:
    rows = diff.documents
    assert rows is not None
    with st.container(horizontal=True, vertical_alignment="center"):
        downloads.offer_table("Documents", f"{diff.old}-to-{diff.new}-in-{diff.corpus}", rows.copy)
        quiet(f"The concepts of {rows['document'].nunique():,} documents differ. Counts are of mentions.")
    widgets.long_table(rows, "documents", (diff.old, diff.new, diff.corpus))
