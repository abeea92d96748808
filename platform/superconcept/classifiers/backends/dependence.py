"""The k-dependence Bayesian classifier."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from superconcept.classifiers.backends.base import (
    NEVER,
    Backend,
    Labels,
    Scores,
    register_backend,
    with_values,
)
from superconcept.features.ranking import best_features


@register_backend
@dataclass(frozen=True)
class Dependence(Backend):
    """For each category, a network over its ``size`` best features. Scores are log-odds against the rest.

    A network has ``columns``, each column's ``parents`` among them (-1 for none), and ``odds`` by column,
    combination of parents and presence.
    """

    name = "kdb"
    settings: ClassVar = {"parents": (1, 0, 2), "size": (50, 15, 150)}

    networks: list[dict[str, NDArray] | None]
    priors: NDArray[np.float64]

    @classmethod
    def fit(cls, X: csr_array, Y: Labels, single: bool, settings: Mapping[str, Any]) -> Self:
        present, sizes = with_values(X, X.data > 0), Y.sum(axis=0)
        is_varied = (sizes > 0) & (sizes < len(Y)) & (X.shape[1] > 0)
        networks = [
            _network(present, members, settings.get("parents", 1), settings.get("size", 50))
            if varied
            else None
            for members, varied in zip(Y.T, is_varied, strict=True)
        ]
        return cls(networks, np.where(sizes > 0, np.log((sizes + 1) / (len(Y) - sizes + 1)), NEVER))

    def scores(self, X: csr_array) -> Scores:
        scores, by_column = np.tile(self.priors, (X.shape[0], 1)), X.tocsc()
        for category, network in enumerate(self.networks):
            if network is not None:
                present = (by_column[:, network["columns"]].toarray() > 0).astype(np.int8)
                with_none = np.pad(present, ((0, 0), (0, 1)))
                bits = 1 << np.arange(network["parents"].shape[1])
                combination = with_none[:, network["parents"]] @ bits
                scores[:, category] += network["odds"][np.arange(present.shape[1]), combination, present].sum(
                    1
                )
        return scores


def _network(present: csr_array, members: Labels, parents: int, size: int) -> dict[str, NDArray]:
    from superconcept.classifiers.kdb import KDBClassifier  # a saved model runs without scikit-learn

    columns = best_features(present, members[:, None], "chi2", size)
    fitted = KDBClassifier(parents).fit(present[:, columns], members)
    own_parents, tables = fitted.dense_tables()
    return {"columns": columns, "parents": own_parents, "odds": tables[..., 1] - tables[..., 0]}
