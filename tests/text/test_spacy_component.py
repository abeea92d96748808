"""The component that fills doc.spans."""

import pytest
import spacy

import superconcept as sc
import superconcept.text.spacy_component  # an installed package's entry point does this
from helpers import HEART, space_of


def pipeline(**config):
    nlp = spacy.blank("en")
    nlp.add_pipe("superconcept", config=config).initialize(annotator=space_of(HEART).annotator)
    return nlp


def spans_of(doc, key="concepts"):
    return [(span.text, span.kb_id_, span._.negated) for span in doc.spans[key]]


def test_mentions_become_spans_that_know_their_negation():
    docs = pipeline().pipe(["🫀 Heart diseases. No evidence of angina.", ""])

    assert list(map(spans_of, docs)) == [
        [("Heart diseases", "heart disease", False), ("angina", "angina", True)],
        [],
    ]


def test_saved_pipeline_keeps_its_annotator_and_settings(tmp_path):
    pipeline(nested=True, spans_key="sc").to_disk(tmp_path)

    doc = spacy.load(tmp_path)("A heart disease.")

    assert [concept for _, concept, _ in spans_of(doc, "sc")] == ["heart disease", "disease"]


def test_component_without_an_annotator_says_how_to_give_one():
    nlp = spacy.blank("en")
    nlp.add_pipe("superconcept")

    with pytest.raises(sc.InvalidInput, match=r"initialize\(annotator="):
        nlp("Angina.")
