"""Evaluating a trained model."""

import random
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from sklearn import metrics

import superconcept as sc
from helpers import trained, word, zoo
from superconcept import sample
from superconcept.core.options.evaluation import EvaluationOptions
from superconcept.evaluation.assessment.result import assess
from superconcept.formats.corpus.reading import read_corpus


def evaluated(model, documents, **options):
    return assess(model, documents, "c", EvaluationOptions(**options))


def with_noise(documents, share=0.2):
    """Some documents get another's labels, so that a model makes mistakes."""
    rng = random.Random(1)
    return [replace(d, labels=rng.choice(documents).labels) if rng.random() < share else d for d in documents]


def new_ones(documents):
    return [document for document in documents if document.split == "test"]


@pytest.fixture(scope="module")
def noisy():
    documents, broader = zoo(600)
    documents = with_noise(documents)
    return trained(documents, broader), documents, broader


def test_scores_are_those_of_scikit_learn_on_the_new_documents(noisy):
    model, documents, _ = noisy
    test = new_ones(documents)
    truth, given = [d.labels[0] for d in test], model.predict([d.text for d in test])

    result = evaluated(model, documents)

    assert result.documents == 300
    assert "300 documents were left out, since the model has learned" in str(result)
    assert result.scores["accuracy"] == pytest.approx(metrics.accuracy_score(truth, given))
    assert result.scores["macro_f1"] == pytest.approx(metrics.f1_score(truth, given, average="macro"))
    each = result.categories.set_index("category").sort_index()
    assert list(each["recall"]) == pytest.approx(metrics.recall_score(truth, given, average=None))
    matrix = metrics.confusion_matrix(truth, given)
    assert result.confusions["documents"].sum() == len(result.errors) == matrix.sum() - matrix.trace()


def test_interval_has_the_width_of_a_binomial_one(noisy):
    result = evaluated(*noisy[:2])

    accuracy, (low, high) = result.scores["accuracy"], result.intervals["accuracy"]
    assert high - low == pytest.approx(2 * 1.96 * (accuracy * (1 - accuracy) / 300) ** 0.5, rel=0.15)
    assert all(low <= result.scores[name] <= high for name, (low, high) in result.intervals.items())


def test_a_few_right_answers_do_not_make_a_certainty(noisy):
    result = evaluated(noisy[0], new_ones(zoo(600)[0])[:5])

    assert result.scores["accuracy"] == 1
    assert result.intervals["accuracy"] == pytest.approx((0.478, 1), abs=0.001)


def test_calibration_error_is_the_weighted_gap_of_ten_bins(noisy):
    model, documents, _ = noisy
    test = new_ones(documents)
    best = [own[0] for own in model.rank([d.text for d in test], 1)]
    gaps = np.zeros(10)
    for one, document in zip(best, test, strict=True):
        gaps[min(int(one.probability * 10), 9)] += one.probability - (one.category in document.labels)

    result = evaluated(model, documents)

    assert result.scores["expected_calibration_error"] == pytest.approx(np.abs(gaps).sum() / len(test))
    last = result.precision_coverage.iloc[-1]
    assert (last["coverage"], last["precision"]) == pytest.approx((1, result.scores["accuracy"]))


def test_errors_come_most_confident_first_with_their_evidence(noisy):
    result = evaluated(*noisy[:2], explained=3)

    first = result.errors.iloc[0]
    assert result.errors["probability"].is_monotonic_decreasing
    assert first["explanation"].startswith(f"{first['predicted'][0]} > ")
    assert list(result.explanations) == list(result.errors["id"][:3])


def test_training_documents_alone_are_refused_however_they_are_spaced(noisy):
    model, documents, _ = noisy
    respaced = [replace(d, text=f" {d.text.upper()}  ", split=None) for d in documents[:300]]

    with pytest.raises(sc.InvalidInput, match=r"No document is left to score. 300 documents were left out"):
        evaluated(model, respaced)


def test_near_copies_of_training_documents_are_left_out():
    rng = random.Random(0)
    texts = [" ".join(word(rng.randrange(2000)) for _ in range(60)) for _ in range(50)]
    originals = [sc.Document(str(n), text, ("ab"[n % 2],)) for n, text in enumerate(texts)]
    copies = [replace(d, id=f"copy {d.id}", text=f"{d.text} (copy 2)") for d in originals[:40]]

    result = evaluated(trained(originals[:40], {"x": ["y"]}), originals + copies)

    assert result.documents == 10
    assert "40 documents were left out as near-copies" in str(result)


