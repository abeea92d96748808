"""Scoring configurations by cross-validation. It is given training documents and nothing else."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from superconcept.classifiers.backends.base import Backend, Labels, Scores
from superconcept.classifiers.configuration import Configuration
from superconcept.classifiers.decisions import Rule, own_thresholds
from superconcept.core import parallel
from superconcept.evaluation.dataset import Dataset, Rows
from superconcept.evaluation.merit import Judged, judge
from superconcept.evaluation.metric import Metric
from superconcept.evaluation.sampling import folds, sample
from superconcept.evaluation.task import Task
from superconcept.features.blocks.base import Context, FoldCache, Weighting
from superconcept.features.collection import Collection
from superconcept.features.featurizer import Featurizer, block_weights
from superconcept.features.kernels import side_by_side

# These bound the search's time. Past them, more documents or categories hardly change what it chooses.
TUNING_DOCUMENTS = 20_000
TUNING_CATEGORIES = 128
HELD_OUT = 8_000  # folds are scored until they hold this many documents
TEN_FOLDS_UP_TO = 5_000  # documents
# A rival that trails by this many standard errors after these shares of the folds is scored no further.
LOSING_MARGIN, CHECKPOINTS = 1.0, (0.2, 0.5)
LEAST_TO_DROP = 300  # held-out documents; on fewer, a standard error is itself too uncertain
LEAST_UNSHAPED = 0.2  # the share of documents that shaped no ontology, for them alone to be held out


@dataclass(frozen=True)
class Training:
    """Training documents, and how a classifier is fitted to them. ``Task`` describes the fields."""

    counts: Collection
    Y: Labels
    groups: Rows
    shaping: NDArray[np.bool_]
    single: bool
    metric: Metric
    context: Context

    @classmethod
    def of(cls, dataset: Dataset, task: Task) -> "Training":
        counts, context = dataset.counts[task.rows], dataset.context(Weighting())
        return cls(counts, task.Y, task.groups, task.shaping, task.single, task.metric, context)

    def __getitem__(self, rows: Rows) -> "Training":
        taken = {name: getattr(self, name)[rows] for name in ("counts", "Y", "groups", "shaping")}
        return replace(self, **taken)

    def share(self, fraction: float, seed: int) -> "Training":
        return self if fraction >= 1 else self[sample(self.Y, fraction, seed)]

    def with_few_categories(self) -> "Training":
        """At most ``TUNING_CATEGORIES`` categories, of all sizes. With one label, only their documents."""
        if self.Y.shape[1] <= TUNING_CATEGORIES:
            return self
        by_size = np.argsort(-self.Y.sum(axis=0), kind="stable")
        Y = self.Y[:, by_size[np.linspace(0, len(by_size) - 1, TUNING_CATEGORIES).astype(int)]]
        fewer = replace(self, Y=Y)
        return fewer[np.flatnonzero(Y.any(axis=1))] if self.single else fewer

    def context_of(self, configuration: Configuration) -> Context:
        return replace(self.context, weighting=configuration.weighting)

    def fit(self, configuration: Configuration) -> tuple[Featurizer, Backend]:
        featurizer, X = Featurizer.fit(
            configuration.blocks, self.context_of(configuration), self.counts, self.Y
        )
        return featurizer, configuration.fit_backend(X, self.Y, self.single)


@dataclass(frozen=True)
class Validated:
    """``score`` is None where the held-out documents' labels shaped an ontology, and so flatter it."""

    score: float | None
    rule: Rule
    held_out_scores: Scores = field(repr=False)


@dataclass(frozen=True)
class _Folds:
    training: Training
    pairs: list[tuple[Rows, Rows]]
    cache: FoldCache = field(default_factory=FoldCache)


def _held_out_scores(shared: _Folds, item: tuple[Configuration, int]) -> Scores:
    (configuration, fold), training = item, shared.training
    fit, held = shared.pairs[fold]
    context, cache = training.context_of(configuration), replace(shared.cache, fold=fold)
    # A block's matrix does not depend on its weight, so all weights share what is cached.
    unweighted = (replace(block, weight=1.0) for block in configuration.blocks)
    parts = [block.for_fold(training.counts, training.Y, fit, context, cache) for block in unweighted]
    weights = block_weights(configuration.blocks, configuration.weighting)
    backend = configuration.fit_backend(side_by_side(parts, weights, fit), training.Y[fit], training.single)
    return backend.scores(side_by_side(parts, weights, held))


