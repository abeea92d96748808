"""AdaBoost with decision stumps on sparse binary features."""

from numbers import Integral
from typing import Any, NamedTuple, Self

import numpy as np
from numba import njit
from numpy.typing import NDArray
from scipy import sparse
from scipy.special import expit, log_expit, softmax
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import Tags, check_scalar
from sklearn.utils.multiclass import type_of_target
from sklearn.utils.validation import check_is_fitted, column_or_1d, validate_data

from superconcept.core.parallel import spread
from superconcept.features.ranking import presence
from superconcept.features.selection import indicator

TIE = 1e-9  # edges this close are equal, and one this small is none
LEAST_ERROR = 1e-10  # a perfect stump votes as if it erred this much
MOST_DRIFT = 1e3  # how far rounding errors may be magnified before the sums are taken afresh


class StumpBoostClassifier(ClassifierMixin, BaseEstimator):
    """Discrete AdaBoost (Freund and Schapire) over stumps that ask whether a feature is present.

    Any value but zero means present. Each round takes the stump of least weighted error e, which may be
    the one that answers the same for every document, and gives it the vote log((1 - e) / e) / 2. Of equal
    stumps the constant one wins, and then the earliest column. Boosting ends early after a perfect stump,
    or when none beats chance. Several classes, or the columns of an indicator matrix, are boosted one
    against the rest, on all cores.

    Attributes
    ----------
    coef_, intercept_ : arrays of shape (problems, features) and (problems,)
        The whole model: ``decision_function(X)`` is ``(X != 0) @ coef_.T + intercept_``.
        Two classes make one problem.
    stumps_, votes_ : lists with one array per problem
        Each round's column, or -1 for the constant stump, and its vote. The vote is added where the
        feature is present and subtracted elsewhere; the constant stump's is always subtracted.

    Examples
    --------
    >>> model = StumpBoostClassifier().fit([[1, 0], [1, 1], [0, 1]], ["heart", "heart", "lung"])
    >>> model.predict([[3, 0], [0, 0]]).tolist()
    ['heart', 'lung']
    """

    def __init__(self, n_estimators: int = 1000) -> None:
        self.n_estimators = n_estimators

    def fit(self, X: Any, y: Any) -> Self:
        check_scalar(self.n_estimators, "n_estimators", Integral, min_val=1)
        X, y = validate_data(self, X, y, accept_sparse=["csr", "csc"], multi_output=True)
        self.multilabel_ = type_of_target(y, input_name="y") == "multilabel-indicator"
        if not self.multilabel_ and y.shape[1:] == (1,):
            y = column_or_1d(y, warn=True)
        self.classes_, held = indicator(y)
        if len(self.classes_) == 2 and not self.multilabel_:
            held = held[:, 1:]

        self.stumps_, self.votes_, self.coef_, self.intercept_ = boost(X, held, int(self.n_estimators))
        return self

    def decision_function(self, X: Any) -> NDArray[np.float64]:
        """The sum of the stumps' votes: one number a document for two classes, else one for each class."""
        check_is_fitted(self)
        X = validate_data(self, X, accept_sparse=["csr", "csc"], reset=False)
        used = np.flatnonzero(self.coef_.any(axis=0))
        margins = presence(X[:, used]) @ self.coef_[:, used].T + self.intercept_
        return margins[:, 0] if len(self.classes_) == 2 and not self.multilabel_ else margins

    def predict(self, X: Any) -> NDArray[Any]:
        margins = self.decision_function(X)
        if self.multilabel_:
            return (margins > 0).astype(int)
        return self.classes_[(margins > 0).astype(int) if margins.ndim == 1 else margins.argmax(axis=1)]

    def predict_proba(self, X: Any) -> NDArray[np.float64]:
        """Probabilities that read twice the vote as log-odds. After many rounds they are overconfident."""
        odds = 2 * self.decision_function(X)
        if self.multilabel_:
            return expit(odds)
        return expit(np.column_stack([-odds, odds])) if odds.ndim == 1 else softmax(log_expit(odds), axis=1)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        tags.classifier_tags.multi_label = True
        tags.classifier_tags.poor_score = True  # on real-valued data, where everything is present
        return tags


class Boosted(NamedTuple):
    """For each problem, its rounds' columns and votes, and what they add up to."""

    stumps: list[NDArray[np.intp]]
    votes: list[NDArray[np.float64]]
    weights: NDArray[np.float64]  # problems x features
    bias: NDArray[np.float64]


def boost(X: Any, Y: NDArray[np.bool_], rounds: int) -> Boosted:
    """Boost each column of ``Y`` against the rest, on all cores."""
    problems = (np.ascontiguousarray(column, dtype=np.uint8) for column in Y.T)
    fitted = list(spread(_fit_one, (_layout(presence(X)), rounds), problems))
    weights = np.zeros((len(fitted), X.shape[1]))
    for row, (stumps, votes) in zip(weights, fitted, strict=True):
        np.add.at(row, stumps[stumps >= 0], 2 * votes[stumps >= 0])
    bias = np.array([-votes.sum() for _, votes in fitted])
    return Boosted([stumps for stumps, _ in fitted], [votes for _, votes in fitted], weights, bias)


class _Layout(NamedTuple):
    """The distinct columns by row and by column. Column 0 is empty: it is the constant stump."""

    row_starts: NDArray[np.uint64]
    row_features: NDArray[np.unsignedinteger[Any]]
    column_starts: NDArray[np.uint64]
    column_documents: NDArray[np.uint32]
    original: NDArray[np.intp]  # each column's index in the caller's matrix
    sign: NDArray[np.float64]  # -1 where the column lists the documents that lack the feature


