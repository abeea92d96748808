"""What the probabilities are worth: at every threshold, and against how often they come true."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.sparse import csr_array

from superconcept.evaluation import measures
from superconcept.evaluation.assessment.answers import LEAST_PROBABILITY, Answers

BINS = 10  # of equal width, as is usual for the expected calibration error
MOST_POINTS = 200  # of a curve, which is finer than a chart can show


class _Candidates(NamedTuple):
    """Pairs of a document and a category: the document's row, the probability, and whether it is true."""

    rows: NDArray[np.integer]
    probabilities: NDArray[np.floating]
    right: NDArray[np.bool_]

    def among(self, chosen: NDArray) -> "_Candidates":
        return _Candidates(*(values[chosen] for values in self))

    def best_of_each_document(self) -> NDArray[np.intp]:
        order = np.argsort(-self.probabilities, kind="stable")
        return order[np.unique(self.rows[order], return_index=True)[1]]


@dataclass(frozen=True)
class Curves:
    """Three tables, and the ``scores`` that sum them up. ``Evaluation`` describes them."""

    precision_recall: pd.DataFrame
    precision_coverage: pd.DataFrame
    calibration: pd.DataFrame
    scores: dict[str, float]


def curves_of(answers: Answers, probabilities: csr_array) -> Curves:
    truth = answers.matrix(answers.truth)
    cells = probabilities.tocoo()
    is_true = np.isin(_cell_numbers(cells, truth.shape[1]), _cell_numbers(truth.tocoo(), truth.shape[1]))
    pairs = _Candidates(cells.row, cells.data.astype(float), is_true)
    if answers.single:
        offered = pairs.among(pairs.best_of_each_document())
    else:
        offered = pairs.among(pairs.probabilities >= LEAST_PROBABILITY)
    calibration = _calibration(offered)
    gaps = (calibration["probability"] - calibration["right"]).abs()
    error = measures.ratio(gaps @ calibration["answers"], calibration["answers"].sum())
    scores, positives = {"expected_calibration_error": float(error)}, truth.nnz
    if answers.rare is not None:
        column = [answers.columns[answers.rare]]
        is_rare, ranking = truth[:, column].sum(axis=1) > 0, probabilities[:, column].sum(axis=1)
        scores |= measures.screening(is_rare, ranking)
        pairs, positives = _Candidates(np.arange(len(ranking)), ranking, is_rare), int(is_rare.sum())
    return Curves(
        _at_each_threshold(pairs, positives, truth.shape[0]).drop(columns="coverage"),
        _at_each_threshold(offered, truth.nnz, truth.shape[0]).drop(columns="recall"),
        calibration,
        scores,
    )


def _cell_numbers(cells: csr_array, width: int) -> NDArray[np.int64]:
    return cells.row.astype(np.int64) * width + cells.col


def _at_each_threshold(candidates: _Candidates, positives: int, documents: int) -> pd.DataFrame:
    if not len(candidates.rows):
        return pd.DataFrame(columns=["threshold", "precision", "recall", "coverage"], dtype=float)
    given, hits = measures.ranked_hits(candidates.right, candidates.probabilities)
    # Points are spread over the hits, since most candidates lie in the tail where nothing is found.
    places = np.searchsorted(hits, np.linspace(hits[0], hits[-1], MOST_POINTS - 1))
    shown = np.unique(np.append(places, len(hits) - 1))
    given, hits = given[shown], hits[shown]
    thresholds = np.sort(candidates.probabilities)[::-1][given - 1]
    best = np.sort(candidates.probabilities[candidates.best_of_each_document()])
    covered = len(best) - np.searchsorted(best, thresholds)
    return pd.DataFrame(
        {
            "threshold": thresholds,
            "precision": hits / given,
            "recall": measures.ratio(hits, positives),
            "coverage": covered / documents,
        }
    )


def _calibration(candidates: _Candidates) -> pd.DataFrame:
    bins = np.minimum((candidates.probabilities * BINS).astype(int), BINS - 1)
    frame = pd.DataFrame({"probability": candidates.probabilities, "right": candidates.right})
    binned = frame.groupby(bins).agg(
        probability=("probability", "mean"), right=("right", "mean"), answers=("right", "size")
    )
    return binned.reset_index(drop=True)
