"""Measures of classification. Arrays are documents x categories; results are fractions of 1."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Labels = NDArray[np.bool_]
Values = NDArray[np.float64]
SCREENING_RECALL = 0.95


def ratio(numerator: Any, denominator: Any) -> Values:
    """The quotient, or 0 where the denominator is 0."""
    return np.asarray(numerator / np.where(denominator == 0, 1, denominator), dtype=np.float64)


def tallies(truth: Labels, predicted: Labels, axis: int) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """The two halves of F1: twice the hits, and the true plus the predicted labels."""
    return 2 * (truth & predicted).sum(axis), truth.sum(axis) + predicted.sum(axis)


def micro_f1(truth: Labels, predicted: Labels) -> float:
    """Equals accuracy where every document has one true and one predicted label."""
    hits, total = tallies(truth, predicted, 0)
    return float(ratio(hits.sum(), total.sum()))


def macro_f1(truth: Labels, predicted: Labels) -> float:
    """The mean F1 of the categories that are true or predicted of some document."""
    hits, total = tallies(truth, predicted, 0)
    return float(ratio(ratio(hits, total).sum(), np.count_nonzero(total)))


def ranked_hits(truth: Labels, scores: NDArray[Any]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Down one category's ranking, at each distinct score: the documents so far, and the hits among them."""
    order = np.argsort(-scores, kind="stable")
    read = np.flatnonzero(np.append(np.diff(scores[order]) != 0, True)) + 1
    return read, np.cumsum(truth[order].astype(np.intp))[read - 1]


def average_precision(truth: Labels, scores: NDArray[Any]) -> float:
    read, hits = ranked_hits(truth, scores)
    return float(ratio(np.diff(hits, prepend=0) @ (hits / read), hits[-1]))


def screening(truth: Labels, scores: NDArray[Any]) -> dict[str, float]:
    """Average precision, and the work saved over sampling at 95% recall (Cohen and others, 2006)."""
    read, hits = ranked_hits(truth, scores)
    needed = read[np.searchsorted(hits, SCREENING_RECALL * hits[-1])]
    saved = 1 - needed / len(truth) - (1 - SCREENING_RECALL) if hits[-1] else 0.0
    return {"average_precision": average_precision(truth, scores), "work_saved": float(saved)}


def rare_of_two(Y: Labels) -> int | None:
    """The column that people screen for: a lone category, or the rarer of two that exclude each other."""
    is_pair = Y.shape[1] == 2 and bool((Y.sum(axis=1) == 1).all())
    return int(Y.sum(axis=0).argmin()) if is_pair or Y.shape[1] == 1 else None


def break_even(truth: Labels, scores: NDArray[Any]) -> Values:
    """Per category, the precision among as many top-scored documents as it has, where it equals recall.

    Documents tied at the cut share the places that are left.
    """
    points = np.zeros(truth.shape[1])
    for column, (positive, score) in enumerate(zip(truth.T, scores.T, strict=True)):
        if wanted := int(positive.sum()):
            cut = np.partition(score, -wanted)[-wanted]
            above = score > cut
            points[column] = (
                positive[above].sum() + positive[score == cut].mean() * (wanted - above.sum())
            ) / wanted
    return points


def per_category(truth: Labels, predicted: Labels, scores: NDArray[Any]) -> dict[str, NDArray[Any]]:
    hits, support = (truth & predicted).sum(0), truth.sum(0)
    return {
        "support": support,
        "precision": ratio(hits, predicted.sum(0)),
        "recall": ratio(hits, support),
        "f1": ratio(*tallies(truth, predicted, 0)),
        "break_even": break_even(truth, scores),
        "error": (truth != predicted).mean(0),
    }


def summary(truth: Labels, predicted: Labels, scores: NDArray[Any]) -> dict[str, float]:
    """Micro and macro averages, and the error over all yes-or-no decisions.

    Macro averages leave out the categories that are neither true nor predicted of any document.
    """
    each = per_category(truth, predicted, scores)
    seen = truth.any(0) | predicted.any(0)
    hits, support = (truth & predicted).sum(), each["support"]
    measures = {
        "micro_precision": ratio(hits, predicted.sum()),
        "micro_recall": ratio(hits, support.sum()),
        "micro_f1": micro_f1(truth, predicted),
        "micro_break_even": ratio(each["break_even"] @ support, support.sum()),
        **{
            f"macro_{m}": ratio(each[m][seen].sum(), seen.sum())
            for m in ("precision", "recall", "f1", "break_even")
        },
        "error": each["error"].mean(),
    }
    return {name: float(value) for name, value in measures.items()}
