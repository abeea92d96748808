import random
from pathlib import Path

import numpy as np
import pytest

import superconcept as sc
from helpers import space_of, trained, word, zoo
from oracle import ontology_of
from superconcept.core.corpus import Document, fingerprint


def noisy(count, categories, seed, several=False, shares=None):
    """Each of four cues points to the label with a chance of 60%."""
    rng, documents = random.Random(seed), []
    for number in range(count):
        labels = set(rng.choices(range(categories), shares, k=1 + several))
        cues = [own if rng.random() < 0.6 else rng.randrange(categories) for own in labels for _ in range(4)]
        text = " ".join(word(20 * cue + rng.randrange(20)) for cue in cues)
        documents.append(Document(str(number), text, tuple(f"c{own}" for own in sorted(labels))))
    return documents


def answers(model, documents):
    return zip(model.predict([d.text for d in documents]), (d.labels for d in documents), strict=True)


@pytest.mark.parametrize("several", [False, True])
def test_probabilities_are_as_often_right_as_they_say(several):
    model, later = trained(noisy(1500, 4, 0, several), {"zebra": []}), noisy(3000, 4, 1, several)

    probabilities = model.predict_proba([d.text for d in later])

    truth = np.array([[category in d.labels for category in model.categories] for d in later])
    for low in 0, 0.25, 0.5, 0.75:
        band = (low <= probabilities) & (probabilities < low + 0.25)
        assert truth[band].mean() == pytest.approx(probabilities[band].mean(), abs=1.5 / band.sum() ** 0.5)


def test_rank_gives_the_most_probable_first_and_agrees_with_predict():
    model = trained(*zoo())

    (ranked,) = model.rank([word(99)], limit=2)

    assert [one.category for one in ranked][:1] == model.predict([word(99)]) == ["bird"]
    assert 1 > ranked[0].probability > ranked[1].probability > 0
    assert model.rank([]) == []
    assert model.predict_proba([]).shape == (0, 3)


def test_precision_is_reached_by_abstaining_and_survives_saving(tmp_path):
    trained(noisy(1500, 4, 0), {"zebra": []}, precision=0.95).save(tmp_path / "model")

    given = [
        answer in labels
        for answer, labels in answers(sc.load_model(tmp_path / "model"), noisy(2000, 4, 1))
        if answer
    ]

    assert np.mean(given) == pytest.approx(0.95, abs=0.02)
    assert 600 < len(given) < 1900


def test_recall_of_two_categories_is_the_rarer_ones():
    model = trained(noisy(2000, 2, 0, shares=[9, 1]), {"zebra": []}, recall=0.95)

    pairs = list(answers(model, noisy(4000, 2, 1, shares=[9, 1])))

    assert np.mean([answer == "c1" for answer, labels in pairs if labels == ("c1",)]) == pytest.approx(
        0.95, abs=0.04
    )
    assert np.mean([answer == "c0" for answer, _ in pairs]) > 0.4


def test_recall_of_many_categories_gives_a_shortlist():
    model = trained(noisy(1500, 4, 0), {"zebra": []}, recall=0.97)

    assert np.mean(
        [labels[0] in answer for answer, labels in answers(model, noisy(2000, 4, 1))]
    ) == pytest.approx(0.97, abs=0.02)


def test_aim_that_cannot_be_reached_is_said():
    documents = [Document(str(n), f"{word(n % 10)} {n // 10 % 10}", ("abc"[n // 100],)) for n in range(300)]

    model = trained(documents, {"zebra": []}, precision=0.9)

    assert not model.aim.is_met
    assert "cannot reach 90% precision" in str(model)


def test_model_records_what_made_it(kb, tmp_path):
    documents, broader = zoo()
    kb.load_corpus(documents, "c")
    kb.load_ontology(ontology_of(broader), "o")
    kb.train("c", "o", tune=False).save(tmp_path / "model")

    record = sc.load_model(tmp_path / "model").record

    assert (record.corpus_digest, record.ontologies) == (kb.versions("corpus")["c"], kb.versions("ontology"))
    assert (record.corpus, record.metric, record.settings["classifier"]) == ("c", "accuracy", "svm")
    assert record.provenance.labels == {fingerprint(d.text) for d in documents if d.split == "train"}
    assert record.created and record.release


def test_model_of_format_1_says_that_probabilities_need_retraining():
    model = sc.load_model(Path(__file__).parents[1] / "released" / "format-1.model")

    with pytest.raises(sc.InvalidInput, match="retraining"):
        model.rank(["A gadwall."])


def test_another_release_of_the_ontology_moves_a_prediction():
    documents, broader = zoo()
    moved = ontology_of({"newcomer": ["tree"], **broader, word(99): ["fish"]})

    model = trained(documents, broader).with_ontology(space_of(moved, "later"), moved)

    assert model.predict([word(99), word(98), "newcomer"]) == ["fish", "bird", "tree"]
