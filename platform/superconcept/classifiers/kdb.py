"""Sahami's k-dependence Bayesian classifier on sparse binary features."""

from collections.abc import Iterator, Sequence
from numbers import Integral, Real
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.special import log_softmax, xlogy
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import Tags, check_scalar
from sklearn.utils.validation import check_is_fitted, validate_data

from superconcept.features.ranking import Columns, Scores, presence
from superconcept.features.selection import indicator

PAIRS_AT_ONCE = 250_000
DECIMALS = 12  # information that agrees this far is a tie


class KDBClassifier(ClassifierMixin, BaseEstimator):
    """A Bayesian network in which each feature depends on the class and on up to ``k`` other features.

    Any value but zero means present. Features are ranked by their expected mutual information with the
    class. Each takes as parents the ``k`` higher-ranked features with which it has the most mutual
    information given the class, so the network has no cycle. Ties go to the earlier column in the ranking
    and to the higher rank among parents. ``k=0`` is Bernoulli naive Bayes.

    Parameters
    ----------
    k : the most parents of a feature, besides the class. Tables hold only the combinations of parents
        that occur in training, so a large ``k`` is affordable.
    alpha : added to every count in the tables.
    links : pairs of columns, such as an ontology's links. If given, a feature's parents come only from
        the columns that it is paired with, in either order.

    Attributes
    ----------
    ranking_ : the columns from most to least informative.
    parents_, strengths_ : for each column, its parents from strongest to weakest, and the conditional
        mutual information with each in nats.

    Examples
    --------
    >>> X, y = [[0, 0], [0, 1], [1, 0], [1, 1]], ["same", "differ", "differ", "same"]
    >>> KDBClassifier(k=1).fit(X, y).predict(X).tolist()
    ['same', 'differ', 'differ', 'same']
    """

    def __init__(
        self, k: int = 2, alpha: float = 1.0, links: Sequence[tuple[int, int]] | None = None
    ) -> None:
        self.k = k
        self.alpha = alpha
        self.links = links

    def fit(self, X: Any, y: Any) -> Self:
        check_scalar(self.k, "k", Integral, min_val=0)
        check_scalar(self.alpha, "alpha", Real, min_val=0, include_boundaries="neither")
        X, y = validate_data(self, X, y, accept_sparse=["csr", "csc"])
        self.classes_, held = indicator(y)
        self.class_log_prior_ = np.log(held.mean(axis=0))
        present = presence(X).astype(np.int32)
        by_class = [present[members] for members in held.T]
        self.ranking_ = _ranking(by_class)

        allowed = None if self.links is None else _adjacency(self.links, self.ranking_)
        found = list(_strongest([part[:, self.ranking_] for part in by_class], self.k, allowed))
        ranks = np.argsort(self.ranking_)
        self.parents_ = [self.ranking_[found[rank][0]] for rank in ranks]
        self.strengths_ = [found[rank][1] for rank in ranks]

        columns, labels = present.tocsc(), held.argmax(axis=1)
        self._tables = [self._table(columns, feature, labels) for feature in range(X.shape[1])]
        return self

    def _table(self, columns: sparse.csc_array, feature: int, labels: Columns) -> tuple[Any, Scores]:
        """The combinations of parents seen, and log P(value | combination, class); unseen ones come last."""
        keys = _combinations(columns, self.parents_[feature])
        seen = np.unique(np.append(keys[keys > 0], 0))
        shape = (len(seen) + 1, 2, len(self.classes_))
        cells = 2 * np.searchsorted(seen, keys)
        cells[_holders(columns, feature)] += 1
        counts = np.bincount(cells * shape[2] + labels, minlength=np.prod(shape)).reshape(shape) + self.alpha
        return seen, np.log(counts / counts.sum(axis=1, keepdims=True)).reshape(-1, shape[2])

    def dense_tables(self) -> tuple[Columns, Scores]:
        """Features x ``k`` parents (-1 for none), and log P by feature, combination, presence and class."""
        parents = np.full((len(self.parents_), self.k), -1)
        tables = []
        for feature, (seen, table) in enumerate(self._tables):
            parents[feature, : len(self.parents_[feature])] = self.parents_[feature]
            tables.append(table.reshape(len(seen) + 1, 2, -1)[_table_rows(seen, np.arange(2**self.k))])
        return parents, np.array(tables)

    def predict_joint_log_proba(self, X: Any) -> Scores:
        """log P(document, class), as documents x classes."""
        check_is_fitted(self)
        columns = presence(validate_data(self, X, accept_sparse=["csr", "csc"], reset=False)).tocsc()
        joint = np.tile(self.class_log_prior_, (columns.shape[0], 1))
        for feature, (seen, table) in enumerate(self._tables):
            keys = _combinations(columns, self.parents_[feature])
            cells = 2 * _table_rows(seen, keys)
            cells[_holders(columns, feature)] += 1
            joint += table.take(cells, axis=0)
        return joint

    def predict_log_proba(self, X: Any) -> Scores:
        return log_softmax(self.predict_joint_log_proba(X), axis=1)

    def predict_proba(self, X: Any) -> Scores:
        return np.exp(self.predict_log_proba(X))

    def predict(self, X: Any) -> NDArray[Any]:
        best = self.predict_joint_log_proba(X).argmax(axis=1)
        return self.classes_[best]

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        tags.classifier_tags.poor_score = True  # on real-valued data, where everything is present
        return tags


