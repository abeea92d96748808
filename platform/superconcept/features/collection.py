"""The counts of terms and concepts in some documents: all that features are made from."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, vstack

from superconcept.core.mentions import MentionTable
from superconcept.core.sparse import csr_of
from superconcept.features.space import ConceptSpace
from superconcept.features.weighting import Counts
from superconcept.text.annotator.tables import mention_table
from superconcept.text.terms import TermCounts, count_terms
from superconcept.text.tokens import tokenize


@dataclass(frozen=True)
class Collection:
    """Some documents, as all that blocks are made from.

    ``terms`` names the columns of ``words``. ``concepts`` counts the mentions by ontology, and ``negated``
    those of them that are negated. ``inputs`` has what blocks read for themselves, by their ``source``.
    """

    terms: list[str]
    words: Counts
    concepts: dict[str, Counts]
    negated: dict[str, csr_array]
    inputs: dict[Hashable, Any] = field(default_factory=dict)

    def __len__(self) -> int:
        return int(self.words.whole.shape[0])

    def __getitem__(self, rows: NDArray[np.integer]) -> "Collection":
        def taken(parts: dict[Any, Any]) -> dict[Any, Any]:
            return {key: part[rows] for key, part in parts.items()}

        return Collection(
            self.terms, self.words[rows], taken(self.concepts), taken(self.negated), taken(self.inputs)
        )


def count(texts: Iterable[str], language: str, spaces: Iterable[ConceptSpace]) -> Collection:
    """Tokenise once, for terms and for every ontology."""
    tokens = tokenize(texts)
    terms = count_terms(tokens, language)
    concepts, negated = {}, {}
    for space in spaces:
        table, width = mention_table(space.annotator, tokens), space.hierarchy.size
        concepts[space.name] = Counts(
            _matrix(table, table.count, width), _matrix(table, table.title_count, width)
        )
        negated[space.name] = _matrix(table, table.negated_count, width)
    return Collection(terms.names, Counts(terms.counts, terms.title_counts), concepts, negated)


def _matrix(table: MentionTable, values: NDArray, width: int) -> csr_array:
    """Documents x concepts of one of the table's counts. Its rows are in order already."""
    kept = values > 0
    starts = table.document[kept].searchsorted(np.arange(table.documents + 1))
    return csr_of(values[kept].astype(np.int32), table.concept[kept], starts, width)


def joined(pages: Iterable[TermCounts]) -> tuple[list[str], Counts]:
    """One vocabulary, sorted, and one matrix from the term counts of consecutive pages of documents."""
    column: dict[str, int] = {}
    parts = [
        (
            np.array([column.setdefault(name, len(column)) for name in page.names], int),
            page.counts,
            page.title_counts,
        )
        for page in pages
    ]
    terms = sorted(column)
    place = np.empty(len(terms), np.int32)
    place[[column[term] for term in terms]] = np.arange(len(terms))

    def widened(page: csr_array, columns: NDArray) -> csr_array:
        return csr_array(
            (page.data, place[columns][page.indices], page.indptr), shape=(page.shape[0], len(terms))
        )

    whole = vstack([widened(counts, columns) for columns, counts, _ in parts], format="csr")
    return terms, Counts(
        whole, vstack([widened(title, columns) for columns, _, title in parts], format="csr")
    )
