"""Workbench: what an ontology lacks for a category, and whether adding it helps."""

from dataclasses import dataclass, field
from functools import partial
from typing import Any

import pandas as pd
import streamlit as st

from superconcept.core.errors import SuperconceptError

from . import actions, charts, job_panels, jobs, session, widgets
from .markup import tag
from .widgets import choose, notice, points, quiet

_SCRATCH = "\0"  # no stored name has this character
Key = tuple[str, str]  # a suggestion's category and phrase


@dataclass
class _Draft:
    """The decisions on one corpus and ontology. The server holds them, so they survive a reload."""

    corpus: str
    ontology: str | None
    versions: tuple[str, str | None]
    accepted: dict[Key, dict[str, Any]] = field(default_factory=dict)
    rejected: set[Key] = field(default_factory=set)
    parents: dict[Key, str] = field(default_factory=dict)

    def key(self, *job: str) -> tuple:
        return *job, self.corpus, self.ontology, self.versions

    def table(self) -> pd.DataFrame:
        rows = [row | {"parent": self.parents.get(key, row["parent"])} for key, row in self.accepted.items()]
        return pd.DataFrame(rows)


_drafts: dict[tuple, _Draft] = {}


def show() -> None:
    widgets.heading(
        "Workbench", "Find the phrases that an ontology lacks, add them, and see whether the score moves."
    )
    kb = session.kb()
    corpora, ontologies = kb.versions("corpus"), kb.versions("ontology")
    if not corpora:
        actions.nothing_yet("No corpus is stored yet. Suggestions come from labelled training documents.")
        return
    columns = st.columns(3)
    with columns[0]:
        corpus = choose("Corpus", "corpus", list(corpora))
    with columns[1]:
        names = [*ontologies, _SCRATCH]
        chosen = choose(
            "Ontology", "ontology", names, lambda name: name.replace(_SCRATCH, "(start a new one)")
        )
    sizes = kb.describe_corpus(corpus).categories
    if not sizes:
        notice(
            f"{corpus} has no labels, and suggestions need them. The Data page can learn a taxonomy without."
        )
        return
    with columns[2]:
        by_size = sorted(sizes, key=lambda name: -sizes[name])[:2000]
        category = choose("Category", "category", by_size, lambda name: f"{name} ({sizes[name]:,})")
    ontology = None if chosen == _SCRATCH else chosen
    fresh = _Draft(corpus, ontology, (corpora[corpus], ontologies.get(chosen)))
    draft = _drafts.setdefault(fresh.key(), fresh)
    views = {
        "Suggestions": partial(_suggestions, draft, category),
        "Coverage": partial(_coverage, draft, category),
    }
    widgets.open_tab("workbench view", views)


def _coverage(draft: _Draft, category: str) -> None:
    if draft.ontology is None:
        notice("A new ontology covers nothing yet. Accept some suggestions and save it.")
        return
    work = partial(session.kb().coverage, draft.corpus, draft.ontology, category)
    if not (
        job := job_panels.needed(draft.key("coverage", category), f"Ranking the words of {category}", work)
    ):
        return
    left, right = st.columns([3, 2], gap="large")
    with left:
        widgets.title(
            "Coverage", "The sooner a curve rises, the higher statistics rank the ontology's words."
        )
        charts.coverage(job.result)
        widgets.download_table("Curves", "coverage", job.result.copy)
    with right:
        widgets.title("The category's words", "In order of chi-square.")
        words = job.result.loc[job.result["method"] == "chi2", ["rank", "word", "in_ontology"]]
        rows = widgets.rows_of(words.rename(columns={"in_ontology": "in the ontology"}))
        widgets.paged("words", job.key, rows, lambda some: widgets.table(some, "words"), 10)


def _suggestions(draft: _Draft, category: str) -> None:
    left, right = st.columns([5, 2], gap="medium")
    with right, st.container(border=True):
        _saving(draft)
    with left:
        work = partial(session.kb().suggest, draft.corpus, draft.ontology, category)
        if job := job_panels.needed(
            draft.key("suggest", category), f"Finding phrases that predict {category}", work
        ):
            empty = f"No further phrase predicts {category} well enough."
            widgets.paged(
                "suggestions", job.key, widgets.rows_of(job.result), partial(_rows, draft), 6, empty
            )
            if job.messages:
                quiet(" ".join(job.messages))
            widgets.download_table("All suggestions", "suggestions", job.result.copy)


