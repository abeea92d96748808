import numpy as np
import pytest
from sklearn.metrics import precision_recall_fscore_support

from superconcept.evaluation.measures import break_even, summary
from superconcept.evaluation.significance import paired_gain


def test_averages_equal_scikit_learns():
    rng = np.random.default_rng(0)
    truth, predicted = rng.random((2, 60, 5)) < 0.3

    ours = summary(truth, predicted, predicted * 1.0)

    for average in "micro", "macro":
        expected = precision_recall_fscore_support(truth, predicted, average=average)[:3]
        assert [ours[f"{average}_{m}"] for m in ("precision", "recall", "f1")] == pytest.approx(expected)


def test_break_even_shares_the_places_among_ties():
    truth = np.array([[1], [1], [0], [0]], bool)

    assert break_even(truth, np.array([[3.0], [1], [2], [0]])) == [0.5]
    assert break_even(truth, np.array([[3.0], [1], [1], [0]])) == [0.75]


def runs(documents, gained, lost):
    truth = np.tile([True, False], (documents, 1))
    baseline, other = truth.copy(), truth.copy()
    baseline[:gained], other[gained : gained + lost] = [False, True], [False, True]
    return truth, baseline, other


def test_one_document_in_twenty_is_no_gain():
    gain = paired_gain(*runs(20, 1, 0))

    assert gain.value == pytest.approx(0.05)
    assert gain.low <= 0 < gain.high


def test_interval_agrees_with_the_normal_approximation():
    gain = paired_gain(*runs(2_000, 200, 100))

    margin = 1.96 * np.sqrt((0.15 - 0.05**2) / 2_000)
    assert (gain.low, gain.high) == pytest.approx((0.05 - margin, 0.05 + margin), abs=0.002)
