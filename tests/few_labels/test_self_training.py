"""Training and comparing from few labels, without a server."""

import random
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from helpers import dataset_of, space_of, word, zoo
from oracle import ontology_of
from superconcept import load_model
from superconcept.classifiers.base import Record
from superconcept.core.corpus import Document
from superconcept.core.errors import InvalidInput
from superconcept.core.lookup import ConceptIndex
from superconcept.core.options.classification import ComparisonOptions, TrainingOptions
from superconcept.evaluation.comparison import run_comparison
from superconcept.evaluation.few_labels.draws import draw, labels_needed
from superconcept.evaluation.plan import Plan
from superconcept.evaluation.ties import Finder, ties_of
from superconcept.evaluation.training import train_model
from superconcept.evaluation.verdict import Comparison

DOCUMENTS, BROADER = zoo(240)
KINDS = {"bird": [], "fish": [], "tree": []}
ONTOLOGY = ontology_of(BROADER)
SPACE = space_of(ONTOLOGY)


def planned(group, documents, categories, spaces, options):
    plan = Plan.of(group, options)
    finders = [Finder(space, ConceptIndex.of(ONTOLOGY)) for space in spaces]
    dataset = dataset_of(documents, *spaces, blocks=plan.blocks)
    return dataset, replace(plan, ties=ties_of(categories, [], finders))


def train(documents, categories=KINDS, spaces=(SPACE,), **options):
    dataset, plan = planned(TrainingOptions, documents, categories, spaces, options)
    return train_model(dataset, {"o": ONTOLOGY}, plan, Record.now())


def compare(documents, **options):
    dataset, plan = planned(ComparisonOptions, documents, KINDS, [SPACE], options)
    return Comparison.of(run_comparison(dataset, "c", plan))


def unlabelled(documents):
    return [Document(d.id, d.text, split=d.split) for d in documents]


def test_without_labels_a_species_that_no_document_names_gets_its_class(tmp_path):
    unseen = next(name for name in BROADER if BROADER[name] == ["fish"] and name not in str(DOCUMENTS))
    train(unlabelled(DOCUMENTS)).save(tmp_path / "model")
    model = load_model(tmp_path / "model")

    assert model.predict([unseen]) == ["fish"]
    assert model.rank([unseen])[0][0].probability > 0.5
    assert model.explain(unseen).table["path"][0] == ["fish", unseen]
    assert model.ties["concepts"].tolist() == [["bird"], ["fish"], ["tree"]]
    assert model.validation is None


def test_very_unequal_categories_are_not_evened_out():
    skewed = [d for number, d in enumerate(zoo(600, split=False)[0]) if d.labels == ("bird",) or number < 30]
    predicted = train(unlabelled(skewed)).predict([d.text for d in skewed])
    assert predicted == [d.labels[0] for d in skewed]


def test_several_labels_or_none_need_no_label_either():
    documents = zoo(240, several=True)[0]
    model = train(unlabelled(documents), {"bird": [], "fish": []}, multi_label=True)
    expected = [[label for label in d.labels if label != "tree"] for d in documents[120:]]
    assert model.predict([d.text for d in documents[120:]] + [""]) == [*expected, []]


def test_words_that_go_with_a_description_are_learned_from_unlabelled_text():
    rng, vocabulary = random.Random(0), {"rain": range(10), "music": range(10, 20)}
    texts = [" ".join(rng.sample([name, *map(word, own)], 5)) for name, own in [*vocabulary.items()] * 50]
    model = train([Document(str(n), text) for n, text in enumerate(texts)], {"rain": [], "music": []}, ())
    assert model.predict([word(3), word(13)]) == ["rain", "music"]


def test_a_template_that_has_nothing_to_do_with_the_categories_does_not_take_over():
    templates = [" ".join(map(word, range(start, start + 12))) for start in (0, 20)]
    names = ["rain", "rain", "music", "music"] * 25 + ["rain", "music"] * 2
    texts = [f"{name} {templates[number % 2]} {word(100 + number)}" for number, name in enumerate(names)]
    model = train([Document(str(n), text) for n, text in enumerate(texts)], {"rain": [], "music": []}, ())
    assert model.predict(texts) == names


