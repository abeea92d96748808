"""What labelled documents teach: which texts, words and other subjects go with each subject."""

from typing import NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray

from superconcept.core.parallel import in_threads
from superconcept.features.kernels import Cells
from superconcept.indexing import rows
from superconcept.indexing.linear import fit_subject_weights
from superconcept.indexing.reading import Reading

# These sizes trade time for accuracy, like those in candidates.py, and were tried doubled with them.
_NEIGHBOURS = 40
_QUERY_FEATURES = 60  # a text's strongest, by which its neighbours are found
_DOCUMENTS_PER_FEATURE = 500
_NEGATIVES_PER_DOCUMENT = 100
_SUBJECTS_PER_FEATURE = 20
_COMPANIONS = 40
_UNSEEN_CASES = 3  # added to the denominator of a share, so that one case of one is no certainty
_PAGE = 2_000


class SubjectRecord(NamedTuple):
    """By concept, how it has fared in the labelled documents."""

    documents: NDArray[np.float32]  # the logarithm of how many have it as a subject
    mentioning: NDArray[np.float32]  # and of how many mention it
    mention_precision: NDArray[np.float32]  # the share of those that have it as a subject
    title_precision: NDArray[np.float32]  # the same for mentions in the title
    mention_recall: NDArray[np.float32]  # the share of its documents that mention it
    mention_lift: NDArray[np.float32]  # the logarithm of its mention precision over that of all concepts


class Precedents(NamedTuple):
    subjects: Cells  # documents x concepts
    postings: Cells  # features x documents
    weights: Cells  # features x concepts, of the linear models
    associations: Cells  # features x concepts: the share of the feature's documents that have the subject
    companions: Cells  # concepts x concepts: the share of the first's documents that have the second
    record: SubjectRecord

    @classmethod
    def fit(
        cls, reading: Reading, vectors: Cells, subjects: Cells, width: int, concepts: int
    ) -> "Precedents":
        """``vectors`` has ``width`` columns, and ``subjects`` has a 1 for each of a document's labels."""
        by_feature, by_subject = rows.transposed(vectors, width), rows.transposed(subjects, concepts)
        postings = rows.greatest(by_feature, _DOCUMENTS_PER_FEATURE)
        examples = _examples(reading, vectors, subjects, postings, concepts)
        companions = _shares_with_subject(by_subject, subjects, np.ones(concepts), _COMPANIONS)
        rarity = 1 / np.sqrt(1 + rows.sizes(by_subject))
        return cls(
            subjects,
            postings,
            fit_subject_weights(vectors, examples, width),
            _shares_with_subject(by_feature, subjects, rarity, _SUBJECTS_PER_FEATURE),
            rows.selected(companions, companions.columns != rows.row_numbers(companions)),
            _record(reading, subjects, concepts),
        )


@njit(cache=True, nogil=True)
def nearest_documents(vectors: Cells, postings: Cells, documents: int) -> Cells:
    """Texts x documents: the cosines of the most similar ones, greatest first."""
    strongest = rows.leading(vectors, np.int64(_QUERY_FEATURES))
    return rows.product(strongest, postings, documents, np.int64(_NEIGHBOURS))


def _examples(reading: Reading, vectors: Cells, subjects: Cells, postings: Cells, concepts: int) -> Cells:
    """Subjects x documents. A document is a negative example of what it mentions or its neighbours have."""
    numbers = np.arange(len(subjects.starts) - 1)

    def voted(first: int) -> Cells:
        nearest = nearest_documents(
            rows.taken(vectors, numbers[first : first + _PAGE]), postings, len(numbers)
        )
        return rows.product(nearest, subjects, concepts, _NEGATIVES_PER_DOCUMENT)

    doubtful = rows.stacked(list(in_threads(voted, range(0, len(numbers) + 1, _PAGE))))
    negatives = rows.with_values(rows.joined(doubtful, reading.mentions), -1)
    examples = rows.distinct(rows.joined(subjects, negatives))
    is_used = np.bincount(subjects.columns, minlength=concepts) > 0
    return rows.transposed(rows.selected(examples, is_used[examples.columns]), concepts)


def _shares_with_subject(groups: Cells, subjects: Cells, preference: NDArray, most: int) -> Cells:
    """For each group of documents, the share that has each subject. ``preference`` weighs which are kept."""
    weighted = rows.with_values(subjects, preference[subjects.columns])
    counts = rows.product(rows.with_values(groups, 1), weighted, len(preference), most)
    sizes = rows.sizes(groups)[rows.row_numbers(counts)]
    return rows.with_values(counts, counts.values / preference[counts.columns] / (sizes + _UNSEEN_CASES))


def _record(reading: Reading, subjects: Cells, concepts: int) -> SubjectRecord:
    def tally(cells: Cells, counted: NDArray[np.bool_]) -> NDArray[np.int64]:
        return np.bincount(cells.columns[counted], minlength=concepts)

    is_subject, in_title = (
        rows.values_at(subjects, reading.mentions, concepts) > 0,
        reading.in_title.values > 0,
    )
    documents = tally(subjects, subjects.values > 0)
    mentioning, both = (
        tally(reading.mentions, reading.mentions.values > 0),
        tally(reading.mentions, is_subject),
    )
    precision = _rates(both, mentioning)
    record = SubjectRecord(
        documents=np.log1p(documents),
        mentioning=np.log1p(mentioning),
        mention_precision=precision,
        title_precision=_rates(
            tally(reading.in_title, is_subject & in_title), tally(reading.in_title, in_title)
        ),
        mention_recall=_rates(both, documents),
        mention_lift=np.log(precision / _overall_rate(both, mentioning)),
    )
    return SubjectRecord(*np.array(record, np.float32))


def _rates(hits: NDArray, cases: NDArray) -> NDArray:
    """Each concept's share of hits, as if it had two more cases at the rate of all concepts."""
    return (hits + 2 * _overall_rate(hits, cases)) / (cases + 2)


def _overall_rate(hits: NDArray, cases: NDArray) -> float:
    return (hits.sum() + 0.5) / (cases.sum() + 1)
