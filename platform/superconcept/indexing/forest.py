"""Boosted trees as plain arrays: scikit-learn grows them, and a saved indexer runs them without it."""

from typing import Any, NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray

# Chosen on development documents, from 300 to 40,000 positive examples.
_TREES = 100
_LEARNING_RATE = 0.1
_POSITIVES_PER_LEAF = 250
_FEWEST_LEAVES, _MOST_LEAVES = 4, 31
_BLOCK = 128  # candidates that go through a tree side by side


class Forest(NamedTuple):
    """The nodes of all the trees. A node comes before its children, and a leaf's ``signal`` is -1."""

    signal: NDArray[np.int32]
    threshold: NDArray[np.float32]  # a candidate goes left if its signal is at most this
    left: NDArray[np.int32]
    right: NDArray[np.int32]
    value: NDArray[np.float32]  # of a leaf
    roots: NDArray[np.int32]  # each tree's first node, and last the number of nodes

    @classmethod
    def fit(cls, signals: NDArray[np.float32], truth: NDArray[np.bool_], seed: int) -> "Forest":
        """Trees whose sum is the log-odds of ``truth``. ``signals`` is signals x candidates."""
        from sklearn.ensemble import HistGradientBoostingClassifier

        booster = HistGradientBoostingClassifier(
            max_iter=_TREES,
            learning_rate=_LEARNING_RATE,
            max_leaf_nodes=int(np.clip(truth.sum() // _POSITIVES_PER_LEAF, _FEWEST_LEAVES, _MOST_LEAVES)),
            min_samples_leaf=30,
            l2_regularization=5,
            max_bins=63,
            early_stopping=False,
            random_state=seed,
        )
        return cls.of(booster.fit(signals.T, truth))

    @classmethod
    def of(cls, booster: Any) -> "Forest":
        """The trees of a fitted ``HistGradientBoostingClassifier``, which has no public way to them."""
        trees = [predictor.nodes for (predictor,) in booster._predictors]
        nodes, sizes = np.concatenate(trees), [len(tree) for tree in trees]
        roots = np.cumsum([0, *sizes]).astype(np.int32)
        shift = np.repeat(roots[:-1], sizes)
        threshold = nodes["num_threshold"].astype(np.float32)
        rounded_up = threshold > nodes["num_threshold"]
        threshold[rounded_up] = np.nextafter(threshold[rounded_up], np.float32(-np.inf))
        value = nodes["value"] + booster._baseline_prediction.item() / len(trees)
        return cls(
            np.where(nodes["is_leaf"], -1, nodes["feature_idx"]).astype(np.int32),
            threshold,
            nodes["left"].astype(np.int32) + shift,
            nodes["right"].astype(np.int32) + shift,
            value.astype(np.float32),
            roots,
        )

    def log_odds(self, signals: NDArray[np.float32]) -> NDArray[np.float32]:
        return _sum_leaves(*self, signals)


@njit(cache=True, nogil=True)
def _sum_leaves(
    signal: Any, threshold: Any, left: Any, right: Any, value: Any, roots: Any, signals: Any
) -> NDArray[np.float32]:
    """Visits every node for a block of candidates at once.

    That is several times the comparisons of a walk down the tree, but they are vector instructions without
    a branch to mispredict.
    """
    sums, places = np.zeros(signals.shape[1], np.float32), np.empty(_BLOCK, np.int32)
    block = np.zeros((len(signals), _BLOCK), np.float32)
    for first in range(0, len(sums), _BLOCK):
        size = min(_BLOCK, len(sums) - first)
        for row in range(len(signals)):
            for at in range(size):
                block[row, at] = signals[row, first + at]
        for tree in range(len(roots) - 1):
            places[:] = roots[tree]
            for node in range(roots[tree], roots[tree + 1]):
                if signal[node] < 0:
                    continue
                own, tested, limit = np.int32(node), np.uint32(signal[node]), threshold[node]
                lower, upper = left[node], right[node]
                for at in range(_BLOCK):
                    child = lower if block[tested, at] <= limit else upper
                    places[at] = child if places[at] == own else places[at]
            for at in range(size):
                sums[np.uint64(first + at)] += value[np.uint32(places[at])]
    return sums
