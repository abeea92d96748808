"""How labels are found: variants, acronyms, boundaries, coordination and abbreviations."""

import pytest


def spans(annotator, text):
    return [(mention.start, mention.end) for mention in annotator.find([text])[0]]


@pytest.mark.parametrize(
    ("label", "text"),
    [
        ("Heart Failure", "HEART failure"),
        ("HEART FAILURE", "heart failure"),
        ("non-Hodgkin lymphoma", "non Hodgkin lymphoma"),
        ("blood brain barrier", "blood–brain‑barrier"),
        ("pre-eclampsia", "preeclampsia"),
        ("nonsteroidal anti-inflammatory agent", "non-steroidal antiinflammatory agents"),
        ("Vitamin B12", "vitamin B 12"),
        ("IL-2", "IL2"),
        ("COVID-19", "Covid-19"),
        ("Ménière disease", "Meniere disease"),
        ("Sjogren syndrome", "Sjo\u0308gren syndrome"),
        ("fibrosis", "ﬁbro\xadsis"),
        ("β-blocker", "beta blockers"),
        ("TNF-alpha", "TNFα"),
        ("alpha 1-Antitrypsin", "α1-antitrypsin"),
        ("Crohn Disease", "Crohn’s disease"),
        ("Parkinson's disease", "Parkinsons disease"),
        ("Graves Disease", "Graves' disease"),
        ("type 2 diabetes", "type II diabetes"),
        ("Factor VIII", "factor 8"),
        ("Leukemia, Myeloid, Acute", "acute myeloid leukaemia"),
        ("Diabetes Mellitus, Type 2", "diabetes mellitus type II"),
        ("Diabetes Mellitus, Type 2", "diabetes mellitus, type 2"),
        ("St. John's Wort", "St John's wort"),
        ("St. John's Wort", "St. John's wort"),
        ("E coli", "E. coli"),
        ("US", "U.S"),
        ("research and development", "research & development"),
        ("Lead (metal)", "lead"),
        ("liver cirrhosis", "cirrhosis of the liver"),
        ("oil price", "price of oil"),
        ("ischemia", "ischaemic"),
        ("neurotoxicity", "neurotoxic"),
        ("metastasis", "metastatic"),
        ("NSAID", "NSAIDs"),
        ("Vitamin A", "vitamin A"),
        ("The Hague", "the Hague"),
        ("1987", "1987"),
    ],
)
def test_variant_matches(found, label, text):
    assert found([label], f"Seen: {text}.") == [(label, text)]


@pytest.mark.parametrize(
    "pair",
    [
        "tumor:tumours",
        "artery:arteries",
        "virus:viruses",
        "cause:causes",
        "abscess:abscesses",
        "diagnosis:diagnoses",
        "analysis:analyses",
        "metastasis:metastases",
        "dose:doses",
        "headache:headaches",
        "box:boxes",
        "calorie:calories",
        "tomato:tomatoes",
        "shoe:shoes",
        "child:children",
        "woman:women",
        "vertebra:vertebrae",
        "embolus:emboli",
        "bacterium:bacteria",
        "index:indices",
        "gas:gases",
        "lens:lenses",
        "eye:eyes",
        "knife:knives",
        "edema:oedema",
        "esophagus:oesophagus",
        "diarrhea:diarrhoea",
        "fetus:foetus",
        "pediatrics:paediatrics",
        "labor:labour",
        "center:centres",
        "fiber:fibre",
        "organization:organisations",
        "analyzer:analyser",
        "defense:defence",
        "sulfur:sulphur",
        "modeling:modelling",
        "catalog:catalogue",
        "program:programmes",
    ],
)
def test_plurals_and_spellings_match_both_ways(concepts, pair):
    one, other = pair.split(":")

    assert concepts([one], other) == [one]
    assert concepts([other], one) == [other]


@pytest.mark.parametrize(
    ("label", "text"),
    [
        ("marmot", "given marmotinib"),
        ("organ", "the organization is universal"),
        ("university", "the organization is universal"),
        ("news", "a new one"),
        ("Goods", "a good year"),
        ("pet", "a poet"),
        ("indium", "in India"),
        ("doe", "it does"),
        ("X-ray", "10 rays"),
        ("C++", "written in C"),
        ("C", "written in C++"),
        ("Mg", "given 5 mg"),
        ("MS", "after 5 ms"),
        ("In-111", "seen in 111 patients"),
        ("AIDS patients", "this aids patients"),
        ("aid", "He has AIDS now"),
        ("AIDS", "the AID programme"),
        ("T-Ag", "a tag"),
        ("A Fibers", "a fiber"),
        ("therapist", "the rapist"),
        ("IL-12", "IL-1-2"),
        ("type 2", "type 2.5"),
        ("Lipids, Membrane", "a lipid membrane"),
        ("heart rate", "the rate of heart disease"),
        ("the", "The end of the THE END"),
        ("Will", "Will it? It will."),
        ("?!", "What?!"),
    ],
)
def test_lookalike_does_not_match(found, label, text):
    assert found([label], text) == []


