import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st

from superconcept.core.errors import SuperconceptError
from superconcept.formats import parse_cache
from superconcept.text.syntax import tags
from superconcept.text.syntax.contexts import LONGEST_TERM, count_contexts
from superconcept.text.syntax.tags import Tagged, tag


def pairs(text):
    return set(count_contexts(next(tag([text]))).pairs)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("alveolar macrophages", {("macrophage", "alveolar")}),
        ("a defect in cell function", {("defect", "in_cell_function"), ("cell function", "defect_in")}),
        ("the dorsal artery's distal stump", {("dorsal artery", "has_distal_stump"), ("stump", "distal")}),
        (
            "the bacterium suppresses various lymphocyte functions",
            {("bacterium", "suppress_subj"), ("lymphocyte function", "suppress_obj")},
        ),
        (
            "the revascularization occurs through the common penile artery",
            {("penile artery", "occur_through")},
        ),
        ("the alveolar macrophage is a bacterium", {("alveolar macrophage", "is_bacterium")}),
        ("the channel has a molecular mass of 105 kDa", {("channel", "has_molecular_mass")}),
    ],
)
def test_the_papers_examples(text, expected):
    assert expected <= pairs(text)


def test_subject_of_a_passive_is_the_verbs_object():
    assert pairs("The rats have been treated with beta-blockers.") == {
        ("rat", "treat_obj"),
        ("beta-blocker", "treat_with"),
    }


def test_auxiliary_have_is_not_possession():
    assert pairs("The surgeon has removed the tumor.") == {
        ("surgeon", "remove_subj"),
        ("tumor", "remove_obj"),
    }


def test_no_term_runs_from_the_title_into_the_body():
    assert set(count_contexts(next(tag(["Heart\nSurgery helps."]))).frequency) == {"heart", "surgery"}


def test_empty_and_long_texts_keep_their_places(monkeypatch):
    monkeypatch.setattr(tags, "_PIECE_CHARACTERS", 30)

    empty, long, unbroken = next(tag(["", "The dogs barked. " * 20, "x" * 70]))

    assert empty == Tagged("", [])
    assert long.lemmas.count("the") == 20
    assert "".join(unbroken.lemmas).replace(".", "") == "x" * 70


@given(st.text("NJDPSVEGBHR.", max_size=40))
def test_any_tags_give_short_counted_terms(codes):
    contexts = count_contexts([Tagged(codes, [f"w{i}" for i in range(len(codes))])])

    assert {term for term, _ in contexts.pairs} <= set(contexts.frequency)
    assert all(len(term.split()) <= LONGEST_TERM for term in contexts.frequency)
    assert bool(contexts.frequency) == ("N" in codes)


def test_model_without_english_tags_is_refused(tmp_path):
    spacy.blank("de").to_disk(tmp_path)

    with pytest.raises(SuperconceptError, match="default method"):
        next(tag(["Der Hund"], str(tmp_path)))


def test_interrupted_parse_resumes_and_parses_nothing_twice(tmp_path, monkeypatch):
    texts, parsed = ["Dogs bark.", "Cats purr.", "Dogs bark.", "Owls hoot."], []

    def one_at_a_time(wanted, model):
        for text in wanted:
            parsed.append(text)
            yield from tag([text])
            if len(parsed) == 2:
                raise KeyboardInterrupt

    monkeypatch.setattr(tags, "tag", one_at_a_time)
    with pytest.raises(KeyboardInterrupt):
        list(parse_cache.tagged(tmp_path / "tags", texts))
    found = list(parse_cache.tagged(tmp_path / "tags", texts))

    assert parsed == ["Dogs bark.", "Cats purr.", "Owls hoot."]
    assert found == next(tag(texts))


def test_damaged_cache_is_named(tmp_path):
    (tmp_path / "tags").write_text("not a database" * 100)

    with pytest.raises(SuperconceptError, match="delete it"):
        list(parse_cache.tagged(tmp_path / "tags", ["Dogs bark."]))
