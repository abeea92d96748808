"""Clustering stored corpora."""

from dataclasses import asdict, dataclass, field

import pandas as pd

from superconcept.clustering.experiment import ClusterVerdict, Options, run_clustering
from superconcept.core import parallel
from superconcept.core.depth import Depth, resolve_depth
from superconcept.core.records import Experiment
from superconcept.formats.ontology.checks import language_tag
from superconcept.graph.store.names import Stored
from superconcept.workflows.datasets import dataset_of
from superconcept.workflows.files import write_csv
from superconcept.workflows.results import run_once
from superconcept.workflows.stamps import stamp
from superconcept.workflows.store import File, Names, Store


@dataclass(frozen=True)
class Clusters:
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

    def save(self, path: File) -> None:
        """Write ``assignments`` as CSV."""
        write_csv(path, self.assignments)


def cluster(
    store: Store,
    corpus: str,
    ontologies: Names = (),
    k: int | None = None,
    *,
    vectors: str = "hybrid",
    depth: Depth = "all",
    titles: bool | None = None,
    repeats: int = 20,
    language: str | None = None,
    seed: int = 0,
    scheduler: str | None = None,
) -> Clusters:
    """Cluster all of a corpus on words alone and with concepts, and store the result.

    ``vectors`` is ``hybrid``, ``concepts`` or ``terms``. ``k`` is by default the number of categories,
    and without labels grows with the corpus, up to 30. ``titles`` says whether to favour what titles
    tend to mention; by default they are favoured where they summarise the text.
    The result has ``verdict``, ``table``, ``clusters`` and ``assignments``.
    """

    options = Options(k, vectors, depth, titles, repeats, seed)
    language = language and language_tag(language)

    def work(documents: Stored, some: list[Stored]) -> Experiment:
        for ontology in some:
            resolve_depth(depth, ontology.summary["max_depth"])
        inputs = [documents, *some]
        question = stamp("cluster", [(s.name, s.digest) for s in inputs], asdict(options), language)
        return run_once(
            store,
            question,
            inputs,
            lambda: run_clustering(dataset_of(store, documents, some, language), corpus, options),
        )

    with parallel.on_cluster(scheduler):
        return Clusters.of(store.read_with(corpus, ontologies, work))
