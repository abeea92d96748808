"""Any scikit-learn estimator, as a backend that is neither tuned nor saved."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, csr_matrix
from sklearn.base import clone
from sklearn.multiclass import OneVsRestClassifier

from superconcept.classifiers.backends.base import NEVER, Backend, Labels, Scores
from superconcept.core.errors import InvalidInput


@dataclass(frozen=True)
class Estimator(Backend):
    """The estimator in the setting ``estimator``, fitted on the categories in ``columns``."""

    name = "estimator"

    fitted: Any
    columns: NDArray[np.intp]
    constants: NDArray[np.float64]  # the other categories' scores

    @classmethod
    def fit(cls, X: csr_array, Y: Labels, single: bool, settings: Mapping[str, Any]) -> Self:
        estimator = settings["estimator"]
        columns, constants = np.flatnonzero(Y.any(0) & ~Y.all(0)), np.where(Y.all(0), -NEVER, NEVER)
        if not len(columns) or not X.shape[1]:
            return cls(None, columns, constants)
        if single or len(columns) == 1:
            fitted, target = clone(estimator), Y.argmax(1) if single else Y[:, columns[0]]
        else:
            fitted, target = OneVsRestClassifier(estimator), Y[:, columns].astype(int)
        try:
            return cls(fitted.fit(_usual(X), target), columns, constants)
        except (TypeError, ValueError) as error:
            raise InvalidInput(f"{estimator!r} could not be fitted: {error}") from error

    def scores(self, X: csr_array) -> Scores:
        scores = np.tile(self.constants, (X.shape[0], 1))
        if self.fitted is not None:
            scores[:, self.columns] = self._own(_usual(X))[:, -len(self.columns) :]
        return scores

    def _own(self, X: csr_matrix) -> Scores:
        if hasattr(self.fitted, "decision_function"):
            own = self.fitted.decision_function(X)
            return np.column_stack([-own, own]) if own.ndim == 1 else own
        if hasattr(self.fitted, "predict_proba"):
            return self.fitted.predict_proba(X) - 0.5
        own = self.fitted.predict(X)
        return (own[:, None] == self.fitted.classes_ if own.ndim == 1 else own) - 0.5

    def state(self) -> dict[str, Any]:
        raise InvalidInput(
            "Only a model of a named classifier, such as svm, can be saved. "
            "For other estimators, put kb.vectorizer in a scikit-learn Pipeline."
        )


def _usual(X: csr_array) -> csr_matrix:
    return csr_matrix((X.data.astype(float), X.indices, X.indptr), shape=X.shape).sorted_indices()
