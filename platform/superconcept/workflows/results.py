"""Stored experiments."""

from collections.abc import Callable
from dataclasses import replace

import pandas as pd

from superconcept.core import progress
from superconcept.core.records import Experiment
from superconcept.graph.store import corpora, experiments, names, staging
from superconcept.graph.store.names import Stored
from superconcept.workflows.store import Store

NO_LONGER_STORED = "No longer stored"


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


def experiment_has_texts(store: Store, id: str) -> bool:
    """Whether the texts that a result was taken on are still stored under its corpus's name.

    They are after new labels or added documents, but not once the corpus is deleted or has other texts.
    """
    return corpus_of(store, id) is not None


def experiment_openings(store: Store, id: str, documents: list[str], length: int = 110) -> list[str]:
    """How each of a result's documents begins, on one line, or "No longer stored"."""
    corpus = corpus_of(store, id)
    found = corpora.openings(store.database, corpus, documents, length) if corpus else {}
    return [found.get(document, NO_LONGER_STORED) for document in documents]


def corpus_of(store: Store, id: str) -> Stored | None:
    """The corpus that a result was taken on, if it still has those texts."""
    heading = names.find(store.database, "experiment", id).summary
    corpus = names.lookup(store.database, "corpus", heading["corpus"])
    return corpus if corpus and heading.get("corpus_digest") in corpus.text_digests else None


def delete_experiment(store: Store, id: str) -> None:
    """Delete a stored result."""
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
        if (stored.kind, stored.name) == ("corpus", experiment.corpus):
            experiment = replace(experiment, corpus_digest=stored.text_digest)
    return experiments.store(store.database, experiment, question)
