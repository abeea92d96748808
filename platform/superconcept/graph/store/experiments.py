"""Experiments and their runs into and out of the graph."""

import json
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any

import pandas as pd

from superconcept.core.records import Experiment, Run
from superconcept.graph.database import Database
from superconcept.graph.store.names import EXTRAS, Stored
from superconcept.graph.store.staging import staged

LABEL_SEPARATOR = "\0"  # no label holds one


def _json(value: Any) -> str:
    return json.dumps(value, default=lambda number: number.item())


def records(frame: pd.DataFrame) -> list[dict[str, Any]]:
    """A table's rows as plain values, with None for what is missing."""
    return list(frame.astype(object).where(frame.notna(), None).to_dict("records"))


def store(database: Database, experiment: Experiment, source: str | None) -> Experiment:
    """``source`` stands for all that the result depends on, so that the same question can find it again."""
    created = datetime.now(UTC).isoformat(timespec="milliseconds")
    with staged(database) as staging:
        key = staging.new_owner("experiment")
        id = f"{key >> 32:08x}"
        tables = {name: [list(frame.columns), records(frame)] for name, frame in experiment.tables.items()}
        properties = {
            "kind": experiment.kind,
            "corpus": experiment.corpus,
            "created": created,
            "id": id,
            "tables": _json(tables),
            **_by_document(experiment.truth, "labels"),
        }
        runs, next_key = [], key + EXTRAS
        for run_key, run in enumerate(experiment.runs, key + 1):
            described = {
                "key": run_key,
                "name": run.name,
                "configuration": _json(run.configuration),
                "metric": run.metric,
                "score": float(run.score),
                "scores": _json(run.scores),
                **_by_document(run.predictions, "predictions"),
            }
            dependencies = [
                {"key": k, "feature": feature, "parent": parent, "strength": float(strength)}
                for k, (feature, parent, strength) in enumerate(run.dependencies, next_key)
            ]
            next_key += len(dependencies)
            runs.append([described, dependencies])
        staging.write("create_runs", key=key, properties=properties, runs=runs)
        heading = {
            "kind": experiment.kind,
            "corpus": experiment.corpus,
            "created": created,
            "corpus_digest": experiment.corpus_digest,
        }
        summary = json.loads(_json({**heading, "summary": experiment.summary}))
        staging.publish(Stored("experiment", id, key, len(runs), id, source, summary), replace=False)
    return replace(experiment, id=id, created=created)


def _by_document(labels: dict[str, list[str]], name: str) -> dict[str, list[str]]:
    return {
        "documents": list(labels),
        name: [LABEL_SEPARATOR.join(map(str, own)) for own in labels.values()],
    }


def labels_by_document(documents: list[str], joined: list[str]) -> dict[str, list[str]]:
    return {id: own.split(LABEL_SEPARATOR) if own else [] for id, own in zip(documents, joined, strict=True)}


def fetch(database: Database, stored: Stored, predictions: bool) -> Experiment:
    own = database.read("experiment", key=stored.key, predictions=predictions)[0]
    runs = [
        Run(
            row["name"],
            json.loads(row["configuration"]),
            row["metric"],
            row["score"],
            json.loads(row["scores"]),
            labels_by_document(*row["predictions"]),
            [(feature, parent, strength) for _, feature, parent, strength in sorted(row["dependencies"])],
        )
        for row in database.read("runs", key=stored.key, predictions=predictions)
    ]
    tables = {
        name: pd.DataFrame(rows, columns=columns)
        for name, (columns, rows) in json.loads(own["tables"]).items()
    }
    return Experiment(
        **stored.summary, runs=runs, tables=tables, truth=labels_by_document(*own["truth"]), id=stored.name
    )
