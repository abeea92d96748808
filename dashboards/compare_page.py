"""Compare: a stored result, with the verdict first and its reasons after."""

from functools import lru_cache, partial
from typing import TYPE_CHECKING

import pandas as pd
import streamlit as st

from . import actions, charts, job_panels, other_results, session, widgets
from .markup import shortened, tag
from .widgets import notice, percent, points, quiet, table

if TYPE_CHECKING:
    from superconcept.core.records import Experiment

_KINDS = {
    "compare": "Classification",
    "cluster": "Clustering",
    "bloehdorn": "Bloehdorn",
    "ankolekar": "Ankolekar",
}
_TONES = {"helps": "good", "hurts": "bad"}
_MOST_BARS = 30


@lru_cache(8)
def stored(id: str) -> "Experiment":
    """Experiments never change, so one reading serves every visitor."""
    return session.kb().experiment(id, predictions=False)


def _gist(sentence: str) -> str:
    return shortened(sentence.partition(":")[0], 32)


def show() -> None:
    kb = session.kb()
    listed = kb.experiments()
    left, right = st.columns([2, 3], vertical_alignment="bottom")
    with left:
        widgets.heading("Compare", "Does the ontology help, at what depth, and why?")
    if listed.empty:
        actions.nothing_yet(
            "There are no results yet. A comparison needs labelled documents and an ontology."
        )
        return
    names = {
        row.id: f"{_KINDS.get(row.kind, row.kind)} · {row.corpus} · {_gist(row.sentence)}"
        f" · {row.created[:16].replace('T', ' ')} UTC · {row.id}"
        for row in listed.itertuples()
    }
    with right:
        experiment = stored(widgets.choose("Result", "experiment", list(names), names.__getitem__))
    with st.container():
        if job_panels.show_group("experiment"):
            st.caption("Below is an earlier result.")
    verdict = experiment.summary.get("verdict", experiment.summary)
    notice(verdict["sentence"], f"verdict.{_TONES.get(verdict.get('outcome'), 'plain')}")
    for warning in verdict.get("warnings", ()):
        notice(f"Warning: {warning}", "bad")
    views = _VIEWS if experiment.kind == "compare" else other_results.VIEWS.get(experiment.kind, {})
    tabs = {name: partial(view, experiment) for name, view in {**views, "Downloads": _downloads}.items()}
    widgets.open_tab(f"views of {experiment.kind}", tabs)


def _ontologies(experiment: "Experiment") -> list[str]:
    blocks = experiment.summary["configuration"]["blocks"]
    return list(dict.fromkeys(block["ontology"] for block in blocks if block["ontology"]))


def _category_gains(experiment: "Experiment", run: str) -> pd.DataFrame:
    rows = experiment.tables["categories"].set_index("category")
    words, other = (rows.loc[rows["name"] == name, "f1"] for name in ("words", run))
    frame = pd.DataFrame({"words alone": words, "with concepts": other, "gain": other - words})
    return frame.sort_values("gain", ascending=False).reset_index()


def _reasons(experiment: "Experiment") -> list[tuple[str, str]]:
    """What the controls and the curves say, in words."""
    rows = experiment.tables["configurations"]
    score = rows.set_index("name")["score"]
    words, reasons = score["words"], []
    for row in rows[rows["depth"] == "0"].itertuples():
        text = f"At depth 0, with no superconcepts, {row.ontology} gives {points(row.gain)} points."
        reasons.append(("Synonyms and phrases", text))
    if (shuffled := score.get("chosen, hierarchy shuffled")) is not None:
        real, random = points(score["chosen"] - words), points(shuffled - words)
        reasons.append(
            ("The hierarchy", f"The real one gives {real} points, and the same one shuffled {random}.")
        )
    curve = experiment.tables["curve"].groupby("name").first()
    few = points(curve.loc["chosen", "score"] - curve.loc["words", "score"])
    size = curve.loc["words", "documents"]
    reasons.append(("Few examples", f"With only {size:,} training documents, the change is {few} points."))
    each = _category_gains(experiment, "chosen")
    best = each.iloc[0]
    text = f"{(each['gain'] > 0).sum():,} gain and {(each['gain'] < 0).sum():,} lose, of {len(each):,}."
    most = f" {best['category']} gains most: {points(best['gain'])} points of F1." * bool(best["gain"] > 0)
    return [*reasons, ("Categories", text + most)]


def _why(experiment: "Experiment") -> None:
    verdict, reasons = experiment.summary, _reasons(experiment)
    for index, (title, text) in enumerate(reasons):
        if index % 4 == 0:
            columns = st.columns(min(4, len(reasons)), border=True)
        columns[index % 4].html(tag("div", tag("strong", title), tag("div.sc-quiet", text)))
    left, right = st.columns(2, gap="large")
    with left:
        widgets.title("Score against depth", "The band is the 95% interval of the gain over words alone.")
        charts.against_depth(experiment.tables["configurations"], verdict["baseline"], verdict["metric"])
    with right:
        widgets.title("Learning curve", "The same two configurations, trained on fewer documents.")
        charts.learning_curve(experiment.tables["curve"], verdict["metric"])
    st.button("Explain single predictions", on_click=_open_document, args=[experiment, ""], type="primary")


