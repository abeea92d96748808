"""A comparison from few labels: both sides get the same draws of labels, and the same unlabelled text."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
import pandas as pd

from superconcept.classifiers.decisions import has_evidence
from superconcept.core import parallel, progress
from superconcept.core.errors import InvalidInput
from superconcept.core.options.classification import ComparisonOptions
from superconcept.core.records import Experiment
from superconcept.evaluation.dataset import Dataset, Rows
from superconcept.evaluation.few_labels.draws import draw, over_draws
from superconcept.evaluation.few_labels.learning import Learner
from superconcept.evaluation.few_labels.pool import pool_of, pool_rows
from superconcept.evaluation.few_labels.settings import configurations
from superconcept.evaluation.measures import Labels
from superconcept.evaluation.outcomes import CHOSEN, WORDS, Outcome, Scorer, Trial, experiment_of
from superconcept.evaluation.plan import Plan
from superconcept.evaluation.scoring import scoring_of
from superconcept.evaluation.task import Task
from superconcept.features.kernels import Matrix

CURVE = (0, 1, 2, 5, 10, 20, 50, 100, 200, 500)  # labels for each category; the curve ends with all labels
CURVE_DRAWS = 2  # for each point that the verdict is not about
SIDES = WORDS, CHOSEN


class Point(NamedTuple):
    """One draw of so many labels for each category. None is all the labels."""

    labels: int | None
    draw: int


@dataclass(frozen=True)
class _Split:
    """By side, a learner with all the split's labels, and the features of the documents to score."""

    learners: dict[str, Learner]
    test: dict[str, Matrix]
    seed: int


def compare_few_labels(
    dataset: Dataset, corpus: str, plan: Plan[ComparisonOptions], task: Task
) -> Experiment:
    options = plan.options
    if options.train_fraction < 1:
        raise InvalidInput(
            "From few labels, train_fraction does not apply.", "labels_per_category", "Use {}."
        )
    task = replace(task, warnings=[])  # they are about unlabelled documents and rare labels, which suit here
    scoring = scoring_of(dataset, task, options)
    points = _points(task.Y, options.labels_per_category, options.draws)
    outcomes: dict[tuple[Point, str], list[Outcome]] = defaultdict(list)
    jobs = [(point, side) for point in points for side in SIDES]
    with progress.step("Learning from few labels", len(jobs) * len(scoring.splits)) as advance:
        for fit, test in scoring.splits:
            split = _split(dataset, plan, task, fit, test)
            for job, outcome in zip(jobs, parallel.spread(_predict, split, jobs), strict=True):
                outcomes[job].append(outcome)
                advance(1)

    judged = [point for point in points if point.labels == points[0].labels]
    each = [
        experiment_of(dataset, corpus, task, scoring, {(side, 1.0): outcomes[point, side] for side in SIDES})
        for point in judged
    ]
    curve = _curve(Scorer(dataset, task, scoring), outcomes)
    labels = round(np.mean([one.documents for point in judged for one in outcomes[point, WORDS]]))
    return over_draws(each, curve, labels, options.labels_per_category, [*dataset.spaces], scoring)


def _points(Y: Labels, wanted: int | None, draws: int) -> list[Point]:
    """The verdict's draws, and then the learning curve's. No labels, or all, can be drawn in only one way."""
    largest = max(Y.sum(axis=0).max(), (~Y.any(axis=1)).sum())
    points = []
    for labels in dict.fromkeys([wanted, *CURVE, None]):
        is_all = labels is None or labels >= largest
        count = 1 if is_all or labels == 0 else draws if labels == wanted else CURVE_DRAWS
        points += [Point(None if is_all else labels, number) for number in range(count)]
    return list(dict.fromkeys(points))


def _split(dataset: Dataset, plan: Plan, task: Task, fit: Rows, test: Rows) -> _Split:
    rows = pool_rows(dataset, task.rows[fit], task.unlabelled)
    learners, features = {}, {}
    for side, configuration in zip(SIDES, configurations(plan, dataset, rows), strict=True):
        pool = pool_of(dataset, rows, configuration, plan.ties)
        places = pool.places_of(task.rows[fit])
        learners[side] = Learner(pool, configuration, places, task.Y[fit], task.groups[fit], task.single)
        features[side] = pool.featurizer.transform(dataset.counts[test])
    return _Split(learners, features, plan.options.seed)


def _predict(split: _Split, job: tuple[Point, str]) -> Outcome:
    point, side = job
    learner, X = split.learners[side], split.test[side]
    if point.labels is not None:
        learner = learner[draw(learner.Y, point.labels, [split.seed, point.draw])]
    scores = learner.fit(learner.guesses_help(learner.folds(split.seed))).scores(X)
    labels = learner.rule.decide(scores, has_evidence(X))
    return Outcome(Trial(side, learner.configuration), len(learner.Y), labels, scores)


def _curve(scorer: Scorer, outcomes: dict[tuple[Point, str], list[Outcome]]) -> pd.DataFrame:
    """For each side and number of labels, the means over the draws. ``documents`` are the labelled ones."""

    def documents(own: Sequence[Outcome]) -> float:
        return float(np.mean([outcome.documents for outcome in own]))

    rows = [
        (side, point.labels, documents(own), scorer.metric.score(scorer.truth, scorer.labels(own)))
        for (point, side), own in outcomes.items()
    ]
    draws = pd.DataFrame(rows, columns=["name", "labels_per_category", "documents", "score"])
    curve = draws.groupby(["name", "labels_per_category"], dropna=False, sort=False).mean().reset_index()
    curve.insert(1, "fraction", curve["documents"] / max(curve["documents"].max(), 1))
    curve["documents"] = curve["documents"].round().astype(int)
    return curve.sort_values("documents", kind="stable", ignore_index=True)