class Validator:
    """Cross-validates configurations, each fold only once, and all on the same folds."""

    def __init__(
        self,
        shared: _Folds,
        is_honest: bool,
        spread: Callable[..., Iterator[Any]],
        advance: Callable[[int], None],
    ) -> None:
        self._training, self._pairs, self._is_honest = shared.training, shared.pairs, is_honest
        self._spread, self._advance = spread, advance
        self._scores: dict[tuple[Configuration, int], Scores] = {}
        self._judged: dict[tuple[Configuration, int], Judged] = {}
        self.truth = self._training.Y[np.concatenate([held for _, held in self._pairs])]

    def __call__(self, configurations: Sequence[Configuration]) -> list[Validated]:
        results = []
        for configuration, judged in zip(
            configurations, self._judge(configurations, len(self._pairs)), strict=True
        ):
            scores = self._joined(configuration, len(self._pairs))
            rule = own_thresholds(judged.rule, scores, self.truth)
            results.append(Validated(judged.score if self._is_honest else None, rule, scores))
        return results

    def best(self, candidates: Iterable[Configuration], patient: bool = False) -> Configuration:
        """The candidate of most merit, and of equals the first.

        Unless ``patient``, one that clearly trails the first after a few folds is dropped.
        """
        left = list(dict.fromkeys(candidates))
        for share in () if patient else CHECKPOINTS:
            count = math.ceil(share * len(self._pairs))
            if sum(len(held) for _, held in self._pairs[:count]) >= LEAST_TO_DROP:
                first, *rivals = self._judge(left, count)
                kept = (not rival.trails(first, LOSING_MARGIN) for rival in rivals)
                left = [left[0], *(rival for rival, keep in zip(left[1:], kept, strict=True) if keep)]
        merits = [judged.merit for judged in self._judge(left, len(self._pairs))]
        return left[int(np.argmax(merits))]

    def _judge(self, configurations: Sequence[Configuration], count: int) -> list[Judged]:
        """How each configuration does on the first ``count`` folds."""
        distinct = list(dict.fromkeys(configurations))
        missing = [
            (one, fold) for one in distinct for fold in range(count) if (one, fold) not in self._scores
        ]
        for item, scores in zip(missing, self._spread(_held_out_scores, missing), strict=True):
            self._scores[item] = scores
            self._advance(1)
        training = self._training
        at_least_one = bool(training.Y.any(axis=1).all())
        for one in distinct:
            if (one, count) not in self._judged:
                scores = self._joined(one, count)
                truth = self.truth[: len(scores)]
                self._judged[one, count] = judge(
                    scores, truth, training.metric, training.single, at_least_one
                )
        return [self._judged[one, count] for one in configurations]

    def _joined(self, configuration: Configuration, count: int) -> Scores:
        return np.concatenate([self._scores[configuration, fold] for fold in range(count)])


@contextmanager
def validator(
    training: Training, most_folds: int, seed: int, advance: Callable[[int], None]
) -> Iterator[Validator]:
    training = training.share(TUNING_DOCUMENTS / len(training.Y), seed)
    documents, categories = training.Y.shape
    count = most_folds if documents <= TEN_FOLDS_UP_TO else min(most_folds, 5)
    is_honest = bool((~training.shaping).mean() >= LEAST_UNSHAPED)
    pairs = folds(training.Y, training.groups, count, seed, training.shaping if is_honest else None)
    wanted = HELD_OUT * min(1, TUNING_CATEGORIES / categories)
    held_so_far = np.cumsum([len(held) for _, held in pairs])
    pairs = pairs[: np.searchsorted(held_so_far, wanted) + 1]
    if not pairs:  # one text alone leaves nothing to hold out
        pairs, is_honest = [(np.arange(documents), np.arange(documents))], False
    shared = _Folds(training, pairs)
    with parallel.workers(shared) as spread:
        yield Validator(shared, is_honest, spread, advance)
