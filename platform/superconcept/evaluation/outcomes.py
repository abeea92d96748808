"""From what each configuration predicted to a comparison's runs, tables and verdict."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from superconcept.classifiers.backends.base import NEVER, Labels, Scores
from superconcept.classifiers.configuration import Configuration
from superconcept.classifiers.decisions import Rule
from superconcept.core.records import Experiment, Run
from superconcept.evaluation import measures
from superconcept.evaluation.dataset import Dataset
from superconcept.evaluation.scoring import Scoring
from superconcept.evaluation.task import Task
from superconcept.evaluation.verdict import verdict_of

WORDS, CHOSEN, SHUFFLED, ALONE = "words", "chosen", "chosen, hierarchy shuffled", "chosen, concepts alone"


@dataclass(frozen=True)
class Trial:
    """A configuration to fit on a share of one split's training documents.

    ``ontology`` and ``depth`` place it in the chart of score against depth.
    """

    name: str
    configuration: Configuration
    ontology: str | None = None
    depth: str | None = None
    validation: float | None = None
    rule: Rule | None = None
    fraction: float = 1.0


@dataclass(frozen=True)
class Outcome:
    """What a trial predicted for one split, which has ``documents`` to train on."""

    trial: Trial
    documents: int
    labels: Labels
    margins: Scores


class Scorer:
    """Measures predictions on the documents that count."""

    def __init__(self, dataset: Dataset, task: Task, scoring: Scoring) -> None:
        self.task, self.scoring, self.metric = task, scoring, task.metric
        self.truth = scoring.truth[scoring.counted]
        self.single = task.single and bool((self.truth.sum(axis=1) == 1).all())
        self._rows = scoring.rows[scoring.counted]
        self._ids = dataset.ids

    def all_labels(self, outcomes: Sequence[Outcome]) -> Labels:
        return self.scoring.widened(np.concatenate([outcome.labels for outcome in outcomes]), False)

    def labels(self, outcomes: Sequence[Outcome]) -> Labels:
        return self.all_labels(outcomes)[self.scoring.counted]

    def margins(self, outcomes: Sequence[Outcome]) -> Scores:
        return self.scoring.widened(np.concatenate([one.margins for one in outcomes]), NEVER)[
            self.scoring.counted
        ]

    def by_document(self, labels: Labels) -> dict[str, list[str]]:
        """In the corpus's order."""
        names: list[list[str]] = [[] for _ in labels]
        for at, column in zip(*(places.tolist() for places in labels.nonzero()), strict=True):
            names[at].append(self.scoring.categories[column])
        return {self._ids[self._rows[at]]: names[at] for at in np.argsort(self._rows).tolist()}

    def figures(self, labels: Labels, margins: Scores) -> dict[str, float]:
        figures = measures.summary(self.truth, labels, margins)
        if self.single:  # the share of documents that are wrong, not of yes-or-no decisions
            figures["error"] = 1 - figures["micro_f1"]
        if (rare := measures.rare_of_two(self.task.Y)) is not None:
            figures |= measures.screening(self.truth[:, rare], margins[:, rare])
        return figures

    def always(self) -> dict[str, Any]:
        """What always giving the dominant answer scores."""
        if self.metric.dominant is None:
            return {}
        is_absence = self.metric.lone and self.metric.dominant == 1
        labels = np.zeros(self.truth.shape, bool)
        if not is_absence:
            labels[:, self.metric.dominant] = True
        return {
            "majority": "none of the categories"
            if is_absence
            else self.task.categories[self.metric.dominant],
            "majority_score": self.metric.score(self.truth, labels),
            "majority_accuracy": float((self.truth == labels).all(axis=1).mean()),
        }


def experiment_of(
    dataset: Dataset,
    corpus: str,
    task: Task,
    scoring: Scoring,
    outcomes: Mapping[tuple[str, float], list[Outcome]],
) -> Experiment:
    """``outcomes`` has a list, with an entry for each split, by the trial's name and fraction."""
    scorer = Scorer(dataset, task, scoring)
    truth, metric = scorer.truth, scorer.metric
    baseline = scorer.labels(outcomes[WORDS, 1.0])
    runs, rows, per_category = {}, [], []
    for name, own in ((name, own) for (name, fraction), own in outcomes.items() if fraction == 1):
        labels, margins, trial = scorer.labels(own), scorer.margins(own), own[0].trial
        score, gain = metric.score(truth, labels), metric.gain(truth, baseline, labels)
        figures = {
            "validation": None if name == SHUFFLED else _mean([outcome.trial.validation for outcome in own]),
            "gain": gain.value,
            "gain_low": gain.low,
            "gain_high": gain.high,
            **scorer.figures(labels, margins),
        }
        configuration = _typical([outcome.trial.configuration.as_json() for outcome in own])
        runs[name] = Run(
            name, configuration, metric.name(scorer.single), score, figures, scorer.by_document(labels)
        )
        rows.append(
            {"name": name, "ontology": trial.ontology, "depth": trial.depth, "score": score, **figures}
        )
        each = measures.per_category(truth, labels, margins)
        per_category.append(pd.DataFrame({"name": name, "category": scoring.categories, **each}))
    tables = {
        "configurations": pd.DataFrame(rows),
        "categories": pd.concat(per_category, ignore_index=True),
        "curve": _curve(scorer, outcomes),
    }
    further: dict[str, Any] = {"language": dataset.language, **scorer.always()}
    if not scoring.counted.all():
        for field, name in ("baseline_on_all", WORDS), ("score_on_all", CHOSEN):
            further[field] = metric.score(scoring.truth, scorer.all_labels(outcomes[name, 1.0]))
    if (rare := measures.rare_of_two(task.Y)) is not None:
        further["rare"] = task.categories[rare]
    used = {name for outcome in outcomes[CHOSEN, 1.0] for name in outcome.trial.configuration.ontologies}
    unmatched = [name for name in dataset.spaces if name not in used]
    warnings = task.warnings + scoring.warnings
    verdict = verdict_of(
        runs[WORDS], runs[CHOSEN], [*dataset.spaces], unmatched, len(scoring.splits), warnings, further
    )
    return Experiment(
        "compare", corpus, list(runs.values()), vars(verdict), tables, scorer.by_document(truth)
    )


def _curve(scorer: Scorer, outcomes: Mapping[tuple[str, float], list[Outcome]]) -> pd.DataFrame:
    rows = []
    for fraction in sorted({fraction for _, fraction in outcomes}):
        for name in WORDS, CHOSEN:
            own = outcomes[name, fraction]
            documents = max(2, round(fraction * np.mean([outcome.documents for outcome in own])))
            rows.append((name, fraction, documents, scorer.metric.score(scorer.truth, scorer.labels(own))))
    return pd.DataFrame(rows, columns=["name", "fraction", "documents", "score"])


def _mean(scores: list[float | None]) -> float | None:
    return None if None in scores else float(np.mean(np.array(scores)))


def _typical(configurations: list[dict[str, Any]]) -> dict[str, Any]:
    """Of the folds' choices, one with the depths that were chosen most often."""
    depths = [
        tuple({b["ontology"]: b["depth"] for b in c["blocks"] if b["ontology"]}.items())
        for c in configurations
    ]
    return configurations[depths.index(Counter(depths).most_common(1)[0][0])]