def test_acronyms_match_only_in_capitals(build):
    text = "Walking aids helped. He was screened for AIDS and WAS."

    assert spans(build(["AIDS", "WAS"]), text) == [(41, 45), (50, 53)]


@pytest.mark.parametrize("body", ["", "\nThe ministers met."])
def test_stop_word_in_a_line_of_capitals_is_no_acronym(concepts, body):
    assert concepts(["back pain", "WAS", "OPEC"], "BACK PAIN WAS COMMON AT OPEC" + body) == [
        "back pain",
        "OPEC",
    ]


def test_vocabulary_in_capitals_matches_ordinary_text(concepts):
    assert concepts(["CRUDE OIL", "PETROLEUM", "GAS"], "Crude oil and gas") == ["CRUDE OIL", "GAS"]


def test_acronym_and_word_keep_their_own_concepts(concepts):
    assert concepts(["CAT", "cat"], "A cat had a CAT scan. Cats do.") == ["cat", "CAT", "cat"]


def test_greek_letter_matches_its_own_name_only(build):
    assert spans(build(["interferon gamma"]), "interferon-γ and interferon-β") == [(0, 12)]


def test_singular_matches_a_plural_heading(build):
    assert spans(build(["Kidney Neoplasms"]), "a kidney neoplasm") == [(2, 17)]


def test_inverted_heading_needs_all_its_words_in_order(build):
    text = "type 2 diabetes mellitus; type 1 diabetes mellitus in 2 twins"

    assert spans(build(["Diabetes Mellitus, Type 2"]), text) == [(0, 24)]


def test_matches_are_whole_words(build):
    assert spans(build(["ten", "tendon"]), "Tension in the tendon; the tendon healed.") == [
        (15, 21),
        (27, 33),
    ]


def test_british_spelling(concepts):
    assert concepts(["anemia", "tumor"], "anaemia with tumours") == ["anemia", "tumor"]


@pytest.mark.parametrize(
    ("labels", "text"),
    [
        (["right", "rights"], "rights; right"),
        (["rose", "rosé"], "rosé; rose"),
        (["chromosome 10", "chromosome X"], "chromosome X; chromosome 10"),
        (["Blind, Venetian", "Venetian blind"], "Venetian blind; Blind, Venetian"),
    ],
)
def test_exact_form_beats_a_variant(concepts, labels, text):
    assert concepts(labels, text) == labels[::-1]


@pytest.mark.parametrize(
    "text",
    [
        "It reached the heart. Failure followed.",
        "Of the heart\nFailure followed.",
        "Title\nthe heart\n\nFailure",
        "the heart, failure",
        "the heart; failure",
        "the heart (failure)",
        "the heart - failure",
    ],
)
def test_phrase_stops_at_a_boundary(concepts, text):
    assert concepts(["heart failure", "heart"], text) == ["heart"]


@pytest.mark.parametrize("wrap", ["\n", "\r\n", " \n  "])
def test_phrase_runs_over_a_wrapped_line(concepts, wrap):
    assert concepts(["heart failure", "heart"], f"Title\nIt was heart{wrap}failure.") == ["heart failure"]


def test_longest_match_wins_and_a_dead_end_falls_back(concepts):
    labels = ["heart", "heart valve disease", "valve"]

    assert concepts(labels, "heart valve disease; heart valve repair") == [labels[1], "heart", "valve"]


def test_stop_word_never_hides_a_longer_label(concepts):
    assert concepts(["in", "in vitro", "down", "Down syndrome"], "in vitro, in Down syndrome") == [
        "in vitro",
        "Down syndrome",
    ]


def test_comma_in_a_list_is_no_inverted_heading(concepts):
    labels = ["Hypertension, Renal", "hypertension", "renal failure"]

    assert concepts(labels, "hypertension, renal failure") == labels[1:]


@pytest.mark.parametrize(
    ("labels", "text", "words"),
    [
        (["renal failure", "hepatic failure"], "renal and hepatic failure", ["renal", "hepatic failure"]),
        (["renal failure", "hepatic failure"], "renal and/or hepatic failure", ["renal", "hepatic failure"]),
        (["renal failure", "hepatic failure"], "renal/hepatic failure", ["renal", "hepatic failure"]),
        (["renal failure"], "renal or respiratory failure", ["renal"]),
        (["oil price", "gas price", "tin price"], "oil, gas, and tin prices", ["oil", "gas", "tin prices"]),
        (["hepatitis A", "hepatitis B", "hepatitis C"], "hepatitis A, B and C", ["hepatitis A", "B", "C"]),
        (["type 1 diabetes", "type 2 diabetes"], "type 1 and 2 diabetes", ["type 1", "2 diabetes"]),
        (
            ["type 1 diabetes", "type 2 diabetes"],
            "type I or type II diabetes",
            ["type I", "type II diabetes"],
        ),
        (["cancer of lung", "cancer of skin"], "cancer of lung and skin", ["cancer of lung", "skin"]),
    ],
)
def test_coordinated_phrases_share_their_words(found, labels, text, words):
    assert found(labels, text) == list(zip(labels, words, strict=True))


