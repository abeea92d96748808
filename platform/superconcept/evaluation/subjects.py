"""Measures of subject indexing. Matrices are documents x concepts and sparse; results are fractions of 1."""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from superconcept.evaluation.measures import ratio


def subject_scores(
    truth: csr_array, predicted: csr_array, probabilities: csr_array, superconcepts: csr_array
) -> dict[str, float]:
    """The measures that indexers compare by.

    Parameters
    ----------
    truth, predicted : 1 for each subject, and for each suggestion that passed the threshold.
    probabilities : the scores of all candidates. The measures with ``@`` take the best so many, whatever
        the threshold, and average over the documents that have a subject.
    superconcepts : concepts x concepts, positive for each concept above another and for the concept itself.

    Returns
    -------
    ``micro_precision``, ``micro_recall`` and ``micro_f1`` pool all documents' subjects, and ``document_f1``
    averages over documents. ``hierarchical_f1`` is micro-F1 after every subject and suggestion is joined by
    its superconcepts, so a near miss keeps the credit for those that it shares. Then come ``f1@5``,
    ``precision@1``, ``@3`` and ``@5``, and ``ndcg@5`` and ``@10``.
    """
    hits, wanted, given = _overlap(truth, predicted)
    shared, wanted_above, given_above = _overlap(truth @ superconcepts, predicted @ superconcepts)
    scores = {
        "micro_precision": ratio(hits.sum(), given.sum()),
        "micro_recall": ratio(hits.sum(), wanted.sum()),
        "micro_f1": ratio(2 * hits.sum(), wanted.sum() + given.sum()),
        "document_f1": _mean(np.where(wanted + given, ratio(2 * hits, wanted + given), 1)),
        "hierarchical_f1": ratio(2 * shared.sum(), wanted_above.sum() + given_above.sum()),
    }
    indexed = np.flatnonzero(wanted)
    scores |= _ranking_scores(truth[indexed], probabilities[indexed])
    return {name: float(value) for name, value in scores.items()}


def _overlap(truth: csr_array, predicted: csr_array) -> tuple[NDArray, NDArray, NDArray]:
    """For each document, its hits, its true concepts and its predicted ones."""
    truth, predicted = truth > 0, predicted > 0
    return truth.multiply(predicted).sum(axis=1), truth.sum(axis=1), predicted.sum(axis=1)


def _ranking_scores(truth: csr_array, probabilities: csr_array) -> dict[str, NDArray]:
    right = _right_by_rank(truth, probabilities, 10)
    wanted, offered = (truth > 0).sum(axis=1), np.diff(probabilities.indptr)
    scores = {"f1@5": _mean(ratio(2 * right[:, :5].sum(axis=1), wanted + np.minimum(offered, 5)))}
    for k in (1, 3, 5):
        scores[f"precision@{k}"] = _mean(right[:, :k].mean(axis=1))
    for k in (5, 10):
        discounts = 1 / np.log2(np.arange(k) + 2)
        ideal = discounts.cumsum()[np.minimum(wanted, k) - 1]
        scores[f"ndcg@{k}"] = _mean(right[:, :k] @ discounts / ideal)
    return scores


def _right_by_rank(truth: csr_array, probabilities: csr_array, ranks: int) -> NDArray[np.bool_]:
    """Documents x ranks: whether the suggestion there is a subject."""
    right = np.zeros((truth.shape[0], ranks), bool)
    for row in range(truth.shape[0]):
        own = slice(*probabilities.indptr[row : row + 2])
        best = probabilities.indices[own][np.argsort(-probabilities.data[own], kind="stable")[:ranks]]
        right[row, : len(best)] = np.isin(best, truth.indices[slice(*truth.indptr[row : row + 2])])
    return right


def _mean(values: NDArray) -> NDArray:
    return ratio(values.sum(), len(values))
