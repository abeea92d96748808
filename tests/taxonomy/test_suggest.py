import pytest
from hypothesis import given
from hypothesis import strategies as st

from oracle import hierarchy_of, ontology_of
from superconcept.core.corpus import Document
from superconcept.core.errors import SuperconceptError
from superconcept.taxonomy.suggest.suggestions import COLUMNS, Known, suggest
from superconcept.text.annotator.annotator import Annotator

LUNG = ["A cough in the night.", "The cough was dry.", "He had a cough.", "Cough, and no more."] * 2


def corpus(heart, lung=LUNG, split=None):
    texts = [(text, "heart") for text in heart] + [(text, "lung") for text in lung]
    return [Document(f"{split}{n}", text, (label,), split) for n, (text, label) in enumerate(texts)]


def known(broader):
    ontology = ontology_of(broader)
    hierarchy = hierarchy_of(ontology)
    return Known(ontology, hierarchy, Annotator.build(ontology, hierarchy))


def about(phrase):
    return [f"She had {phrase}.", f"It was {phrase} again.", f"No sign. Then {phrase} in May! So it is."]


def for_heart(texts, ontology=None, column="phrase"):
    return suggest(corpus(texts), ontology, "heart")[column].tolist()


def test_from_nothing_a_phrase_comes_whole_with_its_evidence_under_its_category():
    table = suggest(corpus([*about("mitral stenosis"), "Nothing."], [*LUNG, *LUNG, "Mitral stenosis?"]))

    (row,) = table[table["category"] == "heart"].to_dict("records")
    assert row.pop("score") > 0
    assert row == {
        "category": "heart",
        "phrase": "mitral stenosis",
        "synonyms": "",
        "parent": "heart",
        "resembles": "",
        "in_category": 3,
        "elsewhere": 1,
        "precision": 0.75,
        "recall": 0.75,
        "example": "She had mitral stenosis.",
        "second_example": "It was mitral stenosis again.",
    }
    assert table["phrase"].tolist() == ["mitral stenosis", "cough"]


def test_example_is_the_one_sentence_and_survives_an_initial():
    texts = ["First this. Then (we think) H. pylori grew! And more.", *["Pylori."] * 3]

    assert for_heart(texts, column="example") == ["Then (we think) H. pylori grew!"]


def test_what_the_ontology_has_is_not_suggested_nor_are_its_parts():
    assert for_heart(about("mitral stenosis"), known({"Mitral Stenosis": ["disease"]})) == []


def test_phrase_goes_under_the_concept_that_ends_it():
    ontology = known({"angina": ["disease"]})

    assert for_heart(about("unstable angina"), ontology) == ["unstable angina"]
    assert for_heart(about("unstable angina"), ontology, "parent") == ["angina"]


def test_ending_that_the_ontology_does_not_use_as_a_parent_is_passed_over():
    illnesses = {f"{name} syndrome": ["illness"] for name in ("Down", "Turner", "Reye", "Marfan")}
    ontology = known({"syndrome": ["word"], **illnesses})

    assert for_heart(about("Brugada syndrome"), ontology, "parent") == ["illness"]


def test_word_goes_beside_the_concepts_that_are_used_like_it():
    ontology = known({"aspirin": ["drug"], "heparin": ["drug"], "aorta": ["vessel"], "vein": ["vessel"]})
    texts = [f"He was on {drug} for it." for drug in ("aspirin", "heparin", *["digitalis"] * 4)]

    table = suggest(corpus([*texts, "The aorta and the vein."]), ontology, "heart")

    assert table[["phrase", "parent"]].to_numpy().tolist() == [["digitalis", "drug"]]


def test_concept_of_another_category_is_no_parent():
    ontology = known({"bronchus": ["airway"], "trachea": ["airway"]})
    heart = ["It is in the aorta again."] * 4
    lung = [f"It is in the {part} again." for part in ("bronchus", "trachea")] * 2

    table = suggest(corpus(heart, lung), ontology, "heart")

    assert table[["phrase", "parent"]].to_numpy().tolist() == [["aorta", ""]]


@pytest.mark.parametrize(
    "clause", ["we felt sick", "it races madly", "she was sweating", "stopped", "Heard it thumping twice"]
)
def test_clause_or_verb_is_no_name(clause):
    texts = [f"{start} angina. {clause}." for start in ("The", "With", "Some", "Her")]

    assert for_heart(texts) == ["angina"]


def test_known_concept_with_a_word_of_any_category_is_not_suggested():
    heart, lung = about("first angina"), ["The first cough.", "At first.", "A first sneeze."]

    assert suggest(corpus(heart, lung), known({"angina": ["disease"]}), "heart").empty


def test_parent_whose_name_is_shared_is_given_by_id():
    ontology = known({"angina": ["disease"], "throat": []})
    ontology.ontology.concepts[0].id, ontology.ontology.concepts[1].name = "D1", "angina"

    assert for_heart(about("unstable angina"), ontology, "parent") == ["D1"]


@pytest.mark.parametrize(
    "phrase", ["hepatitis A", "tetralogy of Fallot", "5-fluorouracil", "ECG", "心肌梗死"]
)
def test_phrase_keeps_its_letters_numbers_and_inner_stop_words(phrase):
    assert for_heart(about(phrase)) == [phrase]


def test_phrase_crosses_no_punctuation_and_starts_with_no_amount():
    assert sorted(for_heart(about("12 stents, angina"))) == ["angina", "stents"]


def test_other_common_forms_come_as_synonyms():
    texts = ["The stent.", "A stent.", "Stent!", "Both stents.", "No stents."]

    assert (for_heart(texts), for_heart(texts, column="synonyms")) == (["stent"], ["stents"])


def test_test_documents_change_nothing():
    training = corpus(about("angina"), split="train")

    assert suggest(training + corpus(about("ischemia") * 5, split="test")).equals(suggest(training))


def test_top_counts_for_each_category():
    assert suggest(corpus(about("angina, or ischemia")), top=1)["category"].tolist() == ["heart", "lung"]


@pytest.mark.parametrize("ontology", [None, {"angina": ["disease"]}])
@pytest.mark.parametrize("text", ["", "the", "same words"])
def test_corpus_that_tells_nothing_gives_an_empty_table(text, ontology):
    table = suggest(corpus([text] * 3, [text] * 3), ontology and known(ontology))

    assert table.empty
    assert list(table) == COLUMNS


@pytest.mark.parametrize(
    ("documents", "options", "message"),
    [
        ([Document("1", "text")], {}, "No training document has a label"),
        (corpus(["a"]), {"category": "liver"}, "'liver'. The categories are heart, lung"),
        (corpus(["a", "b"], []), {}, "Every training document is labelled heart"),
        (corpus(["a"]), {"top": 0}, "1 or more"),
    ],
)
def test_hopeless_request_says_why(documents, options, message):
    with pytest.raises(SuperconceptError, match=message):
        suggest(documents, **options)


def texts_of(*words):
    return st.lists(st.lists(st.sampled_from(words), max_size=9).map(" ".join), min_size=4, max_size=10)


@given(texts_of("red", "fox", "den", "of", "."), texts_of("red", "hen", "of", "the", "."))
def test_evidence_counts_the_documents_that_hold_the_phrase(heart, lung):
    for row in suggest(corpus(heart, lung), category="heart").itertuples():
        inside, outside = (sum(f" {row.phrase} " in f" {text} " for text in some) for some in (heart, lung))
        assert (row.in_category, row.elsewhere) == (inside, outside)
        assert inside / len(heart) > outside / len(lung)
        assert row.phrase in row.example
