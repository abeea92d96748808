"""Measures of classification. Arrays are documents x categories; results are fractions of 1."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Labels = NDArray[np.bool_]
Values = NDArray[np.float64]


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
