from itertools import product

import numpy as np
import pytest
from scipy import sparse
from sklearn.metrics import mutual_info_score
from sklearn.naive_bayes import BernoulliNB
from sklearn.utils.estimator_checks import check_estimator

from superconcept.classifiers import kdb
from superconcept.classifiers.kdb import KDBClassifier


def problem(seed, documents=200, features=7, classes=3):
    random = np.random.default_rng(seed)
    labels = random.integers(classes, size=documents)
    present = random.random((documents, features)) < random.random((classes, features))[labels] * 0.6
    present[:, 1:] |= present[:, :-1] & (random.random((documents, features - 1)) < 0.4)
    return present.astype(int), labels


def brute_force_parents(X, y, k):
    def given_class(a, b):
        return sum(np.mean(y == c) * mutual_info_score(X[y == c, a], X[y == c, b]) for c in set(y))

    order = sorted(range(X.shape[1]), key=lambda f: -mutual_info_score(X[:, f], y))
    strengths = {f: {p: given_class(f, p) for p in order[:rank]} for rank, f in enumerate(order)}
    return [dict(sorted(strengths[f].items(), key=lambda item: -item[1])[:k]) for f in range(X.shape[1])]


def brute_force_joint(X, y, parents, document, label, alpha=1.0):
    probability = np.mean(y == label)
    for feature, above in enumerate(parents):
        alike = (y == label) & (X[:, list(above)] == document[list(above)]).all(axis=1)
        probability *= (np.sum(X[alike, feature] == document[feature]) + alpha) / (alike.sum() + 2 * alpha)
    return probability


@pytest.mark.parametrize("alpha", [1.0, 0.1])
def test_no_dependence_is_bernoulli_naive_bayes(alpha):
    X, y = problem(0)

    ours = KDBClassifier(k=0, alpha=alpha).fit(sparse.csr_array(3 * X), y)

    assert ours.predict_proba(X) == pytest.approx(BernoulliNB(alpha=alpha).fit(X, y).predict_proba(X))


@pytest.mark.parametrize("k", [1, 2, 3, 50])
def test_parents_and_probabilities_equal_a_brute_force_computation(k, monkeypatch):
    monkeypatch.setattr(kdb, "PAIRS_AT_ONCE", 21)  # three features at a time
    X, y = problem(k)
    every_document = np.array(list(product([0, 1], repeat=7)))

    model = KDBClassifier(k).fit(sparse.csr_array(X), y)

    parents = brute_force_parents(X, y, k)
    assert [found.tolist() for found in model.parents_] == [list(above) for above in parents]
    assert np.concatenate(model.strengths_) == pytest.approx([s for above in parents for s in above.values()])
    joint = np.exp(model.predict_joint_log_proba(every_document))
    expected = [[brute_force_joint(X, y, parents, row, c) for c in range(3)] for row in every_document]
    assert joint == pytest.approx(np.array(expected))
    assert joint.sum() == pytest.approx(1)  # as only a network without cycles does


def test_more_parents_than_a_machine_word_has_bits():
    X, y = problem(0, documents=30, features=70, classes=2)

    model = KDBClassifier(k=69).fit(X, y)

    expected = [np.log(brute_force_joint(X, y, model.parents_, X[0], label)) for label in (0, 1)]
    assert max(map(len, model.parents_)) == 69
    assert model.predict_joint_log_proba(X[:1])[0] == pytest.approx(expected)


def test_links_limit_the_parents_whichever_way_they_point():
    X, y = problem(1)

    model = KDBClassifier(links=[(0, 5), (6, 2), (2, 6), (3, 3)]).fit(X, y)

    arcs = [sorted((child, parent)) for child, parents in enumerate(model.parents_) for parent in parents]
    assert sorted(arcs) == [[0, 5], [2, 6]]


def test_no_links_at_all_leave_naive_bayes():
    X, y = problem(2)

    assert KDBClassifier(links=[]).fit(X, y).predict_proba(X) == pytest.approx(
        BernoulliNB().fit(X, y).predict_proba(X)
    )


@pytest.mark.parametrize(
    ("options", "message"),
    [({"k": -1}, "k == -1"), ({"alpha": 0}, "alpha == 0"), ({"links": [(0, 7)]}, "from 0 to 6")],
)
def test_bad_setting_is_named(options, message):
    with pytest.raises(ValueError, match=message):
        KDBClassifier(**options).fit(*problem(0))


def test_follows_scikit_learns_rules():
    check_estimator(KDBClassifier(), on_skip=None)
