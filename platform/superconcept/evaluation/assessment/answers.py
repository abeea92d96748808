"""What a model answered for some documents, beside the truth."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

import numpy as np
from scipy.sparse import csr_array, vstack

from superconcept.classifiers.base import BATCH, Model, Probabilities, labels_in
from superconcept.core import progress
from superconcept.core.corpus import Document

# Lower probabilities are passed over. They are nearly all cells, and would hide any error in the others.
LEAST_PROBABILITY = 0.01
_STEP = 4 * BATCH  # texts between reports of progress: enough batches for several threads


@dataclass(frozen=True)
class Answers:
    """``predicted`` is empty where ``abstained``. ``single`` says that truth and answers are one label each.

    ``categories`` are the model's, and then any that only these documents have. ``probabilities`` is sparse,
    has the model's columns, and is None for a model without them.
    """

    model: Model
    documents: list[Document]
    predicted: list[tuple[str, ...]]
    abstained: list[bool]
    single: bool
    probabilities: csr_array | None

    @classmethod
    def of(cls, model: Model, documents: list[Document]) -> "Answers":
        given, pages = [], []
        with progress.step("Predicting", len(documents)) as advance:
            for start in range(0, len(documents), _STEP):
                texts = [document.text for document in documents[start : start + _STEP]]
                if model.has_probabilities:
                    for labels, probabilities in model.stream_batches(texts):
                        given += labels
                        pages.append(_sparse(probabilities))
                else:
                    given += model.predict(texts)
                advance(len(texts))
        has_one_label = all(len(document.labels) == 1 for document in documents)
        return cls(
            model,
            documents,
            predicted=[tuple(labels_in(answer)) for answer in given],
            abstained=[answer is None for answer in given],
            single=has_one_label and not any(isinstance(answer, list) for answer in given),
            probabilities=vstack(pages, format="csr") if pages else None,
        )

    @cached_property
    def truth(self) -> list[tuple[str, ...]]:
        return [document.labels for document in self.documents]

    @cached_property
    def columns(self) -> dict[str, int]:
        categories = dict.fromkeys(chain(self.model.categories, *self.truth))
        return {category: column for column, category in enumerate(categories)}

    @cached_property
    def rare(self) -> str | None:
        """What people screen for: a lone category, or the rarer of two that exclude each other."""
        categories = self.model.categories
        if len(categories) == 1 or (len(categories) == 2 and self.single):
            sizes = Counter(chain.from_iterable(self.truth))
            rarer = min(categories, key=sizes.__getitem__)
            return rarer if sizes[rarer] else None
        return None

    def matrix(self, labels: Sequence[Sequence[str]]) -> csr_array:
        """Rows x ``columns``, with 1 for each label."""
        places = np.fromiter((self.columns[label] for own in labels for label in own), np.int64)
        starts = np.cumsum([0, *map(len, labels)])
        return csr_array((np.ones(len(places)), places, starts), shape=(len(labels), len(self.columns)))


def _sparse(probabilities: Probabilities) -> csr_array:
    """Each text keeps its most probable category. Screening ranks every text, so of two, both are kept."""
    if not isinstance(probabilities, np.ndarray) or probabilities.shape[1] <= 2:
        return csr_array(probabilities)
    least = np.minimum(LEAST_PROBABILITY, probabilities.max(axis=1, keepdims=True))
    return csr_array(np.where(probabilities >= least, probabilities, 0))
