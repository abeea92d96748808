"""Training the model that a user keeps."""

from superconcept.classifiers.model import Model
from superconcept.core import progress
from superconcept.core.ontology import Ontology
from superconcept.evaluation.dataset import Dataset
from superconcept.evaluation.search import Plan, choose
from superconcept.evaluation.task import task_of
from superconcept.evaluation.validation import Training, validator


def train_model(
    dataset: Dataset, ontologies: dict[str, Ontology], plan: Plan, top_categories: int | None, seed: int
) -> Model:
    """Tune as a comparison does, and keep words alone unless concepts do better or were asked for by name."""
    task = task_of(dataset, top_categories, scored=False)
    for warning in task.warnings:
        progress.say(f"Warning: {warning}")
    training = Training.of(dataset, task, task.train, plan.estimator)
    with (
        progress.step("Tuning on training documents") as advance,
        validator(training, 10, seed, advance) as validate,
    ):
        candidates = choose(plan, training, validate)
        words, concepts = zip(candidates, validate(candidates), strict=True)
    insisted = "features" in plan.options
    configuration, validated = concepts if insisted or concepts[1].score > words[1].score else words
    with progress.step("Training"):
        featurizer, scorer = training.fit(configuration)
    used = {name: ontologies[name] for name in featurizer.spaces}
    return Model(task.categories, dataset.language, featurizer, scorer, validated.rule, used, validated.score)
