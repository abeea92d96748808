"""Training the model that a user keeps."""

from collections.abc import Sequence
from typing import Any

from superconcept.classifiers.aims import asked_for
from superconcept.classifiers.base import Record
from superconcept.classifiers.model import Classifier
from superconcept.core import parallel
from superconcept.core.options.classification import TrainingOptions
from superconcept.core.options.declaring import takes
from superconcept.evaluation.plan import Plan
from superconcept.evaluation.training import train_model
from superconcept.features.blocks.base import Block
from superconcept.graph.store.names import Stored
from superconcept.workflows.categories import tied, with_categories_read
from superconcept.workflows.datasets import planned_dataset
from superconcept.workflows.features import ontology_of
from superconcept.workflows.store import Names, Store


@takes(TrainingOptions)
def train(
    store: Store, corpus: str, ontologies: Names = (), *, blocks: Sequence[Block] = (), **options: Any
) -> Classifier:
    """A model of all labelled documents outside the test split, tuned as in ``compare``.

    It uses words alone if concepts do no better, unless ``features`` is given. ``blocks`` are further
    blocks of features. With ``categories`` it needs no labels, and learns from unlabelled documents too.

    Examples
    --------
    >>> kb.train("notes", ["nature"]).predict(["A gadwall on the mill pond."])
    ['birds']
    >>> model = kb.train("tickets", categories=["billing", "delivery"], embeddings=True)  # doctest: +SKIP
    """
    plan = Plan.of(TrainingOptions, with_categories_read(options), blocks)
    asked_for(plan.options)

    def work(documents: Stored, stored: list[Stored]) -> Classifier:
        dataset = planned_dataset(store, documents, stored, plan)
        sources = {ontology.name: ontology_of(store, ontology) for ontology in stored}
        return train_model(
            dataset, sources, tied(store, documents, stored, dataset, plan), record_of(documents, stored)
        )

    with parallel.on_cluster(plan.options.scheduler):
        return store.read_with(corpus, ontologies, work)


def record_of(corpus: Stored | None, stored: list[Stored]) -> Record:
    """The start of a model's record: what it is made from, and when."""
    named = {"corpus": corpus.name, "corpus_digest": corpus.digest} if corpus else {}
    return Record.now(**named, ontologies={ontology.name: ontology.digest for ontology in stored})
