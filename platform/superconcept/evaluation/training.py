"""Training the model that a user keeps."""

from dataclasses import replace

from superconcept.classifiers.aims import asked_for, fit_aim
from superconcept.classifiers.base import Record
from superconcept.classifiers.calibration import calibrate
from superconcept.classifiers.model import Classifier
from superconcept.core import progress
from superconcept.core.ontology import Ontology
from superconcept.core.options.classification import TrainingOptions
from superconcept.core.provenance import Provenance
from superconcept.evaluation.dataset import Dataset
from superconcept.evaluation.plan import Plan
from superconcept.evaluation.search import tuned
from superconcept.evaluation.task import task_of
from superconcept.evaluation.validation import Training


def train_model(
    dataset: Dataset, ontologies: dict[str, Ontology], plan: Plan[TrainingOptions], record: Record
) -> Classifier:
    """Tune as a comparison does, and keep the baseline unless concepts do better or were asked for.

    ``record`` names the corpus and the ontologies, and the model's own adds the rest.
    """
    wanted = asked_for(plan.options)
    task = task_of(dataset, plan.options)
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
        featurizer, backend = training.fit(chosen)
    margins = validated.held_out_scores - validated.rule.thresholds
    own_offsets = not task.single or task.metric.is_macro
    calibration = calibrate(margins, validate.truth, task.single, own_offsets)
    aim = wanted and fit_aim(*wanted, calibration.probabilities(margins), validate.truth, task.single)
    if aim and not aim.is_met:
        progress.say(f"Warning: {aim}")

    learned = frozenset(dataset.fingerprints[task.rows].tolist())
    provenance = Provenance(learned, learned)
    for name in chosen.ontologies:
        provenance |= dataset.provenance[name]
    return Classifier(
        categories=task.categories,
        names=task.categories,
        record=replace(
            record,
            ontologies={
                name: digest for name, digest in record.ontologies.items() if name in chosen.ontologies
            },
            settings=chosen.as_json(),
            metric=task.metric.name(task.single),
            validation=validated.score,
            provenance=provenance,
        ),
        ontologies={name: ontologies[name] for name in chosen.ontologies},
        aim=aim,
        featurizer=featurizer,
        backend=backend,
        rule=validated.rule,
        calibration=calibration,
    )
