"""The option ``categories``: read at the edge, and then tied to the stored ontologies' concepts."""

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

from superconcept.core import progress
from superconcept.core.split import is_training
from superconcept.graph.store.names import Stored
from superconcept.workflows.store import Store

# A stored comparison is found without the numerical libraries, so they are imported where they are needed.
if TYPE_CHECKING:
    from superconcept.evaluation.dataset import Dataset
    from superconcept.evaluation.plan import Group, Plan
    from superconcept.evaluation.ties import Finder


def with_categories_read(options: dict[str, Any]) -> dict[str, Any]:
    """The options with ``categories`` as a dict. True stands for the corpus's own, and gives an empty one."""
    given = options.get("categories")
    if given is None or given is False:
        return {**options, "categories": None}
    from superconcept.formats.category_tables import read_categories

    return {**options, "categories": {} if given is True else read_categories(given)}


def tied(
    store: Store, corpus: Stored, stored: list[Stored], dataset: "Dataset", plan: "Plan[Group]"
) -> "Plan[Group]":
    """The plan with its ties, if it names categories or draws labels. A named data set knows its codes."""
    from superconcept.evaluation.ties import summary, ties_of
    from superconcept.formats.datasets import category_names

    given = plan.options.categories
    if given is None and getattr(plan.options, "labels_per_category", None) is None:
        return plan
    documents = zip(dataset.labels, dataset.splits, strict=True)
    labels = {label for own, split in documents if is_training(split) for label in own}
    known = category_names(corpus.name)
    if not given and labels <= known.keys():
        given = dict.fromkeys(labels or known, ())
    named = {code: own or ((known[code],) if code in known else ()) for code, own in (given or {}).items()}
    finders = [store.remembered("finder", one, partial(_finder, store, one)) for one in stored]
    ties = ties_of(named, labels, finders)
    for sentence in summary(ties):
        progress.say(sentence)
    return replace(plan, ties=ties)


def _finder(store: Store, ontology: Stored) -> "Finder":
    from superconcept.core.lookup import ConceptIndex
    from superconcept.evaluation.ties import Finder
    from superconcept.workflows.features import ontology_of, space_of

    return Finder(space_of(store, ontology), ConceptIndex.of(ontology_of(store, ontology), ontology.name))
