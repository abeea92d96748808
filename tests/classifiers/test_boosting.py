import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse
from sklearn.utils.estimator_checks import check_estimator

from superconcept.classifiers.boosting import StumpBoostClassifier


def plain_adaboost(present, labels, rounds):
    """(column, vote) for each round, with every weight and every error computed afresh."""
    answers = np.column_stack([np.zeros(len(labels)), present]) * 2.0 - 1
    truth, margins, chosen = labels * 2.0 - 1, np.zeros(len(labels)), []
    for _ in range(rounds):
        weights = np.exp(margins.min() - margins)
        errors = weights / weights.sum() @ (answers != truth[:, None])
        edges = abs(1 - 2 * errors)
        if edges.max() <= 1e-9:
            break
        best = np.argmax(edges >= edges.max() - 1e-9)
        error = np.clip(errors[best], 1e-10, 1 - 1e-10)
        vote = np.log((1 - error) / error) / 2
        chosen.append((best - 1, vote))
        if error != errors[best]:
            break
        margins += vote * answers[:, best] * truth
    return chosen


def problem(seed, documents=300, features=150, noise=0.5):
    """Rare and common features, a repeated one, and labels that depend on a few."""
    random = np.random.default_rng(seed)
    present = random.random((documents, features)) < random.random(features) ** 3
    present[:, -1] = present[:, 0]
    score = present[:, :12] @ random.normal(size=12) + noise * random.normal(size=documents)
    return present, score > np.quantile(score, 0.8)


def assert_same_rounds(present, labels, rounds):
    model = StumpBoostClassifier(rounds).fit(sparse.csr_array(present), labels)
    expected = plain_adaboost(present, labels, rounds)
    assert model.stumps_[0].tolist() == [column for column, _ in expected]
    assert model.votes_[0] == pytest.approx([vote for _, vote in expected], abs=1e-6)


@pytest.mark.parametrize("seed", range(4))
def test_thousand_rounds_equal_a_plain_implementation(seed):
    assert_same_rounds(*problem(seed), 1000)


@given(st.integers(0, 10**6), st.integers(5, 40))
def test_first_rounds_on_small_data_equal_a_plain_implementation(seed, documents):
    assert_same_rounds(*problem(seed, documents, 14), 12)


def test_separable_data_stay_exact_while_the_weights_span_hundreds_of_orders():
    present = np.array([[a, b, c] for a in (0, 1) for b in (0, 1) for c in (0, 1)])
    majority = present.sum(axis=1) >= 2

    assert_same_rounds(present, majority, 1000)
    model = StumpBoostClassifier(20_000).fit(present, majority)
    assert np.isfinite(model.coef_).all()
    assert (model.predict(present) == majority).all()


def test_linear_form_is_the_sum_of_the_votes():
    present, labels = problem(0)
    model = StumpBoostClassifier(50).fit(present, labels)

    answers = np.column_stack([present, np.zeros(len(labels))])[:, model.stumps_[0]] * 2 - 1
    assert model.decision_function(present) == pytest.approx(answers @ model.votes_[0])
    assert model.decision_function(present) == pytest.approx(present @ model.coef_[0] + model.intercept_)


def test_any_value_but_zero_is_present():
    present, labels = problem(1)
    values = present * np.random.default_rng(0).normal(size=present.shape)

    model = StumpBoostClassifier(30).fit(values, labels)

    assert (model.coef_ == StumpBoostClassifier(30).fit(present, labels).coef_).all()
    assert model.decision_function(sparse.csc_array(values)) == pytest.approx(
        model.decision_function(present)
    )


def test_perfect_stump_ends_boosting():
    model = StumpBoostClassifier().fit([[1, 1], [1, 0], [0, 1], [0, 0]], ["a", "b", "a", "b"])

    assert model.stumps_[0].tolist() == [1]
    assert model.predict([[0, 1], [1, 0]]).tolist() == ["a", "b"]


def test_useless_stumps_get_no_vote():
    model = StumpBoostClassifier().fit([[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0])

    assert model.stumps_[0].tolist() == []
    assert model.predict_proba([[1, 0]]).tolist() == [[0.5, 0.5]]


def test_without_features_the_prior_decides():
    model = StumpBoostClassifier().fit(np.zeros((4, 2)), [0, 0, 0, 1])

    assert model.predict_proba([[1, 1]])[0] == pytest.approx([0.75, 0.25])


def test_each_label_of_an_indicator_is_boosted_alone_even_if_empty_or_full():
    present, labels = problem(2)
    held = np.column_stack([labels, np.zeros_like(labels), np.ones_like(labels)])

    model = StumpBoostClassifier(40).fit(present, sparse.csr_array(held))

    alone = StumpBoostClassifier(40).fit(present, labels).predict(present)
    assert model.predict(present).tolist() == [[int(answer), 0, 1] for answer in alone]


def test_several_classes_are_boosted_against_the_rest():
    assert StumpBoostClassifier().fit(np.eye(3), ["x", "y", "z"]).predict(np.eye(3)).tolist() == list("xyz")


def test_follows_scikit_learns_rules():
    check_estimator(StumpBoostClassifier(10), on_skip=None)
