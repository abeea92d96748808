"""The Label page, in a real browser."""

import re

import pandas as pd
from playwright.sync_api import expect

import superconcept as sc
from superconcept import sample


def test_unlabelled_texts_become_a_downloaded_model(visitor, kb, tmp_path):
    repairs = pd.read_csv(sample.REPAIRS).dropna().set_index("id")
    repairs[["text"]].to_csv(path := tmp_path / "requests.csv")
    trades = list(pd.read_csv(sample.REPAIR_CATEGORIES)["category"])
    kb.load_ontology(sample.REPAIR_ONTOLOGY)
    card = visitor.main.locator("[data-document]")

    def presses(key):
        shown = card.get_attribute("data-document")
        visitor.page.keyboard.press(key)
        expect(card).not_to_have_attribute("data-document", shown)

    visitor.open()
    visitor.stores("corpus", path)
    visitor.sees("requests: 160 documents")
    visitor.uploads("categories", sample.REPAIR_CATEGORIES)
    expect(visitor.field("Categories")).to_have_value(re.compile("joinery = woodwork"))
    visitor.clicks("Label documents")
    visitor.arrives("Label")

    slip = card.get_attribute("data-document")
    presses("1")
    assert kb.document("requests", slip).labels == ("plumbing",)
    visitor.sees("is stored as plumbing")
    presses("u")
    assert card.get_attribute("data-document") == slip and not kb.document("requests", slip).labelled
    for _ in range(20):
        presses(str(1 + trades.index(repairs["labels"][card.get_attribute("data-document")])))
    visitor.sees("Estimated share right")
    labelled = {one.id: one.labels[0] for one in kb.documents("requests") if one.labelled}
    assert len(labelled) == 20 and labelled == repairs["labels"][list(labelled)].to_dict()

    visitor.clicks("Make the model")
    visitor.clicks("Train the model")
    model = sc.load_model(visitor.downloads("Model").path())
    assert model.predict(["There are rats in the loft.", "Our boiler stays cold."]) == ["pests", "heating"]


def test_suggested_subjects_are_accepted_and_rejected_by_key(visitor, kb):
    kb.load_ontology(sample.ONTOLOGY)
    kb.load_corpus([sc.Document("a", "A kestrel took a vole."), sc.Document("b", "An otter.")], "days")
    visitor.open("label", tab="Subjects")
    visitor.clicks("Suggest subjects")
    chosen = visitor.main.locator(".sc-key.chosen")
    expect(visitor.button("Accept")).to_be_visible()

    visitor.page.keyboard.press("a")
    expect(chosen).to_have_count(1)
    visitor.page.keyboard.press("r")
    expect(chosen).to_have_count(2)

    first, second = kb.suggested_subjects("days", "nature", "a")[:2].itertuples()
    assert (first.status, second.status) == ("accepted", "rejected")
    assert kb.document("days", "a").labels == (first.concept,)
    visitor.page.keyboard.press("n")
    visitor.sees("An otter.")
