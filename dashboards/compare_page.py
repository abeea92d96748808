"""Compare: a stored result, with the verdict first and its reasons after."""

from functools import lru_cache, partial
from typing import TYPE_CHECKING

import pandas as pd
import streamlit as st

from superconcept.evaluation.verdict import Verdict
from superconcept.reports import charts
from superconcept.reports.comparison import baseline_name, category_gains, reasons
from superconcept.reports.reportable import Reportable
from superconcept.reports.wording import percent, points
from superconcept.workflows.clustering import Clusters

from . import actions, downloads, fields, other_results, session, widgets
from .markup import tag
from .widgets import notice, quiet, table
from .words import category_namer, labels_text, result_names

if TYPE_CHECKING:
    from superconcept.core.records import Experiment

_RUNS = {
    "words": "without the ontology",
    "chosen": "with the ontology",
    "chosen, concepts alone": "concepts alone",
    "chosen, hierarchy shuffled": "with a shuffled hierarchy",
}
_MOST_BARS = 30


@lru_cache(8)
def stored(id: str) -> "Experiment":
    """Experiments never change, so one reading serves every visitor."""
    return session.kb().experiment(id, predictions=False)


def choose_result(label: str = "Result") -> "Experiment":
    names = result_names(session.kb().experiments())
    return stored(fields.choose(label, "experiment", names, names.__getitem__))


def run_name(run: str) -> str:
    return _RUNS.get(run, run)


def show() -> None:
    widgets.heading("Compare", "Does the ontology help, at what depth, and why?")
    message = "There are no results yet. A comparison needs labelled documents and an ontology."
    if actions.lacking(message, "experiment"):
        return
    experiment = choose_result()
    verdict = experiment.summary.get("verdict", experiment.summary)
    notice(verdict["sentence"], f"verdict.{widgets.TONES.get(verdict.get('outcome'), 'plain')}")
    if experiment.kind == "compare" and (remarks := Verdict(**verdict).remarks):
        quiet(" ".join(remarks))
    for warning in verdict.get("warnings", ()):
        notice(f"Warning: {warning}", "bad")
    views = _VIEWS if experiment.kind == "compare" else other_results.VIEWS.get(experiment.kind, {})
    fields.tabs(
        {name: partial(view, experiment) for name, view in {**views, "Downloads": _downloads}.items()}
    )
    widgets.glossary()


def _baseline(experiment: "Experiment") -> str:
    return baseline_name(experiment.summary["configuration"])


def _ontologies(experiment: "Experiment") -> list[str]:
    blocks = experiment.summary["configuration"]["blocks"]
    return list(dict.fromkeys(block["ontology"] for block in blocks if block.get("ontology")))


def _named_categories(experiment: "Experiment") -> pd.DataFrame:
    rows = experiment.tables["categories"]
    return rows.assign(category=rows["category"].map(category_namer(experiment.corpus)))


def _why(experiment: "Experiment") -> None:
    verdict, tables = experiment.summary, experiment.tables
    cards = reasons(tables["configurations"], _named_categories(experiment), tables["curve"])
    for index, (title, text) in enumerate(cards):
        if index % 4 == 0:
            columns = st.columns(min(4, len(cards)), border=True)
        columns[index % 4].html(tag("div", tag("strong", title), tag("div.sc-quiet", text)))
    rows, metric, baseline = experiment.tables["configurations"], verdict["metric"], _baseline(experiment)
    has_depths = rows["depth"].notna().any()  # with few labels, no depth is tried
    places = st.columns(2 if has_depths else 1, gap="large")
    if has_depths:
        with places[0]:
            widgets.title("Score against depth", f"The band is the 95% interval of the gain over {baseline}.")
            widgets.chart(charts.against_depth(rows, verdict["baseline"], metric, baseline))
    with places[-1]:
        widgets.title("Learning curve", "The same two classifiers, trained on fewer or more labels.")
        widgets.chart(charts.learning_curve(experiment.tables["curve"], metric, baseline))
    with st.container(horizontal=True):
        fields.button("Make the model", partial(_turn_to, "model", experiment), type="primary")
        fields.button("Explain single predictions", partial(_turn_to, "documents", experiment))


def _configurations(experiment: "Experiment") -> None:
    rows, metric = experiment.tables["configurations"], experiment.summary["metric"]
    quiet(f"Only “{run_name('chosen')}” is judged. It was settled before any scored document was seen.")
    rows = rows.assign(name=rows["name"].map(run_name))
    columns = {
        "classifier": rows["name"],
        "in training": rows["validation"],
        metric: rows["score"],
        "macro-F1": rows["macro_f1"],
        "gain": rows["gain"],
        "95% interval": [
            None,
            *(f"{points(r.gain_low)} to {points(r.gain_high)}" for r in rows[1:].itertuples()),
        ],
    }
    formats = dict.fromkeys(["in training", metric, "macro-F1"], percent) | {"gain": points}
    left, right = st.columns([6, 5], gap="large")
    with left:
        table(pd.DataFrame(columns), "configurations", formats)
    with right:
        widgets.chart(charts.gains(rows[1:], f"gain over {_baseline(experiment)}, in points"))
    with st.expander("The chosen settings"):
        settings = dict(experiment.summary["configuration"])
        table(pd.DataFrame(settings.pop("blocks")), "blocks")
        table(pd.DataFrame([settings]), "settings")


