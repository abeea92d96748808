"""A trained classifier that needs no server."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from superconcept.classifiers.backends import Linear, Scorer
from superconcept.classifiers.decisions import Rule
from superconcept.core.errors import SuperconceptError
from superconcept.core.ontology import Ontology
from superconcept.core.parallel import in_threads
from superconcept.features.collection import count
from superconcept.features.featurizer import Featurizer

if TYPE_CHECKING:
    import pandas as pd

    from superconcept.classifiers.explanation import Explanation

BATCH = 2_000


@dataclass(frozen=True, eq=False)
class Model:
    """Get one from ``kb.train`` or ``load_model``. A text's title is whatever precedes its first newline."""

    categories: list[str]
    language: str
    featurizer: Featurizer = field(repr=False)
    scorer: Scorer = field(repr=False)
    rule: Rule = field(repr=False)
    ontologies: dict[str, Ontology] = field(repr=False)
    validation: float  # the cross-validated accuracy or micro-F1 that it was chosen with

    @property
    def configuration(self) -> dict[str, Any]:
        return self.featurizer.configuration.as_json()

    def __str__(self) -> str:
        configuration = self.featurizer.configuration
        parts = dict.fromkeys(
            f"{b.ontology} at depth {b.depth}" if b.ontology else "words" for b in configuration.blocks
        )
        return (
            f"{configuration.classifier} on {' and '.join(parts)}, for {len(self.categories):,} categories; "
            f"cross-validated {'accuracy' if self.rule.single else 'micro-F1'} {self.validation:.1%}."
        )

    def predict(self, texts: Iterable[str]) -> list[Any]:
        """A label for each text if each training document had one, and otherwise a list of labels."""
        return list(self.stream(texts))

    def stream(self, texts: Iterable[str]) -> Iterator[Any]:
        """Like ``predict``, but holds only a few thousand texts at a time."""
        for scores in self._batches(texts):
            for row in self.rule.decide(scores):
                labels = [self.categories[column] for column in np.flatnonzero(row)]
                yield labels[0] if self.rule.single else labels

    def decision_function(self, texts: Iterable[str]) -> NDArray[np.floating]:
        """Texts x ``categories``. With several labels a document, those above 0 are assigned."""
        return (
            np.concatenate([np.empty((0, len(self.categories))), *self._batches(texts)])
            - self.rule.thresholds
        )

    def explain(self, text: str, categories: str | Iterable[str] | None = None) -> "Explanation":
        """What adds up to the score of each predicted category, or of the ones named."""
        from superconcept.classifiers.explanation import explain

        return explain(self, text, categories)

    def strongest(self, top: int = 10) -> "pd.DataFrame":
        """Each category's concepts of greatest weight, or its terms if the model has no concepts."""
        from superconcept.classifiers.explanation import strongest

        return strongest(self, top)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write one versioned file, without pickle."""
        from superconcept.classifiers.saving import save_model

        save_model(self, path)

    @property
    def linear(self) -> Linear:
        if not isinstance(self.scorer, Linear):
            raise SuperconceptError(
                "Only a model of a named classifier (svm, logistic, ridge or naive-bayes) can be saved or "
                "explained. For other estimators, put kb.vectorizer in a scikit-learn Pipeline."
            )
        return self.scorer

    def _batches(self, texts: Iterable[str]) -> Iterator[NDArray[np.floating]]:
        if isinstance(texts, str) or hasattr(texts, "columns") or not isinstance(texts, Iterable):
            raise SuperconceptError(f"Give a list of texts, not a {type(texts).__name__}.")

        def scores(batch: list[str]) -> NDArray[np.floating]:
            counts = count(batch, self.language, self.featurizer.spaces.values())
            return self.scorer.scores(self.featurizer.transform(counts))

        rest = iter(texts)
        return in_threads(scores, iter(lambda: list(islice(rest, BATCH)), []))
