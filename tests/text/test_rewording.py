"""Labels in another order or in other forms of their words, and concepts inside longer mentions."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st


@pytest.mark.parametrize(
    ("label", "text"),
    [
        ("Type C brachydactyly", "brachydactyly type C"),
        ("Type 2 diabetes", "diabetes type II"),
        ("Calcification of falx cerebri", "calcification of the falx cerebri"),
        ("Neoplasm of the skin", "skin neoplasms"),
        ("Absent speech", "absence of speech"),
        ("Hypoplasia of the cochlea", "cochlear hypoplasia"),
        ("Dysplastic patella", "patellar dysplasia"),
        ("Short thumb", "shortening of both thumbs"),
        ("Mouth Dryness", "dry mouth"),
        ("Money demand", "demand for money"),
        ("Income tax", "tax on income"),
        ("AIDS vaccine", "vaccine for AIDS"),
        ("Oil price", "PRICE OF OIL"),
    ],
)
def test_reworded_label_matches(found, label, text):
    assert found([label], f"Seen: {text}.") == [(label, text)]


@pytest.mark.parametrize(
    ("label", "text"),
    [
        ("Tumor cell", "a cell tumor"),
        ("Patient Selection", "in selected patients"),
        ("Patient Selection", "the patients selected"),
        ("Role Playing", "they played a role"),
        ("Type 2 diabetes", "2 types of diabetes"),
        ("Migraine without aura", "aura without migraine"),
        ("AIDS vaccine", "a vaccine for aids"),
        ("Oil price", "price, of oil"),
        ("Drug user", "drug use"),
    ],
)
def test_same_words_in_another_sense_do_not_match(found, label, text):
    assert found([label], text) == []


def test_label_with_the_same_words_beats_one_with_the_same_roots(concepts):
    labels = ["duplicated ureter", "duplication of the ureter"]

    assert (
        concepts(labels, "ureter duplication") == concepts(labels[::-1], "ureter duplication") == labels[1:]
    )


def test_rewording_never_cuts_into_another_mention(concepts):
    assert concepts(["acute pain", "chest pain"], "acute pain in the chest") == ["acute pain"]


def test_settings_hold_for_reworded_labels(concepts):
    assert concepts(["oil price"], "the price of oil", window=2) == []
    assert concepts(["oil price"], "the price of oil", exclude_labels=("price of oil",)) == []


def test_conjuncts_share_a_reworded_head(found):
    labels = ["Hypoplasia of the cochlea", "Hypoplasia of the patella"]

    assert found(labels, "cochlear, zonal, and patellar hypoplasia") == [
        (labels[0], "cochlear"),
        (labels[1], "patellar hypoplasia"),
    ]


NESTED = ["bilateral renal agenesis", "renal agenesis", "agenesis", "kidney|renal", "hearing loss|loss"]


def test_nested_mentions_follow_the_one_that_holds_them(build):
    text = "No bilateral renal agenesis. Hearing loss."

    [mentions] = build(NESTED).find([text], nested=True)

    assert [(m.concept, text[m.start : m.end], m.negated) for m in mentions] == [
        ("bilateral renal agenesis", "bilateral renal agenesis", True),
        ("renal agenesis", "renal agenesis", True),
        ("kidney", "renal", True),
        ("agenesis", "agenesis", True),
        ("hearing loss", "Hearing loss", False),
    ]


@pytest.fixture(scope="module")
def annotator(build):
    return build([*NESTED, "renal loss|loss"])


words = st.sampled_from(["bilateral", "renal", "agenesis", "loss", "hearing", "of", "and", "no", ",", "-"])


@settings(max_examples=200, derandomize=True)
@given(st.lists(st.lists(words, max_size=12).map(" ".join), max_size=3))
def test_nesting_only_adds_mentions_inside_others(annotator, texts):
    for outer, nested in zip(annotator.find(texts), annotator.find(texts, nested=True), strict=True):
        assert set(outer) <= set(nested)
        assert nested == sorted(nested, key=lambda mention: (mention.start, -mention.end))
        assert all(any(o.start <= m.start and m.end <= o.end for o in outer) for m in nested)
