"""Self-training: a classifier learns the real labels, the descriptions and, at a low weight, guesses."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy.sparse import vstack

from superconcept.classifiers.backends.base import NEVER, Backend, Labels, Scores
from superconcept.classifiers.configuration import Configuration
from superconcept.classifiers.decisions import Rule
from superconcept.core.errors import InvalidInput
from superconcept.core.parallel import in_threads
from superconcept.evaluation.dataset import Rows
from superconcept.evaluation.few_labels.guessing import Guesses, guess
from superconcept.evaluation.few_labels.pool import Pool
from superconcept.evaluation.sampling import folds

# A real label weighs 1. All guesses together weigh this much, as far as each one's weight stays in bounds.
GUESSES_TOGETHER, GUESS_WEIGHTS = 200, (0.15, 0.5)
DESCRIPTION_WEIGHT = 1.0
# Labelled documents are seldom a fair sample: they were picked for being hard, or evenly by category. That
# flatters the labels alone, by up to this share of the guesses' errors.
TOLERATED_ERRORS = 0.25
FOLDS = 3
LEAST_TO_HOLD_OUT = 30  # labels; fewer say too little about a model
LEAST_FOR_ALWAYS = 20  # labelled documents that all have a label, before every document is taken to have one


@dataclass(frozen=True)
class Learner:
    """A pool, of which the documents at ``places`` have the labels ``Y``. Near-copies share a ``group``."""

    pool: Pool
    configuration: Configuration
    places: Rows
    Y: Labels
    groups: Rows
    single: bool

    def __getitem__(self, kept: Rows) -> "Learner":
        """With only some of the labels. The other documents stay, as unlabelled text."""
        return replace(self, places=self.places[kept], Y=self.Y[kept], groups=self.groups[kept])

    @property
    def rule(self) -> Rule:
        at_least_one = self.single or (len(self.Y) >= LEAST_FOR_ALWAYS and self.Y.any(axis=1).all())
        return Rule(self.single, bool(at_least_one), np.zeros(self.Y.shape[1], np.float32))

    def require_a_clue(self) -> None:
        clues = self.pool.clues
        if not (self.Y.any() or clues.mentions.any() or clues.likeness.any()):
            raise InvalidInput(
                "No training document has a label, mentions a category's concept or shares a word with its "
                "description.",
                "embeddings",
                "Label a few documents, or describe the categories in the documents' words, or any with {}.",
            )

    def folds(self, seed: int) -> list[tuple[Rows, Rows]]:
        return folds(self.Y, self.groups, FOLDS, seed) if len(self.Y) >= LEAST_TO_HOLD_OUT else []

    def fit(self, with_guesses: bool) -> Backend:
        pool = self.pool
        parts = [
            (pool.X[self.places], self.Y, np.ones(len(self.Y))),
            (pool.described, pool.described_labels, np.full(pool.described.shape[0], DESCRIPTION_WEIGHT)),
        ]
        if with_guesses:
            guesses, others = self.guesses(self.scores()), np.delete(np.arange(len(pool.rows)), self.places)
            weight = np.clip(GUESSES_TOGETHER / max(len(others), 1), *GUESS_WEIGHTS)
            parts.append((pool.X[others], guesses.labels[others], weight * guesses.confidence[others]))
        X, Y, weights = zip(*parts, strict=True)
        settings = {**dict(self.configuration.settings), "row_weights": np.concatenate(weights)}
        return self.configuration.backend.fit(vstack(X, format="csr"), np.vstack(Y), self.single, settings)

    def scores(self) -> Scores:
        """The whole pool's scores by the real labels and the descriptions alone."""
        if not len(self.Y):
            return np.zeros(self.pool.clues.likeness.shape, np.float32)
        scores = self.fit(with_guesses=False).scores(self.pool.X)
        return np.maximum(scores, scores[scores > NEVER / 2].min(initial=0))

    def guesses(self, scores: Scores) -> Guesses:
        pool = self.pool
        return guess(pool.neighbourhood, pool.clues, self.places, self.Y, scores, self.rule)

    def guesses_help(self, pairs: Sequence[tuple[Rows, Rows]]) -> bool:
        """False if held-out labels are clearly better predicted without the unlabelled text."""

        def errors(fold: tuple[Rows, Rows]) -> np.ndarray:
            learner, held, truth = self[fold[0]], self.places[fold[1]], self.Y[fold[1]]
            scores = learner.scores()
            answers = learner.guesses(scores).labels[held], self.rule.decide(scores[held])
            return np.array([(labels != truth).sum(axis=1) for labels in answers])

        if len(self.places) == len(self.pool.rows):
            return False
        if not pairs:
            return True
        guessed, learned = np.hstack(list(in_threads(errors, pairs)))
        extra = guessed - learned
        is_significant = extra.mean() > 2 * extra.std() / np.sqrt(len(extra))
        return not (is_significant and extra.sum() > TOLERATED_ERRORS * guessed.sum())
