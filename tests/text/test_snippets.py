import pytest
from hypothesis import given
from hypothesis import strategies as st

from superconcept.text.snippets import LENGTH, Words, cut_snippet


def test_snippet_shows_the_place_where_the_terms_meet():
    text = "otter otter otter. " + "Filler words. " * 30 + "An otter met a heron. " + "More words. " * 30

    snippet = cut_snippet(text, [Words.of("otter").spans(text), Words.of("heron").spans(text)])

    assert [text[start:end] for start, end in snippet.highlights] == ["otter", "heron"]
    assert text[snippet.start - 1] == text[snippet.end] == " "


@given(st.lists(st.sampled_from(["otter ", "heron\n", "x" * 90, " ", "𝔸é "]), max_size=60).map("".join))
def test_snippet_is_a_short_stretch_of_the_text_that_holds_a_match(text):
    spans = Words.of("otter").spans(text)

    snippet = cut_snippet(text, [spans])

    assert snippet.text == text[snippet.start : snippet.end]
    assert len(snippet.text) <= LENGTH
    assert snippet.highlights == [(a, b) for a, b in spans if snippet.start <= a and b <= snippet.end]
    assert bool(snippet.highlights) == bool(spans)


@pytest.mark.parametrize(("wording", "found"), [("rat", ["Rat"]), ("rat*", ["Rat", "rats"]), ("r.t", [])])
def test_words_are_whole_unless_a_star_follows(wording, found):
    text = "Rat, rats and a brat."

    assert [text[start:end] for start, end in Words.of(wording).spans(text)] == found