def _layout(present: sparse.csr_array) -> _Layout:
    documents = present.shape[0]
    columns = sparse.hstack(
        [sparse.csc_array((documents, 1), dtype=bool), present.astype(bool).tocsc()], "csc"
    )
    # A superconcept often repeats its only child's column, and a repeat can never win a round. Columns are
    # told apart by the sum, modulo 2**64, of a random number for each of their documents.
    marks = np.random.default_rng(0).integers(2**64, size=documents, dtype=np.uint64)
    distinct = np.sort(np.unique(columns.T @ marks, return_index=True)[1])
    columns = columns[:, distinct]
    # A feature that most documents hold is cheaper to follow through those that lack it.
    common = np.diff(columns.indptr) > documents / 2
    if common.any():
        starts = np.append(0, np.cumsum(common * documents))
        everyone = np.tile(np.arange(documents), common.sum())
        columns = columns != sparse.csc_array((np.ones(len(everyone), bool), everyone, starts), columns.shape)
    rows = columns.tocsr()
    return _Layout(
        rows.indptr.astype(np.uint64),
        rows.indices.astype(np.uint16 if len(distinct) <= 2**16 else np.uint32),
        columns.indptr.astype(np.uint64),
        columns.indices.astype(np.uint32),
        distinct - 1,
        np.where(common, -1.0, 1.0),
    )


def _fit_one(
    shared: tuple[_Layout, int], labels: NDArray[np.uint8]
) -> tuple[NDArray[np.intp], NDArray[np.float64]]:
    layout, rounds = shared
    stumps, votes = _boost(*layout[:4], labels, rounds)
    return layout.original[stumps], votes * layout.sign[stumps]


@njit(cache=True, nogil=True)
def _boost(
    row_starts: Any, row_features: Any, column_starts: Any, column_documents: Any, labels: Any, rounds: int
) -> tuple[Any, Any]:
    """Boost one problem. A document's true weight is ``weights[document] * scale[its label]``.

    A round multiplies the weights of all documents that lack the chosen feature by one factor per class.
    That goes into ``scale``, so only the documents that hold the feature are visited.
    """
    features = len(column_starts) - 1
    weights = np.ones(len(labels))
    sums = np.zeros((2, features))  # of weights, by label, over the documents that hold each feature
    total, peak, scale = np.zeros(2), np.zeros(2), np.ones(2)
    stumps, votes = np.zeros(rounds, np.int64), np.zeros(rounds)
    stale, done = True, 0
    while done < rounds:
        if stale:
            sums[:] = 0.0
            total[:] = 0.0
            for document in range(len(labels)):
                label = labels[document]
                weights[document] *= scale[label]
                total[label] += weights[document]
                _add(sums[label], row_features, row_starts, document, weights[document])
            peak[0], peak[1] = total[0], total[1]
            scale[:] = 1.0 / (total[0] + total[1])

        balance = scale[1] * total[1] - scale[0] * total[0]
        best, edge = _best_stump(sums[1], 2 * scale[1], sums[0], 2 * scale[0], balance)
        if abs(edge) <= TIE:
            break
        error = max((1 - abs(edge)) / 2, LEAST_ERROR)
        vote = np.copysign(np.log((1 - error) / error) / 2, edge)
        stumps[done], votes[done] = best, vote
        done += 1
        if error == LEAST_ERROR:
            break

        factors = (np.exp(2 * vote), np.exp(-2 * vote))
        for entry in range(column_starts[best], column_starts[best + 1]):
            holder = column_documents[entry]
            label = labels[holder]
            before = weights[holder]
            weights[holder] = before * factors[label]
            change = weights[holder] - before
            total[label] += change
            _add(sums[label], row_features, row_starts, holder, change)
        scale[0] *= np.exp(-vote)
        scale[1] *= np.exp(vote)
        mass = scale[0] * total[0] + scale[1] * total[1]
        stale = False
        for side in range(2):
            scale[side] /= mass
            peak[side] = max(peak[side], total[side])
            stale |= peak[side] * scale[side] > MOST_DRIFT or scale[side] < 1e-100
    return stumps[:done], votes[:done]


@njit(cache=True, nogil=True, inline="always")
def _add(sums: Any, row_features: Any, row_starts: Any, document: int, amount: float) -> None:
    for entry in range(row_starts[document], row_starts[document + 1]):
        sums[row_features[entry]] += amount


@njit(cache=True, nogil=True)
def _best_stump(
    positive: Any, positive_scale: float, negative: Any, negative_scale: float, balance: float
) -> tuple[int, float]:
    """The first stump whose edge (weight answered rightly less weight answered wrongly) is largest."""
    best, best_edge, to_beat = 0, -balance, abs(balance) + TIE
    for start in range(0, len(positive), 64):
        # Counting has no branch, so it runs on vectors; few blocks hold a better stump.
        ups, downs, better = positive[start : start + 64], negative[start : start + 64], 0
        for i in range(len(ups)):
            better += abs(ups[i] * positive_scale - downs[i] * negative_scale - balance) > to_beat
        if better:
            for i in range(len(ups)):
                edge = ups[i] * positive_scale - downs[i] * negative_scale - balance
                if abs(edge) > to_beat:
                    best, best_edge, to_beat = start + i, edge, abs(edge) + TIE
    return best, best_edge
