"""The paper's method: a binary tree over the most frequent terms, by the cosine of their contexts."""

import re

import numpy as np
from scipy.sparse import csr_array

from superconcept.core import progress
from superconcept.core.errors import InvalidInput
from superconcept.features.weighting import unit_rows
from superconcept.taxonomy.learn.agglomerative import agglomerate
from superconcept.taxonomy.learn.bisecting import bisect
from superconcept.taxonomy.learn.outline import Outline
from superconcept.taxonomy.learn.recipes import Keep, Recipe
from superconcept.text.stopwords import stop_words
from superconcept.text.syntax.contexts import Contexts

_TERM = re.compile(r"\w[\w -]{1,99}")


def frequent_terms(contexts: Contexts, most: int) -> list[str]:
    """The most frequent terms that have any context, and are made of words."""
    terms = {term for term, _ in contexts.pairs} - stop_words("en")
    return sorted(filter(_TERM.fullmatch, terms), key=lambda term: (-contexts.frequency[term], term))[:most]


def context_vectors(contexts: Contexts, terms: list[str]) -> csr_array:
    """Terms x attributes: the counts, with each row scaled to length 1."""
    row = {term: number for number, term in enumerate(terms)}
    cells = sorted(
        (attribute, row[term], n) for (term, attribute), n in contexts.pairs.items() if term in row
    )
    column: dict[str, int] = {}
    numbered = [(term, column.setdefault(attribute, len(column)), n) for attribute, term, n in cells]
    rows, columns, counts = np.array(numbered, np.int32).T
    matrix = csr_array((counts.astype(np.float64), (rows, columns)), shape=(len(terms), len(column)))
    return unit_rows(matrix, np.ones(len(column)))


def learn_tree(contexts: Contexts, recipe: Recipe, keep: Keep | None = None) -> Outline:
    """Cluster those of the ``recipe.terms`` most frequent terms that ``keep`` accepts."""
    terms = frequent_terms(contexts, recipe.terms)
    if keep:
        terms = [term for term, kept in zip(terms, keep(terms), strict=True) if kept]
    if len(terms) < 2:
        raise InvalidInput(
            "Fewer than two terms with a syntactic context are left to cluster. Learn from more English text."
        )
    with progress.step(f"Clustering {len(terms):,} terms"):
        vectors = context_vectors(contexts, terms)
        bisecting = recipe.method == "bisecting"
        children = bisect(vectors, recipe.seed) if bisecting else agglomerate(vectors, recipe.linkage)
    parents: list[list[int]] = [[] for _ in range(2 * len(terms) - 1)]
    for group, pair in enumerate(children.tolist(), len(terms)):
        for child in pair:
            parents[child].append(group)
    return Outline([[term] for term in terms], [contexts.frequency[term] for term in terms], parents)
