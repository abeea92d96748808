"""Classifiers by name, and any scikit-learn estimator, behind one call that gives a score per category."""

from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, csr_matrix

from superconcept.classifiers.linear import LOGISTIC, SQUARED, SQUARED_HINGE, fit_linear
from superconcept.core.errors import SuperconceptError
from superconcept.features.configuration import Configuration, choice

_LOSSES = {"svm": SQUARED_HINGE, "logistic": LOGISTIC, "ridge": SQUARED}
NAMES = (*_LOSSES, "naive-bayes")
_ALIASES = {"linear-svm": "svm", "logistic-regression": "logistic", "bayes": "naive-bayes"}
NEVER = -1e6  # the score of a category that no training document has


class Scorer(Protocol):
    def scores(self, X: csr_array) -> NDArray[np.floating]:
        """Documents x categories. Above 0, the classifier itself would assign the category."""
        ...


@dataclass(frozen=True)
class Linear:
    weights: NDArray[np.float32]  # features x categories
    bias: NDArray[np.float32]

    def scores(self, X: csr_array) -> NDArray[np.floating]:
        return X @ self.weights + self.bias


@dataclass(frozen=True)
class Wrapped:
    """A scikit-learn estimator that was fitted on the categories in ``columns``."""

    estimator: Any
    columns: NDArray[np.intp]
    constants: NDArray[np.float64]  # the other categories' scores

    def scores(self, X: csr_array) -> NDArray[np.floating]:
        scores = np.tile(self.constants, (X.shape[0], 1))
        if self.estimator is not None:
            scores[:, self.columns] = self._own(csr_matrix(X).sorted_indices())[:, -len(self.columns) :]
        return scores

    def _own(self, X: csr_matrix) -> NDArray[np.floating]:
        if hasattr(self.estimator, "decision_function"):
            own = self.estimator.decision_function(X)
            return np.column_stack([-own, own]) if own.ndim == 1 else own
        if hasattr(self.estimator, "predict_proba"):
            return self.estimator.predict_proba(X) - 0.5
        own = self.estimator.predict(X)
        return (own[:, None] == self.estimator.classes_ if own.ndim == 1 else own) - 0.5


def classifier_name(classifier: Any) -> str:
    if isinstance(classifier, str):
        spelt = classifier.lower().replace("_", "-").replace(" ", "-")
        return choice("classifier", _ALIASES.get(spelt, classifier), NAMES)
    if isinstance(classifier, type) or not (hasattr(classifier, "fit") and hasattr(classifier, "get_params")):
        raise SuperconceptError(f"A classifier is one of {', '.join(NAMES)}, or a scikit-learn estimator.")
    return repr(classifier)


def fit_classifier(
    X: csr_array, Y: NDArray[np.bool_], single: bool, configuration: Configuration, estimator: Any
) -> Scorer:
    """``single`` says that each document has one label. ``estimator`` is None for a named classifier."""
    if estimator is not None:
        return _fit_estimator(X, Y, single, estimator)
    sizes = Y.sum(0)
    if configuration.classifier == "naive-bayes":
        weights, bias = _naive_bayes(X, Y, 0.03 / configuration.C, 1 - configuration.balance)
    else:
        positive = (
            configuration.C
            * (sizes[sizes > 0].sum() / max((sizes > 0).sum(), 1) / np.maximum(sizes, 1))
            ** configuration.balance
        )
        weights, bias = fit_linear(
            X, Y, _LOSSES[configuration.classifier], np.maximum(positive, 1e-9), configuration.C
        )
    weights[:, sizes == 0], bias[sizes == 0] = 0, NEVER
    return Linear(weights, bias)


def _naive_bayes(
    X: csr_array, Y: NDArray[np.bool_], smoothing: float, prior: float
) -> tuple[NDArray, NDArray]:
    """Multinomial log-odds of each category against the rest."""
    inside = X.T @ Y.astype(np.float32)
    outside = np.maximum(X.sum(0)[:, None] - inside, 0)
    logs = [np.log((side + smoothing) / (side + smoothing).sum(0)) for side in (inside, outside)]
    odds = (Y.sum(0) + 1) / ((~Y).sum(0) + 1)
    return (logs[0] - logs[1]).astype(np.float32), (prior * np.log(odds)).astype(np.float32)


def _fit_estimator(X: csr_array, Y: NDArray[np.bool_], single: bool, estimator: Any) -> Wrapped:
    from sklearn.base import clone
    from sklearn.multiclass import OneVsRestClassifier

    columns, constants = np.flatnonzero(Y.any(0) & ~Y.all(0)), np.where(Y.all(0), -NEVER, NEVER)
    if not len(columns) or not X.shape[1]:
        return Wrapped(None, columns, constants)
    matrix = csr_matrix((X.data.astype(float), X.indices, X.indptr), shape=X.shape).sorted_indices()
    if single or len(columns) == 1:
        fitted, target = clone(estimator), Y.argmax(1) if single else Y[:, columns[0]]
    else:
        fitted, target = OneVsRestClassifier(estimator), Y[:, columns].astype(int)
    try:
        return Wrapped(fitted.fit(matrix, target), columns, constants)
    except (TypeError, ValueError) as error:
        raise SuperconceptError(f"{estimator!r} could not be fitted: {error}") from error
