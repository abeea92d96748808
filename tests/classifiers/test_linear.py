import numpy as np
import pytest
from scipy.sparse import csr_array
from sklearn.linear_model import LogisticRegression, RidgeClassifier
from sklearn.svm import LinearSVC

from superconcept.classifiers.decisions import own_thresholds, shared_rule
from superconcept.classifiers.linear import LOGISTIC, SQUARED, SQUARED_HINGE, ConvergenceWarning, fit_linear

WEIGHTS = {True: 1.5, False: 0.5}


@pytest.mark.parametrize(
    ("loss", "reference"),
    [
        (SQUARED_HINGE, LinearSVC(fit_intercept=False, class_weight=WEIGHTS, tol=1e-8)),
        (LOGISTIC, LogisticRegression(fit_intercept=False, class_weight=WEIGHTS, tol=1e-8)),
        (SQUARED, RidgeClassifier(alpha=0.5, fit_intercept=False, class_weight=WEIGHTS)),
    ],
)
def test_weights_equal_scikit_learns(loss, reference):
    rng = np.random.default_rng(0)
    X = rng.random((80, 30)) * (rng.random((80, 30)) < 0.2)
    Y = rng.random((80, 130)) < 0.3  # more categories than are trained at once

    weights, bias = fit_linear(csr_array(X), Y, loss, np.full(130, 1.5), 0.5, tolerance=1e-4)

    for column in 0, 129:
        expected = reference.fit(np.column_stack([X, np.ones(80)]), Y[:, column]).coef_.ravel()
        assert np.allclose([*weights[:, column], bias[column]], expected, atol=2e-3)


def problem(documents=300):
    rng = np.random.default_rng(0)
    X = rng.random((documents, 50)) * (rng.random((documents, 50)) < 0.2)
    X /= np.linalg.norm(X, axis=1, keepdims=True) + 1e-9
    return X, (X[:, :5].sum(axis=1) + rng.normal(0, 0.1, documents) > 0.3)[:, None]


def test_usual_tolerance_gives_nearly_the_exact_scores_and_rows_count_by_their_weights():
    X, Y = problem()
    own = np.random.default_rng(1).uniform(0.1, 2, len(X))
    with_bias = np.column_stack([X, np.ones(len(X))])
    exact = LinearSVC(fit_intercept=False, tol=1e-8).fit(with_bias, Y[:, 0], sample_weight=own)

    weights, bias = fit_linear(csr_array(X), Y, SQUARED_HINGE, np.ones(1), 1.0, row_weights=own)

    assert np.abs(X @ weights[:, 0] + bias - exact.decision_function(with_bias)).max() < 0.05


def test_solver_warns_when_it_does_not_converge():
    X, Y = problem()

    with pytest.warns(ConvergenceWarning, match="lower C"):
        fit_linear(csr_array(100 * X), Y, SQUARED_HINGE, np.full(1, 1e4), 1e4)


def test_thresholds_move_to_where_the_labels_divide():
    scores = np.array([[-0.2, -0.9], [-0.3, -0.1], [-0.8, -0.9], [-0.7, -0.8]])
    truth = np.array([[1, 0], [1, 1], [0, 0], [0, 0]], bool)

    rule = own_thresholds(shared_rule(scores, truth, single=False, at_least_one=False), scores, truth)

    assert np.array_equal(rule.decide(scores), truth)
