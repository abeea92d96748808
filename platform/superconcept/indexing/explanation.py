"""Why a subject was suggested: the words, the links in the ontology and the similar documents.

A score is divided among the kinds of evidence by their Shapley values: what each adds, on average over every
order of adding them. A kind's amount is then divided among its pieces by their strengths.
"""

from collections import defaultdict
from collections.abc import Iterator
from math import comb
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from superconcept.classifiers.explanation import Explanation, explain
from superconcept.features.blocks.base import Evidence
from superconcept.features.kernels import Cells
from superconcept.indexing import rows
from superconcept.indexing.candidates import score_concepts
from superconcept.indexing.ranker import Ranker
from superconcept.indexing.signals import EVIDENCE, SIGNALS, signals_of
from superconcept.indexing.thesaurus import coverage
from superconcept.indexing.vectors import known
from superconcept.text.terms import terms_of
from superconcept.text.tokens import tokenize

if TYPE_CHECKING:
    from superconcept.indexing.indexer import Indexer

_MOST_PIECES = 5  # of each kind
Spans = list[tuple[int, int]]
Pieces = Iterator[tuple[Evidence, float]]  # each with its strength


def explain_subjects(indexer: "Indexer", text: str, predicted: list[str], concepts: list[int]) -> Explanation:
    case = _Case(indexer, text)
    wanted = Cells(
        np.ones(len(concepts), np.float32), np.array(concepts, np.int32), np.array([0, len(concepts)])
    )
    signals = signals_of(indexer.scorer.sources, case.reading, case.scores, wanted)
    ranker = indexer.scorer.ranker
    amounts = _shapley_values(ranker, signals)
    scores, evidence = {}, []
    for at, (concept, score) in enumerate(zip(concepts, ranker.log_odds(signals).tolist(), strict=True)):
        own: dict[Evidence, NDArray] = defaultdict(lambda: np.zeros(1))
        for kind, pieces in case.pieces(concept).items():
            strongest = sorted(pieces, key=lambda piece: -piece[1])[:_MOST_PIECES]
            total = sum(strength for _, strength in strongest)
            for piece, strength in strongest:
                own[piece] += amounts[kind][at] * strength / total
        scores[indexer.categories[concept]] = score
        evidence.append(own)
    return _joined(text, predicted, scores, evidence)


def _joined(text: str, predicted: list[str], scores: dict[str, float], evidence: list[dict]) -> Explanation:
    """One table, in which each subject has only the rows of its own evidence."""
    import pandas as pd

    pairs = zip(scores.items(), evidence, strict=True)
    tables = [explain(text, predicted, dict([score]), own).table for score, own in pairs]
    if not tables:
        return explain(text, predicted, {}, {})
    return Explanation(predicted, scores, pd.concat(tables, ignore_index=True), text)


def _shapley_values(ranker: Ranker, signals: NDArray[np.float32]) -> dict[str, NDArray]:
    """By kind of evidence, its share of each candidate's log-odds. Bit ``k`` of a subset is kind ``k``."""
    kinds = [np.isin(SIGNALS, names) for names in EVIDENCE.values()]
    log_odds = []
    for subset in range(1 << len(kinds)):
        partial = signals.copy()
        for bit, own_signals in enumerate(kinds):
            if not subset >> bit & 1:
                partial[own_signals] = 0
        log_odds.append(ranker.log_odds(partial))
    values = {kind: np.zeros(signals.shape[1]) for kind in EVIDENCE}
    for bit, kind in enumerate(EVIDENCE):
        for subset in range(1 << len(kinds)):
            if not subset >> bit & 1:
                weight = 1 / (len(kinds) * comb(len(kinds) - 1, subset.bit_count()))
                values[kind] += weight * (log_odds[subset | 1 << bit] - log_odds[subset])
    return values


