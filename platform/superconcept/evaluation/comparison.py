"""Words against words and concepts: choose on training documents, score on the others, and judge."""

from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from superconcept.core import parallel, progress
from superconcept.core.errors import SuperconceptError
from superconcept.core.ontology import Hierarchy
from superconcept.core.records import Experiment, Run
from superconcept.evaluation import measures
from superconcept.evaluation.dataset import Dataset
from superconcept.evaluation.search import Plan, choose, with_blocks
from superconcept.evaluation.significance import paired_gain
from superconcept.evaluation.task import Task, leak_warnings, scoring_splits, task_of
from superconcept.evaluation.validation import Training, Validated, validator
from superconcept.evaluation.verdict import verdict_of
from superconcept.features.collection import Collection
from superconcept.features.configuration import Configuration, number
from superconcept.features.space import ConceptSpace
from superconcept.features.weighting import document_frequency

WORDS, CHOSEN, SHUFFLED, ALONE = "words", "chosen", "chosen, hierarchy shuffled", "chosen, concepts alone"
FRACTIONS = (0.05, 0.1, 0.2, 0.4, 0.7)


@dataclass(frozen=True)
class _Trial:
    """One configuration, fitted on one split's training documents or on a share of them."""

    name: str
    configuration: Configuration
    validated: Validated
    fraction: float = 1.0


@dataclass(frozen=True)
class _Split:
    training: Training
    test: Collection
    seed: int


def run_comparison(
    dataset: Dataset, corpus: str, plan: Plan, top_categories: int | None, train_fraction: float, seed: int
) -> Experiment:
    if not plan.start(dataset.spaces).concept_blocks:
        raise SuperconceptError(
            "A comparison needs concepts. Name an ontology, and do not ask for terms alone."
        )
    train_fraction = number("train_fraction", train_fraction, most=1)
    task = task_of(dataset, top_categories, scored=True)
    splits = scoring_splits(task, dataset, seed)
    outcomes: dict[tuple[str, float], list[tuple[_Trial, np.ndarray]]] = defaultdict(list)
    sizes = []
    for index, (train, test) in enumerate(splits, 1):
        part = f", fold {index} of {len(splits)}" if len(splits) > 1 else ""
        training = Training.of(dataset, task, train, plan.estimator).share(train_fraction, seed)
        sizes.append(len(training.Y))
        with (
            progress.step(f"Tuning on training documents{part}") as advance,
            validator(training, 10 if len(splits) == 1 else 5, seed, advance) as validate,
        ):
            named = _line_up(plan, training, *choose(plan, training, validate))
            trials = [
                _Trial(*row)
                for row in zip(named, named.values(), validate(list(named.values())), strict=True)
            ]
        trials += [replace(t, fraction=f) for t in trials if t.name in (WORDS, CHOSEN) for f in FRACTIONS]
        with progress.step(f"Scoring{part}", len(trials)) as advance:
            scores = parallel.spread(_test_scores, _Split(training, dataset.counts[test], seed), trials)
            for trial, some in zip(trials, scores, strict=True):
                outcomes[trial.name, trial.fraction].append((trial, some))
                advance(1)
    scored = np.concatenate([test for _, test in splits])
    return _report(dataset, corpus, task, scored, outcomes, sizes)


def _line_up(
    plan: Plan, training: Training, words: Configuration, chosen: Configuration
) -> dict[str, Configuration]:
    """What to report: the two that are judged, each depth of each ontology, and two controls."""
    named = {WORDS: words}
    has_words = chosen.blocks[0].ontology is None
    for name, space in training.spaces.items():
        own = replace(
            chosen, blocks=tuple(block for block in chosen.blocks if block.ontology in (None, name))
        )
        for depth in plan.depths_of(space):
            named[f"{'words + ' * has_words}{name}, depth {depth}"] = with_blocks(own, name, depth=depth)
    named[CHOSEN] = chosen
    if has_words:
        named[ALONE] = replace(chosen, blocks=chosen.blocks[1:])
    if any(space.height for space in training.spaces.values()):
        named[SHUFFLED] = chosen
    return named


def _test_scores(split: _Split, trial: _Trial) -> np.ndarray:
    training = split.training.share(trial.fraction, split.seed)
    if trial.name == SHUFFLED:
        spaces = {name: shuffled(space, training, split.seed) for name, space in training.spaces.items()}
        training = replace(training, spaces=spaces)
    featurizer, scorer = training.fit(trial.configuration)
    return scorer.scores(featurizer.transform(split.test))


