from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from search_queries import expressions, holds, written
from superconcept.core.errors import InvalidInput
from superconcept.core.search_syntax import Joined, Not, Term, occurrences, parse


@given(expressions(st.builds(Term, st.text(min_size=1).filter(str.strip), st.booleans())))
def test_any_wording_survives_in_quotes(expression):
    assert parse(written(expression)) == expression


_FLAT = st.recursive(
    st.sampled_from("abc"),
    lambda inner: (
        st.builds("NOT {}".format, inner)
        | st.builds("({})".format, inner)
        | st.builds("{} {} {}".format, inner, st.sampled_from(["AND", "OR"]), inner)
    ),
    max_leaves=10,
)


@given(_FLAT)
def test_operators_bind_as_they_do_in_python(query):
    for values in product([False, True], repeat=3):
        truth = dict(zip("abc", values, strict=True))
        assert holds(parse(query), lambda term, truth=truth: truth[term.wording]) == eval(
            query.lower(), truth
        )


@given(st.lists(st.sampled_from([*'()"“”\\ \n*', " AND ", " OR ", "NOT ", "text:", "a", "é"])).map("".join))
def test_any_text_is_parsed_or_refused_with_our_error(query):
    try:
        expression = parse(query)
    except InvalidInput as error:
        assert "search" in str(error)
    else:
        assert all(term.wording.strip() for term, _ in occurrences(expression))
        assert parse(written(expression)) == expression


@pytest.mark.parametrize(
    ("query", "expression"),
    [
        (" Wounds  and Injuries ", Term("Wounds and Injuries")),
        ("HP:0001250", Term("HP:0001250")),
        ("“Crohn’s (ileal) disease”", Term("Crohn’s (ileal) disease")),
        ("TEXT: rat*", Term("rat*", is_text=True)),
        ("text:NOT", Term("NOT", is_text=True)),
        ("NOTCH NOT ORAL", Joined("AND", (Term("NOTCH"), Not(Term("ORAL"))))),
    ],
)
def test_search_is_read_as_people_write_it(query, expression):
    assert parse(query) == expression


@pytest.mark.parametrize(
    ("query", "message"),
    [
        (" ", "is no search"),
        ("a AND", "lacks a concept at its end"),
        ("a AND OR b", "lacks a concept at character 7"),
        ("(a OR b", "lacks a closing bracket"),
        ("a)", "has not opened"),
        ('a AND "b', "quotation mark without its partner at character 7"),
        ('"a" and "b"', "lacks AND, OR or NOT at character 5.*capitals"),
        ("text:heart attack", "quote several words"),
        ('text:""', "nothing between"),
        pytest.param("(" * 5000 + "a", "40 deep", id="deep"),
        pytest.param(" OR ".join("a" * 501), "limit of 500 terms", id="long"),
    ],
)
def test_mistake_is_named_with_its_place(query, message):
    with pytest.raises(InvalidInput, match=message):
        parse(query)