def _table_rows(seen: NDArray[Any], combinations: NDArray[Any]) -> Columns:
    rows = np.searchsorted(seen, combinations)
    return np.where(seen.take(rows, mode="clip") == combinations, rows, len(seen))


def _holders(columns: sparse.csc_array, feature: int) -> Columns:
    return columns.indices[columns.indptr[feature] : columns.indptr[feature + 1]]


def _combinations(columns: sparse.csc_array, parents: Columns) -> NDArray[Any]:
    """For each document, a number with one bit for each parent that it holds."""
    keys = np.zeros(columns.shape[0], dtype=np.int64 if len(parents) < 63 else object)
    for bit, parent in enumerate(parents):
        keys[_holders(columns, parent)] += 1 << bit
    return keys


def _ranking(by_class: list[sparse.csr_array]) -> Columns:
    """Columns by falling I(feature; class), which is H(feature) - H(feature | class)."""

    def entropy(counts: Any, documents: int) -> Scores:
        return -xlogy(counts, counts / documents) - xlogy(documents - counts, 1 - counts / documents)

    counts, sizes = [part.sum(axis=0) for part in by_class], [part.shape[0] for part in by_class]
    information = entropy(sum(counts), sum(sizes)) - sum(map(entropy, counts, sizes))
    return np.argsort(-(information / sum(sizes)).round(DECIMALS), kind="stable")


def _adjacency(links: Sequence[tuple[int, int]], ranking: Columns) -> sparse.csr_array:
    """Which pairs of ranks are linked."""
    pairs, size = np.asarray(links), len(ranking)
    if pairs.size and not (
        pairs.shape[1:] == (2,) and pairs.dtype.kind in "iu" and 0 <= pairs.min() <= pairs.max() < size
    ):
        raise ValueError(f"links must be pairs of column indices from 0 to {size - 1}.")
    ends = np.argsort(ranking)[pairs.astype(np.intp).reshape(-1, 2)]
    linked = sparse.csr_array((np.ones(len(ends), dtype=bool), tuple(ends.T)), shape=(size, size))
    return linked + linked.T


def _strongest(
    by_class: list[sparse.csr_array], k: int, allowed: sparse.csr_array | None
) -> Iterator[tuple[Columns, Scores]]:
    """For each column, the ``k`` earlier ones that tell most about it given the class, and how much."""
    features, documents = by_class[0].shape[1], sum(part.shape[0] for part in by_class)
    if k == 0:
        yield from [(np.zeros(0, dtype=np.intp), np.zeros(0))] * features
        return
    n_log_n = xlogy(np.arange(documents + 1), np.arange(documents + 1))
    classes = [(part, part.T.tocsr(), part.sum(axis=0)) for part in by_class]
    block = max(PAIRS_AT_ONCE // features, 1)
    for start in range(0, features, block):
        stop = min(start + block, features)
        information = np.zeros((stop - start, stop))
        for part, transposed, counts in classes:
            size, ours, theirs = part.shape[0], counts[start:stop, None], counts[:stop]
            both = (transposed[start:stop] @ part).toarray()[:, :stop]
            for cell in (both, ours - both, theirs - both, size - ours - theirs + both):
                information += n_log_n[cell]
            margin = n_log_n[counts] + n_log_n[size - counts]
            information += n_log_n[size] - margin[start:stop, None] - margin[:stop]
        information = (information / documents).round(DECIMALS).clip(min=0)
        for rank, row in enumerate(information, start):
            options = np.arange(rank) if allowed is None else np.flatnonzero(allowed[[rank], :rank].toarray())
            if len(options) > k:
                options = options[row[options] >= np.partition(row[options], -k)[-k]]
            parents = options[np.argsort(-row[options], kind="stable")[:k]]
            yield parents, row[parents]
