"""Comparing classifiers with and without an ontology."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from superconcept.core import parallel
from superconcept.core.errors import InvalidInput
from superconcept.core.options.classification import ComparisonOptions
from superconcept.core.options.declaring import takes
from superconcept.core.records import Experiment
from superconcept.evaluation.verdict import Comparison, Edit
from superconcept.formats.datasets import category_names
from superconcept.graph.store.names import Stored
from superconcept.graph.store.ontologies import details
from superconcept.workflows.categories import tied, with_categories_read
from superconcept.workflows.examples import examples_of
from superconcept.workflows.results import fetch_experiment, run_once
from superconcept.workflows.stamps import stamp
from superconcept.workflows.store import Names, Store


@takes(ComparisonOptions)
def compare(
    store: Store, corpus: str, ontologies: Names, *, blocks: Sequence[Any] = (), **options: Any
) -> Comparison:
    """Words against words and concepts. The result is stored, and reused while nothing changes.

    Whatever is not given is chosen by cross-validation on the training documents. ``blocks`` are further
    blocks of features, which both sides get, as they do ``embeddings``. With ``labels_per_category``, both
    learn from that many labels, the ``categories`` and the text of the other training documents.

    Examples
    --------
    >>> kb.compare("notes", ["nature"]).verdict.outcome
    'helps'
    """

    options = with_categories_read(options)

    def work(documents: Stored, stored: list[Stored]) -> Experiment:
        return _compared(store, documents, stored, stored, options, blocks)

    with parallel.on_cluster(options.pop("scheduler", None)):
        experiment = store.read_with(corpus, ontologies, work)
    return _illustrated(store, experiment)


def _illustrated(store: Store, experiment: Experiment) -> Comparison:
    result = Comparison.of(experiment, examples_of(store, experiment))
    return replace(result, names=category_names(experiment.corpus))


def _compared(
    store: Store,
    corpus: Stored,
    used: list[Stored],
    splitting: list[Stored],
    options: dict[str, Any],
    blocks: Sequence[Any] = (),
) -> Experiment:
    """Compare with the ontologies in ``used``, on the split that the provenance of ``splitting`` gives."""

    def run() -> Experiment:
        # A stored answer is found without the numerical libraries, which are slow to import.
        from superconcept.evaluation.comparison import run_comparison
        from superconcept.evaluation.plan import Plan
        from superconcept.workflows.datasets import planned_dataset, provenance_of

        plan = Plan.of(ComparisonOptions, options, blocks)
        dataset = planned_dataset(store, corpus, used, plan)
        dataset = replace(dataset, provenance=provenance_of(store, splitting))
        return run_comparison(dataset, corpus.name, tied(store, corpus, used, dataset, plan))

    inputs = [[(one.name, one.digest) for one in group] for group in ([corpus], used, splitting)]
    question = stamp("compare", inputs, _settings(options)) if _is_all_ours(options, blocks) else None
    return run_once(store, question, [corpus, *splitting], run)


def _is_all_ours(options: dict[str, Any], blocks: Sequence[Any]) -> bool:
    """Whether no code of the user's shapes the result, so that a stamp can vouch for it."""
    classifier = options.get("classifier")
    if blocks or not isinstance(classifier, str | None):
        return False
    if classifier is None:
        return True
    from superconcept.classifiers.backends.base import backend_named

    return backend_named(classifier).__module__.startswith("superconcept.")


def _settings(options: dict[str, Any]) -> dict[str, Any]:
    given = {name: value for name, value in options.items() if value is not None}
    if given.get("embeddings"):  # the name of a folder does not vouch for its files
        from superconcept.features.embedder import load_embedder

        given["embeddings"] = load_embedder(given["embeddings"]).digest
    return {**vars(ComparisonOptions()), **given}


def comparison(store: Store, id: str) -> Comparison:
    """A stored comparison, by its ``id``."""
    experiment = fetch_experiment(store, id)
    if experiment.kind != "compare":
        raise InvalidInput(f"Experiment {id} is of the kind {experiment.kind}, not a comparison.")
    return _illustrated(store, experiment)


def compare_edit(store: Store, corpus: str, before: str | None, after: str) -> Edit:
    """Score an edited ontology against the original, or against words alone for None.

    Both sides train on the same documents, and are scored on those whose labels shaped neither.
    """
    from superconcept.evaluation.edits import edit_of

    def work(documents: Stored, both: list[Stored]) -> Edit:
        # An original that no label shaped changes no split, so the edit's comparison is the usual one.
        shaping = [one for one in both if one is both[-1] or _used_labels(store, one)]
        new = _compared(store, documents, both[-1:], shaping, {})
        old = _compared(store, documents, both[:1], both, {}) if before else None
        return edit_of(old, new)

    return store.read_with(corpus, [before, after] if before else [after], work)


def _used_labels(store: Store, ontology: Stored) -> bool:
    return bool(details(store.database, ontology)[1].labels)
