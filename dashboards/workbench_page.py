"""Workbench: what an ontology lacks for a category, and whether adding it helps."""

from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple

import pandas as pd
import streamlit as st

from superconcept.core.errors import InvalidInput
from superconcept.evaluation.verdict import Edit, outcome_of
from superconcept.reports import charts
from superconcept.reports.wording import points

from . import actions, downloads, fields, job_panels, jobs, session, widgets
from .markup import tag
from .widgets import notice, quiet
from .words import category_namer

Key = tuple[str, str]  # a suggestion's category and phrase

_MOST_CATEGORIES = 2000  # in the list


class _Saved(NamedTuple):
    name: str
    rows: list[dict[str, Any]]


@dataclass
class _Draft:
    """One browser's decisions on a corpus and an ontology."""

    corpus: str
    ontology: str | None
    accepted: dict[Key, dict[str, Any]] = field(default_factory=dict)
    rejected: set[Key] = field(default_factory=set)
    typed: dict[str, str] = field(default_factory=dict)  # the parents, and the name to save as
    saving: jobs.Job | None = None

    def rows(self) -> list[dict[str, Any]]:
        return [
            row | {"parent": self.typed.get(ascii(key), row["parent"])} for key, row in self.accepted.items()
        ]

    def decide(self, key: Key, row: dict[str, Any], decision: str | None) -> None:
        self.accepted.pop(key, None)
        self.rejected.discard(key)
        if decision == "Accept":
            self.accepted[key] = row
        elif decision == "Reject":
            self.rejected.add(key)


def show() -> None:
    widgets.heading(
        "Workbench", "Find the phrases that an ontology lacks, add them, and see whether it helps."
    )
    if actions.lacking("No corpus is stored yet. Suggestions come from labelled documents.", "corpus"):
        return
    kb, columns = session.kb(), st.columns(3)
    with columns[0]:
        corpus = actions.choose_corpus()
    with columns[1]:
        ontology = actions.choose_ontology(none="(start a new one)") or None
    if not (sizes := kb.describe_corpus(corpus).categories):
        notice(f"{corpus} has no labels, and suggestions need some. The Label page gives it labels.")
        return
    with columns[2]:
        commonest, name_of = (
            sorted(sizes, key=lambda name: -sizes[name])[:_MOST_CATEGORIES],
            category_namer(corpus),
        )
        category = fields.choose("Category", "category", commonest, lambda c: f"{name_of(c)}: {sizes[c]:,}")
    identity = "draft", corpus, kb.text_version(corpus), job_panels.versions(None, ontology)
    draft = session.private(identity, lambda: _Draft(corpus, ontology))
    fields.tabs(
        {
            "Suggestions": partial(_suggestions, draft, category),
            "Coverage": partial(_coverage, draft, category),
        }
    )


def _coverage(draft: _Draft, category: str) -> None:
    if draft.ontology is None:
        notice("A new ontology covers nothing yet. Accept some suggestions and save it.")
        return
    key = "coverage", category, job_panels.versions(draft.corpus, draft.ontology)
    work = partial(session.kb().coverage, draft.corpus, draft.ontology, category)
    if not (job := job_panels.needed(key, f"Ranking the words of {category}", work)):
        return
    left, right = st.columns([3, 2], gap="large")
    with left:
        rule = "A word counts as the ontology's if it is part of any label."
        widgets.title("Coverage", f"The sooner a curve rises, the higher the ontology's words rank. {rule}")
        widgets.chart(charts.coverage(job.result))
        name = f"{draft.corpus}-{draft.ontology}-{category}-coverage"
        downloads.offer_table("Curves", name, job.result.copy)
    with right:
        widgets.title(
            "The category's words",
            "The most telling first. One that is only part of a label is not matched by itself, so it can "
            "still be suggested.",
        )
        words = job.result[job.result["method"] == "chi2"]
        standing = words["in_ontology"].map({True: "only part of a label", False: "no"})
        rows = words[["rank", "word"]].assign(**{"in the ontology": standing.mask(words["is_label"], "yes")})
        widgets.paged("words", key, widgets.rows_of(rows), partial(widgets.table, key="words"), 10)


