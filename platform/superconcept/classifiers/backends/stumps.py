"""Boosted decision stumps."""

from collections.abc import Mapping
from typing import Any, ClassVar, Self

from scipy.sparse import csr_array

from superconcept.classifiers.backends.base import Labels, Linear, register_backend, with_values


@register_backend
class Boosting(Linear):
    """AdaBoost on whether features are present. The stumps' votes add up to one weight for each feature."""

    name = "boosting"
    settings: ClassVar = {"rounds": (200, 50, 1000)}  # the last is Bloehdorn, Cimiano and Hotho's

    @staticmethod
    def inputs(X: csr_array) -> csr_array:
        return with_values(X, X.data > 0)

    @classmethod
    def fit(cls, X: csr_array, Y: Labels, single: bool, settings: Mapping[str, Any]) -> Self:
        from superconcept.classifiers.boosting import boost  # a saved model runs without scikit-learn

        boosted = boost(cls.inputs(X), Y, settings.get("rounds", 200))
        return cls.of(boosted.weights.T, boosted.bias, Y)
