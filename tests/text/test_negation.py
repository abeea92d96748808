"""Negation cues and their scope."""

import copy
import pickle

import pytest

from superconcept.core.corpus import Document
from superconcept.core.ontology import Concept, Ontology
from superconcept.text.annotator.tables import mention_table
from superconcept.text.tokens import tokenize

FINDINGS = [
    "metastasis",
    "fever",
    "cough",
    "chills",
    "pneumonia",
    "chest pain",
    "HIV",
    "bacteria",
    "migraine without aura",
    "nitric oxide|NO",
]


@pytest.fixture(scope="module")
def annotator(build):
    return build(FINDINGS)


def marked(annotator, text):
    """The text with square brackets round each negated mention."""
    for mention in reversed(annotator.find([text])[0]):
        if mention.negated:
            text = f"{text[: mention.start]}[{text[mention.start : mention.end]}]{text[mention.end :]}"
    return text


@pytest.mark.parametrize(
    "expected",
    [
        "No evidence of [metastasis]. He denies [fever] but has a cough.",
        "Negative for [fever], [chills], [chest pain], or [cough].",
        "The film was negative for [pneumonia].",
        "Admitted with fever; [pneumonia] was ruled out.",
        "He has a cough and [pneumonia] has been ruled out.",
        "[Fever], [chills] and [cough] were absent.",
        "She has a cough, and [fever] and [chills] were not observed.",
        "She doesn't have [chest pain].",
        "Cough without [fever]. Chills followed.",
        "No [fever]; cough for a week.",
        "No [fever] and has a cough.",
        "No [fever], reports cough.",
        "No [metastasis] was found in patients with cough.",
        "In the absence of [fever], cough is the commonest sign.",
        "Cough (no [fever]) and chills",
        "Denies: [fever], [chills]",
        "Exam\n[Fever]: no\nCough: yes\n[Chills]: denied\nChest pain: severe",
        "Exam\nNo [fever]\nCough for a week\n- no [chills]\n- chest pain",
        "Exam\nThere was no sign of\n[pneumonia] or\n[metastasis].",
        "[HIV]-negative men with fever",
        "[HIV] negative, cough",
        "NO [FEVER] OR [COUGH] TODAY",
        "No [fever], or any recent bout of really bad [chest pain].",
        "She did not present with [fever].",
        "No reports of [chest pain]",
        "Cough, [pneumonia] ruled out by film",
        "Cough w/o [fever]",
        "Neither [fever] nor [cough]",
    ],
)
def test_cue_negates_its_scope_and_no_more(annotator, expected):
    assert marked(annotator, expected.replace("[", "").replace("]", "")) == expected


@pytest.mark.parametrize(
    "text",
    [
        "Not only fever but also cough",
        "Pneumonia cannot be ruled out.",
        "Pneumonia was not ruled out.",
        "Admitted to rule out pneumonia.",
        "Cough with or without fever",
        "Gram-negative bacteria",
        "No change in chest pain",
        "Migraine without aura and fever",
        "NO causes cough.",
        "Trial no. 5 found fever.",
    ],
)
def test_lookalike_negates_nothing(annotator, text):
    assert marked(annotator, text) == text


def test_scope_ends_with_its_document(annotator):
    found = annotator.find(["There was no", "fever", "was ruled out"])

    assert [mention.negated for mention in found[1]] == [False]


def test_language_without_cues_negates_nothing(build):
    [[mention]] = build(["febre"], language="pt").find(["no febre"])

    assert not mention.negated


def test_negated_mention_is_still_three_values_and_survives_copying(annotator):
    [[mention]] = annotator.find(["no fever"])

    assert tuple(mention) == ("fever", 3, 8)
    assert pickle.loads(pickle.dumps(mention)).negated
    assert copy.deepcopy(mention).negated


def test_table_counts_negated_mentions(annotator):
    table = mention_table(annotator, tokenize(["Fever. No cough, no fever.", "", "cough"]))

    assert table.count.tolist() == [2, 1, 1]
    assert table.negated_count.tolist() == [1, 1, 0]
    assert table.negated.tolist() == [False, True, True, False]
    assert mention_table(annotator, tokenize([""])).negated_count.tolist() == []


def test_negation_is_stored_on_the_link(kb):

    kb.load_ontology(Ontology([Concept("f", "fever", ["fever"])]), name="signs")
    kb.load_corpus([Document("a", "Fever at first. No fever now.")], name="notes")
    kb.annotate("notes", "signs")

    links = kb.query("MATCH ()-[m:MENTIONS]->() RETURN m.negated AS negated, m.negated_count AS count")

    assert links.to_dict("records") == [{"negated": [False, True], "count": 1}]
