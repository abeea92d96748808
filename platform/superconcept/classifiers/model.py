"""A trained classifier: blocks, a backend, and the rules that turn scores into answers."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from superconcept.classifiers import aims
from superconcept.classifiers.archive import ontology_from_state, ontology_state
from superconcept.classifiers.backends.base import Backend, Labels, Scores, backend_named
from superconcept.classifiers.base import Model, Record, in_batches
from superconcept.classifiers.calibration import Calibration
from superconcept.classifiers.decisions import Rule, has_evidence
from superconcept.classifiers.explanation import Explanation, explain, strongest
from superconcept.core.errors import InvalidInput
from superconcept.core.ontology import Ontology
from superconcept.features.featurizer import Featurizer
from superconcept.features.space import ConceptSpace

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Classifier(Model):
    """What ``kb.train`` gives. ``Model`` describes most of what it does."""

    kind = "classifier"

    featurizer: Featurizer
    backend: Backend
    rule: Rule
    calibration: Calibration | None  # a model of format 1 has none

    @property
    def spaces(self) -> Mapping[str, ConceptSpace]:
        return self.featurizer.context.spaces

    @property
    def language(self) -> str:
        return self.featurizer.context.language

    def __str__(self) -> str:
        parts = " and ".join(dict.fromkeys(block.title for block in self.featurizer.blocks))
        text = (
            f"{self.configuration['classifier']} on {parts} ({self.language}), for "
            f"{len(self.categories):,} categories"
        )
        if self.validation is not None:
            text += f"; cross-validated {self.record.metric} {self.validation:.1%}"
        return f"{text}. {self.aim}" if self.aim else f"{text}."

    @property
    def ties(self) -> "pd.DataFrame":
        """What each category was tied to: its ``concepts`` with their ``ids``, and its ``descriptions``.

        A category with neither was tied to nothing, and is known only from its labels.
        """
        import pandas as pd

        ties = {tie["category"]: tie for tie in self.configuration.get("ties", ())}
        rows = []
        for category in self.categories:
            tie = ties.get(category, {"concepts": [], "descriptions": []})
            names, ids = ([concept[part] for concept in tie["concepts"]] for part in ("name", "id"))
            rows.append((category, names, ids, tie["descriptions"]))
        return pd.DataFrame(rows, columns=["category", "concepts", "ids", "descriptions"])

    def decision_function(self, texts: Iterable[str]) -> Scores:
        """Texts x ``categories``. With several labels a document, those above 0 are assigned."""
        return np.concatenate(list(in_batches(self._margins, texts)))

    def explain(self, text: str, categories: str | Iterable[str] | None = None) -> Explanation:
        """What adds up to the score of each predicted category, or of the ones named.

        Examples
        --------
        >>> model.explain("A gadwall on the mill pond.").table["path"][0]
        ['bird', 'waterfowl', 'duck', 'gadwall']
        """
        row = self.featurizer.transform_texts([text])
        scores = self.backend.scores(row)
        margins = (scores - self.rule.thresholds)[0]
        predicted = sorted(np.flatnonzero(self._decide(row, scores)[0]).tolist(), key=lambda at: -margins[at])
        shown = (predicted or [int(margins.argmax())]) if categories is None else self.columns_of(categories)
        evidence = self.featurizer.explain(text, row.indices, self.backend.contributions(row)[:, shown])
        totals = {self.categories[column]: float(margins[column]) for column in shown}
        return self._named(explain(text, [self.categories[column] for column in predicted], totals, evidence))

    def strongest(self, top: int = 10) -> "pd.DataFrame":
        """Each category's concepts of greatest weight, or its terms if the model has no concepts."""
        columns = self.featurizer.columns
        return strongest(self.categories, columns, self.backend.strengths(len(columns)), top)

    def with_ontology(self, space: ConceptSpace, ontology: Ontology) -> Self:
        shared = {name: len(set(own.ids).intersection(space.ids)) for name, own in self.spaces.items()}
        if not any(shared.values()):
            raise InvalidInput(f"The model uses no ontology that shares a concept's id with {space.name}.")
        name = max(shared, key=shared.__getitem__)
        featurizer = self.featurizer.with_spaces({name: replace(space, name=name)})
        return replace(self, featurizer=featurizer, ontologies={**self.ontologies, name: ontology})

    def _margins(self, batch: list[str]) -> Scores:
        return self.backend.scores(self.featurizer.transform_texts(batch)) - self.rule.thresholds

    def _probabilities(self, batch: list[str]) -> NDArray[np.float64]:
        return self._calibrated(self._margins(batch))

    def _calibrated(self, margins: Scores) -> NDArray[np.float64]:
        if self.calibration is None:
            raise InvalidInput("This model was saved before models had probabilities. They need retraining.")
        return self.calibration.probabilities(margins)

    def _decide(self, X: csr_array, scores: Scores) -> Labels:
        if self.aim is None:
            return self.rule.decide(scores, has_evidence(X))
        probabilities = self._calibrated(scores - self.rule.thresholds)
        return aims.decide(self.aim.measure, self.aim.thresholds, probabilities, self.rule.single)

    def _labels(self, batch: list[str]) -> list[Any]:
        X = self.featurizer.transform_texts(batch)
        return self._predictions(X, self.backend.scores(X))

    def _labels_and_probabilities(self, batch: list[str]) -> tuple[list[Any], NDArray[np.float64]]:
        X = self.featurizer.transform_texts(batch)
        scores = self.backend.scores(X)
        return self._predictions(X, scores), self._calibrated(scores - self.rule.thresholds)

    def _predictions(self, X: csr_array, scores: Scores) -> list[Any]:
        labels = [[self.categories[at] for at in row.nonzero()[0]] for row in self._decide(X, scores)]
        measure = self.aim and self.aim.measure
        # One answer among many categories cannot reach a higher recall, so there the answer is a shortlist.
        if self.rule.single and not (measure == "recall" and len(self.categories) > 2):
            return [own[0] if own else None for own in labels]
        if measure == "precision":
            expected = self.rule.decide(scores, has_evidence(X)).sum(axis=1)
            return [own if own or not wanted else None for own, wanted in zip(labels, expected, strict=True)]
        return labels

    def state(self) -> dict[str, Any]:
        return {
            "categories": self.categories,
            "names": self.names,
            "record": self.record.state(),
            "featurizer": self.featurizer.state(),
            "backend": self.backend.name,
            "fitted": self.backend.state(),
            "rule": vars(self.rule),
            "calibration": self.calibration and vars(self.calibration),
            "aim": self.aim and vars(self.aim),
            "ontologies": [ontology_state(self.spaces[name], own) for name, own in self.ontologies.items()],
        }

    @classmethod
    def from_state(cls, state: dict[str, Any]) -> Self:
        loaded = [ontology_from_state(own) for own in state["ontologies"]]
        return cls(
            categories=state["categories"],
            names=state["names"],
            record=Record.from_state(state["record"]),
            ontologies={space.name: ontology for space, ontology in loaded},
            aim=state["aim"] and aims.Aim(**state["aim"]),
            featurizer=Featurizer.from_state(state["featurizer"], {space.name: space for space, _ in loaded}),
            backend=backend_named(state["backend"])(**state["fitted"]),
            rule=Rule(**state["rule"]),
            calibration=state["calibration"] and Calibration(**state["calibration"]),
        )
