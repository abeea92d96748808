"""How well clusters agree with categories. Both are arrays of numbers from 0, one for each document."""

import numpy as np
from numpy.typing import NDArray
from scipy.special import entr, stdtr, stdtrit
from sklearn.metrics import normalized_mutual_info_score

from superconcept.evaluation.significance import Gain


def crosstab(clusters: NDArray, categories: NDArray) -> NDArray[np.int64]:
    """Clusters x categories: how many documents are in both."""
    height, width = clusters.max() + 1, categories.max() + 1
    return np.bincount(clusters * width + categories, minlength=height * width).reshape(height, width)


def _entropy(counts: NDArray) -> NDArray:
    return entr(counts / counts.sum(axis=-1, keepdims=True)).sum(axis=-1)


def nmi(first: NDArray, second: NDArray) -> float:
    """Mutual information over the mean of the two entropies."""
    return float(normalized_mutual_info_score(first, second))


def measures(clusters: NDArray, categories: NDArray) -> dict[str, float]:
    """Micro averages weigh each cluster or category by its size; macro averages weigh them alike.

    Purity is the share of a cluster that its commonest category has, and inverse purity the share of a
    category that its commonest cluster has. F1 is their harmonic mean. Entropy is in nats.
    """
    table = crosstab(clusters, categories)
    table = table[table.any(axis=1)][:, table.any(axis=0)]
    sizes, supports = table.sum(axis=1), table.sum(axis=0)
    found: dict[str, float] = {}
    for prefix, by_cluster, by_category in (("", sizes, supports), ("macro_", None, None)):
        purity = np.average(table.max(axis=1) / sizes, weights=by_cluster)
        inverse = np.average(table.max(axis=0) / supports, weights=by_category)
        found |= {
            f"{prefix}purity": purity,
            f"{prefix}inverse_purity": inverse,
            f"{prefix}f1": 2 * purity * inverse / (purity + inverse),
            f"{prefix}entropy": np.average(_entropy(table), weights=by_cluster),
        }
    return {name: float(value) for name, value in found.items()} | {"nmi": nmi(clusters, categories)}


def purity_gain(baseline: NDArray, other: NDArray, categories: NDArray) -> Gain:
    """The gain in mean purity between two sets of repeats (repeats x documents), with its 95% interval.

    Its variance is that between the repeats plus that from drawing the documents, which are paired.
    """
    before, after = (
        np.array([crosstab(clusters, categories).argmax(axis=1)[clusters] == categories for clusters in runs])
        for runs in (baseline, other)
    )
    by_document = after.mean(axis=0) - before.mean(axis=0)
    drawing = by_document.var(ddof=1) / len(categories)
    return mean_gain(before.mean(axis=1), after.mean(axis=1), drawing, min(len(before), len(categories)) - 1)


def mean_gain(before: NDArray, after: NDArray, more_variance: float = 0.0, freedom: int = 0) -> Gain:
    """The difference between the means of two sets of repeats, by a t test that pools no variances."""
    value, freedom = float(after.mean() - before.mean()), freedom or len(before) - 1
    error = np.sqrt((before.var(ddof=1) + after.var(ddof=1)) / len(before) + more_variance)
    margin = float(stdtrit(freedom, 0.975) * error)
    p = float(2 * stdtr(freedom, -abs(value) / error)) if error else float(value == 0)
    return Gain(value, value - margin, value + margin, p)
