"""Training the model that a user keeps."""

from dataclasses import dataclass, replace

import numpy as np

from superconcept.classifiers.aims import asked_for, fit_aim
from superconcept.classifiers.backends.base import Backend, Labels
from superconcept.classifiers.base import Record
from superconcept.classifiers.calibration import calibrate
from superconcept.classifiers.configuration import Configuration
from superconcept.classifiers.model import Classifier
from superconcept.core import progress
from superconcept.core.errors import InvalidInput
from superconcept.core.ontology import Ontology
from superconcept.core.options.classification import TrainingOptions
from superconcept.core.parallel import in_threads
from superconcept.core.provenance import Provenance
from superconcept.evaluation.dataset import Dataset, Rows
from superconcept.evaluation.few_labels.learning import LEAST_TO_HOLD_OUT, Learner
from superconcept.evaluation.few_labels.pool import pool_of, pool_rows
from superconcept.evaluation.few_labels.settings import assumed_calibration, configurations, has_few_labels
from superconcept.evaluation.plan import Plan
from superconcept.evaluation.search import tuned
from superconcept.evaluation.task import Task, task_of
from superconcept.evaluation.validation import Training, Validated
from superconcept.features.featurizer import Featurizer


@dataclass(frozen=True)
class _Fitted:
    """A classifier that has read the dataset's ``rows``. ``truth`` are the held-out documents' labels."""

    configuration: Configuration
    featurizer: Featurizer
    backend: Backend
    rows: Rows
    validated: Validated
    truth: Labels


def train_model(
    dataset: Dataset, ontologies: dict[str, Ontology], plan: Plan[TrainingOptions], record: Record
) -> Classifier:
    """Tune as a comparison does, or self-train if categories are named and labels are few.

    ``record`` names the corpus and the ontologies, and the model's own adds the rest.
    """
    wanted = asked_for(plan.options)
    task = task_of(dataset, plan.options, [tie.category for tie in plan.ties])
    plan = plan.for_categories(task.categories)
    fit = _self_trained if has_few_labels(plan, task) else _tuned
    fitted = fit(dataset, task, plan)
    chosen, validated, truth = fitted.configuration, fitted.validated, fitted.truth
    margins = validated.held_out_scores - validated.rule.thresholds
    if len(truth):
        calibration = calibrate(margins, truth, task.single, not task.single or task.metric.is_macro)
    else:
        calibration = assumed_calibration(task, chosen)
    if wanted and not len(truth):
        cause = f"A threshold is set on held-out labels, and there are fewer than {LEAST_TO_HOLD_OUT}."
        raise InvalidInput(cause, wanted[0], "Label more documents, or leave out {}.")
    aim = wanted and fit_aim(*wanted, calibration.probabilities(margins), truth, task.single)
    if aim and not aim.is_met:
        progress.say(f"Warning: {aim}")

    texts, labels = (frozenset(dataset.fingerprints[rows].tolist()) for rows in (fitted.rows, task.rows))
    provenance = Provenance(texts, labels)
    for name in chosen.ontologies:
        provenance |= dataset.provenance[name]
    settings = chosen.as_json()
    if plan.ties:
        settings["ties"] = [tie.as_json() for tie in plan.ties]
    return Classifier(
        categories=task.categories,
        names=[tie.name for tie in plan.ties] or task.categories,
        record=replace(
            record,
            ontologies={
                name: digest for name, digest in record.ontologies.items() if name in chosen.ontologies
            },
            settings=settings,
            metric=task.metric.name(task.single),
            validation=validated.score,
            provenance=provenance,
        ),
        ontologies={name: ontologies[name] for name in chosen.ontologies},
        aim=aim,
        featurizer=fitted.featurizer,
        backend=fitted.backend,
        rule=validated.rule,
        calibration=calibration,
    )


def _tuned(dataset: Dataset, task: Task, plan: Plan) -> _Fitted:
    """The baseline is kept unless concepts do better or were asked for."""
    for warning in task.warnings:
        progress.say(f"Warning: {warning}")
    training = Training.of(dataset, task)
    with tuned(plan, training, 10, "Tuning on training documents") as (baseline, chosen, validate):
        without, validated = validate([baseline, chosen])
    is_no_better = (
        without.score is not None and validated.score is not None and validated.score <= without.score
    )
    if is_no_better and plan.options.features is None:
        chosen, validated = baseline, without
    with progress.step("Training"):
        return _Fitted(chosen, *training.fit(chosen), task.rows, validated, validate.truth)


def _self_trained(dataset: Dataset, task: Task, plan: Plan) -> _Fitted:
    with progress.step("Learning from the categories and the unlabelled documents"):
        rows = pool_rows(dataset, task.rows, task.unlabelled)
        _, chosen = configurations(plan, dataset, rows)
        pool = pool_of(dataset, rows, chosen, plan.ties)
        learner = Learner(pool, chosen, pool.places_of(task.rows), task.Y, task.groups, task.single)
        learner.require_a_clue()
        pairs = learner.folds(plan.options.seed)
        with_guesses = learner.guesses_help(pairs)
        if len(task.unlabelled) and not with_guesses:
            progress.say(
                "Held-out labels were predicted better without the unlabelled text, so it was left out."
            )
        learners = [learner, *(learner[fit] for fit, _ in pairs)]
        backend, *partial = in_threads(lambda one: one.fit(with_guesses), learners)
    held = np.concatenate([np.empty(0, int), *(held for _, held in pairs)])
    scores = np.zeros(task.Y.shape, np.float32)
    for (_, own), fitted in zip(pairs, partial, strict=True):
        scores[own] = fitted.scores(pool.X[learner.places[own]])
    scores, truth = scores[held], task.Y[held]
    is_honest = len(held) and not task.shaping.any()
    score = task.metric.score(truth, learner.rule.decide(scores)) if is_honest else None
    return _Fitted(chosen, pool.featurizer, backend, rows, Validated(score, learner.rule, scores), truth)
