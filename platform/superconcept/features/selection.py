"""scikit-learn selectors that choose features by a statistic, by an ontology, or by both at once."""

import re
from collections.abc import Callable, Sequence
from itertools import chain, zip_longest
from numbers import Integral
from typing import Any, Self

import networkx as nx
import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.base import BaseEstimator
from sklearn.feature_selection import SelectorMixin
from sklearn.utils import Tags, check_scalar
from sklearn.utils.multiclass import type_of_target
from sklearn.utils.validation import check_is_fitted, validate_data

from superconcept.core.lookup import ConceptIndex
from superconcept.core.ontology import Ontology
from superconcept.features.ranking import Columns, ranking


def indicator(y: Any) -> tuple[NDArray[Any], NDArray[np.bool_]]:
    """The classes of a scikit-learn target, and a documents x classes array of who has which."""
    kind = type_of_target(y, input_name="y", raise_unknown=True)
    if kind == "multilabel-indicator":
        held = (y.toarray() if sparse.issparse(y) else np.asarray(y)) > 0
        return np.arange(held.shape[1]), held
    if kind not in ("binary", "multiclass"):
        raise ValueError(f"Unknown label type: {kind}. Give one label a row, or an indicator matrix.")
    classes, codes = np.unique(np.ravel(y), return_inverse=True)
    return classes, codes[:, None] == np.arange(len(classes))


def concepts_by_distance(ontology: Ontology, core: str | None) -> list[int]:
    """Positions of concepts, nearest to ``core`` first, along broader and related links in either direction.

    Concepts at one distance keep the ontology's order, and those that no path reaches come last.
    """
    concepts = ontology.concepts
    if core is None:
        return list(range(len(concepts)))
    start = ConceptIndex.of(ontology).get(core).id
    graph = nx.Graph((c.id, other) for c in concepts for other in (*c.broader, *(to for _, to in c.related)))
    graph.add_node(start)
    distance = nx.single_source_shortest_path_length(graph, start)
    return sorted(range(len(concepts)), key=lambda p: distance.get(concepts[p].id, len(concepts)))


def alternate(first: Columns, second: Columns) -> Columns:
    """One ranking from two, which take turns. A column that both name stands at its earlier place."""
    turns = chain.from_iterable(zip_longest(first.tolist(), second.tolist()))
    return np.array([column for column in dict.fromkeys(turns) if column is not None], dtype=np.intp)


class _RankingSelector(SelectorMixin, BaseEstimator):
    """Keeps the first ``k`` columns of ``ranking_``, or all of them for None."""

    k: int | None

    def fit(self, X: Any, y: Any = None) -> Self:
        if self.k is not None:
            check_scalar(self.k, "k", Integral, min_val=1)
        if self.__sklearn_tags__().target_tags.required:
            X, y = validate_data(self, X, y, accept_sparse="csr", multi_output=True)
        else:
            X = validate_data(self, X, accept_sparse="csr")
        self.ranking_ = self._rank(X, y)
        return self

    def _rank(self, X: Any, y: Any) -> Columns:
        raise NotImplementedError

    def _get_support_mask(self) -> NDArray[np.bool_]:
        check_is_fitted(self)
        mask = np.zeros(self.n_features_in_, dtype=bool)
        mask[self.ranking_[: self.k]] = True
        return mask

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        tags.target_tags.required = True
        return tags


class _StatisticSelector(_RankingSelector):
    _method: str

    def __init__(self, k: int | None = 100) -> None:
        self.k = k

    def _rank(self, X: Any, y: Any) -> Columns:
        order, self.scores_ = ranking(X, indicator(y)[1], self._method)
        return order


class MutualInformationSelector(_StatisticSelector):
    """Keeps the ``k`` features of highest pointwise mutual information with any class.

    ``scores_`` has each column's score and ``ranking_`` the columns from best to worst.
    """

    _method = "mi"


class ChiSquareSelector(_StatisticSelector):
    """Keeps the ``k`` features of highest 2x2 chi-square with any class.

    ``scores_`` has each column's score and ``ranking_`` the columns from best to worst.
    """

    _method = "chi2"


class OntologySelector(_RankingSelector):
    """Keeps the columns that are words of an ontology's labels, nearest to the concept ``core`` first.

    ``vocabulary`` names the columns. A phrase counts as its single words, and a word without a column is
    passed over, so fewer than ``k`` may be kept. ``analyzer`` turns a label into column names; by default
    they are its words in lower case. Labels of documents are not used.
    """

    def __init__(
        self,
        ontology: Ontology,
        vocabulary: Sequence[str],
        core: str | None = None,
        k: int | None = None,
        analyzer: Callable[[str], Sequence[str]] | None = None,
    ) -> None:
        self.ontology = ontology
        self.vocabulary = vocabulary
        self.core = core
        self.k = k
        self.analyzer = analyzer

    def _rank(self, X: Any, y: Any) -> Columns:
        if len(self.vocabulary) != X.shape[1]:
            raise ValueError(f"The vocabulary names {len(self.vocabulary)} columns, but X has {X.shape[1]}.")
        column = {word: index for index, word in enumerate(self.vocabulary)}
        analyzer = self.analyzer or (lambda label: re.findall(r"[^\W_]+", label.lower()))
        nearest = (self.ontology.concepts[p] for p in concepts_by_distance(self.ontology, self.core))
        words = dict.fromkeys(word for c in nearest for label in c.synonyms for word in analyzer(label))
        return np.array([column[word] for word in words if word in column], dtype=np.intp)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.target_tags.required = False
        return tags


class CombinedSelector(OntologySelector):
    """Keeps ``k`` columns, picked in turn by the ontology and by a statistic, ``"chi2"`` or ``"mi"``."""

    def __init__(
        self,
        ontology: Ontology,
        vocabulary: Sequence[str],
        core: str | None = None,
        k: int | None = 100,
        analyzer: Callable[[str], Sequence[str]] | None = None,
        method: str = "chi2",
    ) -> None:
        super().__init__(ontology, vocabulary, core, k, analyzer)
        self.method = method

    def _rank(self, X: Any, y: Any) -> Columns:
        return alternate(super()._rank(X, y), ranking(X, indicator(y)[1], self.method)[0])

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.target_tags.required = True
        return tags
