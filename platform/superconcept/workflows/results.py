"""Stored experiments."""

from collections.abc import Callable

import pandas as pd

from superconcept.core import progress
from superconcept.core.records import Experiment
from superconcept.graph.store import experiments, names, staging
from superconcept.graph.store.names import Stored
from superconcept.workflows.store import Store


def list_experiments(store: Store) -> pd.DataFrame:
    """Stored results, newest first."""
    rows = [
        {"id": s.name, **s.summary, "sentence": s.summary["summary"].get("sentence", "")}
        for s in names.listed(store.database, "experiment")
    ]
    rows.sort(key=lambda row: row["created"], reverse=True)
    return pd.DataFrame(rows, columns=["id", "kind", "corpus", "created", "sentence"])


def fetch_experiment(store: Store, id: str, *, predictions: bool = True) -> Experiment:
    """A stored result with its runs and tables. Leaving out the predictions is quicker."""
    return store.read("experiment", id, lambda stored: experiments.fetch(store.database, stored, predictions))


def delete_experiment(store: Store, id: str) -> None:
    staging.delete(store.database, "experiment", id)


def run_once(
    store: Store, question: str | None, inputs: list[Stored], run: Callable[[], Experiment]
) -> Experiment:
    """The stored answer to a question (a ``stamp`` of its inputs), or else ``run``'s, stored."""
    for stored in names.listed(store.database, "experiment"):
        if question and stored.source == question:
            progress.say(f"Nothing has changed since experiment {stored.name}; this is its result.")
            return fetch_experiment(store, stored.name)
    experiment = run()
    for stored in inputs:
        store.still_named(stored)
    return experiments.store(store.database, experiment, question)