@pytest.mark.parametrize(
    ("labels", "text"),
    [
        (["hepatitis A", "hepatitis B"], "hepatitis B and a fever"),
        (["renal hypertension", "renal failure", "hypertension"], "renal failure and hypertension"),
        (["renal failure", "hepatic failure"], "It was renal. And hepatic failure"),
        (["heart failure", "heart"], "the heart and subsequent failure"),
    ],
)
def test_mere_conjunction_completes_nothing(concepts, labels, text):
    assert concepts(labels, text) == labels[1:]


STENOSIS = ["mitral stenosis", "multiple sclerosis|MS"]


@pytest.mark.parametrize(
    "text",
    [
        "Mitral stenosis (MS) was found. MS worsened.",
        "MS in adults\nWe studied mitral stenosis (MS; n = 4).",
        "MS (mitral stenosis) was found in both MSs.",
    ],
)
def test_defined_abbreviation_overrides_the_ontologys(concepts, text):
    assert concepts(STENOSIS, text) == ["mitral stenosis"] * 3


def test_definition_holds_in_its_own_document_only(build):
    _, other = build(STENOSIS).find(["Mitral stenosis (MS).", "MS worsened."])

    assert [mention.concept for mention in other] == ["multiple sclerosis"]


def test_abbreviation_of_something_unknown_means_nothing(concepts):
    assert concepts(STENOSIS, "We used mass spectrometry (MS). MS is quick.") == []


def test_abbreviation_keeps_its_concept_when_defined_in_nearly_its_words(concepts):
    label = "acquired immunodeficiency syndrome"

    assert concepts([f"{label}|AIDS"], "acquired immune deficiency syndrome (AIDS)") == [label]


def test_abbreviation_may_have_several_parts(found):
    assert found(["fluorouracil"], "5-fluorouracil (5-FU); 5-FU")[1:] == [("fluorouracil", "5-FU")] * 2


def test_bracket_that_abbreviates_nothing_defines_nothing(concepts):
    assert concepts(STENOSIS, "A disease of nerves (MS).") == ["multiple sclerosis"]


@pytest.mark.parametrize(
    ("language", "label", "text"),
    [
        ("de", "Öffentliche Schulden", "öffentlichen Schulden"),
        ("de-CH", "Straße", "Strassen"),
        ("fi", "hauta", "hautaan"),
        ("pt-BR", "doença renal", "doenças renal"),
        ("fr", "économie", "economies"),
        ("ru", "экономика", "экономики"),
        ("el", "τράπεζα", "ΤΡΑΠΕΖΕΣ"),
        ("tr", "ışık", "IŞIK"),
        ("sw", "ugonjwa wa moyo", "Ugonjwa wa moyo"),
    ],
)
def test_other_languages(found, language, label, text):
    assert found([label], f"1 {text} 2", language=language) == [(label, text)]


def test_english_rules_stay_out_of_other_languages(concepts):
    assert concepts(["was", "die"], "Was die", language="nl") == []
    assert concepts(["the", "tumor"], "the tumours", language="sw") == ["the"]


def test_coordination_in_french(concepts):
    labels = ["insuffisance rénale", "insuffisance hépatique"]

    assert concepts(labels, "l'insuffisance rénale et hépatique", language="fr") == labels


def test_script_without_spaces(found):
    assert found(["糖尿病", "2型糖尿病", "病人"], "他有2型糖尿病。人和糖尿病", language="zh") == [
        ("2型糖尿病", "2型糖尿病"),
        ("糖尿病", "糖尿病"),
    ]


def test_whole_phrase_after_a_conjunction_keeps_its_meaning(concepts):
    labels = ["very high risk", "very low risk", "low risk"]

    assert concepts(labels, "very high risk and low risk") == ["very high risk", "low risk"]


@pytest.mark.parametrize("start", ["", "Title\n"])
@pytest.mark.parametrize("wrap", ["-\n", "\xad\n", "-\r\n", "\u2010 \n  "])
def test_word_hyphenated_at_the_end_of_a_line_is_one_match(found, start, wrap):
    word = f"fermen{wrap}tation"

    assert found(["fermentation"], f"{start}Slow {word} works") == [("fermentation", word)]


def test_hyphen_joins_nothing_across_a_blank_line(concepts):
    assert concepts(["fermentation"], "Title\nfermen-\n\ntation") == []


def test_label_used_as_a_verb_is_no_mention(build):
    text = "This may lead to failure. Lead was found in the water."

    assert spans(build(["Lead"]), text) == [(26, 30)]


@pytest.mark.parametrize(
    "text", ["Mutations lead to failure", "It leads to failure", "It could also affect us", "Then we play"]
)
def test_neighbours_show_a_verb(concepts, text):
    assert concepts(["lead", "affect", "play"], text) == []


@pytest.mark.parametrize(
    "text",
    [
        "the binding of lead to bone",
        "exposure to lead",
        "Can lead harm?",
        "How can lead harm?",
        "In May lead rose",
    ],
)
def test_noun_beside_the_same_words_is_kept(concepts, text):
    assert concepts(["lead"], text) == ["lead"]
