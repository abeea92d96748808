"""Which documents a classifier learns from, which it is scored on, and with what labels."""

from collections import Counter
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from superconcept.core.errors import SuperconceptError, listing
from superconcept.evaluation.dataset import Dataset
from superconcept.evaluation.measures import Labels

Rows = NDArray[np.intp]
OUTER_FOLDS = 5
CATEGORY_LIMIT = 2_000


@dataclass(frozen=True)
class Task:
    """``Y`` has a row for every document of the corpus. ``test`` is empty where there is no test split."""

    categories: list[str]
    Y: Labels
    single: bool
    train: Rows
    test: Rows
    warnings: list[str]

    @property
    def metric(self) -> str:
        return "accuracy" if self.single else "micro-F1"


def task_of(dataset: Dataset, top_categories: int | None, scored: bool) -> Task:
    """Unless the task is to be ``scored``, nothing about it depends on the test split."""
    splits, labels = np.array(dataset.splits, object), dataset.labels
    is_test, is_train = splits == "test", (splits == "train") | (splits == "validation")
    if not (is_test.any() and (splits == "train").any()):
        is_train = ~is_test
    warnings = []
    if loose := int((~is_train & ~is_test).sum()):
        warnings.append(f"{loose:,} documents are in no split and were left out.")
    is_test &= scored
    sizes = Counter(label for row in np.flatnonzero(is_train) for label in labels[row])
    if not sizes:
        raise SuperconceptError(
            "The corpus has no labelled training documents. "
            "Load it with labels (--label-column), or cluster it."
        )
    # With one category, a document without a label is an example of its absence.
    usable = np.array([bool(some) or len(sizes) == 1 for some in labels])
    if unlabelled := int((~usable & (is_train | is_test)).sum()):
        warnings.append(f"{unlabelled:,} documents have no label and were left out.")
    train, test = np.flatnonzero(is_train & usable), np.flatnonzero(is_test & usable)
    if scored and not len(test) and dataset.seen:
        # Folds would score an ontology on the very documents that it was made from.
        seen = np.isin(dataset.fingerprints[train], np.concatenate(list(dataset.seen.values())))
        if 0.5 <= seen.mean() <= 0.9:
            train, test = train[seen], train[~seen]
            sizes = Counter(label for row in train for label in labels[row])
            warnings.append(
                f"Only the {len(test):,} documents that the ontology was not made from are scored."
            )
    categories = _categories(sizes, {label for row in test for label in labels[row]}, top_categories)
    column = {category: index for index, category in enumerate(categories)}
    Y = np.zeros((len(labels), len(categories)), bool)
    for row in [*train, *test]:
        Y[row, [column[label] for label in labels[row] if label in column]] = True
    if (Y[train] == Y[train[0]]).all():
        raise SuperconceptError(
            f"All training documents have the labels {listing(sizes)}, so there is nothing to tell apart."
        )
    if alone := [category for category in categories if sizes[category] == 1]:
        warnings.append(f"Only one training document has the category {listing(alone)}.")
    if unseen := [category for category in categories if not sizes[category]]:
        warnings.append(f"No training document has the category {listing(unseen)}.")
    single = bool((Y[np.concatenate([train, test])].sum(1) == 1).all())
    return Task(categories, Y, single, train, test, warnings)


def _categories(sizes: Counter[str], tested: set[str], top: int | None) -> list[str]:
    if top is not None and not (isinstance(top, int) and top > 0):
        raise SuperconceptError(f"top_categories cannot be {top!r}. Use a whole number, 1 or more.")
    categories = sorted(sizes, key=lambda name: (-sizes[name], name))[:top] if top else {*sizes, *tested}
    if len(categories) > CATEGORY_LIMIT:
        raise SuperconceptError(
            f"The corpus has {len(categories):,} categories, and the limit is {CATEGORY_LIMIT:,}. "
            "Keep the most frequent with --top-categories (top_categories=)."
        )
    return sorted(categories)


def stratified_order(Y: Labels, seed: int) -> Rows:
    """The documents by their rarest category, and in random order within it."""
    sizes = Y.sum(0)
    by_rarity = np.argsort(np.where(sizes > 0, sizes, len(Y) + 1), kind="stable")
    rarest = np.where(Y.any(1), Y[:, by_rarity].argmax(1), -1)
    return np.lexsort((np.random.default_rng(seed).random(len(Y)), rarest))


def folds(Y: Labels, fingerprints: NDArray[np.int64], count: int, seed: int) -> list[tuple[Rows, Rows]]:
    """Stratified pairs of rows to fit and rows to hold out. Copies of one text stay in one fold."""
    _, leaders, group = np.unique(fingerprints, return_index=True, return_inverse=True)
    if len(leaders) < 2:
        return []
    fold_of = np.empty(len(leaders), int)
    fold_of[stratified_order(Y[leaders], seed)] = np.arange(len(leaders)) % count
    fold = fold_of[group]
    return [(np.flatnonzero(fold != k), np.flatnonzero(fold == k)) for k in range(min(count, len(leaders)))]


def sample(rows: Rows, Y: Labels, fraction: float, seed: int) -> Rows:
    """A stratified share of some rows, and at least two of them."""
    size = min(len(rows), max(2, round(fraction * len(rows))))
    picks = ((np.arange(size) + 0.5) * len(rows) / size).astype(int)
    return np.sort(rows[stratified_order(Y[rows], seed)[picks]])


def scoring_splits(task: Task, dataset: Dataset, seed: int) -> list[tuple[Rows, Rows]]:
    """The corpus's own split, or else folds that score every document once."""
    if len(task.test):
        return [(task.train, task.test)]
    pairs = folds(task.Y[task.train], dataset.fingerprints[task.train], OUTER_FOLDS, seed)
    if not pairs:
        raise SuperconceptError("Every document has the same text, so none can be held out to score on.")
    return [(task.train[fit], task.train[held]) for fit, held in pairs]


def leak_warnings(task: Task, dataset: Dataset, scored: Rows) -> list[str]:
    warnings, prints = [], dataset.fingerprints
    if len(copies := task.test[np.isin(prints[task.test], prints[task.train])]):
        warnings.append(
            f"{len(copies):,} test documents have the same text as a training document, which flatters "
            f"every score: {listing((dataset.ids[row] for row in copies), 3)}."
        )
    for name, seen in dataset.seen.items():
        if count := int(np.isin(prints[scored], seen).sum()):
            warnings.append(f"{name} was learned from the text of {count:,} of the scored documents.")
    for name, mentions in dataset.counts.concepts.items():
        if not mentions.whole.nnz:
            warnings.append(f"No concept of {name} occurs in the corpus. Check the language of its labels.")
    return warnings
