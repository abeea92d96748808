"""Why a model predicted what it did: from the category, through superconcepts, down to the words."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from superconcept.features.blocks.base import Column, Evidence
from superconcept.reports.reportable import Reportable

if TYPE_CHECKING:
    import pandas as pd

    from superconcept.reports.parts import Page

_BIAS = Evidence("bias", None, None, "bias")
COLUMNS = ["category", "contribution", "kind", "ontology", "id", "name", "path", "words", "spans"]


@dataclass(frozen=True)
class Explanation(Reportable):
    """For each category in ``scores``, the contributions in ``table`` add up to its score.

    A row is a term, the bias, or a superconcept as reached from one concept in the text. ``path`` has the
    names from the superconcept down to that concept, and ``spans`` the offsets of ``words`` in the text.
    """

    predicted: list[str]
    scores: dict[str, float]
    table: "pd.DataFrame" = field(repr=False)
    text: str = field(default="", repr=False)
    names: dict[str, str] = field(default_factory=dict, repr=False)  # of the categories that go by an id

    def __str__(self) -> str:
        return self.summary()

    def _page(self) -> "Page":
        from superconcept.reports.models import explanation_page

        return explanation_page(self)

    def evidence_for(self, category: str) -> "pd.DataFrame":
        """One category's rows of ``table``, the weightiest first, and each in words as ``evidence``."""
        rows = self.table[self.table["category"] == category]
        worded = rows.assign(evidence=list(map(_described, rows.itertuples())))
        return worded.sort_values("contribution", key=abs, ascending=False, kind="stable")

    def reasons(self, top: int = 3) -> str:
        """On one line, the evidence that adds most."""
        rows = self.table[(self.table["contribution"] > 0) & (self.table["kind"] != _BIAS.kind)]
        by_words: dict[Any, str] = {}  # the same words may count for several superconcepts
        for row in rows.sort_values("contribution", ascending=False, kind="stable").itertuples():
            by_words.setdefault(tuple(row.spans) or row.name, _described(row))
        return "; ".join(list(by_words.values())[:top]) or "nothing in the text speaks for it"

    def summary(self, top: int = 10) -> str:
        lines = []
        for category, score in self.scores.items():
            rows = self.table[self.table["category"] == category]
            lines.append(f"{category}: score {score:+.3f}")
            for row in rows[:top].itertuples():
                lines.append(f"  {row.contribution:+.3f}  {_described(row)}")
            if len(rows) > top:
                lines.append(
                    f"  {rows['contribution'][top:].sum():+.3f}  the other {len(rows) - top}, with the bias"
                )
        return "\n".join(lines)


def _described(row: Any) -> str:
    """A row of the table, such as ``bird > duck > "ducks"``."""
    words = ", ".join(f'"{word}"' for word in row.words)
    return " > ".join([*row.path, words or row.name])


def explain(
    text: str, predicted: list[str], scores: dict[str, float], evidence: Mapping[Evidence, NDArray]
) -> Explanation:
    """``evidence`` has an amount for each category of ``scores``. What it leaves of a score is the bias."""
    import pandas as pd

    rows = []
    for index, (category, score) in enumerate(scores.items()):
        amounts = {piece: float(own[index]) for piece, own in evidence.items()}
        ordered = sorted(amounts.items(), key=lambda pair: -pair[1])
        for piece, amount in [*ordered, (_BIAS, score - sum(amounts.values()))]:
            rows.append((category, amount, *piece[:4], *map(list, piece[4:])))
    return Explanation(predicted, scores, pd.DataFrame(rows, columns=COLUMNS), text)


def strongest(categories: list[str], columns: list[Column], strengths: NDArray, top: int) -> "pd.DataFrame":
    """``strengths`` is columns x categories. A concept that stands in two blocks has the sum of both."""
    import pandas as pd

    has_concepts = any(column.ontology for column in columns)
    rows_of: dict[Column, list[int]] = defaultdict(list)
    for row, column in enumerate(columns):
        if column.ontology or not has_concepts:
            rows_of[column].append(row)
    shown = list(rows_of)
    sums = np.array([strengths[rows].sum(axis=0) for rows in rows_of.values()]).reshape(-1, len(categories))
    table = [
        (category, shown[at].ontology, shown[at].id, shown[at].name, float(weights[at]))
        for category, weights in zip(categories, sums.T, strict=True)
        for at in np.argsort(-weights, kind="stable")[:top]
        if weights[at] > 0
    ]
    return pd.DataFrame(table, columns=["category", "ontology", "id", "name", "weight"])
