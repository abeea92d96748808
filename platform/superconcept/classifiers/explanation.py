"""Why a linear model predicted what it did: from the category, through superconcepts, down to the words."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
import pandas as pd

from superconcept.core.corpus import title_length
from superconcept.core.depth import resolve_depth
from superconcept.core.errors import SuperconceptError, listing
from superconcept.features.collection import count
from superconcept.features.configuration import Block
from superconcept.text.terms import count_terms
from superconcept.text.tokens import tokenize

if TYPE_CHECKING:
    from superconcept.classifiers.model import Model

Spans = list[tuple[int, int]]
COLUMNS = ["category", "contribution", "kind", "ontology", "id", "name", "path", "words", "spans"]


@dataclass(frozen=True)
class Explanation:
    """For each category in ``scores``, the contributions in ``table`` add up to its score.

    A row is a term, the bias, or a superconcept as reached from one concept in the text. ``path`` has the
    names from the superconcept down to that concept, and ``spans`` the offsets of ``words`` in the text.
    """

    predicted: list[str]
    scores: dict[str, float]
    table: pd.DataFrame = field(repr=False)

    def __str__(self) -> str:
        return self.summary()

    def summary(self, top: int = 10) -> str:
        lines = []
        for category, score in self.scores.items():
            rows = self.table[self.table["category"] == category]
            lines.append(f"{category}: score {score:+.3f}")
            for row in rows[:top].itertuples():
                words = ", ".join(f'"{word}"' for word in row.words)
                lines.append(f"  {row.contribution:+.3f}  {' > '.join([*row.path, words or row.name])}")
            if len(rows) > top:
                lines.append(
                    f"  {rows['contribution'][top:].sum():+.3f}  the other {len(rows) - top}, with the bias"
                )
        return "\n".join(lines)


class _Source(NamedTuple):
    ontology: str | None
    feature: int  # the position of the term or superconcept
    found: int  # that of the concept in the text


def explain(model: "Model", text: str, wanted: str | Iterable[str] | None) -> Explanation:
    linear, featurizer = model.linear, model.featurizer
    X = featurizer.transform(count([text], model.language, featurizer.spaces.values()))
    raw = linear.scores(X)
    margins = raw[0] - model.rule.thresholds
    predicted = sorted(
        np.flatnonzero(model.rule.decide(raw)[0]).tolist(), key=lambda column: -margins[column]
    )
    shown = _columns(model, wanted) if wanted is not None else predicted or [int(margins.argmax())]
    spans = _spans(model, text)
    amounts: dict[_Source, np.ndarray] = defaultdict(lambda: np.zeros(len(shown)))
    shares = {
        block: _shares(model, block, spans, title_length(text))
        for block in featurizer.configuration.concept_blocks
    }
    for column, value in zip(X.indices.tolist(), X.data.tolist(), strict=True):
        block, feature = featurizer.features[column]
        parts = shares[block][feature] if block.ontology else {feature: 1.0}
        for found, part in parts.items():
            amounts[_Source(block.ontology, feature, found)] += (
                value * linear.weights[column, shown] * part / sum(parts.values())
            )
    described = {
        source: _described(model, source, spans[source.ontology][source.found], text) for source in amounts
    }
    rows = []
    for index, column in enumerate(shown):
        category = model.categories[column]
        own: list[tuple] = [
            (category, float(amount[index]), *described[source]) for source, amount in amounts.items()
        ]
        bias = float(linear.bias[column] - model.rule.thresholds[column])
        rows += [
            *sorted(own, key=lambda row: -row[1]),
            (category, bias, "bias", None, None, "bias", [], [], []),
        ]
    scores = {model.categories[column]: float(margins[column]) for column in shown}
    return Explanation(
        [model.categories[column] for column in predicted], scores, pd.DataFrame(rows, columns=COLUMNS)
    )


def _columns(model: "Model", wanted: str | Iterable[str]) -> list[int]:
    names = [wanted] if isinstance(wanted, str) else list(dict.fromkeys(wanted))
    if unknown := [name for name in names if name not in model.categories]:
        raise SuperconceptError(
            f"The model has no category {listing(unknown)}. It has {listing(model.categories)}."
        )
    return [model.categories.index(name) for name in names]


def _spans(model: "Model", text: str) -> dict[str | None, dict[int, Spans]]:
    """Where each of the model's terms, and each ontology's concepts, stand in the text."""
    tokens = tokenize([text])
    terms = count_terms(tokens, model.language)
    known = np.array([*(model.featurizer.column_of_term.get(name, -1) for name in terms.names), -1])
    found = {None: (known[terms.column_of_word[tokens.word]], tokens.start, tokens.end)} | {
        name: ((matches := space.annotator.match(tokens)).concept, matches.start, matches.end)
        for name, space in model.featurizer.spaces.items()
    }
    spans: dict[str | None, dict[int, Spans]] = {name: defaultdict(list) for name in found}
    for name, arrays in found.items():
        for position, start, end in zip(*(array.tolist() for array in arrays), strict=True):
            spans[name][position].append((start, end))
    return spans


def _shares(model: "Model", block: Block, spans: dict, title_end: int) -> dict[int, dict[int, float]]:
    """For each superconcept, how much of its count each concept in the text supplies."""
    space, title_weight = (
        model.featurizer.spaces[str(block.ontology)],
        model.featurizer.configuration.title_weight,
    )
    depth = resolve_depth(block.depth, space.max_depth)
    shares: dict[int, dict[int, float]] = defaultdict(dict)
    for found, places in spans[block.ontology].items():
        mentions = sum(title_weight if start < title_end else 1 for start, _ in places)
        for above, distance in space.distances(found).items():
            if distance <= depth:
                shares[above][found] = mentions * block.decay**distance
    return shares


def _described(model: "Model", source: _Source, spans: Spans, text: str) -> tuple:
    words = list(dict.fromkeys(text[start:end] for start, end in spans))
    if source.ontology is None:
        return "term", None, None, model.featurizer.terms[source.feature], [], words, spans
    space = model.featurizer.spaces[source.ontology]
    path = [space.names[concept] for concept in reversed(space.path(source.found, source.feature))]
    return (
        "concept",
        source.ontology,
        space.ids[source.feature],
        space.names[source.feature],
        path,
        words,
        spans,
    )


def strongest(model: "Model", top: int) -> pd.DataFrame:
    featurizer = model.featurizer
    rows_of: dict[tuple[str | None, int], list[int]] = defaultdict(list)  # a concept may be in two blocks
    for row, (block, position) in enumerate(featurizer.features):
        if block.ontology or not featurizer.spaces:
            rows_of[block.ontology, position].append(row)
    keys = list(rows_of)
    weights = np.array([model.linear.weights[rows].sum(0) for rows in rows_of.values()]).reshape(
        -1, len(model.categories)
    )

    def rows() -> Iterator[tuple]:
        for category, column in zip(model.categories, weights.T, strict=True):
            for index in np.argsort(-column, kind="stable")[:top]:
                name, position = keys[index]
                space = featurizer.spaces[name] if name else None
                label = (
                    (space.ids[position], space.names[position])
                    if space
                    else (None, featurizer.terms[position])
                )
                if column[index] > 0:
                    yield category, name, *label, float(column[index])

    return pd.DataFrame(rows(), columns=["category", "ontology", "id", "name", "weight"])
