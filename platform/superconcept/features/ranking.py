"""Ranking features by mutual information or chi-square.

The two statistics are equations 1 and 2 of Ankolekar, Seo and Sycara, "Investigating Semantic Knowledge
for Text Learning". Both look only at whether a document has a feature, not at how often.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from superconcept.core.errors import InvalidInput

Scores = NDArray[np.float64]
Columns = NDArray[np.intp]


def presence(X: Any) -> sparse.csr_array:
    """A new sparse matrix with 1.0 wherever ``X``, sparse or dense, is not zero."""
    present = sparse.csr_array(X, dtype=np.float64, copy=True)
    present.sum_duplicates()
    present.eliminate_zeros()
    present.data[:] = 1.0
    return present


def mutual_information(X: Any, Y: Any) -> Scores:
    """Pointwise mutual information, log P(category and feature) / (P(category) P(feature)).

    ``X`` is documents x features and ``Y`` a documents x categories indicator. The result is
    categories x features, in nats, and minus infinity where the two never meet.
    """
    both, with_feature, in_category, documents = _contingency(X, Y)
    # Dividing by the feature's count first makes equal proportions tie exactly.
    lift = both / np.maximum(with_feature, 1) * (documents / np.maximum(in_category, 1))
    return np.log(lift, out=np.full(lift.shape, -np.inf), where=both > 0)


def chi_square(X: Any, Y: Any) -> Scores:
    """Pearson's statistic of each 2x2 table of category against feature, as categories x features.

    Unlike scikit-learn's ``chi2`` it counts the documents that lack the feature. It is 0 where every
    document or none has the feature or the category.
    """
    both, with_feature, in_category, documents = _contingency(X, Y)
    cross = both * documents - in_category * with_feature  # ad - cb
    margins = in_category * (documents - in_category) * (with_feature * (documents - with_feature))
    return documents * cross**2 / np.maximum(margins, 1)


def _contingency(X: Any, Y: Any) -> tuple[Scores, Scores, Scores, int]:
    features, categories = presence(X), presence(Y)
    both = (categories.T.tocsr() @ features).toarray()
    return both, features.sum(axis=0), categories.sum(axis=0)[:, None], features.shape[0]


STATISTICS: dict[str, Callable[[Any, Any], Scores]] = {"mi": mutual_information, "chi2": chi_square}


def ranking(X: Any, Y: Any, method: str) -> tuple[Columns, Scores]:
    """All columns from best to worst, and each column's score: its maximum over the categories.

    Of equal scores, the feature in more documents comes first, and then the earlier column.
    """
    if method not in STATISTICS:
        raise InvalidInput(f"There is no selection method {method!r}. Choose {' or '.join(STATISTICS)}.")
    present = presence(X)
    scores = STATISTICS[method](present, Y).max(axis=0, initial=-np.inf)
    return np.lexsort((-present.sum(axis=0), -scores)), scores


def best_features(X: Any, Y: Any, method: str, k: int) -> Columns:
    """The ``k`` best columns by ``"mi"`` or ``"chi2"`` (see ``ranking``), in ascending order of index."""
    if k < 1:
        raise InvalidInput(f"Cannot select {k} features. Ask for 1 or more.")
    return np.sort(ranking(X, Y, method)[0][:k])
