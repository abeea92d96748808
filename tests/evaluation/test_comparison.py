import random
from dataclasses import replace

import numpy as np
import pytest
from sklearn.neighbors import KNeighborsClassifier
from sklearn.svm import LinearSVC

import superconcept as sc
from helpers import compared, word, zoo
from superconcept.core.corpus import Document, fingerprint
from superconcept.core.provenance import Provenance
from superconcept.evaluation.sampling import folds


def prints_of(documents):
    return frozenset(fingerprint(document.text) for document in documents)


def scores(result):
    return dict(zip(result.table["name"], result.table["score"], strict=True))


def test_hierarchy_that_explains_the_labels_helps_and_its_shuffle_does_not():
    result = compared(*zoo(), tune=True)

    verdict = result.verdict
    assert (verdict.outcome, verdict.helps, verdict.metric, verdict.score) == ("helps", True, "accuracy", 1.0)
    assert verdict.gain_low < verdict.score - verdict.baseline < verdict.gain_high
    assert verdict.sentence.startswith("o helps: accuracy is")
    assert scores(result)["chosen, hierarchy shuffled"] < 0.7 > scores(result)["words + o, depth 0"]
    assert list(result.curve[result.curve["name"] == "chosen"]["documents"]) == [3, 6, 12, 24, 42, 60]


@pytest.mark.parametrize(
    "classifier",
    [
        "svm",
        "Logistic Regression",
        "ridge",
        "naive_bayes",
        "boosting",
        "kdb",
        LinearSVC(),
        KNeighborsClassifier(3),
    ],
)
@pytest.mark.parametrize("several", [False, True])
def test_every_classifier_finds_the_gain(classifier, several):
    verdict = compared(*zoo(several=several), classifier=classifier).verdict

    assert (verdict.outcome, verdict.metric) == ("helps", "micro-F1" if several else "accuracy")


def test_concepts_that_replace_good_words_hurt():
    documents, broader = zoo()
    documents = [replace(d, text=f"{d.text} {d.labels[0]}ish") for d in documents]
    blind = {name: ["thing"] for name in broader}

    assert compared(documents, blind, features="concepts").verdict.outcome == "hurts"


def test_ontology_that_only_repeats_the_words_shows_no_gain():
    documents, _ = zoo()
    every_word = {word: [] for document in documents for word in document.text.lower().split()}

    assert compared(documents, every_word, tune=True).verdict.outcome == "no gain"


def test_nothing_that_is_chosen_depends_on_the_test_split():
    documents, broader = zoo(several=True)
    other = [
        replace(d, text="zebra " + word(n), labels=("bird", "new")) if d.split == "test" else d
        for n, d in enumerate(documents)
    ]

    first, second = compared(documents, broader, tune=True), compared(other, broader, tune=True)

    assert first.verdict.configuration == second.verdict.configuration
    assert first.table["validation"].equals(second.table["validation"])


def test_corpus_without_a_split_is_cross_validated():
    result = compared(*zoo(split=False))

    assert result.verdict.helps
    assert "on 120 cross-validated documents" in result.verdict.sentence


def test_copies_of_a_text_stay_in_one_fold():
    prints = np.arange(60) % 20

    for fit, held in folds(np.eye(2, dtype=bool)[prints % 2], prints, 5, seed=0):
        assert len(held) == 12
        assert not set(prints[fit]) & set(prints[held])


def test_odd_documents_give_a_result_with_warnings():
    documents, broader = zoo()
    documents += [
        Document("alone", "Note\nmoss", ("lichen",), "validation"),
        Document("empty", "", ("bird",), "train"),
        Document("copy", documents[0].text.upper(), ("bird",), "test"),
        Document("unlabelled", "text", (), "train"),
    ]

    verdict = compared(documents, broader, Provenance(texts=prints_of(documents[61:63]))).verdict

    assert verdict.helps
    for expected in (
        "category lichen",
        "near-copies of training documents",
        "have no label",
        "learned from the text of 2",
    ):
        assert expected in " ".join(verdict.warnings)


def test_ontology_made_from_most_of_a_corpus_is_scored_on_the_rest():
    verdict = compared(*zoo(split=False), Provenance(labels=prints_of(zoo()[0][:80]))).verdict

    assert "on 40 cross-validated documents" in verdict.sentence


def test_one_category_is_told_from_its_absence():
    documents, broader = zoo()

    verdict = compared(
        [replace(d, labels=d.labels * (d.labels == ("bird",))) for d in documents], broader
    ).verdict

    assert (verdict.metric, verdict.score) == ("micro-F1", 1.0)


@pytest.mark.parametrize("split", [("train", "train", "test"), (None, None, None)])
@pytest.mark.parametrize("texts", [("bird", "fish", "bird one"), ("", "the", "of")])
def test_tiniest_corpora_are_refused(split, texts):
    documents = [
        Document(str(n), *row)
        for n, row in enumerate(zip(texts, [("a",), ("b",), ("a",)], split, strict=True))
    ]

    with pytest.raises(sc.InvalidInput, match="at least 6 labelled"):
        compared(documents, {"bird": ["animal"]}, tune=True)


@pytest.mark.parametrize(
    ("labels", "options", "message"),
    [
        ((), {}, "no labelled training documents"),
        (("same",), {}, "nothing to tell apart"),
        (None, {"depths": [-1]}, "not a depth"),
        (None, {"depths": ["two"]}, "not a depth"),
        (None, {"colour": 1}, "no option colour"),
        (None, {"classifier": "forest"}, "svm, logistic"),
        (None, {"classifier": LinearSVC(), "C": 2}, "C is no setting"),
    ],
)
def test_what_cannot_be_compared_is_named(labels, options, message):
    documents, broader = zoo()

    with pytest.raises(sc.SuperconceptError, match=message):
        compared([d if labels is None else replace(d, labels=labels) for d in documents], broader, **options)


def uninformative(seed):
    """Some words go with the labels. The concepts are other words, drawn without regard to them."""
    rng = random.Random(seed)
    documents = []
    for number in range(200):
        label = rng.randrange(2)
        cues = [word(10 * (label if rng.random() < 0.7 else 1 - label) + rng.randrange(10)) for _ in range(3)]
        noise = [word(rng.randrange(100, 160)) for _ in range(6)]
        documents.append(
            Document(str(number), " ".join(cues + noise), (str(label),), ("train", "test")[number % 2])
        )
    return documents, {word(n): [f"group{rng.randrange(6)}"] for n in range(100, 160)}


def test_uninformative_concepts_rarely_claim_a_gain():
    outcomes = [compared(*uninformative(seed), tune=True).verdict.outcome for seed in range(40)]

    print({outcome: outcomes.count(outcome) for outcome in set(outcomes)})
    assert outcomes.count("helps") <= 3
