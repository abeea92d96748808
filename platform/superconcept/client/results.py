"""Stored experiments."""

from collections.abc import Callable

import pandas as pd

from superconcept import progress
from superconcept.client.concepts import Concepts
from superconcept.experiments.records import Experiment
from superconcept.graph import experiments, names, staging
from superconcept.graph.names import Stored


class Results(Concepts):
    def experiments(self) -> pd.DataFrame:
        """Stored results, newest first."""
        rows = [
            {"id": s.name, **s.summary, "sentence": s.summary["summary"].get("sentence", "")}
            for s in names.listed(self._database, "experiment")
        ]
        rows.sort(key=lambda row: row["created"], reverse=True)
        return pd.DataFrame(rows, columns=["id", "kind", "corpus", "created", "sentence"])

    def experiment(self, id: str, *, predictions: bool = True) -> Experiment:
        """A stored result with its runs and tables. Leaving out the predictions is quicker."""
        return self._read(
            "experiment", id, lambda stored: experiments.fetch(self._database, stored, predictions)
        )

    def delete_experiment(self, id: str) -> None:
        staging.delete(self._database, "experiment", id)

    def _once(self, question: str | None, inputs: list[Stored], run: Callable[[], Experiment]) -> Experiment:
        """The stored answer to a question (a ``stamp`` of its inputs), or else ``run``'s, stored."""
        for stored in names.listed(self._database, "experiment"):
            if question and stored.source == question:
                progress.say(f"Nothing has changed since experiment {stored.name}; this is its result.")
                return self.experiment(stored.name)
        experiment = run()
        for stored in inputs:
            self._still_named(stored)
        return experiments.store(self._database, experiment, question)
