"""Where a model went wrong: which categories it confuses, and on which documents."""

from collections import Counter
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

import pandas as pd

from superconcept.classifiers.explanation import Explanation
from superconcept.evaluation.assessment.answers import Answers

ERROR_COLUMNS = ["id", "labels", "predicted", "probability", "explanation", "text"]


class Mistake(NamedTuple):
    """A document's row, the labels that were ``missed``, and those that were given but are ``wrong``."""

    row: int
    missed: list[str]
    wrong: list[str]


def mistakes_in(answers: Answers) -> Iterator[Mistake]:
    """An abstention is no mistake."""
    for row, (truth, given) in enumerate(zip(answers.truth, answers.predicted, strict=True)):
        missed = [label for label in truth if label not in given]
        wrong = [label for label in given if label not in truth]
        if (missed or wrong) and not answers.abstained[row]:
            yield Mistake(row, missed, wrong)


def confusion_table(mistakes: list[Mistake]) -> pd.DataFrame:
    """How often each label was missed while another was wrongly given. None stands for no label."""
    pairs: Counter[tuple[str | None, str | None]] = Counter()
    no_label: list[str | None] = [None]
    for mistake in mistakes:
        pairs.update(product(mistake.missed or no_label, mistake.wrong or no_label))
    rows = [(*pair, count) for pair, count in pairs.most_common()]
    table = pd.DataFrame(rows, columns=["label", "predicted", "documents"], dtype=object)
    return table.astype({"documents": int})


def error_table(
    answers: Answers, mistakes: list[Mistake], explained: int
) -> tuple[pd.DataFrame, dict[str, Explanation]]:
    """The mistakes, the most confident first, and the explanations of the first few by document id.

    Those that only lack a label come last, since every label that a text gives no hint of is a sure miss.
    """
    judged = [(mistake, *_worst_decision(answers, mistake)) for mistake in mistakes]
    judged.sort(key=lambda one: (not one[0].wrong, -(one[2] or 0)))
    rows, explanations = [], {}
    for place, (mistake, category, probability) in enumerate(judged):
        document, reasons = answers.documents[mistake.row], None
        if place < explained and answers.columns[category] < len(answers.model.categories):
            explanations[document.id] = answers.model.explain(document.text, [category])
            reasons = explanations[document.id].reasons()
        given = list(answers.predicted[mistake.row])
        rows.append((document.id, list(document.labels), given, probability, reasons, document.text))
    return pd.DataFrame(rows, columns=ERROR_COLUMNS).astype({"probability": float}), explanations


def _worst_decision(answers: Answers, mistake: Mistake) -> tuple[str, float | None]:
    """The most probable wrong label and its probability, or else a missed label and that of its absence."""
    labels, matrix = mistake.wrong or mistake.missed, answers.probabilities
    if matrix is None:
        return labels[0], None
    cells = slice(*matrix.indptr[mistake.row : mistake.row + 2])
    by_column = dict(zip(matrix.indices[cells].tolist(), matrix.data[cells].tolist(), strict=True))
    probability, label = max((by_column.get(answers.columns[label], 0.0), label) for label in labels)
    return label, probability if mistake.wrong else 1 - probability
