"""Training the model that a user keeps."""

from collections.abc import Iterable
from typing import Any

from superconcept.classifiers.model import Model
from superconcept.core import parallel
from superconcept.core.depth import Depth
from superconcept.evaluation.training import train_model
from superconcept.graph.store import ontologies as stored_ontologies
from superconcept.graph.store.names import Stored
from superconcept.workflows.comparison import checked_plan, depth_list
from superconcept.workflows.features import dataset_of
from superconcept.workflows.store import Names, Store


def train(
    store: Store,
    corpus: str,
    ontologies: Names = (),
    *,
    depths: Depth | Iterable[Depth] | None = None,
    classifier: Any = "svm",
    tune: bool = True,
    top_categories: int | None = None,
    language: str | None = None,
    seed: int = 0,
    scheduler: str | None = None,
    **options: Any,
) -> Model:
    """A model of all labelled documents outside the test split, tuned as in ``compare``.

    It uses words alone if concepts do no better, unless ``features`` is given.
    """

    depths = depth_list(depths, options)

    def work(documents: Stored, some: list[Stored]) -> Model:
        plan = checked_plan(store, some, options, depths, classifier, tune, seed)
        sources = {stored.name: stored_ontologies.fetch(store.database, stored) for stored in some}
        return train_model(dataset_of(store, documents, some, language), sources, plan, top_categories, seed)

    with parallel.on_cluster(scheduler):
        return store.read_with(corpus, ontologies, work)
