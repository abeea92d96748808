"""Words against words and concepts: choose on training documents, and score on the others."""

from collections import defaultdict
from dataclasses import dataclass, replace

import numpy as np

from superconcept.classifiers.backends.base import Labels, Scores
from superconcept.classifiers.configuration import Configuration
from superconcept.classifiers.decisions import has_evidence
from superconcept.core import parallel, progress
from superconcept.core.errors import InvalidInput
from superconcept.core.ontology import Hierarchy
from superconcept.core.options.classification import ComparisonOptions
from superconcept.core.records import Experiment
from superconcept.evaluation.dataset import Dataset
from superconcept.evaluation.few_labels.comparison import compare_few_labels
from superconcept.evaluation.few_labels.settings import has_few_labels
from superconcept.evaluation.outcomes import ALONE, CHOSEN, SHUFFLED, WORDS, Outcome, Trial, experiment_of
from superconcept.evaluation.plan import Plan
from superconcept.evaluation.scoring import scoring_of
from superconcept.evaluation.search import tuned
from superconcept.evaluation.task import task_of
from superconcept.evaluation.validation import Training
from superconcept.features.blocks.concepts import depths_to_try
from superconcept.features.collection import Collection
from superconcept.features.space import ConceptSpace
from superconcept.features.weighting import document_frequency

FRACTIONS = (0.05, 0.1, 0.2, 0.4, 0.7)  # of the training documents, for the learning curve


@dataclass(frozen=True)
class _Split:
    training: Training
    test: Collection
    seed: int


def run_comparison(dataset: Dataset, corpus: str, plan: Plan[ComparisonOptions]) -> Experiment:
    if not plan.concept_blocks(dataset.spaces):
        raise InvalidInput("A comparison needs concepts. Name an ontology, and do not ask for terms alone.")
    options = plan.options
    task = task_of(dataset, options, [tie.category for tie in plan.ties])
    plan = plan.for_categories(task.categories)
    if options.labels_per_category is not None or has_few_labels(plan, task):
        return compare_few_labels(dataset, corpus, plan, task)
    scoring = scoring_of(dataset, task, options)
    everything, splits = Training.of(dataset, task), scoring.splits
    outcomes: dict[tuple[str, float], list[Outcome]] = defaultdict(list)
    for index, (fit, test) in enumerate(splits, 1):
        part = f", fold {index} of {len(splits)}" if len(splits) > 1 else ""
        training = everything[fit].share(options.train_fraction, options.seed)
        trials = _trials(plan, training, 10 if len(splits) == 1 else 5, f"Tuning on training documents{part}")
        with progress.step(f"Scoring{part}", len(trials)) as advance:
            predictions = parallel.spread(
                _predict, _Split(training, dataset.counts[test], options.seed), trials
            )
            for trial, (labels, margins) in zip(trials, predictions, strict=True):
                outcomes[trial.name, trial.fraction].append(Outcome(trial, len(training.Y), labels, margins))
                advance(1)
    return experiment_of(dataset, corpus, task, scoring, outcomes)


def _trials(plan: Plan, training: Training, most_folds: int, description: str) -> list[Trial]:
    """The two that are judged, each depth of each ontology, two controls and the learning curve."""
    with tuned(plan, training, most_folds, description) as (baseline, chosen, validate):
        lineup = _line_up(plan, training, baseline, chosen)
        validated = validate([trial.configuration for trial in lineup])
    trials = [
        replace(one, validation=own.score, rule=own.rule) for one, own in zip(lineup, validated, strict=True)
    ]
    judged = [trial for trial in trials if trial.name in (WORDS, CHOSEN)]
    return trials + [replace(trial, fraction=fraction) for trial in judged for fraction in FRACTIONS]


def _line_up(plan: Plan, training: Training, baseline: Configuration, chosen: Configuration) -> list[Trial]:
    has_words = bool(chosen.drawing_on(None).blocks)
    prefix = "words + " if has_words else ""
    lineup = [Trial(WORDS, baseline)]
    for name, space in training.context.spaces.items():
        for depth in depths_to_try(space, plan.freedom):
            own = chosen.drawing_on(None, name).with_ontology(name, depth=depth)
            configuration = own if own.ontologies else baseline
            lineup.append(Trial(f"{prefix}{name}, depth {depth}", configuration, name, str(depth)))
    lineup.append(Trial(CHOSEN, chosen))
    if has_words:
        lineup.append(Trial(ALONE, chosen.drawing_on(*chosen.ontologies) if chosen.ontologies else baseline))
    if any(space.height for space in training.context.spaces.values()):
        lineup.append(Trial(SHUFFLED, chosen))
    return lineup


def _predict(split: _Split, trial: Trial) -> tuple[Labels, Scores]:
    """The test documents' labels, and their scores less the thresholds."""
    assert trial.rule is not None
    training = split.training.share(trial.fraction, split.seed)
    if trial.name == SHUFFLED:
        spaces = {
            name: shuffled(space, training, split.seed) for name, space in training.context.spaces.items()
        }
        training = replace(training, context=replace(training.context, spaces=spaces))
    featurizer, backend = training.fit(trial.configuration)
    X = featurizer.transform(split.test)
    scores = backend.scores(X)
    return trial.rule.decide(scores, has_evidence(X)), scores - trial.rule.thresholds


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
