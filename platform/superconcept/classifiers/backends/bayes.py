"""scikit-learn's multinomial naive Bayes."""

from collections.abc import Mapping
from typing import Any, ClassVar, Self

import numpy as np
from scipy.sparse import csr_array

from superconcept.classifiers.backends.base import Labels, Linear, register_backend, with_values
from superconcept.classifiers.backends.margins import BALANCES, COSTS

SMOOTHING = 0.03  # at C = 1; TF-IDF values are far smaller than the counts that 1 is usual for


@register_backend
class NaiveBayes(Linear):
    """Scores are the log-odds of a category against the rest."""

    name, aliases, folds = "naive-bayes", ("bayes",), 10
    settings: ClassVar = {"balance": BALANCES, "C": COSTS}

    @staticmethod
    def inputs(X: csr_array) -> csr_array:
        return with_values(X, np.maximum(X.data, 0))

    @classmethod
    def fit(cls, X: csr_array, Y: Labels, single: bool, settings: Mapping[str, Any]) -> Self:
        from sklearn.naive_bayes import MultinomialNB  # a saved model runs without scikit-learn

        X = cls.inputs(X)
        inside = Y.T.astype(np.float32) @ X
        outside = np.maximum(X.sum(axis=0) - inside, 0)
        odds = np.zeros(inside.shape)
        # Only the sums matter, so each category and each category's rest is one row of a class of its own.
        if X.shape[1]:
            sums = np.vstack([inside, outside])
            bayes = MultinomialNB(alpha=SMOOTHING / settings.get("C", 1.0))
            bayes.partial_fit(csr_array(sums), np.arange(len(sums)), np.arange(len(sums)))
            odds = np.subtract(*np.split(bayes.feature_log_prob_, 2))
        prior = np.log((Y.sum(axis=0) + 1) / ((~Y).sum(axis=0) + 1))
        return cls.of(odds.T, (1 - settings.get("balance", 0.0)) * prior, Y)