def test_real_labels_overrule_ties_that_are_wrong():
    documents = zoo(600, split=False)[0]
    swapped = {"bird": ["fish"], "fish": ["bird"], "tree": []}
    model = train(documents[:90] + unlabelled(documents[90:]), swapped)
    assert (
        np.mean(
            [
                (got,) == d.labels
                for got, d in zip(model.predict([d.text for d in documents]), documents, strict=True)
            ]
        )
        > 0.95
    )


def test_embeddings_need_no_shared_word(tickets):
    documents, truth = tickets
    model = train(documents, {name: [] for name in set(truth.values())}, (), embeddings=True)
    assert model.predict([d.text for d in documents]) == list(truth.values())


@pytest.mark.parametrize("size", [1, 2, 5])
def test_a_handful_of_documents_is_enough_to_start(size):
    assert train(unlabelled(DOCUMENTS[:size])).predict([word(1), word(101), word(201)]) == [*KINDS]


@pytest.mark.parametrize(
    ("options", "option"),
    [
        ({"categories": {"x": [], "y": []}}, "embeddings"),
        ({"precision": 0.9}, "precision"),
        ({"classifier": "boosting"}, "classifier"),
        ({"selection": "mi"}, "selection"),
    ],
)
def test_what_cannot_be_done_without_labels_names_the_way_out(options, option):
    with pytest.raises(InvalidInput) as refusal:
        train(unlabelled(DOCUMENTS), **options)
    assert refusal.value.option == option


def test_the_verdict_covers_its_draws_and_counts_the_ontology_in_labels():
    result = compare(DOCUMENTS, labels_per_category=2, draws=3)
    verdict, gains = result.verdict, result.draws["chosen"] - result.draws["words"]

    assert verdict.helps and "2 labels a category in each of 3 draws" in verdict.sentence
    assert verdict.gain_low < gains.min() <= gains.max() < verdict.gain_high
    assert result.curve["documents"].unique().tolist() == [0, 3, 6, 15, 30, 60, 120]
    assert "worth more than 114 labels" in str(verdict)


def test_coin_flips_show_no_gain():
    rng = random.Random(0)
    flipped = [replace(d, labels=(rng.choice([*KINDS]),), split=None) for d in DOCUMENTS[:120]]
    verdict = compare(flipped, labels_per_category=5, draws=3).verdict
    assert (verdict.outcome, verdict.labels_worth) == ("no gain", None)


def test_no_test_document_shapes_the_model():
    altered = [replace(d, text=word(7), labels=("tree",)) if d.split == "test" else d for d in DOCUMENTS]
    first, second = (train(own[:9] + unlabelled(own[9:120]) + own[120:]) for own in (DOCUMENTS, altered))
    assert (first.backend.weights == second.backend.weights).all()


def test_with_no_labels_drawn_the_training_labels_change_nothing():
    hidden = unlabelled(DOCUMENTS[:120]) + DOCUMENTS[120:]
    first, second = (compare(own, labels_per_category=0).verdict for own in (DOCUMENTS, hidden))
    assert (first.baseline, first.score) == (second.baseline, second.score)


@given(arrays(bool, (30, 3)), st.integers(0, 12))
def test_a_draw_gives_each_category_its_labels_or_all_that_it_has(Y, count):
    drawn = Y[draw(Y, count, [0])]
    assert (drawn.sum(axis=0) >= np.minimum(Y.sum(axis=0), count)).all()
    assert len(drawn) <= 4 * count


def test_labels_needed_lie_between_the_points_of_the_curve():
    curve = pd.DataFrame({"documents": [0, 9, 999], "score": [0.2, 0.4, 0.8]})
    assert labels_needed(curve, 0.6, 0) == (pytest.approx(99), False)
    assert labels_needed(curve, 0.9, 9) == (999, True)