def _configurations(experiment: "Experiment") -> None:
    rows, metric = experiment.tables["configurations"], experiment.summary["metric"]
    quiet(
        "Only “chosen” is judged: it was picked by its validation score, before any scored document was seen."
    )
    shown = {"name": "configuration", "validation": "validation", "score": metric, "macro_f1": "macro-F1"}
    intervals = [f"{points(row.gain_low)} to {points(row.gain_high)}" for row in rows[1:].itertuples()]
    frame = rows[[*shown, "gain"]].rename(columns=shown).assign(**{"95% interval": [None, *intervals]})
    left, right = st.columns([6, 5], gap="large")
    with left:
        table(
            frame,
            "configurations",
            {"validation": percent, metric: percent, "macro-F1": percent, "gain": points},
        )
    with right:
        charts.gains(rows[1:], "gain over words alone, in points")
    with st.expander("The chosen settings"):
        settings = dict(experiment.summary["configuration"])
        table(pd.DataFrame(settings.pop("blocks")).fillna({"ontology": "(words)"}), "blocks")
        table(pd.DataFrame([settings]), "settings")


def _run(label: str, experiment: "Experiment", default: str) -> str:
    names = [run.name for run in experiment.runs]
    return st.selectbox(label, names, names.index(default), width=340)


def _categories(experiment: "Experiment") -> None:
    run = _run("Words alone against", experiment, "chosen")
    each = _category_gains(experiment, run)
    left, right = st.columns(2, gap="large")
    with left:
        ends = (
            each
            if len(each) <= _MOST_BARS
            else pd.concat([each[: _MOST_BARS // 2], each[-_MOST_BARS // 2 :]])
        )
        charts.gains(ends.rename(columns={"category": "name"}), "gain in F1, in points")
    with right:
        formats = {"words alone": percent, "with concepts": percent, "gain": points}
        widgets.long_table(each, "categories", (experiment.id, run), formats)


def _open_document(experiment: "Experiment", id: str) -> None:
    session.go("documents", corpus=experiment.corpus, ontology=_ontologies(experiment)[0], document=id)


def _disagreements(experiment: "Experiment") -> None:
    with st.container(horizontal=True):
        one, other = _run("First run", experiment, "words"), _run("Second run", experiment, "chosen")
    kb = session.kb()
    readable = experiment.corpus in kb.versions("corpus")
    quiet("Click a document to read it." if readable else f"{experiment.corpus} is no longer stored.")

    def marked(predicted: list[str], labels: list[str]) -> str:
        return f"{'✓' if set(predicted) == set(labels) else '✗'} {', '.join(predicted) or '(none)'}"

    def show_rows(rows: pd.DataFrame) -> None:
        frame = rows[["document", "labels"]].copy()
        if readable:
            frame.insert(1, "text", kb.openings(experiment.corpus, list(rows["document"])))
        for name, column in ("first run", "predicted"), ("second run", "other_predicted"):
            frame[name] = list(map(marked, rows[column], rows["labels"]))
        picks = list(rows["document"]) if readable else None
        table(frame, "disagreements", picks=picks, on_pick=partial(_open_document, experiment))

    fetch = widgets.rows_from("disagreements", experiment=experiment.id, run=one, other_run=other)
    empty = "The two runs agree on every document."
    widgets.paged("disagreements", (experiment.id, one, other), fetch, show_rows, empty=empty)


def _predictions(id: str) -> pd.DataFrame:
    experiment = session.kb().experiment(id)
    columns = {"labels": experiment.truth} | {run.name: run.predictions for run in experiment.runs}
    return pd.DataFrame(
        {name: pd.Series(by_id, dtype=object) for name, by_id in columns.items() if by_id}
    ).reset_index(names="document")


def _downloads(experiment: "Experiment") -> None:
    with st.container(horizontal=True):
        for name, frame in experiment.tables.items():
            widgets.download_table(name.replace("_", " ").capitalize(), name, frame.copy)
        widgets.download_table("Predictions", "predictions", lambda: _predictions(experiment.id))
    st.caption(
        "All are CSV. Features and ontologies are on the Data page, and the model on the Documents page."
    )
    widgets.delete_button(
        "Delete result", f"result {experiment.id}", lambda: session.kb().delete_experiment(experiment.id)
    )


_VIEWS = {
    "Why": _why,
    "Configurations": _configurations,
    "Categories": _categories,
    "Disagreements": _disagreements,
}
