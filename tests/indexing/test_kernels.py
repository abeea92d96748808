"""The compiled arithmetic, against NumPy and scikit-learn."""

import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import csr_array
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.svm import LinearSVC

from superconcept.features.kernels import Cells
from superconcept.indexing import rows
from superconcept.indexing.forest import Forest
from superconcept.indexing.linear import fit_subject_weights


def whole_numbers(random, height, width):
    return (random.integers(-2, 5, (height, width)) * (random.random((height, width)) < 0.4)).astype("f")


@given(st.integers(0, 999), st.integers(0, 5), st.integers(1, 60), st.integers(1, 9))
def test_product_keeps_the_greatest_positive_cells_in_order(seed, height, width, most):
    random = np.random.default_rng(seed)
    left, right = whole_numbers(random, height, 7), whole_numbers(random, 7, width)

    values, columns, starts = rows.product(Cells.of(csr_array(left)), Cells.of(csr_array(right)), width, most)

    for row, sums in enumerate(left @ right):
        best = [column for column in np.argsort(-sums, kind="stable")[:most] if sums[column] > 0]
        assert columns[starts[row] : starts[row + 1]].tolist() == best
        assert values[starts[row] : starts[row + 1]].tolist() == sums[best].tolist()


@given(st.integers(0, 999), st.integers(0, 5), st.integers(1, 60))
def test_joining_and_merging_rows_adds_them(seed, height, width):
    random = np.random.default_rng(seed)
    one, other = whole_numbers(random, height, width), whole_numbers(random, height, width)

    total = rows.summed(rows.joined(Cells.of(csr_array(one)), Cells.of(csr_array(other))))

    assert (rows.as_matrix(total, width).toarray() == one + other).all()
    assert len(total.values) == ((one != 0) | (other != 0)).sum()


def test_forest_gives_the_log_odds_of_the_booster_that_it_came_from():
    random = np.random.default_rng(0)
    signals = random.normal(size=(5, 700)).astype("f")
    truth = signals[0] * signals[1] + signals[2] > 0.5
    booster = HistGradientBoostingClassifier(max_iter=15).fit(signals.T, truth)

    assert np.allclose(Forest.of(booster).log_odds(signals), booster.decision_function(signals.T), atol=1e-5)


def test_subject_weights_agree_with_liblinear():
    random = np.random.default_rng(0)
    vectors = (random.random((300, 40)) < 0.2) / np.sqrt(8)
    signs = np.where(vectors[:, :3].sum(axis=1) > 0, 1.0, -1.0)

    weights = fit_subject_weights(Cells.of(csr_array(vectors)), Cells.of(csr_array(signs[None])), 40)

    ours = rows.as_matrix(weights, 1).toarray().ravel()
    assert np.corrcoef(ours, LinearSVC(C=0.5).fit(vectors, signs).coef_[0])[0, 1] > 0.98