def _decide(draft: _Draft, row: dict[str, Any], widget: str) -> None:
    key, decision = (row["category"], row["phrase"]), st.session_state[widget]
    draft.accepted.pop(key, None)
    draft.rejected.discard(key)
    if decision == "Accept":
        draft.accepted[key] = row
    elif decision == "Reject":
        draft.rejected.add(key)


def _set_parent(draft: _Draft, key: Key, widget: str) -> None:
    draft.parents[key] = st.session_state[widget]


def _rows(draft: _Draft, rows: pd.DataFrame) -> None:
    for row in rows.to_dict("records"):
        key = row["category"], row["phrase"]
        decision, parent = (f"{what} {draft.key()!a} {key!a}" for what in ("decision", "parent"))
        st.session_state[decision] = (
            "Accept" if key in draft.accepted else "Reject" if key in draft.rejected else None
        )
        st.session_state[parent] = draft.parents.get(key, row["parent"])
        with st.container(border=True):
            text, controls = st.columns([7, 3], vertical_alignment="center")
            evidence = f" · documents: {row['in_category']:,} in the category, {row['elsewhere']:,} outside"
            phrase = tag("s" if key in draft.rejected else "strong", row["phrase"])
            also = f" · also {row['synonyms']}" if row["synonyms"] else ""
            example = tag("div.sc-quiet", tag("em", row["example"]))
            text.html(tag("div", phrase, tag("span.sc-quiet", evidence, also), example))
            with controls, st.container(gap="xsmall"):
                st.text_input(
                    "Parent",
                    key=parent,
                    placeholder="no parent",
                    icon=":material/subdirectory_arrow_right:",
                    label_visibility="collapsed",
                    on_change=_set_parent,
                    args=[draft, key, parent],
                )
                st.segmented_control(
                    "Decision",
                    ["Accept", "Reject"],
                    key=decision,
                    label_visibility="collapsed",
                    width="stretch",
                    on_change=_decide,
                    args=[draft, row, decision],
                )


def _save(draft: _Draft) -> None:
    kb, accepted, name = session.kb(), draft.table(), st.session_state["save as"].strip() or None

    def work() -> Any:
        if name in kb.versions("ontology"):
            raise SuperconceptError(f"The name {name} is taken. Choose a new one.")
        saved = kb.accept_suggestions(draft.ontology, accepted, name)
        scoring = partial(kb.compare_edit, draft.corpus, draft.ontology, saved.name)
        return saved, jobs.start(draft.key("score", saved.name), f"Scoring {saved.name}", scoring)

    job_panels.launch(draft.key("save"), "Saving the ontology", work)


def _saving(draft: _Draft) -> None:
    phrases = ", ".join(phrase for _, phrase in draft.accepted)
    hint = "Accept phrases from any category. The box beside each names its parent; change it if need be."
    widgets.title(f"{len(draft.accepted):,} accepted", phrases or hint)
    st.text_input("Save as", key="save as", placeholder="a new name (optional)")
    st.button("Save and score", type="primary", disabled=not draft.accepted, on_click=_save, args=[draft])
    if not (job := jobs.find(draft.key("save"))) or job_panels.pending(job):
        return
    saved, scoring = job.result
    if saved.name not in session.kb().versions("ontology"):
        return
    quiet(f"Saved as {saved}")
    if not job_panels.pending(scoring):
        edit = scoring.result
        tone = "good" if edit.gain_low > 0 else "bad" if edit.gain_high < 0 else "plain"
        notice(
            f"With the additions, {edit.metric} is {edit.after:.1%}, against {edit.before:.1%} with "
            f"{draft.ontology or 'words alone'} "
            f"({points(edit.after - edit.before)} points, 95% interval {points(edit.gain_low)} to "
            f"{points(edit.gain_high)}), on {edit.documents:,} documents that no suggestion came from.",
            tone,
        )
        st.button("See the comparison", on_click=partial(session.go, "compare", experiment=edit.experiment))
    with st.container(horizontal=True):
        widgets.download_ontology(saved.name)