class _Case:
    """One text, with where each of its terms and mentions stands."""

    def __init__(self, indexer: "Indexer", text: str) -> None:
        self._indexer, self._text, self._sources = indexer, text, indexer.scorer.sources
        self.reading = indexer.reader.read([text])
        vocabulary = indexer.scorer.vocabulary
        vector = vocabulary.vectors(self.reading.features)
        self.scores = score_concepts(self._sources, self.reading, vector)

        tokens = tokenize([text])
        matches = indexer.space.annotator.match(tokens)
        self._mentions = _spans_by(matches.concept, matches.start, matches.end)
        term_of_token = np.array(terms_of(tokens.words, indexer.language), object)[tokens.word]
        self._terms = [
            own for term, own in _spans_by(term_of_token, tokens.start, tokens.end).items() if term
        ]
        # Each term as a text of its own, which tells what features it brings.
        features = indexer.reader.read([text[slice(*spans[0])] for spans in self._terms]).features
        columns, precedents = known(features, vocabulary.keys), self._sources.precedents
        in_vector = np.bincount(vector.columns, vector.values, len(vocabulary.keys))
        by_term = rows.as_matrix(rows.with_values(columns, in_vector[columns.columns]), len(in_vector))
        self._term_weights = (by_term @ rows.as_matrix(precedents.weights, len(indexer.categories))).tocsc()
        self._term_coverage = rows.as_matrix(
            coverage(self._sources.wordings, features), len(indexer.categories)
        ).tocsc()

    def pieces(self, concept: int) -> dict[str, Pieces]:
        return {
            "mention": self._mention(concept),
            "term": self._words(concept),
            "document": self._documents(concept),
            "concept": self._linked(concept),
            "subject": self._companions(concept),
        }

    def _evidence(self, kind: str, concept: int, spans: Spans, path: tuple[int, ...] = ()) -> Evidence:
        space = self._indexer.space
        names = tuple(space.names[step] for step in path or (concept,))
        return Evidence(
            kind, space.name, space.ids[concept], space.names[concept], names, *self._quoted(spans)
        )

    def _quoted(self, spans: Spans) -> tuple[tuple[str, ...], tuple[tuple[int, int], ...]]:
        return tuple(dict.fromkeys(self._text[start:end] for start, end in spans)), tuple(spans)

    def _mention(self, concept: int) -> Pieces:
        """The concept's mentions or, without any, the words that hold most of one of its labels."""
        parts = self._term_coverage[:, [concept]]
        terms = parts.indices[parts.data >= parts.data.max(initial=0) / 2]
        partial = sorted(span for term in terms for span in self._terms[term])
        if spans := self._mentions.get(concept) or partial:
            yield self._evidence("mention", concept, spans), 1.0

    def _words(self, concept: int) -> Pieces:
        weights = self._term_weights[:, [concept]]
        for term, weight in zip(weights.indices.tolist(), weights.data.tolist(), strict=True):
            if weight > 0:
                words, spans = self._quoted(self._terms[term])
                yield Evidence("term", None, None, words[0], (), words, spans), weight

    def _documents(self, concept: int) -> Pieces:
        for document, similarity in _row(self.scores.neighbours, 0).items():
            if concept in _row(self._sources.precedents.subjects, document):
                id = self._indexer.document_ids[document]
                yield Evidence("document", None, id, f"similar to document {id}"), similarity**2

    def _linked(self, concept: int) -> Pieces:
        """Likely or mentioned concepts that are one link away. A path leads from the broader one down."""
        parents, children, related = (_row(links, concept) for links in self._sources.links)
        likely = _row(self.scores.likeliest, 0)
        mentioned_children = {other: 1.0 for other in self._mentions if other in children}
        for other, strength in (mentioned_children | likely).items():
            if other in parents or other in children or other in related:
                path = (other, concept) if other in parents else (concept, other)
                yield self._evidence("concept", other, self._mentions.get(other, []), path), strength

    def _companions(self, concept: int) -> Pieces:
        space = self._indexer.space
        for other, strength in _row(self.scores.likeliest, 0).items():
            if share := _row(self._sources.precedents.companions, other).get(concept):
                name = f"often goes with {space.names[other]}"
                yield Evidence("subject", space.name, space.ids[other], name), strength * share


def _row(cells: Cells, row: int) -> dict[int, float]:
    own = slice(cells.starts[row], cells.starts[row + 1])
    return dict(zip(cells.columns[own].tolist(), cells.values[own].tolist(), strict=True))


def _spans_by(keys: NDArray, starts: NDArray, ends: NDArray) -> dict[Any, Spans]:
    spans: dict[Any, Spans] = {}
    for key, start, end in zip(keys.tolist(), starts.tolist(), ends.tolist(), strict=True):
        spans.setdefault(key, []).append((start, end))
    return spans
