"""Comparing and training classifiers."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from superconcept import parallel
from superconcept.client.base import Names, stamp
from superconcept.client.results import Results
from superconcept.depth import Depth
from superconcept.errors import SuperconceptError
from superconcept.experiments.records import Experiment
from superconcept.experiments.verdict import Comparison
from superconcept.graph import ontologies as stored_ontologies
from superconcept.graph.names import Stored

if TYPE_CHECKING:
    from superconcept.estimators.model import Model
    from superconcept.experiments.search import Plan


class Classifiers(Results):
    def compare(
        self,
        corpus: str,
        ontologies: Names,
        *,
        depths: Depth | Iterable[Depth] | None = None,
        classifier: Any = "svm",
        tune: bool = True,
        top_categories: int | None = None,
        train_fraction: float = 1.0,
        language: str | None = None,
        seed: int = 0,
        scheduler: str | None = None,
        **options: Any,
    ) -> Comparison:
        """Words against words and concepts. The result is stored, and reused while nothing changes.

        Everything is chosen by cross-validation on the training documents: one of ``depths``, and each of
        the vectorizer's options, ``C`` and ``balance`` that is not given. ``tune=False`` chooses only the
        depth. ``classifier`` is "svm", "logistic", "ridge", "naive-bayes" or a scikit-learn estimator.
        """
        depths = _depth_list(depths, options)

        def work(documents: Stored, some: list[Stored]) -> Experiment:
            def run() -> Experiment:
                from superconcept.experiments.comparison import compare

                plan = self._plan(some, options, depths, classifier, tune, seed)
                dataset = self._dataset(documents, some, language)
                return compare(dataset, corpus, plan, top_categories, train_fraction, seed)

            inputs = [(stored.name, stored.digest) for stored in (documents, *some)]
            settings = depths, classifier, tune, top_categories, train_fraction, language, seed, options
            question = stamp("compare", inputs, settings) if isinstance(classifier, str) else None
            return self._once(question, [documents, *some], run)

        with parallel.on_cluster(scheduler):
            return Comparison.of(self._read_with(corpus, ontologies, work))

    def comparison(self, id: str) -> Comparison:
        """A stored comparison."""
        experiment = self.experiment(id, predictions=False)
        if experiment.kind != "compare":
            raise SuperconceptError(f"Experiment {id} is of the kind {experiment.kind}, not a comparison.")
        return Comparison.of(experiment)

    def train(
        self,
        corpus: str,
        ontologies: Names = (),
        *,
        depths: Depth | Iterable[Depth] | None = None,
        classifier: Any = "svm",
        tune: bool = True,
        top_categories: int | None = None,
        language: str | None = None,
        seed: int = 0,
        scheduler: str | None = None,
        **options: Any,
    ) -> "Model":
        """A model of all labelled documents outside the test split, tuned as in ``compare``.

        It uses words alone if concepts do no better, unless ``features`` is given.
        """
        from superconcept.experiments.training import train

        depths = _depth_list(depths, options)

        def work(documents: Stored, some: list[Stored]) -> "Model":
            plan = self._plan(some, options, depths, classifier, tune, seed)
            sources = {stored.name: stored_ontologies.fetch(self._database, stored) for stored in some}
            return train(self._dataset(documents, some, language), sources, plan, top_categories, seed)

        with parallel.on_cluster(scheduler):
            return self._read_with(corpus, ontologies, work)

    def _plan(
        self, some: list[Stored], options: dict[str, Any], depths: Any, classifier: Any, tune: bool, seed: int
    ) -> "Plan":
        """The options, checked before the long work starts."""
        from superconcept.experiments.search import Plan

        if not isinstance(seed, int) or seed < 0:
            raise SuperconceptError(f"seed cannot be {seed!r}. Use a whole number from 0.")
        plan = Plan(options, depths, classifier, tune)
        plan.start({stored.name: self._space(stored) for stored in some})
        return plan


def _depth_list(depths: Any, options: dict[str, Any]) -> list[Any] | None:
    """``depth=3``, as the vectorizer takes it, means ``depths=[3]``."""
    depths = options.pop("depth", depths)
    if depths is None:
        return None
    return list(depths) if isinstance(depths, Iterable) and not isinstance(depths, str) else [depths]
