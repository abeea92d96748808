import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from superconcept.core.errors import SuperconceptError
from superconcept.text import tokens as module
from superconcept.text.tokens import BREAK, COMMA, HYPHEN, OPENING, SPACE, STOP, tokenize

texts = st.lists(st.text() | st.text("ab1.+'s \n-é\u0301糖\ud800"), max_size=6)


def words_of(tokens):
    return [tokens.words[word] for word in tokens.word]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Crohn's and OPEC’S, o'seas", ["Crohn", "and", "OPEC", "o", "seas"]),
        ("2.5 mg. 3 x", ["2.5", "mg", "3", "x"]),
        ("C++ or C#, CD4+ R&D", ["C++", "or", "C#", "CD4", "R", "&", "D"]),
        ("nai\u0308ve 😀\ufe0f हिन्दी", ["nai\u0308ve", "हिन्दी"]),
        ("2型糖尿病", ["2", "型", "糖", "尿", "病"]),
        (" \n.", []),
    ],
)
def test_words(text, words):
    assert words_of(tokenize([text])) == words


def test_gaps_say_what_precedes_each_token():
    tokens = tokenize(["Title\nanti-viral, (new). Wrapped\nline\r\n\r\nParagraph"])

    assert (tokens.gap & BREAK > 0).tolist() == [True, True, False, False, False, False, True]
    assert tokens.gap[2:4].tolist() == [HYPHEN, COMMA | SPACE | OPENING]
    assert tokens.gap[4] & STOP
    assert tokens.gap[5] == SPACE


def test_only_a_text_with_a_newline_has_a_title():
    assert tokenize(["one two\nthree", "one line", "\nbody", "title\n"]).title_sizes.tolist() == [2, 0, 0, 1]


@given(texts)
def test_offsets_cut_each_word_out_of_its_own_text(batch):
    tokens = tokenize(batch)

    assert len(set(tokens.words)) == len(tokens.words)
    for text, first, last in zip(batch, tokens.offsets[:-1], tokens.offsets[1:], strict=True):
        spans = zip(tokens.start[first:last], tokens.end[first:last], strict=True)
        assert [text[start:end] for start, end in spans] == words_of(tokens)[first:last]
        assert words_of(tokenize([text])) == words_of(tokens)[first:last]


def test_a_batch_of_several_chunks_shares_one_list_of_words(monkeypatch):
    monkeypatch.setattr(module, "_CHUNK", 50)
    batch = [f"w{number} common" for number in range(500)]

    tokens = tokenize(batch)

    assert words_of(tokens) == " ".join(batch).split()
    assert len(tokens.words) == 501
    assert tokens.offsets.tolist() == list(range(0, 1001, 2))


def test_any_iterable_of_strings_will_do():
    assert words_of(tokenize(pd.Series(["a b", "c"], index=[5, 3]))) == ["a", "b", "c"]
    assert words_of(tokenize(text for text in ["a b"])) == ["a", "b"]


@pytest.mark.parametrize(
    ("given_texts", "message"),
    [
        ("one text", "list of texts"),
        (None, "list of texts"),
        (["fine", float("nan")], "index 1 is nan"),
        (pd.DataFrame({"text": ["a"]}), "column"),
    ],
)
def test_what_is_not_a_list_of_strings_is_refused(given_texts, message):
    with pytest.raises(SuperconceptError, match=message):
        tokenize(given_texts)
