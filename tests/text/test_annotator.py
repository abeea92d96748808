"""Shared labels, settings, what large ontologies teach, storage and invariants."""

import copy
import gc
import json
import pickle
import subprocess
import sys
import zlib
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from superconcept.core.errors import SuperconceptError
from superconcept.core.ontology import Concept
from superconcept.text import caches
from superconcept.text.annotator.annotator import VERSION, Annotator, Mention
from superconcept.text.annotator.lexicon import describe_words
from superconcept.text.annotator.lexicon_cache import LexiconCache
from superconcept.text.tokens import tokenize


def concept(name, *synonyms, under=(), **fields):
    return Concept(name, name, [name, *synonyms], list(under), **fields)


COLDS = [
    concept("thing"),
    concept("illness", under=["thing"]),
    concept("weather", under=["thing"]),
    concept("low temperature", "cold", under=["weather"]),
    concept("common cold", "cold", under=["illness"]),
    concept("snow", under=["weather"]),
    concept("influenza", under=["illness"]),
    concept("scarf", under=["thing"], related=[("related", "low temperature")]),
]


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("cold and snow", "low temperature"),
        ("cold and influenza", "common cold"),
        ("cold, so a scarf", "low temperature"),
        ("cold, snow, a common cold", "common cold"),
        ("cold", "common cold"),  # the first id
    ],
)
def test_shared_label_is_settled_by_the_other_concepts_in_any_order(concepts, text, meant):
    assert concepts(COLDS, text)[0] == concepts(COLDS[::-1], text)[0] == meant


def test_shared_label_without_context_means_the_concept_that_it_names(concepts):
    assert concepts(["ague|cold", "cold"], "cold") == ["cold"]


def test_branch_is_a_concept_or_a_prefix_of_tree_numbers(concepts):
    trees = [concept("heart", tree_numbers=["A07"]), concept("gout", tree_numbers=["C05"])]

    assert concepts(COLDS, "cold influenza snow", branches=("Weather",)) == ["low temperature", "snow"]
    assert concepts(trees, "heart gout", branches=("C",)) == ["gout"]


def test_excluded_concept_leaves_its_label_to_others(concepts):
    assert concepts(COLDS, "a common cold", exclude_concepts=("Common Cold",)) == ["low temperature"]


def test_excluded_label_never_matches_but_its_concept_does(concepts):
    labels = ["Lead|Pb|Leads", "lead poisoning", "heart failure", "heart"]
    text = "Lead, Pb, lead poisoning, heart failure"

    assert concepts(labels, text, exclude_labels=("lead", "Heart Failure")) == [
        "Lead",
        "lead poisoning",
        "heart",
    ]


def test_excluded_acronym_leaves_the_word(concepts):
    assert concepts(["CAT", "cat"], "A CAT scan of a cat", exclude_labels=("CAT",)) == ["cat"]


def test_window_limits_the_words_of_a_match(concepts):
    labels = ["acute renal failure", "renal failure"]

    assert concepts(labels, "acute renal failure", window=2) == ["renal failure"]
    assert concepts(labels, "acute renal failure", window=3) == ["acute renal failure"]


def test_stems_are_a_fallback(concepts):
    labels = ["organ", "university", "universe"]

    assert concepts(labels, "organization of universities", stem_fallback=True) == ["organ", "university"]


def test_noun_phrases_leave_out_verbs(found):
    text = "The results lead us to suspect heart failure. The pipes are made of lead."

    assert len(found(["lead", "heart failure"], text)) == 3
    assert found(["lead", "heart failure"], text, noun_phrases=True) == [
        ("heart failure", "heart failure"),
        ("lead", "lead"),
    ]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"branches": ("Z99",)}, "no branch 'Z99'"),
        ({"exclude_concepts": ("snow", "sleet")}, "Cannot exclude 'sleet'"),
        ({"window": 0}, "window is 0"),
        ({"noun_phrases": True, "language": "de"}, "spaCy model"),
    ],
)
def test_bad_setting_is_named(build, options, message):
    with pytest.raises(SuperconceptError, match=message):
        build(COLDS, **options)


WORDS = ["zo" + "".join(letters) + "k" for letters in product("bdfglmnp", "aeiu", "bdfglmnp")]


def test_words_that_many_concepts_interchange_stand_for_each_other(concepts):
    witnesses = [f"renal {word}|kidney {word}" for word in WORDS[:5]]
    contrasts = [f"{side} {word}" for word in WORDS[5:8] for side in ("renal", "kidney")]

    assert concepts([*witnesses, "renal failure"], "kidney failure") == ["renal failure"]
    assert concepts([*witnesses, "renal"], "kidney") == []
    assert concepts([*witnesses[:3], "renal failure"], "kidney failure") == []
    assert concepts([*witnesses, *contrasts, "renal failure"], "kidney failure") == []


