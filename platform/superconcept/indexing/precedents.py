"""What labelled documents teach: which texts, words and other subjects go with each subject."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from superconcept.core.parallel import in_threads
from superconcept.features.kernels import Cells
from superconcept.indexing import rows
from superconcept.indexing.linear import fit_subject_weights
from superconcept.indexing.reading import Reading

# Each was raised on development documents until more gained under a tenth of a point of F1.
NEIGHBOURS = 40
_QUERY_FEATURES = 60  # a text's strongest, by which its neighbours are found
_DOCUMENTS_PER_FEATURE = 500
_NEGATIVES_PER_DOCUMENT = 100
_SUBJECTS_PER_FEATURE = 20
_COMPANIONS = 40
_UNSEEN_CASES = 3  # added to the denominator of a share, so that one case of one is no certainty
_PAGE = 2_000

# By concept: the documents that have it as a subject, that mention it, and so on.
COUNTS = ("documents", "mentioning", "mention_precision", "title_precision", "mention_recall", "mention_lift")


class Precedents(NamedTuple):
    subjects: Cells  # documents x concepts
    postings: Cells  # features x documents
    weights: Cells  # features x concepts, of the linear models
    associations: Cells  # features x concepts: the share of the feature's documents that have the subject
    companions: Cells  # concepts x concepts: the share of the first's documents that have the second
    counts: NDArray[np.float32]  # ``COUNTS`` x concepts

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
            _counts(reading, subjects, concepts),
        )

    @property
    def documents(self) -> int:
        return len(self.subjects.starts) - 1

    def neighbours(self, vectors: Cells) -> Cells:
        return _nearest(vectors, self.postings, self.documents)


def _nearest(vectors: Cells, postings: Cells, documents: int) -> Cells:
    """Texts x documents: the cosines of the most similar ones, greatest first."""
    return rows.product(rows.leading(vectors, _QUERY_FEATURES), postings, documents, NEIGHBOURS)


def _examples(reading: Reading, vectors: Cells, subjects: Cells, postings: Cells, concepts: int) -> Cells:
    """Subjects x documents. A document is a negative example of what it mentions or its neighbours have."""
    numbers = np.arange(len(subjects.starts) - 1)

    def voted(first: int) -> Cells:
        nearest = _nearest(rows.taken(vectors, numbers[first : first + _PAGE]), postings, len(numbers))
        return rows.product(nearest, subjects, concepts, _NEGATIVES_PER_DOCUMENT)

    doubtful = rows.stacked(list(in_threads(voted, range(0, len(numbers) + 1, _PAGE))))
    negatives = rows.with_values(rows.joined(doubtful, reading.mentions), -1)
    examples = rows.merged(rows.joined(subjects, negatives), False)
    is_used = np.bincount(subjects.columns, minlength=concepts) > 0
    return rows.transposed(rows.selected(examples, is_used[examples.columns]), concepts)


def _shares_with_subject(groups: Cells, subjects: Cells, preference: NDArray, most: int) -> Cells:
    """For each group of documents, the share that has each subject. ``preference`` weighs which are kept."""
    weighted = rows.with_values(subjects, preference[subjects.columns])
    counts = rows.product(rows.with_values(groups, 1), weighted, len(preference), most)
    sizes = rows.sizes(groups)[rows.row_numbers(counts)]
    return rows.with_values(counts, counts.values / preference[counts.columns] / (sizes + _UNSEEN_CASES))


def _counts(reading: Reading, subjects: Cells, concepts: int) -> NDArray[np.float32]:
    def tally(cells: Cells, weights: NDArray) -> NDArray:
        return np.bincount(cells.columns, weights, concepts)

    def rate(hits: NDArray, cases: NDArray) -> NDArray:
        """Each concept's share of hits, drawn towards that of all concepts where it has few cases."""
        overall = (hits.sum() + 0.5) / (cases.sum() + 1)
        return (hits + 2 * overall) / (cases + 2)

    is_subject = rows.values_at(subjects, reading.mentions, concepts)
    in_title = reading.in_title.values > 0
    documents, mentioning = (
        tally(subjects, subjects.values),
        tally(reading.mentions, np.ones(len(is_subject))),
    )
    both = tally(reading.mentions, is_subject)
    precision = rate(both, mentioning)
    title_precision = rate(tally(reading.in_title, is_subject * in_title), tally(reading.in_title, in_title))
    lift = np.log(precision / rate(np.append(both, 0), np.append(mentioning, 0))[-1])
    counts = [
        np.log1p(documents),
        np.log1p(mentioning),
        precision,
        title_precision,
        rate(both, documents),
        lift,
    ]
    return np.array(counts, np.float32)
