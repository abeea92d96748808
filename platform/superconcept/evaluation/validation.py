"""Scoring configurations by cross-validation. It is given training documents and nothing else."""

import threading
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from superconcept.classifiers.backends import Scorer, fit_classifier
from superconcept.classifiers.decisions import Rule, own_thresholds, shared_rule
from superconcept.core import parallel
from superconcept.evaluation import measures
from superconcept.evaluation.dataset import Dataset
from superconcept.evaluation.task import Rows, Task, folds, sample
from superconcept.features import weighting
from superconcept.features.collection import Collection
from superconcept.features.configuration import Block, Configuration
from superconcept.features.featurizer import (
    Featurizer,
    Spaces,
    column_scale,
    frequencies,
    side_by_side,
    used_columns,
)

TUNING_DOCUMENTS = 20_000  # a larger training set is tuned on a sample
HELD_OUT = 8_000  # folds are scored until they hold this many documents
MACRO_SHARE = 0.25
SMOOTHING = 0.25  # of the median margin


@dataclass(frozen=True)
class Training:
    """Training documents, and how a classifier is fitted to them."""

    counts: Collection
    Y: measures.Labels
    fingerprints: NDArray[np.int64]
    single: bool
    spaces: Spaces
    estimator: Any = None

    @classmethod
    def of(cls, dataset: Dataset, task: Task, rows: Rows, estimator: Any) -> "Training":
        return cls(dataset.counts, task.Y, dataset.fingerprints, task.single, dataset.spaces, estimator)[rows]

    def __getitem__(self, rows: Rows) -> "Training":
        return replace(self, counts=self.counts[rows], Y=self.Y[rows], fingerprints=self.fingerprints[rows])

    def share(self, fraction: float, seed: int) -> "Training":
        return self if fraction >= 1 else self[sample(np.arange(len(self.Y)), self.Y, fraction, seed)]

    def fit(self, configuration: Configuration) -> tuple[Featurizer, Scorer]:
        featurizer, X = Featurizer.fit(configuration, self.spaces, self.counts, self.Y)
        return featurizer, fit_classifier(X, self.Y, self.single, configuration, self.estimator)


@dataclass(frozen=True)
class Validated:
    score: float  # accuracy or micro-F1
    merit: float  # what choices go by: accuracy smoothed, or micro-F1 with a share of macro-F1
    rule: Rule


class _Recent:
    """The latest values by key. Threads that want one value wait for the first to make it."""

    def __init__(self, size: int) -> None:
        self._size, self._lock = size, threading.Lock()
        self._slots: dict[Hashable, tuple[threading.Lock, list[Any]]] = {}

    def __reduce__(self) -> tuple[type, tuple[int]]:
        return _Recent, (self._size,)

    def get(self, key: Hashable, make: Callable[[], Any]) -> Any:
        with self._lock:
            self._slots[key] = lock, slot = self._slots.pop(key, (threading.Lock(), []))
            if len(self._slots) > self._size:
                del self._slots[next(iter(self._slots))]
        with lock:
            if not slot:
                slot.append(make())
        return slot[0]


@dataclass(frozen=True)
class _Folds:
    training: Training
    pairs: list[tuple[Rows, Rows]]
    matrices: _Recent = field(default_factory=lambda: _Recent(8))
    scales: _Recent = field(default_factory=lambda: _Recent(400))

    def matrix(self, block: Block, configuration: Configuration) -> csr_array:
        def make() -> csr_array:
            counts, spaces = self.training.counts, self.training.spaces
            matrix = frequencies(block, configuration, counts, spaces)
            return weighting.only(matrix, used_columns(block, matrix, counts, spaces))

        return self.matrices.get(
            (replace(block, weight=1), configuration.weighting, configuration.title_weight), make
        )

    def scale(self, block: Block, configuration: Configuration, fold: int) -> NDArray[np.float32]:
        def make() -> NDArray[np.float32]:
            rows = self.pairs[fold][0]
            return column_scale(self.matrix(block, configuration)[rows], self.training.Y[rows], configuration)

        # A scale depends on which documents have a feature, not on how often.
        bearing = configuration.weighting, configuration.relevance, configuration.selection, configuration.k
        return self.scales.get((replace(block, weight=1, decay=1), bearing, fold), make)


def _held_out_scores(shared: _Folds, item: tuple[Configuration, int]) -> NDArray[np.floating]:
    (configuration, fold), training = item, shared.training
    fit, held = shared.pairs[fold]
    matrices = [shared.matrix(block, configuration) for block in configuration.blocks]
    X = side_by_side(
        matrices, [shared.scale(b, configuration, fold) for b in configuration.blocks], configuration
    )
    return fit_classifier(X[fit], training.Y[fit], training.single, configuration, training.estimator).scores(
        X[held]
    )


Validator = Callable[[Sequence[Configuration]], list[Validated]]


@contextmanager
def validator(
    training: Training, most_folds: int, seed: int, advance: Callable[[int], None]
) -> Iterator[Validator]:
    """A function that cross-validates configurations, each only once and all on the same folds."""
    training = training.share(TUNING_DOCUMENTS / len(training.Y), seed)
    count = 3 if training.estimator is not None else most_folds if len(training.Y) <= 5_000 else 5
    pairs = folds(training.Y, training.fingerprints, count, seed)[: -(-HELD_OUT * count // len(training.Y))]
    everything = np.arange(len(training.Y))
    pairs = pairs or [(everything, everything)]  # one text alone leaves nothing to hold out
    truth = training.Y[np.concatenate([held for _, held in pairs])]
    known: dict[Configuration, Validated] = {}
    with parallel.workers(_Folds(training, pairs)) as spread:

        def validate(configurations: Sequence[Configuration]) -> list[Validated]:
            fresh = [c for c in dict.fromkeys(configurations) if c not in known]
            scores = spread(_held_out_scores, [(c, fold) for c in fresh for fold in range(len(pairs))])
            for configuration in fresh:
                known[configuration] = _judged(
                    np.concatenate(list(islice(scores, len(pairs)))), truth, training.single
                )
                advance(1)
            return [known[configuration] for configuration in configurations]

        yield validate


def _judged(scores: NDArray[np.floating], truth: measures.Labels, single: bool) -> Validated:
    rule = shared_rule(scores, truth, single)
    predicted = rule.decide(scores)
    score = measures.micro_f1(truth, predicted)
    if single:
        merit = _smooth_accuracy(scores, truth)
    else:
        merit = (
            score + MACRO_SHARE * measures.ratio(*measures.tallies(truth, predicted, 0))[truth.any(0)].mean()
        )
    return Validated(score, merit, own_thresholds(rule, scores, truth))


def _smooth_accuracy(scores: NDArray[np.floating], truth: measures.Labels) -> float:
    """Accuracy with near misses and narrow wins counted in part, so that luck decides fewer choices."""
    margins = scores[truth] - np.where(truth, -np.inf, scores).max(1)
    width = SMOOTHING * max(float(np.median(np.abs(margins))), 1e-6)
    return float(np.mean(1 + np.tanh(margins / width)) / 2)
