import numpy as np
import pytest
from scipy import sparse
from scipy.stats import chi2_contingency
from sklearn.base import clone
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.naive_bayes import BernoulliNB
from sklearn.pipeline import make_pipeline
from sklearn.utils.estimator_checks import check_estimator

from superconcept.core.errors import SuperconceptError
from superconcept.core.ontology import Concept, Ontology
from superconcept.features.ranking import best_features, chi_square, mutual_information
from superconcept.features.selection import (
    ChiSquareSelector,
    CombinedSelector,
    MutualInformationSelector,
    OntologySelector,
)

TEXTS = ["cocoa cocoa bahia prices", "cocoa butter prices", "butter prices", "prices wheat", "ivory coast"]
LABELS = np.array([1, 1, 0, 0, 0])
VECTORIZER = CountVectorizer().fit(TEXTS)
WORDS = VECTORIZER.get_feature_names_out().tolist()
X = VECTORIZER.transform(TEXTS)
ONTOLOGY = Ontology(
    [
        Concept("w", "wheat", ["wheat"]),
        Concept("i", "Ivory Coast", ["Ivory Coast"], related=[("grows", "b")]),
        Concept("b", "butter", ["butter", "butters"], broader=["c"]),
        Concept("c", "cocoa", ["cocoa"]),
    ]
)


def ranked(selector):
    return [WORDS[column] for column in selector.fit(X, LABELS).ranking_]


def test_mutual_information_is_pointwise_and_ignores_repeats():
    scores = dict(zip(WORDS, mutual_information(X, LABELS[:, None])[0], strict=True))

    assert scores["cocoa"] == scores["bahia"] == pytest.approx(np.log(5 / 2))
    assert scores["butter"] == pytest.approx(np.log((1 / 5) / (2 / 5 * 2 / 5)))
    assert scores["wheat"] == -np.inf


def test_chi_square_is_pearsons_statistic_of_the_two_by_two_table():
    random = np.random.default_rng(0)
    counts, held = random.poisson(0.5, (60, 5)), random.random((60, 3)) < 0.3

    scores = chi_square(sparse.csr_array(counts), held)

    for (category, feature), score in np.ndenumerate(scores):
        table = np.histogram2d(counts[:, feature] > 0, held[:, category], bins=2)[0]
        assert score == pytest.approx(chi2_contingency(table, correction=False).statistic)


def test_feature_or_category_that_never_varies_has_no_chi_square():
    assert chi_square([[1, 0], [1, 0]], [[1, 1, 0], [0, 1, 0]]).tolist() == [[0, 0]] * 3


def test_stored_zeros_are_absent_and_the_input_is_left_alone():
    counts = sparse.csr_array(([0.0, 7.0], [0, 0], [0, 1, 2]), shape=(2, 1))

    assert mutual_information(counts, [[1], [0]]).tolist() == [[-np.inf]]
    assert counts.data.tolist() == [0, 7]


def test_ties_go_to_the_commoner_feature():
    assert ranked(MutualInformationSelector())[:2] == ["cocoa", "bahia"]


def test_best_features_take_the_maximum_over_categories_in_column_order():
    held = [[1, 0], [1, 0], [0, 0], [0, 1], [0, 0]]

    assert [WORDS[column] for column in best_features(X, held, "chi2", 2)] == ["cocoa", "wheat"]
    assert len(best_features(X, held, "mi", 1000)) == len(WORDS)


@pytest.mark.parametrize(("method", "k", "message"), [("gain", 1, "mi or chi2"), ("mi", -1, "1 or more")])
def test_bad_request_names_the_valid_values(method, k, message):
    with pytest.raises(SuperconceptError, match=message):
        best_features(X, LABELS[:, None], method, k)


def test_ontology_words_come_by_distance_with_phrases_split_and_unreached_concepts_last():
    assert ranked(OntologySelector(ONTOLOGY, WORDS, "Cocoa")) == [
        "cocoa",
        "butter",
        "ivory",
        "coast",
        "wheat",
    ]


def test_unknown_core_concept_is_named():
    with pytest.raises(SuperconceptError, match="no concept 'tea'"):
        OntologySelector(ONTOLOGY, WORDS, "tea").fit(X)


def test_combined_selection_takes_turns_without_repeats():
    assert ranked(CombinedSelector(ONTOLOGY, WORDS, "cocoa", method="mi"))[:3] == ["cocoa", "butter", "bahia"]


@pytest.mark.parametrize("kind", [OntologySelector, CombinedSelector])
def test_ontology_selectors_clone_and_work_in_a_pipeline(kind):
    pipeline = clone(make_pipeline(kind(ONTOLOGY, WORDS, "cocoa", k=1), BernoulliNB())).fit(X, LABELS)

    assert pipeline[0].get_feature_names_out(WORDS).tolist() == ["cocoa"]
    assert pipeline.predict(X).tolist() == LABELS.tolist()


@pytest.mark.parametrize("kind", [MutualInformationSelector, ChiSquareSelector])
def test_statistical_selectors_follow_scikit_learns_rules(kind):
    check_estimator(kind(k=1), on_skip=None)
