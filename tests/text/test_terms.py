import pytest
from hypothesis import given
from hypothesis import strategies as st

from superconcept.core.errors import SuperconceptError
from superconcept.text import caches
from superconcept.text.stopwords import stop_words
from superconcept.text.terms import count_terms
from superconcept.text.tokens import tokenize


def bags(texts, *arguments, part="counts", **options):
    terms = count_terms(tokenize(texts), *arguments, **options)
    rows = getattr(terms, part).toarray()
    return [{name: count for name, count in zip(terms.names, row, strict=True) if count} for row in rows]


def test_terms_are_lower_case_stems_without_stop_words_or_single_letters():
    assert bags(["The Hearts of a heart's B cells", ""]) == [{"heart": 2, "cell": 1}, {}]


def test_title_counts_cover_the_first_line_only():
    texts = ["Oil prices\nOil rose.", "No title here: oil"]

    assert bags(texts, part="title_counts") == [{"oil": 1, "price": 1}, {}]
    assert bags(texts)[0] == {"oil": 2, "price": 1, "rose": 1}


def test_stemmer_and_stop_list_can_be_chosen():
    assert bags(["the dying generalists"], stemmer="porter", stop_words=["GENERALISTS"]) == [
        {"the": 1, "dy": 1}
    ]
    assert bags(["the dying generalists"], stemmer=None) == [{"dying": 1, "generalists": 1}]


def test_unknown_stemmer_is_refused():
    with pytest.raises(SuperconceptError, match="lancaster"):
        bags(["text"], stemmer="lancaster")


@pytest.mark.parametrize(
    ("language", "text", "bag"),
    [
        ("de-AT", "die Häuser und das Haus", {"haus": 2}),
        ("zh", "糖尿病 糖", {"糖": 2, "尿": 1, "病": 1}),
        ("sw", "Watu watu", {"watu": 2}),
        ("en", "cafe\u0301 café", {"café": 2}),
    ],
)
def test_languages(language, text, bag):
    assert bags([text], language) == [bag]


def test_stop_lists_go_by_primary_language():
    assert "não" in stop_words("pt-BR")
    assert stop_words("xx") == frozenset()


def test_columns_of_words_point_into_the_sorted_names():
    terms = count_terms(tokenize(["zebras and Apples"]))

    assert terms.names == ["appl", "zebra"]
    assert terms.column_of_word.tolist() == [1, -1, 0]
    assert terms.counts.indices.tolist() == [0, 1]


def test_no_texts_give_an_empty_matrix():
    assert count_terms(tokenize([])).counts.shape == (0, 0)


@given(st.lists(st.text(), max_size=5))
def test_a_text_has_the_same_terms_in_any_batch(texts):
    assert bags(texts) == [bags([text])[0] for text in texts]


def test_terms_are_kept_between_calls_within_a_bound(monkeypatch):
    monkeypatch.setattr(caches, "MOST_WORDS", 3)
    computed = []

    def upper(words):
        computed.extend(words)
        return [word.upper() for word in words]

    cache = caches.WordCache(upper)
    for words in (["a", "b"], ["b", "c"], ["c", "d"], ["e", "f", "g", "h"]):
        assert cache.look_up(words) == [word.upper() for word in words]
        assert len(cache) <= 3

    assert computed == list("abcdefgh")
