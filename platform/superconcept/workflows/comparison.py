"""Comparing classifiers with and without an ontology."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np

from superconcept.core import parallel
from superconcept.core.depth import Depth
from superconcept.core.errors import SuperconceptError
from superconcept.core.records import Experiment
from superconcept.evaluation.comparison import CHOSEN, WORDS, run_comparison
from superconcept.evaluation.measures import micro_f1
from superconcept.evaluation.search import Plan
from superconcept.evaluation.significance import paired_gain
from superconcept.evaluation.verdict import Comparison
from superconcept.graph.store.names import Stored
from superconcept.taxonomy.suggest.suggestions import is_held_back
from superconcept.workflows.corpora import describe_corpus, stream_documents
from superconcept.workflows.features import dataset_of, space_of
from superconcept.workflows.results import fetch_experiment, run_once
from superconcept.workflows.stamps import stamp
from superconcept.workflows.store import Names, Store


@dataclass(frozen=True)
class Edit:
    """An ontology's scores before and after an edit, with the gain's paired 95% interval."""

    experiment: str  # the id of the edited ontology's comparison
    metric: str
    before: float
    after: float
    gain_low: float
    gain_high: float
    documents: int


def compare_edit(store: Store, corpus: str, before: str | None, after: str) -> Edit:
    """Score an ontology that took suggestions against the original, or against words alone for None.

    Only documents that the suggestions did not come from are scored.
    """

    new = fetch_experiment(store, compare(store, corpus, [after]).id)
    old = fetch_experiment(store, compare(store, corpus, [before]).id) if before else new
    (first,) = (run for run in old.runs if run.name == (CHOSEN if before else WORDS))
    (second,) = (run for run in new.runs if run.name == CHOSEN)
    ids = [id for id in new.truth if id in old.truth]
    if not describe_corpus(store, corpus).splits.get("test"):
        held_back = {document.id for document in stream_documents(store, corpus) if is_held_back(document)}
        ids = [id for id in ids if id in held_back]
    sides = new.truth, first.predictions, second.predictions
    categories = sorted({label for side in sides for id in ids for label in side[id]})
    truth, one, other = (np.array([[c in side[id] for c in categories] for id in ids]) for side in sides)
    gain = paired_gain(truth, one, other)
    scores = micro_f1(truth, one), micro_f1(truth, other)
    return Edit(new.id, second.metric, *scores, gain.low, gain.high, len(ids))


def compare(
    store: Store,
    corpus: str,
    ontologies: Names,
    *,
    depths: Depth | Iterable[Depth] | None = None,
    classifier: Any = "svm",
    tune: bool = True,
    top_categories: int | None = None,
    train_fraction: float = 1.0,
    language: str | None = None,
    seed: int = 0,
    scheduler: str | None = None,
    **options: Any,
) -> Comparison:
    """Words against words and concepts. The result is stored, and reused while nothing changes.

    Everything is chosen by cross-validation on the training documents: one of ``depths``, and each of
    the vectorizer's options, ``C`` and ``balance`` that is not given. ``tune=False`` chooses only the
    depth. ``classifier`` is "svm", "logistic", "ridge", "naive-bayes" or a scikit-learn estimator.
    """
    depths = depth_list(depths, options)

    def work(documents: Stored, some: list[Stored]) -> Experiment:
        def run() -> Experiment:

            plan = checked_plan(store, some, options, depths, classifier, tune, seed)
            dataset = dataset_of(store, documents, some, language)
            return run_comparison(dataset, corpus, plan, top_categories, train_fraction, seed)

        inputs = [(stored.name, stored.digest) for stored in (documents, *some)]
        settings = depths, classifier, tune, top_categories, train_fraction, language, seed, options
        question = stamp("compare", inputs, settings) if isinstance(classifier, str) else None
        return run_once(store, question, [documents, *some], run)

    with parallel.on_cluster(scheduler):
        return Comparison.of(store.read_with(corpus, ontologies, work))


def comparison(store: Store, id: str) -> Comparison:
    """A stored comparison."""
    experiment = fetch_experiment(store, id, predictions=False)
    if experiment.kind != "compare":
        raise SuperconceptError(f"Experiment {id} is of the kind {experiment.kind}, not a comparison.")
    return Comparison.of(experiment)


def checked_plan(
    store: Store,
    some: list[Stored],
    options: dict[str, Any],
    depths: Any,
    classifier: Any,
    tune: bool,
    seed: int,
) -> Plan:
    """The options, checked before the long work starts."""

    if not isinstance(seed, int) or seed < 0:
        raise SuperconceptError(f"seed cannot be {seed!r}. Use a whole number from 0.")
    plan = Plan(options, depths, classifier, tune)
    plan.start({stored.name: space_of(store, stored) for stored in some})
    return plan


def depth_list(depths: Any, options: dict[str, Any]) -> list[Any] | None:
    """``depth=3``, as the vectorizer takes it, means ``depths=[3]``."""
    depths = options.pop("depth", depths)
    if depths is None:
        return None
    return list(depths) if isinstance(depths, Iterable) and not isinstance(depths, str) else [depths]