def shuffled(space: ConceptSpace, training: Training, seed: int) -> ConceptSpace:
    """The same labels and the same shape, but each mentioned concept has another's superconcepts."""
    hierarchy = space.hierarchy
    mentioned = np.flatnonzero(document_frequency(training.counts.concepts[space.name].whole))
    heir = np.arange(hierarchy.size, dtype=np.int32)
    heir[mentioned] = np.random.default_rng(seed).permutation(mentioned)
    below = np.where(hierarchy.distance > 0, heir[hierarchy.below], hierarchy.below)
    links = np.flatnonzero((below != hierarchy.above) | (hierarchy.distance == 0))
    links = links[np.argsort(below[links], kind="stable")]
    return replace(
        space,
        hierarchy=Hierarchy(hierarchy.size, below[links], hierarchy.above[links], hierarchy.distance[links]),
    )


def _report(
    dataset: Dataset,
    corpus: str,
    task: Task,
    scored: np.ndarray,
    outcomes: dict[tuple[str, float], list[tuple[_Trial, np.ndarray]]],
    sizes: list[int],
) -> Experiment:
    truth, ids, categories = (
        task.Y[scored],
        [dataset.ids[row] for row in scored],
        np.array(task.categories, object),
    )

    def by_document(labels: measures.Labels) -> dict[str, list[str]]:
        return {id: categories[row].tolist() for id, row in zip(ids, labels, strict=True)}

    def predicted(name: str, fraction: float = 1.0) -> measures.Labels:
        return np.concatenate(
            [trial.validated.rule.decide(scores) for trial, scores in outcomes[name, fraction]]
        )

    baseline = predicted(WORDS)
    runs, rows, per_category = [], [], []
    for name in [name for name, fraction in outcomes if fraction == 1]:
        trials = [trial for trial, _ in outcomes[name, 1.0]]
        margins = np.concatenate([scores - t.validated.rule.thresholds for t, scores in outcomes[name, 1.0]])
        labels = predicted(name)
        gain, each = paired_gain(truth, baseline, labels), measures.summary(truth, labels, margins)
        configuration = _typical([trial.configuration for trial in trials])
        validation = None if name == SHUFFLED else float(np.mean([trial.validated.score for trial in trials]))
        scores = {
            "validation": validation,
            "gain": gain.value,
            "gain_low": gain.low,
            "gain_high": gain.high,
            **each,
        }
        if task.single:  # the share of documents that are wrong, not of yes-or-no decisions
            scores["error"] = 1 - each["micro_f1"]
        runs.append(
            Run(name, configuration.as_json(), task.metric, each["micro_f1"], scores, by_document(labels))
        )
        rows.append({"name": name, **_place(name, configuration), "score": each["micro_f1"], **scores})
        figures = measures.per_category(truth, labels, margins)
        per_category.append(pd.DataFrame({"name": name, "category": categories, **figures}))
    curve = [
        (
            name,
            fraction,
            max(2, round(fraction * np.mean(sizes))),
            measures.micro_f1(truth, predicted(name, fraction)),
        )
        for fraction in (*FRACTIONS, 1.0)
        for name in (WORDS, CHOSEN)
    ]
    named = {run.name: run for run in runs}
    warnings = task.warnings + leak_warnings(task, dataset, scored)
    summary = vars(verdict_of(named[WORDS], named[CHOSEN], list(dataset.spaces), len(sizes), warnings))
    tables = {
        "configurations": pd.DataFrame(rows),
        "categories": pd.concat(per_category, ignore_index=True),
        "curve": pd.DataFrame(curve, columns=["name", "fraction", "documents", "score"]),
    }
    return Experiment("compare", corpus, runs, summary, tables, by_document(truth))


def _typical(configurations: list[Configuration]) -> Configuration:
    """Of the folds' choices, one with the depths that were chosen most often."""
    depths = [tuple({b.ontology: b.depth for b in c.blocks}.values()) for c in configurations]
    return configurations[depths.index(Counter(depths).most_common(1)[0][0])]


def _place(name: str, configuration: Configuration) -> dict[str, Any]:
    """Where a row belongs in the chart of score against depth."""
    if name in (WORDS, CHOSEN, SHUFFLED, ALONE):
        return {"ontology": None, "depth": None}
    return {"ontology": configuration.blocks[-1].ontology, "depth": str(configuration.blocks[-1].depth)}