def _run(label: str, name: str, experiment: "Experiment", default: str) -> str:
    names = [run.name for run in experiment.runs]
    return fields.choose(label, name, names, run_name, default=default, width=340)


def _categories(experiment: "Experiment") -> None:
    run = _run("Classifier", "other_run", experiment, "chosen")
    each = category_gains(_named_categories(experiment), run)
    half = _MOST_BARS // 2
    left, right = st.columns(2, gap="large")
    with left:
        ends = each if len(each) <= _MOST_BARS else pd.concat([each[:half], each[-half:]])
        title = f"gain in F1 over {_baseline(experiment)}, in points"
        widgets.chart(charts.gains(ends.rename(columns={"category": "name"}), title))
        if len(ends) < len(each):
            quiet(f"These are the best {half} and the worst {half} of {len(each):,} categories.")
    with right:
        formats = {"F1 without": percent, "F1 with": percent, "gain": points}
        widgets.long_table(each, "categories", (experiment.id, run), formats)


def _turn_to(page: str, experiment: "Experiment", document: str | None = None) -> None:
    ontology = next(iter(_ontologies(experiment)), "")
    session.go(page, corpus=experiment.corpus, ontology=ontology, document=document, tab=None)


def _disagreements(experiment: "Experiment") -> None:
    with st.container(horizontal=True):
        one = _run("First classifier", "run", experiment, "words")
        other = _run("Second classifier", "other_run", experiment, "chosen")
    kb, labels_of = session.kb(), partial(labels_text, experiment.corpus)
    is_readable = kb.experiment_has_texts(experiment.id)
    quiet("Click a document to read it." if is_readable else "The documents are no longer stored.")

    def judged(predicted: list[str], labels: list[str]) -> str:
        return f"{'✓' if set(predicted) == set(labels) else '✗'} {labels_of(predicted)}"

    def show_rows(rows: pd.DataFrame) -> None:
        ids = list(rows["document"])
        columns = {
            "document": ids,
            "text": kb.experiment_openings(experiment.id, ids),
            "labels": list(map(labels_of, rows["labels"])),
            run_name(one): list(map(judged, rows["predicted"], rows["labels"])),
            run_name(other): list(map(judged, rows["other_predicted"], rows["labels"])),
        }
        on_pick = partial(_turn_to, "documents", experiment)
        table(pd.DataFrame(columns), "disagreements", picks=ids if is_readable else None, on_pick=on_pick)

    fetch = widgets.rows_from("disagreements", experiment=experiment.id, run=one, other_run=other)
    empty = "The two agree on every document."
    widgets.paged("disagreements", (experiment.id, one, other), fetch, show_rows, empty=empty)


def _predictions(id: str) -> pd.DataFrame:
    experiment = session.kb().experiment(id)
    columns = {"labels": experiment.truth} | {run.name: run.predictions for run in experiment.runs}
    return pd.DataFrame(
        {name: pd.Series(by_id, dtype=object) for name, by_id in columns.items() if by_id}
    ).reset_index(names="document")


def _result(experiment: "Experiment") -> Reportable:
    kb = session.kb()
    return (
        kb.comparison(experiment.id)
        if experiment.kind == "compare"
        else Clusters.of(kb.experiment(experiment.id))
    )


def _downloads(experiment: "Experiment") -> None:
    kb, stem = session.kb(), f"{experiment.corpus}-{experiment.kind}-{experiment.id}"
    with st.container(horizontal=True):
        if experiment.kind in ("compare", "cluster"):
            downloads.offer(
                "Report",
                f"{stem}.html",
                lambda path: _result(experiment).report(path),
                type="primary",
            )
        for name, frame in experiment.tables.items():
            downloads.offer_table(name.replace("_", " ").capitalize(), f"{stem}-{name}", frame.copy)
        downloads.offer_table("Predictions", f"{stem}-predictions", partial(_predictions, experiment.id))
    st.caption("Tables are CSV. Features and ontologies are on the Data page, and models on the Model page.")

    def delete() -> None:
        kb.delete_experiment(experiment.id)
        session.go(experiment=None)

    widgets.delete_button("Delete result", f"result {experiment.id}", delete)


_VIEWS = {
    "Why": _why,
    "Configurations": _configurations,
    "Categories": _categories,
    "Disagreements": _disagreements,
}