def test_labels_in_another_letter_case_are_the_models_categories(noisy):
    model, documents, _ = noisy
    shouted = [replace(d, labels=(d.labels[0].upper(),)) for d in documents]

    assert evaluated(model, shouted).scores == evaluated(model, documents).scores


def test_unknown_label_is_a_miss_and_only_unknown_ones_are_refused(noisy):
    model, documents, _ = noisy
    strangers = [replace(d, labels=("moss",)) for d in documents[-20:]]

    result = evaluated(model, documents[:-20] + strangers)

    assert result.categories.set_index("category").loc["moss", ["support", "recall"]].tolist() == [20, 0]
    assert "The model has no category moss" in str(result)
    with pytest.raises(sc.InvalidInput, match="knows none of the corpus's labels: they are moss"):
        evaluated(model, strangers)


def test_abstentions_are_counted_and_are_no_errors(noisy):
    _, documents, broader = noisy
    model = trained(documents, broader, precision=0.9)
    given = model.predict([d.text for d in new_ones(documents)])

    result = evaluated(model, documents)

    assert result.abstentions == given.count(None) > 0
    answered = 300 - result.abstentions
    assert result.scores["coverage"] == answered / 300
    assert result.scores["micro_precision"] == pytest.approx(1 - len(result.errors) / answered)


def test_several_labels_with_none_of_them_and_ambiguous_blanks():
    documents, broader = zoo(300, several=True)
    model = trained(with_noise(documents), broader)
    test = [*new_ones(documents), sc.Document("none", "Rain.", labelled=True)]
    blank = sc.Document("blank", "Snow.", split="test", blank=True)
    sides = [d.labels for d in test], model.predict([d.text for d in test])
    truth, given = ([[category in own for category in model.categories] for own in side] for side in sides)

    result = evaluated(model, [*test, blank], empty_labels="unlabelled")

    assert result.scores["micro_f1"] == pytest.approx(metrics.f1_score(truth, given, average="micro"))
    assert result.scores["exact_match"] == pytest.approx(metrics.accuracy_score(truth, given))
    with pytest.raises(sc.InvalidInput, match="empty_labels"):
        evaluated(model, [*test, blank])


@pytest.mark.parametrize("others", [("other",), ()])
def test_screening_is_judged_by_the_rare_category(others):
    documents, broader = zoo(450)
    labels = [d.labels if d.labels == ("bird",) else others for d in with_noise(documents)]
    documents = [replace(d, labels=own, labelled=True) for d, own in zip(documents, labels, strict=True)]
    model, test = trained(documents, broader), new_ones(documents)
    truth = ["bird" in d.labels for d in test]
    ranking = model.predict_proba([d.text for d in test])[:, model.categories.index("bird")]
    given = ["bird" in answer for answer in model.predict([d.text for d in test])]

    result = evaluated(model, documents)

    assert result.rare == "bird"
    assert result.scores["average_precision"] == pytest.approx(
        metrics.average_precision_score(truth, ranking)
    )
    assert result.scores["rare_recall"] == pytest.approx(metrics.recall_score(truth, given))
    assert result.scores["macro_f1"] == pytest.approx(metrics.f1_score(truth, given, average="macro"))


def test_model_of_format_1_is_scored_on_the_test_split_without_curves():
    model = sc.load_model(Path(__file__).parents[1] / "released" / "format-1.model")
    documents = list(read_corpus(sample.CORPUS))

    result = evaluated(model, documents)

    assert result.documents == len(new_ones(documents))
    assert result.calibration is None
    assert "expected_calibration_error" not in result.scores
    assert "They need retraining" in str(result)


def test_stored_corpus_and_its_file_give_the_same_evaluation(kb):
    kb.load_corpus(sample.CORPUS)
    model = kb.train("notes", tune=False)

    stored, read = kb.evaluate(model, "notes"), kb.evaluate(model, sample.CORPUS)

    assert stored.scores == read.scores
    assert stored.documents == len(new_ones(kb.documents("notes")))
