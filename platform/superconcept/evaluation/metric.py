"""The measure that a search and a verdict go by."""

from dataclasses import dataclass

import numpy as np

from superconcept.evaluation import measures
from superconcept.evaluation.measures import Labels
from superconcept.evaluation.significance import Gain, paired_gain

DOMINANT_SHARE = 0.75


@dataclass(frozen=True)
class Metric:
    """Accuracy or micro-F1, or macro-F1 where one answer is right so often that they would hide the rest.

    ``dominant`` is that answer's column. A lone category is told from its absence, which is then column 1.
    """

    dominant: int | None = None
    lone: bool = False

    @classmethod
    def for_labels(cls, Y: Labels) -> "Metric":
        metric = cls(0, lone=Y.shape[1] == 1)
        shares = metric.answers(Y).mean(axis=0)
        return cls(int(shares.argmax()), metric.lone) if shares.max() > DOMINANT_SHARE else cls()

    @classmethod
    def named(cls, name: str, categories: int) -> "Metric":
        """The metric of a stored result, which scores as the original did."""
        return cls(0, lone=categories == 1) if name == "macro-F1" else cls()

    @property
    def is_macro(self) -> bool:
        return self.dominant is not None

    def name(self, single: bool) -> str:
        return "macro-F1" if self.is_macro else "accuracy" if single else "micro-F1"

    def answers(self, labels: Labels) -> Labels:
        """The labels, with a column for the absence of a lone category."""
        return np.insert(labels, 1, ~labels[:, 0], axis=1) if self.lone else labels

    def score(self, truth: Labels, predicted: Labels) -> float:
        measure = measures.macro_f1 if self.is_macro else measures.micro_f1
        return measure(self.answers(truth), self.answers(predicted))

    def gain(self, truth: Labels, baseline: Labels, other: Labels) -> Gain:
        sides = self.answers(truth), self.answers(baseline), self.answers(other)
        return paired_gain(*sides, "macro" if self.is_macro else "micro")
