"""Which documents are worth a person's time: doubtful ones that stand for many other doubtful ones."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from superconcept.classifiers.backends.base import Scores
from superconcept.features.weighting import document_frequency

Rows = NDArray[np.intp]

DOUBTFUL_SHARE = 0.4  # of the unlabelled documents
NOISE = 0.3  # the variance of a label that features cannot explain, where a document's own is about 1
# These keep a round of picks to a fraction of a second.
MOST_DOUBTFUL, MOST_LABELLED, MOST_PICKS, MOST_FEATURES = 900, 700, 300, 4_000


def picking_order(
    margins: Scores, single: bool, unlabelled: Rows, labelled: Rows, features: Callable[[Rows], csr_array]
) -> Rows:
    """The ``unlabelled`` rows, the most useful first. ``margins`` are scores less the thresholds."""
    if single:
        second, best = np.sort(margins[unlabelled], axis=1)[:, -2:].T
        certainty = best - second
    else:
        certainty = np.abs(margins[unlabelled]).min(axis=1)
    by_doubt = unlabelled[np.argsort(certainty, kind="stable")]
    doubtful = by_doubt[: min(int(DOUBTFUL_SHARE * len(by_doubt)), MOST_DOUBTFUL)]
    if len(doubtful) < 2:
        return by_doubt
    X = features(np.concatenate([doubtful, labelled[:MOST_LABELLED]]))
    picks = _most_informative(_covariance(X, len(doubtful)))
    return np.concatenate([by_doubt[picks], np.delete(by_doubt, picks)])


def _covariance(X: csr_array, count: int) -> NDArray[np.float32]:
    """Of the first ``count`` rows' scores under a Gaussian process, once the other rows' labels are known."""
    frequency = document_frequency(X)
    commonest = np.argsort(-frequency, kind="stable")[:MOST_FEATURES]
    shared = X[:, commonest[frequency[commonest] > 1]].toarray()
    likeness = shared @ shared.T
    across, known = likeness[count:, :count], likeness[count:, count:]
    known[np.diag_indices_from(known)] += NOISE
    return likeness[:count, :count] - across.T @ np.linalg.solve(known, across)


def _most_informative(covariance: NDArray[np.float32]) -> list[int]:
    """Again and again, the row whose label would take most from the other rows' variance."""
    picks: list[int] = []
    for _ in range(min(MOST_PICKS, len(covariance))):
        variances = covariance.diagonal()
        gains = (np.einsum("ij,ij->i", covariance, covariance) - variances**2) / (variances + NOISE)
        gains[picks] = -np.inf
        picks.append(best := int(gains.argmax()))
        covariance -= np.outer(covariance[best], covariance[best] / (variances[best] + NOISE))
    return picks


def reason(margins: Scores, names: Sequence[str], single: bool) -> str:
    """Why a document with these margins was picked."""
    if not single:
        return f"It may or may not be {names[int(np.abs(margins).argmin())]}."
    second, best = np.argsort(margins, kind="stable")[-2:]
    return f"It could be {names[best]} or {names[second]}."
