"""Clustering stored corpora."""

from dataclasses import dataclass, field, replace
from typing import Any

import pandas as pd

from superconcept.clustering.experiment import ClusterVerdict, run_clustering
from superconcept.core import parallel
from superconcept.core.depth import resolve_depth
from superconcept.core.options.clustering import ClusterOptions
from superconcept.core.options.declaring import takes
from superconcept.core.records import Experiment
from superconcept.features.blocks.embeddings import Embeddings
from superconcept.graph.store.names import Stored
from superconcept.reports.clusters import clusters_page
from superconcept.reports.parts import Page
from superconcept.reports.reportable import Reportable
from superconcept.workflows.datasets import dataset_of
from superconcept.workflows.files import write_table
from superconcept.workflows.results import run_once
from superconcept.workflows.stamps import stamp
from superconcept.workflows.store import File, Names, Store


@dataclass(frozen=True)
class Clusters(Reportable):
    """``table`` has a row of mean measures for each kind of vector. ``clusters`` describes the most cohesive
    repeat on the vectors that were asked for, and ``assignments`` gives each document's cluster in it."""

    id: str
    verdict: ClusterVerdict
    table: pd.DataFrame = field(repr=False)
    clusters: pd.DataFrame = field(repr=False)
    assignments: pd.DataFrame = field(repr=False)

    @classmethod
    def of(cls, experiment: Experiment) -> "Clusters":

        verdict = ClusterVerdict(**experiment.summary["verdict"])
        (chosen,) = (run for run in experiment.runs if run.configuration == verdict.configuration)
        rows = [(id, int(number)) for id, (number,) in chosen.predictions.items()]
        assignments = pd.DataFrame(rows, columns=["id", "cluster"])
        return cls(
            experiment.id, verdict, experiment.tables["table"], experiment.tables["clusters"], assignments
        )

    def __str__(self) -> str:
        return str(self.verdict)

    def _page(self) -> Page:
        return clusters_page(self)

    def save(self, path: File) -> None:
        """Write ``assignments`` in the format that the suffix says."""
        write_table(path, self.assignments)


@takes(ClusterOptions)
def cluster(
    store: Store, corpus: str, ontologies: Names = (), k: int | None = None, **options: Any
) -> Clusters:
    """Cluster all of a corpus on words alone and with concepts, and store the result.

    ``k`` is by default the number of categories, and without labels grows with the corpus, up to 30.
    With ``embeddings``, both sides have them beside the words.

    Examples
    --------
    >>> len(kb.cluster("notes", ["nature"], k=5).clusters)
    5
    """
    given = ClusterOptions.of({**options, "k": k})
    blocks = Embeddings.asked_for(given.embeddings)
    settings = replace(given, scheduler=None, embeddings=blocks[0].model if blocks else None)

    def work(documents: Stored, stored: list[Stored]) -> Experiment:
        for ontology in stored:
            resolve_depth(settings.depth, ontology.summary["max_depth"])

        def run() -> Experiment:
            dataset = dataset_of(store, documents, stored, settings.language, blocks)
            return run_clustering(dataset, corpus, settings, blocks)

        inputs = [documents, *stored]
        return run_once(
            store, stamp("cluster", [(one.name, one.digest) for one in inputs], settings, blocks), inputs, run
        )

    with parallel.on_cluster(given.scheduler):
        return Clusters.of(store.read_with(corpus, ontologies, work))