def test_word_that_ends_labels_all_over_the_ontology_is_no_concept_within_a_phrase(concepts):
    apart = ["syndrome", *(f"{word} syndrome" for word in WORDS)]
    beneath = ["syndrome", *(concept(f"{word} syndrome", under=["syndrome"]) for word in WORDS)]

    assert concepts(apart, "Syndrome: a rabbit syndrome") == ["syndrome"]
    assert concepts(beneath, "Syndrome: a rabbit syndrome") == ["syndrome"] * 2


def test_learned_noun_names_the_concept_above_its_kinds(concepts):
    def ontology(head):
        return [
            *WORDS,
            "kidney disease",
            *(concept(f"{w} {head}", under=["kidney disease"]) for w in WORDS[:4]),
        ]

    assert concepts(ontology("nephropathy"), "a nephropathy") == ["kidney disease"]
    assert concepts(ontology("failure"), "a failure") == []


def test_last_word_that_many_concepts_do_without_is_optional(concepts):
    witnesses = [f"abnormal {word} morphology|{word} abnormality" for word in WORDS[:50]]
    ribs = "abnormal rib morphology"

    assert concepts([*witnesses, ribs], "abnormal ribs") == [ribs]
    assert concepts([*witnesses[:10], ribs], "abnormal ribs") == []


def test_synonym_that_labels_use_all_over_the_ontology_is_an_ordinary_word(concepts):
    apart = [f"{word} technique" for word in WORDS[:100]]
    beneath = [concept(label, under=["method"]) for label in apart]

    assert concepts(["method|technique", *apart], "a technique, a method") == ["method"]
    assert concepts(["method|technique", *beneath], "a technique, a method") == ["method"] * 2
    assert concepts(["technique", *apart], "a technique") == ["technique"]


def test_concepts_outside_the_tree_numbers_teach_nothing(concepts):
    method = concept("method", "technique", tree_numbers=["E05"])
    records = [f"{word} technique" for word in WORDS]

    assert concepts([method, *records], f"a technique, the {records[0]}") == ["method", records[0]]


def test_heading_leaves_its_words_to_the_descriptor(concepts):
    economy = [
        concept("V.05.03 Inflation", "Inflation"),
        concept("V.05.04 Wages", "Wages"),
        concept("V.05.05 Prices", "Prices"),
        concept("Inflation", under=["V.05.05 Prices"]),
        concept("Price", under=["V.05.05 Prices"]),
        concept("Deflation", under=["V.05.03 Inflation"]),
        *WORDS[:20],
    ]

    assert concepts(economy, "Deflation gave way to inflation: prices, wages") == [
        "Deflation",
        "Inflation",
        "Price",
        "V.05.04 Wages",
    ]


def test_nothing_to_find(build):
    assert build(["asthma"]).find([]) == []
    assert build(["asthma"]).find(["", "\n", "..."]) == [[], [], []]
    for empty in ([], [Concept("inner", "inner")], ["--"]):
        assert Annotator.from_bytes(build(empty).to_bytes()).find(["inner (IN) and -- of it"]) == [[]]


def test_bare_string_is_refused(build):
    with pytest.raises(SuperconceptError, match="list of texts"):
        build(["asthma"]).find("asthma")


def test_matches_are_positions_and_offsets(build):
    annotator = build(["gout", "asthma"])

    matches = annotator.match(tokenize(["asthma, gout", "", "a gout"]))

    assert annotator.concept_ids == ["gout", "asthma"]
    assert matches.offsets.tolist() == [0, 2, 2, 3]
    assert matches.concept.tolist() == [1, 0, 0]
    assert (matches.start.tolist(), matches.end.tolist()) == ([0, 8, 2], [6, 12, 6])


def test_offsets_count_code_points_in_a_huge_text(build):
    before = "İstanbul café 😀 ẞ e\u0301 " * 100_000

    [mentions] = build(["asthma"]).find([before + "Asthma"])

    assert mentions == [Mention("asthma", len(before), len(before) + 6)]


@pytest.mark.parametrize(
    "unit", ["a", "(", "a-", "A ", "renal, ", "renal and ", "ab (AB) ", "\u0301", "1.", "of "]
)
def test_long_repetitive_text_is_no_trouble(concepts, unit):
    text = "x" + unit * 200_000 + " asthma"

    assert concepts(["asthma", "renal failure"], text, stem_fallback=True) == ["asthma"]


