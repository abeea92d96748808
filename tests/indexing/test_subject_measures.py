import numpy as np
import pytest
from scipy.sparse import csr_array, eye_array
from sklearn.metrics import f1_score, ndcg_score

from superconcept.evaluation.subjects import subject_scores


def test_measures_agree_with_scikit_learn():
    random = np.random.default_rng(0)
    truth = random.random((40, 15)) < 0.3
    truth[:, 0] = True
    probabilities = random.random(truth.shape) + 0.3 * truth
    predicted, top_five = probabilities > 0.8, (-probabilities).argsort().argsort() < 5

    scores = subject_scores(*map(csr_array, (truth, predicted, probabilities, eye_array(15))))

    assert scores["micro_f1"] == pytest.approx(f1_score(truth, predicted, average="micro"))
    assert scores["document_f1"] == pytest.approx(f1_score(truth, predicted, average="samples"))
    assert scores["f1@5"] == pytest.approx(f1_score(truth, top_five, average="samples"))
    assert scores["precision@5"] == pytest.approx(truth[top_five].mean())
    assert scores["ndcg@10"] == pytest.approx(ndcg_score(truth, probabilities, k=10))
    assert scores["hierarchical_f1"] == scores["micro_f1"]


@pytest.mark.parametrize(
    ("guess", "credit"), [("otter", 1), ("stoat", 1 / 2), ("mammals", 2 / 3), ("weather", 0)]
)
def test_near_miss_gets_part_of_the_credit(indexer, guess, credit):
    guess = guess.upper()

    scores = indexer.further_scores([["OTTER"]], [[guess]], indexer.predict_proba([""]))

    assert scores["hierarchical_f1"] == pytest.approx(credit)
    assert scores["micro_f1"] == (guess == "OTTER")


def test_document_rightly_left_without_subjects_is_right_and_not_ranked(indexer):
    scores = indexer.further_scores([[], ["GADWALL"]], [[], ["GADWALL"]], csr_array(np.eye(2, 12, -1)))

    assert scores["document_f1"] == 1
    assert scores["precision@1"] == 1
