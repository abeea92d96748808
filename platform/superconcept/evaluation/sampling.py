"""Stratified folds and samples."""

import numpy as np
from numpy.typing import NDArray

from superconcept.evaluation.dataset import Rows
from superconcept.evaluation.measures import Labels


def stratified_order(Y: Labels, seed: int) -> Rows:
    """The documents by their rarest category, and in random order within it."""
    sizes = Y.sum(0)
    by_rarity = np.argsort(np.where(sizes > 0, sizes, len(Y) + 1), kind="stable")
    rarest = np.where(Y.any(1), Y[:, by_rarity].argmax(1), -1)
    return np.lexsort((np.random.default_rng(seed).random(len(Y)), rarest))


def folds(
    Y: Labels, groups: NDArray[np.integer], count: int, seed: int, never_held: NDArray[np.bool_] | None = None
) -> list[tuple[Rows, Rows]]:
    """Pairs of rows to fit and rows to hold out. A group stays in one fold, and no fold is empty.

    The rows in ``never_held`` are fitted in every pair.
    """
    free = np.arange(len(Y)) if never_held is None else np.flatnonzero(~never_held)
    _, leaders, group = np.unique(groups[free], return_index=True, return_inverse=True)
    fold_of_group = np.empty(len(leaders), int)
    fold_of_group[stratified_order(Y[free[leaders]], seed)] = np.arange(len(leaders)) % count
    fold = np.full(len(Y), -1)
    fold[free] = fold_of_group[group]
    pairs = [(np.flatnonzero(fold != k), np.flatnonzero(fold == k)) for k in range(count)]
    return [(fit, held) for fit, held in pairs if len(fit) and len(held)]


def sample(Y: Labels, fraction: float, seed: int) -> Rows:
    """A stratified share of the rows, and at least two of them."""
    size = min(len(Y), max(2, round(fraction * len(Y))))
    picks = ((np.arange(size) + 0.5) * len(Y) / size).astype(int)
    return np.sort(stratified_order(Y, seed)[picks])
