"""The indexer's method from end to end: from what was read in texts to their subjects' probabilities."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from superconcept.features.kernels import Cells
from superconcept.indexing import rows
from superconcept.indexing.candidates import Sources
from superconcept.indexing.precedents import Precedents
from superconcept.indexing.ranker import Ranker
from superconcept.indexing.reading import Reading
from superconcept.indexing.signals import describe_candidates
from superconcept.indexing.thesaurus import Links, Wordings
from superconcept.indexing.vectors import Vocabulary

FOLDS = 5
# Folds are taken until they hold this many documents.
_DOCUMENTS_TO_RANK = 5_000  # some 500,000 candidates, for a ranker of 37 signals
_DOCUMENTS_TO_JUDGE = 1_000  # which puts F1 within about a point


class Scorer(NamedTuple):
    vocabulary: Vocabulary
    sources: Sources
    ranker: Ranker

    def probabilities(self, reading: Reading) -> Cells:
        """Texts x concepts, for each text's candidates."""
        vectors = self.vocabulary.vectors(reading.features)
        candidates, signals = describe_candidates(self.sources, reading, vectors)
        return Cells(self.ranker.probabilities(signals), candidates.columns, candidates.starts)


class HeldOut(NamedTuple):
    """The candidates of training documents, as scored by sources and a ranker that had not seen them."""

    probability: NDArray[np.float32]
    is_subject: NDArray[np.bool_]
    document: NDArray[np.intp]
    documents: int
    subjects: int  # those documents' labels, among the candidates or not


class _Examples(NamedTuple):
    signals: NDArray[np.float32]
    is_subject: NDArray[np.bool_]
    document: NDArray[np.intp]


def fit_scorer(
    links: Links,
    wordings: Wordings,
    reading: Reading,
    subjects: Cells,
    groups: NDArray[np.integer],
    seed: int,
) -> tuple[Scorer, HeldOut | None]:
    """Learn from any number of documents. Fewer than ``FOLDS`` groups give nothing to hold out.

    ``subjects`` is documents x concepts. Copies have one number in ``groups``, and share a fold.
    The ranker learns from the candidates that sources propose for documents which they were not fitted on.
    """
    vocabulary, concepts = Vocabulary.of(reading.features), len(links.parents.starts) - 1
    vectors, random = vocabulary.vectors(reading.features), np.random.default_rng(seed)

    def sources_of(documents: NDArray[np.intp]) -> Sources:
        own = reading.take(documents), rows.taken(vectors, documents), rows.taken(subjects, documents)
        return Sources(links, wordings, Precedents.fit(*own, len(vocabulary.keys), concepts))

    def examples_of(documents: NDArray[np.intp]) -> _Examples:
        sources, own = sources_of(np.setdiff1d(everything, documents)), reading.take(documents)
        candidates, signals = describe_candidates(sources, own, rows.taken(vectors, documents))
        is_subject = rows.values_at(rows.taken(subjects, documents), candidates, concepts) > 0
        return _Examples(signals, is_subject, documents[rows.row_numbers(candidates)])

    everything = np.arange(len(groups))
    if len(np.unique(groups)) < FOLDS:
        return Scorer(vocabulary, sources_of(everything), Ranker.default()), None
    folds = _folds(everything, groups, _DOCUMENTS_TO_RANK, random)
    parts = zip(*map(examples_of, folds), strict=True)
    examples = _Examples(*(np.concatenate(part, axis=-1) for part in parts))
    judged = _folds(np.concatenate(folds), groups, _DOCUMENTS_TO_JUDGE, random)
    held_out = _hold_out(examples, judged, rows.sizes(subjects), seed)
    ranker = Ranker.fit(examples.signals, examples.is_subject, seed)
    return Scorer(vocabulary, sources_of(everything), ranker), held_out


def _folds(documents: NDArray, groups: NDArray, wanted: int, random: np.random.Generator) -> list[NDArray]:
    """As many folds as it takes to hold ``wanted`` documents. In a large corpus one small fold does."""
    distinct, group = np.unique(groups[documents], return_inverse=True)
    count = min(max(FOLDS, len(documents) // wanted), len(distinct))
    fold_of = (random.permutation(len(distinct)) % count)[group]
    needed = int(np.searchsorted(np.cumsum(np.bincount(fold_of)), wanted)) + 1
    return [documents[fold_of == fold] for fold in range(min(needed, count))]


def _hold_out(examples: _Examples, folds: list[NDArray], subject_counts: NDArray, seed: int) -> HeldOut:
    parts = []
    for fold in folds:
        own = np.isin(examples.document, fold)
        ranker = Ranker.fit(examples.signals[:, ~own], examples.is_subject[~own], seed)
        probability = ranker.probabilities(np.ascontiguousarray(examples.signals[:, own]))
        parts.append((probability, examples.is_subject[own], examples.document[own]))
    documents = np.concatenate(folds)
    probability, is_subject, document = map(np.concatenate, zip(*parts, strict=True))
    return HeldOut(probability, is_subject, document, len(documents), int(subject_counts[documents].sum()))