LABELS = [
    *COLDS,
    "renal failure|RF",
    "hepatic failure",
    "Failure, Renal, Acute",
    "WAS",
    "hepatitis B",
    "hepatitis C",
]
PIECES = [
    "renal",
    "hepatic",
    "failure",
    "acute",
    "cold",
    "snow",
    "influenza",
    "and",
    "or",
    "of",
    "the",
    "hepatitis",
    "B",
    "C",
    "WAS",
    "RF",
    "HF",
    "(",
    ")",
    "(HF)",
    "(RF)",
    ",",
    ".",
    "-",
    "/",
    "'s",
    "é",
    "😀",
]
documents = st.lists(st.sampled_from([*PIECES, "\n"]), max_size=25).map(" ".join) | st.text()


@pytest.fixture(scope="module")
def annotator(build):
    return build(LABELS)


@settings(max_examples=400)
@given(st.lists(documents, max_size=4))
def test_mentions_are_ordered_whole_words_whatever_the_batch(annotator, texts):
    for text, mentions in zip(texts, annotator.find(texts), strict=True):
        tokens = tokenize([text])
        assert annotator.find([text]) == [mentions]
        assert all(m.start < m.end and m.start in tokens.start and m.end in tokens.end for m in mentions)
        assert all(one.end <= other.start for one, other in pairwise(mentions))


@settings(max_examples=200)
@given(st.text() | st.text("abAB12 ,.-()α"), st.sampled_from(["en", "de", "zh"]))
def test_any_label_is_found_in_its_own_text(found, label, language):
    label = f"Quux {' '.join(label.split())}"
    covered = label[: tokenize([label]).end[-1]]

    assert found([Concept("c", label, [label])], label, language=language) == [("c", covered)]


def test_copies_find_the_same(annotator):
    texts = ["Renal and hepatic failure (HF). HF, cold and snow."]
    copies = [Annotator.from_bytes(annotator.to_bytes()), pickle.loads(pickle.dumps(annotator))]

    assert [other.find(texts) for other in [*copies, copy.deepcopy(annotator)]] == [annotator.find(texts)] * 3


def test_threads_can_share_an_annotator(annotator):
    batches = [[f"cold and {word}; RF"] * 200 for word in ("snow", "influenza") * 4]

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(annotator.find, batches)) == [annotator.find(batch) for batch in batches]


def test_large_batch_leaves_the_garbage_collector_as_it_was(annotator, monkeypatch):
    for switch in ("disable", "freeze", "set_threshold"):
        monkeypatch.delattr(gc, switch)

    found = annotator.find(["snow, no influenza. " * 100] * 300)

    assert found == [annotator.find(["snow, no influenza. " * 100])[0]] * 300
    assert [mention.negated for mention in found[-1][-2:]] == [False, True]


def test_words_are_described_once_and_kept_within_a_bound(monkeypatch):
    monkeypatch.setattr(caches, "MOST_WORDS", 4)
    described = []

    def describe(words):
        described.extend(words)
        return describe_words(words, "en", None)

    cache = LexiconCache(describe)
    for text in ("one two", "two three", "three four five", "a b c d e", "five"):
        tokens = tokenize([text])
        assert (
            cache.look_up(tokens).hashes.tolist() == describe_words(tokens.words, "en", None).hashes.tolist()
        )
        assert len(cache) <= 4

    assert " ".join(described) == "one two three three four five a b c d e"


def rewritten(data, **fields):
    header, arrays = data[:-4].split(b"\n", 1)
    body = json.dumps(json.loads(header) | fields).encode() + b"\n" + arrays
    return body + zlib.crc32(body).to_bytes(4, "little")


def test_damaged_bytes_are_refused(annotator):
    data = annotator.to_bytes()
    flipped = data[:-20] + bytes([data[-20] ^ 1]) + data[-19:]

    for damaged in (b"", b"[]\n", data[:-9], flipped, rewritten(data, concept_ids=["one"])):
        with pytest.raises(SuperconceptError, match="damaged"):
            Annotator.from_bytes(damaged)


def test_another_version_is_named(annotator):
    with pytest.raises(SuperconceptError, match=f"version 999 .* version {VERSION}"):
        Annotator.from_bytes(rewritten(annotator.to_bytes(), version=999))


def test_import_is_light():
    heavy = "{'spacy', 'sklearn', 'pandas', 'scipy.sparse'}"
    code = f"import sys, superconcept.text.annotator; print({heavy} & sys.modules.keys())"

    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
