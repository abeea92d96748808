"""The counts of terms and concepts in some documents: all that features are made from."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, vstack

from superconcept.features.space import ConceptSpace
from superconcept.features.weighting import Counts, sparse_counts
from superconcept.text.annotator.tables import mention_table
from superconcept.text.terms import TermCounts, count_terms
from superconcept.text.tokens import tokenize


@dataclass(frozen=True)
class Collection:
    """``terms`` names the columns of ``words``. ``concepts`` has the plain mentions by ontology."""

    terms: list[str]
    words: Counts
    concepts: dict[str, Counts]

    def __len__(self) -> int:
        return int(self.words.whole.shape[0])

    def __getitem__(self, rows: NDArray[np.integer]) -> "Collection":
        return Collection(self.terms, self.words[rows], {name: c[rows] for name, c in self.concepts.items()})


def count(texts: Iterable[str], language: str, spaces: Iterable[ConceptSpace]) -> Collection:
    """Tokenise once, for terms and for every ontology."""
    tokens = tokenize(texts)
    terms, concepts = count_terms(tokens, language), {}
    for space in spaces:
        table, shape = mention_table(space.annotator, tokens), (len(tokens), space.hierarchy.size)
        whole, title = (
            sparse_counts(table.document, table.concept, v, shape) for v in (table.count, table.title_count)
        )
        concepts[space.name] = Counts(whole, title)
    return Collection(terms.names, Counts(terms.counts, terms.title_counts), concepts)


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
