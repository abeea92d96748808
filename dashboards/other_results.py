"""The Compare page's views of clusterings and of the two papers."""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import TYPE_CHECKING

import pandas as pd
import streamlit as st

from superconcept.papers.bloehdorn.tables import beside_the_paper
from superconcept.reports import charts
from superconcept.reports.wording import percent, points
from superconcept.workflows.clustering import Clusters

from . import downloads, fields, job_panels, session, widgets
from .widgets import long_table, quiet, table
from .words import labels_text

if TYPE_CHECKING:
    from superconcept.core.records import Experiment


def _percents(frame: pd.DataFrame) -> dict[str, Callable[[float], str]]:
    """Measures are fractions of 1, and are shown in percent."""
    return {
        name: points if name.startswith("gain") else percent
        for name, kind in frame.dtypes.items()
        if kind.kind == "f" and not name.endswith("entropy")
    }


def _stored_table(name: str, about: str, experiment: "Experiment") -> None:
    frame = experiment.tables[name]
    formats = {column.replace("_", " "): shape for column, shape in _percents(frame).items()}
    quiet(about)
    long_table(frame.rename(columns=lambda column: column.replace("_", " ")), name, experiment.id, formats)


def _notes(experiment: "Experiment") -> None:
    for note in experiment.summary.get("notes", ()):
        quiet(note)


@lru_cache(2)
def _assignments(id: str) -> pd.DataFrame:
    experiment = session.kb().experiment(id)
    rows = Clusters.of(experiment).assignments.rename(columns={"id": "document"})
    return rows.assign(labels=rows["document"].map(experiment.truth.get))


def _members(experiment: "Experiment") -> None:
    kb, clusters = session.kb(), experiment.tables["clusters"].set_index("cluster")
    described = clusters["concepts" if "concepts" in clusters else "terms"]
    texts = {str(number): f"{number}: {'; '.join(marks)}" for number, marks in described.items()}
    number = int(fields.choose("Cluster", "cluster", texts, texts.__getitem__))
    everything, is_readable = _assignments(experiment.id), kb.experiment_has_texts(experiment.id)

    def open_document(id: str) -> None:
        session.go("documents", corpus=experiment.corpus, document=id, tab=None)

    def show(rows: pd.DataFrame) -> None:
        ids, frame = list(rows["document"]), rows.drop(columns="cluster")
        frame.insert(1, "text", kb.experiment_openings(experiment.id, ids))
        formats = {"labels": partial(labels_text, experiment.corpus)}
        table(frame, "members", formats, picks=ids if is_readable else None, on_pick=open_document)

    members = widgets.rows_of(everything[everything["cluster"] == number])
    widgets.paged("members", (experiment.id, number), members, show)


def _bloehdorn_table(name: str, measure: str, experiment: "Experiment") -> None:
    average = fields.switch("Average", "average", ["macro", "micro"])
    rows = experiment.tables[name]
    rows = rows[rows["average"] == average]
    quiet(f"In percent but for entropy. The paper's figures are in brackets, and the gain is in {measure}.")
    table(beside_the_paper(rows).rename(columns=lambda column: column.replace("_", " ")), name)
    named = rows.assign(name=rows["ontology"] + ", " + rows["configuration"]).dropna(subset="gain")
    widgets.chart(charts.gains(named, f"gain in {average} {measure} over terms, in points"))
    _notes(experiment)


def _claims(experiment: "Experiment") -> None:
    _stored_table("claims", "Each claim of the paper, judged on this run.", experiment)
    _notes(experiment)


def _figures(experiment: "Experiment") -> None:
    work = partial(session.kb().ankolekar_figures, experiment.id)
    if job := job_panels.needed(("figures", experiment.id), "Drawing the paper's figures", work):
        with st.container(horizontal=True, vertical_alignment="bottom"):
            name = fields.choose("Figure", "figure", job.result, lambda n: n.replace("-", " ").capitalize())
            downloads.offer("PNG", f"{name}.png", lambda path: path.write_bytes(job.result[name]))
        st.image(job.result[name], width=860)


VIEWS: dict[str, dict[str, Callable[["Experiment"], None]]] = {
    "cluster": {
        "Clusters": partial(
            _stored_table, "clusters", "The most cohesive repeat, and what marks each cluster."
        ),
        "Measures": partial(_stored_table, "table", "Means over the repeats."),
        "Members": _members,
    },
    "bloehdorn": {
        "Table 1: classification": partial(_bloehdorn_table, "table_1", "F1"),
        "Table 2: clustering": partial(_bloehdorn_table, "table_2", "purity"),
    },
    "ankolekar": {
        "Claims": _claims,
        "Table 1": partial(_stored_table, "table_1", "The first words for cocoa, beside the paper's."),
        "Figures": _figures,
        "Coverage": partial(
            _stored_table, "categories", "The rank by which half of the ontology's words have come."
        ),
        "Scores": partial(_stored_table, "classification", "Gains are in points of F1, over chi-square."),
        "Few examples": partial(_stored_table, "few_examples", "Means over the draws."),
    },
}
