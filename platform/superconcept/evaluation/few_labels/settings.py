"""When labels count as few, and the settings that then stand in for the search."""

from dataclasses import replace

import numpy as np

from superconcept.classifiers.backends.margins import Logistic, Solved
from superconcept.classifiers.calibration import Calibration
from superconcept.classifiers.configuration import Configuration
from superconcept.core.errors import InvalidInput
from superconcept.evaluation.dataset import Dataset, Rows
from superconcept.evaluation.few_labels.pool import TITLE_WEIGHT
from superconcept.evaluation.plan import Plan
from superconcept.evaluation.task import Task
from superconcept.features.blocks.concepts import depths_to_try
from superconcept.features.blocks.embeddings import Embeddings

MANY_LABELS = 1_000  # enough to tune on
PLENTY_OF_LABELS = 5_000  # so many that unlabelled text adds nothing
WORDS_AS_GOOD = 20  # in texts of this many different words, embeddings and words get the same weight
CONCEPT_WEIGHT = 0.7
COST = 3.0  # times the classifier's usual C
BALANCE = 0.5
ASSUMED_SLOPE = 2.5  # from margins to log-odds; fitted to models without labels, it was from 1.9 to 3.7


def has_few_labels(plan: Plan, task: Task) -> bool:
    """Whether to self-train. Once labels are many, and most documents have one, the search does better."""
    if not plan.ties:
        return False
    needed = np.clip(len(task.unlabelled), MANY_LABELS, PLENTY_OF_LABELS)
    return bool(len(task.rows) < needed or not task.Y.any(axis=0).all())


def configurations(plan: Plan, dataset: Dataset, rows: Rows) -> tuple[Configuration, Configuration]:
    """The baseline, and the same with each ontology that the training documents in ``rows`` mention."""
    plan = _untuned(plan, dataset.counts.words.whole[rows].nnz / len(rows))
    baseline = plan.baseline()
    matched = [name for name in dataset.spaces if dataset.counts.concepts[name].whole[rows].nnz]
    concepts = [block for block in plan.concept_blocks(dataset.spaces) if block.drawn_from in matched]
    if not concepts:
        return baseline, baseline
    beside = () if plan.options.features == "concepts" else baseline.blocks
    chosen = replace(baseline, blocks=(*beside, *concepts))
    for name in matched:
        chosen = chosen.with_ontology(name, depth=depths_to_try(dataset.spaces[name], plan.freedom)[-1])
    return baseline, chosen


def _untuned(plan: Plan, words: float) -> Plan:
    """The plan with a value for whatever the user has not fixed, for texts of so many different words."""
    options = plan.options
    if not issubclass(plan.backend, Solved):
        cause = "Learning from few labels takes a classifier that can weigh its documents."
        raise InvalidInput(cause, "classifier", "Set {} to svm, logistic or ridge.")
    for name in "relevance", "selection":
        if getattr(options, name):
            raise InvalidInput("Too few documents are labelled to judge features by.", name, "Leave out {}.")
    options = replace(
        options,
        tune=False,
        title_weight=options.title_weight or TITLE_WEIGHT,
        concept_weight=options.concept_weight or CONCEPT_WEIGHT,
    )
    settings = {"balance": BALANCE, "C": COST * plan.backend.settings["C"][0], **plan.settings}
    weight = round(float(np.clip(np.sqrt(WORDS_AS_GOOD / max(words, 1)), 0.4, 2)), 1)
    blocks = (replace(b, weight=weight) if isinstance(b, Embeddings) else b for b in plan.blocks)
    return replace(plan, options=options, settings=settings, blocks=tuple(blocks))


def assumed_calibration(task: Task, configuration: Configuration) -> Calibration:
    """For a model with too few labels to hold any out. Logistic regression's scores are log-odds already."""
    slope = ASSUMED_SLOPE / 3 if configuration.backend is Logistic else ASSUMED_SLOPE
    return Calibration(task.single, slope, np.zeros(len(task.categories)))
