"""The linear classifiers that dual coordinate descent fits: an SVM, logistic regression and ridge."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, Self

import numpy as np
from scipy.sparse import csr_array

from superconcept.classifiers.backends.base import Labels, Linear, register_backend
from superconcept.classifiers.linear import LOGISTIC, SQUARED, SQUARED_HINGE, fit_linear

# The grids were set by cross-validation on the training documents of OHSUMED and Reuters.
BALANCES = (0.5, 0.0, 1.0)
COSTS = (1.0, 0.25, 0.5, 2.0, 5.0)


class Solved(Linear):
    """Beside its settings, ``fit`` takes ``row_weights``: what an error on each document costs."""

    loss: ClassVar[int]
    settings: ClassVar[Mapping[str, Sequence[Any]]] = {"balance": BALANCES, "C": COSTS}
    folds = 10

    @classmethod
    def fit(cls, X: csr_array, Y: Labels, single: bool, settings: Mapping[str, Any]) -> Self:
        cost, sizes = settings.get("C", 1.0), Y.sum(axis=0)
        mean_size = sizes.sum() / max(np.count_nonzero(sizes), 1)
        cost_of_a_miss = cost * (mean_size / np.maximum(sizes, 1)) ** settings.get("balance", 0.0)
        costs = np.maximum(cost_of_a_miss, 1e-9), cost
        return cls.of(*fit_linear(X, Y, cls.loss, *costs, row_weights=settings.get("row_weights")), Y)


@register_backend
class Svm(Solved):
    name, aliases, loss = "svm", ("linear-svm",), SQUARED_HINGE


@register_backend
class Logistic(Solved):
    name, aliases, loss = "logistic", ("logistic-regression",), LOGISTIC
    # Its loss is about twenty times as flat.
    settings: ClassVar = {"balance": BALANCES, "C": tuple(20 * cost for cost in COSTS)}


@register_backend
class Ridge(Solved):
    name, loss = "ridge", SQUARED
