"""Which documents a verdict is scored on."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from superconcept.core.errors import InvalidInput, listing
from superconcept.core.options.classification import TuningOptions
from superconcept.core.split import is_training
from superconcept.evaluation.dataset import Dataset, Rows
from superconcept.evaluation.measures import Labels
from superconcept.evaluation.sampling import folds
from superconcept.evaluation.task import Task, indicator, labelled_rows

OUTER_FOLDS = 5
LEAST_SCORED = 6  # with fewer, not even a win on every document is significant at the 5% level


@dataclass(frozen=True)
class Scoring:
    """Pairs of positions in the task to fit, and rows of the dataset to predict.

    ``truth`` and ``counted`` follow the predicted rows. A row that is not counted is a near-copy of a
    training document. ``categories`` are the task's, and then any that only these documents have.
    """

    splits: list[tuple[Rows, Rows]]
    categories: list[str]
    truth: Labels
    counted: NDArray[np.bool_]
    warnings: list[str]

    @property
    def rows(self) -> Rows:
        return np.concatenate([predicted for _, predicted in self.splits])

    def widened(self, values: NDArray, filler: float) -> NDArray:
        """A classifier's labels or scores, with a column for each category that it has never seen."""
        return np.pad(values, ((0, 0), (0, len(self.categories) - values.shape[1])), constant_values=filler)


def scoring_of(dataset: Dataset, task: Task, options: TuningOptions) -> Scoring:
    """The corpus's test split if that has labels, and otherwise folds that score each document once.

    A document whose label shaped an ontology is never scored.
    """
    in_test = np.array([not is_training(split) for split in dataset.splits])
    test = labelled_rows(dataset, in_test, options.empty_labels)
    warnings = []
    if unlabelled := int(in_test.sum()) - len(test):
        warnings.append(f"{unlabelled:,} test documents have no label and were left out.")
    if len(test):
        both = np.concatenate([task.rows, test])
        groups = dataset.groups(both)
        shaping = dataset.shaped_an_ontology(both, groups)[len(task.rows) :]
        is_copy = np.isin(groups[len(task.rows) :], groups[: len(task.rows)])
        # A copy of a training document is not counted anyway, and is then reported as a copy.
        shaping &= ~is_copy | dataset.shaped_an_ontology(test, np.arange(len(test)))
        splits, counted = [(np.arange(len(task.rows)), test[~shaping])], ~is_copy[~shaping]
    else:
        shaping = task.shaping
        splits = [
            (fit, task.rows[held])
            for fit, held in folds(task.Y, task.groups, OUTER_FOLDS, options.seed, shaping)
        ]
        counted = np.ones(sum(len(held) for _, held in splits), bool)
    left_out = _left_out(int(shaping.sum()), int((~counted).sum()))
    if counted.sum() < LEAST_SCORED:
        raise _too_few(
            int(counted.sum()),
            bool(len(test)),
            left_out or ([] if splits or not len(task.rows) else ["All the texts are copies."]),
        )
    rows = np.concatenate([predicted for _, predicted in splits])
    labels = [dataset.labels[row] for row in rows]
    unseen = (
        []
        if options.top_categories
        else sorted({label for own in labels for label in own} - {*task.categories})
    )
    if unseen:
        warnings.append(f"No training document has the category {listing(unseen)}.")
    truth = indicator(labels, task.categories + unseen)
    _require_a_verdict(task, truth[counted], unseen)
    return Scoring(
        splits, task.categories + unseen, truth, counted, warnings + left_out + _texts_seen(dataset, rows)
    )


def _left_out(shaping: int, copies: int) -> list[str]:
    reasons = {
        "documents are not scored, since their labels helped to make the ontology": shaping,
        "test documents are not scored, since they are near-copies of training documents": copies,
    }
    return [f"{count:,} {reason}." for reason, count in reasons.items() if count]


def _too_few(count: int, has_test: bool, causes: list[str]) -> InvalidInput:
    kind = "test documents" if has_test else "documents"
    start = f"A verdict needs at least {LEAST_SCORED} labelled {kind} to score, and there are {count}."
    return InvalidInput(" ".join([start, *causes, "Add labelled documents that are new."]))


def _require_a_verdict(task: Task, truth: Labels, unseen: list[str]) -> None:
    if unseen and not truth[:, : len(task.categories)].any():
        raise InvalidInput(
            f"No test label occurs in training: the test documents have {listing(unseen)}, and the others "
            f"{listing(task.categories)}. If those are placeholders, empty them, and the rest is "
            "cross-validated."
        )
    if task.metric.is_macro and (truth == truth[0]).all():
        raise InvalidInput(
            "Nearly all documents have one answer, and all of those to be scored have the same labels. "
            "A verdict needs some of the rarer ones among them."
        )


def _texts_seen(dataset: Dataset, rows: Rows) -> list[str]:
    prints = dataset.fingerprints[rows].tolist()
    counts = {name: sum(one in own.texts for one in prints) for name, own in dataset.provenance.items()}
    return [
        f"{name} was learned from the text of {count:,} of the scored documents, though not from "
        "their labels."
        for name, count in counts.items()
        if count
    ]