def _suggestions(draft: _Draft, category: str) -> None:
    left, right = st.columns([5, 2], gap="medium")
    with left:
        key = "suggest", category, job_panels.versions(draft.corpus, draft.ontology)
        work = partial(session.kb().suggest, draft.corpus, draft.ontology, category)
        if job := job_panels.needed(key, f"Finding phrases that predict {category}", work):
            empty = f"No further name predicts {category} well enough. The ontology may have them all."
            widgets.paged("suggestions", key, widgets.rows_of(job.result), partial(_rows, draft), 6, empty)
            if job.messages:
                quiet(" ".join(job.messages))
            downloads.offer_table(
                "All suggestions", f"{draft.corpus}-{category}-suggestions", job.result.copy
            )
    with right, st.container(border=True):
        _saving(draft)


def _rows(draft: _Draft, rows: pd.DataFrame) -> None:
    for row in rows.to_dict("records"):
        key = row["category"], row["phrase"]
        decision = "Accept" if key in draft.accepted else "Reject" if key in draft.rejected else None
        with st.container(border=True):
            text, controls = st.columns([7, 3], vertical_alignment="center")
            evidence = f" · documents: {row['in_category']:,} in the category, {row['elsewhere']:,} outside"
            phrase = tag("s" if key in draft.rejected else "strong", row["phrase"])
            also = f" · also {row['synonyms']}" if row["synonyms"] else ""
            example = tag("div.sc-quiet", tag("em", row["example"]))
            text.html(tag("div", phrase, tag("span.sc-quiet", evidence, also), example))
            with controls, st.container(gap="xsmall"):
                fields.text(
                    "Parent",
                    ascii(key),
                    row["parent"],
                    private=draft.typed,
                    placeholder="no parent",
                    icon=":material/subdirectory_arrow_right:",
                    label_visibility="collapsed",
                )
                widget, initial = fields.bind((id(draft), key), decision, partial(draft.decide, key, row))
                st.segmented_control(
                    "Decision",
                    ["Accept", "Reject"],
                    default=initial,
                    key=widget,
                    label_visibility="collapsed",
                    width="stretch",
                )


def _save(draft: _Draft, name: str) -> None:
    """The name of this draft's last save may be used again. No other stored ontology is replaced."""
    kb, rows = session.kb(), draft.rows()
    last = draft.saving.result if draft.saving else None
    if name in kb.versions("ontology") and not (last and last.name == name):
        raise InvalidInput(f"The name {name} is taken. Give another under “Save as”.")

    def work() -> _Saved:
        return _Saved(kb.accept_suggestions(draft.ontology, pd.DataFrame(rows), name or None).name, rows)

    key = "save", id(draft), name, repr(rows)
    draft.saving = jobs.start(key, "Saving the ontology", work, session.tab().browser)


def _saving(draft: _Draft) -> None:
    phrases = ", ".join(phrase for _, phrase in draft.accepted)
    hint = "Accept phrases from any category. The box beside each names its parent; change it if need be."
    widgets.title(f"{len(draft.accepted):,} accepted", phrases or hint)
    name = fields.text("Save as", "name", private=draft.typed, placeholder="a new name (optional)").strip()
    fields.button("Save and score", partial(_save, draft, name), type="primary", disabled=not draft.accepted)
    if not draft.saving or not job_panels.is_ready(draft.saving):
        return
    kb, saved = session.kb(), draft.saving.result
    if saved.name not in kb.versions("ontology"):
        return
    if saved.rows != draft.rows():
        notice(f"There are unsaved changes. {saved.name} does not have them.", "bad")
        return
    quiet(f"Saved as {saved.name}.")
    key = "score", job_panels.versions(draft.corpus, draft.ontology, saved.name)
    work = partial(kb.compare_edit, draft.corpus, draft.ontology, saved.name)
    if job := job_panels.needed(key, f"Scoring {saved.name}", work):
        _score(job.result, draft.ontology or "words alone", saved.name)
    with st.container(horizontal=True):
        downloads.offer_ontology(saved.name)
    if draft.ontology:
        changes = {"newer": saved.name, "effect_on": draft.corpus}
        fields.button("See what changed", partial(session.go, "releases", **changes))


def _score(edit: Edit, before: str, after: str) -> None:
    outcome, _ = outcome_of(edit.gain_low, edit.gain_high)
    notice(
        f"With {after}, {edit.metric} is {edit.after:.1%}, against {edit.before:.1%} with {before} "
        f"({points(edit.after - edit.before)} points, 95% interval {points(edit.gain_low)} to "
        f"{points(edit.gain_high)}), on {edit.documents:,} documents that no suggestion came from.",
        widgets.TONES.get(outcome, "plain"),
    )
