"""Choosing the documents to label next."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from superconcept.classifiers.backends.base import Scores
from superconcept.classifiers.model import Classifier
from superconcept.core.cache import Recent
from superconcept.core.corpus import fingerprint
from superconcept.core.errors import InvalidInput
from superconcept.core.options.declaring import Option
from superconcept.core.parallel import in_threads
from superconcept.core.split import is_training
from superconcept.evaluation.few_labels.picking import Rows, picking_order, reason
from superconcept.features.collection import count
from superconcept.graph.database import Row
from superconcept.graph.store import names
from superconcept.graph.store.names import Stored
from superconcept.workflows.datasets import dataset_of, texts_of
from superconcept.workflows.store import Store

OPENING = 100  # characters that stand in for a missing title
_PAGE = 2_000  # documents that are scored at a time
_LOOKED_UP = 200
_COUNT = Option("n", int, 20, "How many documents to pick.", least=1)


def next_to_label(store: Store, corpus: str, model: Classifier, n: int = 20) -> pd.DataFrame:
    """The unlabelled documents whose labels would teach a model most.

    The test split and blank texts are never offered, and near-copies come last. Label some with ``label``,
    train again, and ask again. Asking again with the same model goes on down the same list.

    Parameters
    ----------
    corpus : a stored corpus's name.
    model : what ``train`` or ``load_model`` gave.
    n : how many. There are fewer if the corpus runs out.

    Returns
    -------
    A row for each document, the most useful first: ``id``, ``title`` (or the text's opening) and ``reason``.

    Examples
    --------
    >>> model = kb.train("tickets", categories=["billing", "delivery"], embeddings=True)  # doctest: +SKIP
    >>> kb.next_to_label("tickets", model, n=1)["reason"][0]  # doctest: +SKIP
    'It could be billing or delivery.'
    """
    n = _COUNT.checked(n)
    if not isinstance(model, Classifier):
        raise InvalidInput(f"Documents are picked for a model that train gave, not for {model!r:.60}.")

    def work(stored: Stored) -> pd.DataFrame:
        by_model = store.remembered("picks", stored, lambda: Recent(2), texts_only=True)
        margins, order = by_model.get(model, lambda: _picks(store, stored, model))
        rows = [
            (
                found["id"],
                found["title"] or " ".join(found["opening"].split()),
                reason(margins[found["key"] - stored.first], model.names, model.rule.single),
            )
            for found in islice(_unlabelled(store, stored, order), n)
        ]
        return pd.DataFrame(rows, columns=["id", "title", "reason"])

    return store.read("corpus", corpus, work)


def _picks(store: Store, corpus: Stored, model: Classifier) -> tuple[Scores, Rows]:
    """Every document's margins, and the positions of those that may be offered, the most useful first."""
    stored = [names.lookup(store.database, "ontology", name) for name in model.spaces]
    current = [one for one in stored if one and one.digest == model.record.ontologies.get(one.name)]
    dataset = dataset_of(store, corpus, current, model.language, model.featurizer.blocks)
    documents = dataset.counts
    if len(current) < len(stored):  # the stored mentions are not those of the model's own ontologies
        own = count(texts_of(store, corpus), model.language, model.spaces.values())
        documents = replace(own, inputs=documents.inputs)

    def features(rows: Rows) -> csr_array:
        return model.featurizer.transform(documents[rows])

    pages = np.array_split(np.arange(corpus.size), 1 + corpus.size // _PAGE)
    scores = np.concatenate(list(in_threads(lambda rows: model.backend.scores(features(rows)), pages)))
    margins = scores - model.rule.thresholds

    is_offered = np.array([is_training(split) for split in dataset.splits])
    is_offered &= dataset.fingerprints != fingerprint("")
    labelled = np.flatnonzero(is_offered & dataset.labelled)
    unlabelled = np.flatnonzero(is_offered & ~dataset.labelled)
    groups = dataset.cache.get("groups", lambda: dataset.groups(np.arange(corpus.size)))
    _, firsts = np.unique(groups[unlabelled], return_index=True)
    fresh = unlabelled[firsts][~np.isin(groups[unlabelled[firsts]], groups[labelled])]
    order = picking_order(margins, model.rule.single, fresh, labelled, features)
    return margins, np.concatenate([order, np.setdiff1d(np.flatnonzero(is_offered), order)])


def _unlabelled(store: Store, corpus: Stored, order: Rows) -> Iterator[Row]:
    for start in range(0, len(order), _LOOKED_UP):
        keys = (corpus.first + order[start : start + _LOOKED_UP]).tolist()
        yield from store.database.read("unlabelled_among", keys=keys, length=OPENING)
