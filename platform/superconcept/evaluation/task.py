"""What a classifier learns from. Nothing here depends on a test document."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from superconcept.core.errors import InvalidInput, listing
from superconcept.core.options.classification import TuningOptions
from superconcept.core.split import is_training
from superconcept.evaluation.dataset import Dataset, Rows
from superconcept.evaluation.measures import Labels
from superconcept.evaluation.metric import Metric

CATEGORY_LIMIT = 2_000


@dataclass(frozen=True)
class Task:
    """The labelled training documents. ``Y``, ``groups`` and ``shaping`` have an entry for each of ``rows``.

    Near-copies share a number in ``groups``. ``shaping`` marks those whose labels shaped an ontology.
    ``single`` says that each document has one label. ``unlabelled`` are the other training documents.
    """

    categories: list[str]
    rows: Rows
    Y: Labels
    groups: Rows
    shaping: NDArray[np.bool_]
    warnings: list[str]
    single: bool
    unlabelled: Rows

    @property
    def metric(self) -> Metric:
        return Metric.for_labels(self.Y) if len(self.Y) else Metric()


def task_of(dataset: Dataset, options: TuningOptions, named: Sequence[str] = ()) -> Task:
    """Categories that are ``named`` need no labelled document."""
    training = np.array([is_training(split) for split in dataset.splits])
    rows = labelled_rows(dataset, training, options.empty_labels)
    if not training.any():
        raise InvalidInput("All the documents are in the test split, so there are none to learn from.")
    sizes = Counter(label for row in rows for label in dataset.labels[row])
    if not sizes and not named:
        raise InvalidInput(
            "The corpus has no labelled training documents.",
            "categories",
            "Load it with its column of labels, or name its categories with {}.",
        )
    categories = _categories(Counter(dict.fromkeys(named, 0) | dict(sizes)), options.top_categories)
    Y = indicator([dataset.labels[row] for row in rows], categories)
    if not named and (Y[0] == Y).all():
        raise InvalidInput(
            f"All training documents have the labels {listing(categories)}, so there is nothing to "
            "tell apart."
        )
    unlabelled = np.setdiff1d(np.flatnonzero(training), rows)
    warnings = []
    if len(unlabelled):
        warnings.append(f"{len(unlabelled):,} training documents have no label and were left out.")
    if alone := [category for category in categories if sizes[category] == 1]:
        warnings.append(f"Only one training document has the category {listing(alone)}.")
    groups = dataset.groups(rows)
    single = not options.multi_label and len(categories) > 1 and bool((Y.sum(axis=1) == 1).all())
    shaping = dataset.shaped_an_ontology(rows, groups)
    return Task(categories, rows, Y, groups, shaping, warnings, single, unlabelled)


def labelled_rows(dataset: Dataset, among: NDArray[np.bool_], empty_labels: str | None) -> Rows:
    """The rows that have labels or are in none of the categories, in a fixed order."""
    if (count := int((dataset.blank & among).sum())) and empty_labels is None:
        raise InvalidInput(
            f"{count:,} documents have an empty cell of labels, and others have several labels. So an empty "
            "cell could mean none of the categories, or not labelled yet.",
            "empty_labels",
            "Say which with {}: none or unlabelled.",
        )
    return dataset.in_fixed_order(among & (dataset.labelled | dataset.blank & (empty_labels == "none")))


def indicator(labels: Sequence[Sequence[str]], categories: Sequence[str]) -> Labels:
    """Documents x categories. A label that is not among the categories is passed over."""
    column = {category: index for index, category in enumerate(categories)}
    Y = np.zeros((len(labels), len(categories)), bool)
    for row, own in enumerate(labels):
        Y[row, [column[label] for label in own if label in column]] = True
    return Y


def _categories(sizes: Counter[str], top: int | None) -> list[str]:
    categories = sorted(sizes, key=lambda name: (-sizes[name], name))[:top]
    if len(categories) > CATEGORY_LIMIT:
        raise InvalidInput(
            f"The corpus has {len(categories):,} categories, and a classifier's limit is "
            f"{CATEGORY_LIMIT:,}. If they "
            "are an ontology's concepts, train a subject indexer (`superconcept index`, or train_indexer).",
            "top_categories",
            "Otherwise keep the commonest with {}.",
        )
    return sorted(categories)
