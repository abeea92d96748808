"""Scoring a trained model on labelled documents."""

import os
from pathlib import Path
from typing import Any

from superconcept.classifiers.base import Model
from superconcept.classifiers.saving import load_model
from superconcept.core.errors import InvalidInput
from superconcept.core.options.declaring import takes
from superconcept.core.options.evaluation import EvaluationOptions
from superconcept.core.paths import StoredName
from superconcept.evaluation.assessment.result import Evaluation, assess
from superconcept.graph.store import names
from superconcept.workflows.corpora import stream_documents
from superconcept.workflows.store import File, Store


@takes(EvaluationOptions)
def evaluate(store: Store, model: Model | File, corpus: Any, **options: Any) -> Evaluation:
    """Score a classifier or an indexer on the labelled documents that it has not learned from.

    Parameters
    ----------
    model : a model, or its file.
    corpus : a stored corpus, or anything that ``load_corpus`` takes. Nothing is stored.

    Returns
    -------
    An ``Evaluation``, with ``scores``, ``intervals``, ``categories``, ``confusions``, ``errors`` and curves.

    Examples
    --------
    >>> result = kb.evaluate(kb.train("notes", ["nature"]), "notes")  # on the test split, which is new to it
    >>> result.scores["accuracy"] > 0.9
    True
    """
    chosen = EvaluationOptions.of(options)
    if isinstance(model, str | os.PathLike):
        model = load_model(model)
    if not isinstance(model, Model):
        raise InvalidInput(f"Give a model or its file, not a {type(model).__name__}.")
    reading = chosen.reading()
    if isinstance(corpus, str) and names.lookup(store.database, "corpus", corpus):
        corpus = StoredName(corpus)
        reading.pop("empty_labels", None)  # of what is stored already, the job itself settles empty cells
    name = Path(corpus).name if isinstance(corpus, str | os.PathLike) else "the corpus"
    return assess(model, stream_documents(store, corpus, **reading), name, chosen)
