"""The view, the jobs and the downloads, in a real browser."""

import re

import pandas as pd
from playwright.sync_api import expect

from superconcept.graph.store import names


def test_action_uses_what_is_typed_without_enter(visitor, kb, loaded):
    visitor.open("cypher")
    visitor.types("concept", "teal", key=None)
    download = visitor.downloads("CSV")
    assert list(pd.read_csv(download.path())["name"]) == ["duck", "bird"]
    assert download.suggested_filename == "superconcepts-nature-teal-2.csv"

    visitor.open(tab="Clustering")
    visitor.types("Clusters", "many", key=None)
    visitor.clicks("Run the clustering")
    visitor.complains("“Clusters” needs a whole number")
    visitor.types("Clusters", "13", key=None)
    visitor.clicks("Run the clustering")
    visitor.sees("what marks each cluster")
    assert len(kb.experiment(kb.experiments()["id"][0]).tables["clusters"]) == 13


def test_address_holds_the_view_and_nothing_typed_is_lost(visitor, loaded):
    visitor.open("documents")
    visitor.types("Find another document", "pond")
    expect(visitor.main.locator("tr[data-pick]").first).to_contain_text("pond")
    visitor.clicks("Next")
    visitor.sees("11 to 20")
    visitor.page.reload()
    visitor.sees("11 to 20")
    expect(visitor.field("Find another document")).to_have_value("pond")

    visitor.clicks("Your own text", "tab")
    visitor.types("Text", "A kestrel.", "Control+Enter")
    visitor.main.locator("mark", has_text="kestrel").click()
    visitor.arrives("Hierarchy")
    visitor.page.go_back()
    expect(visitor.field("Text")).to_have_value("A kestrel.")
    visitor.page.go_back()
    visitor.sees("11 to 20")

    visitor.types("Find another document", "quarry", key=None)
    visitor.turns_to("Search")
    visitor.turns_to("Documents")
    expect(visitor.field("Find another document")).to_have_value("quarry")
    visitor.sees("1 to 10")


def test_what_is_gone_is_not_found(visitor, loaded):
    for page, name in ("compare", "experiment"), ("model", "corpus"), ("hierarchy", "concept"):
        visitor.open(page, **{name: "gone"})
        visitor.sees(re.compile("Not found.*gone"))
    visitor.open("documents", document="gone")
    visitor.sees(re.compile("Not found.*gone"))
    expect(visitor.main.locator(".sc-text")).to_have_count(0)


def test_job_and_failure_belong_to_their_browser_and_downloads_go_on(visitor, visit, kb, loaded):
    kb.load_corpus(kb.documents("notes")[:100], "earlier")
    earlier = kb.compare("earlier", ["nature"], tune=False).verdict.sentence
    kb.annotate("notes", "nature")
    visitor.open(corpus="notes")
    visitor.opens("Settings of the comparison")
    visitor.types("Language", "no such language", key=None)
    visitor.clicks("Run the comparison")
    visitor.sees("Comparing words with nature on notes failed")
    other = visit(visitor.address)
    other.open("compare")
    other.sees(earlier)
    expect(other.page.locator("body")).not_to_contain_text("failed")

    def while_nothing_can_be_stored(transaction):
        names.locked(transaction)
        visitor.clicks("Run the comparison")
        visitor.arrives("Compare")
        visitor.sees("Comparing words with nature on notes")
        expect(visitor.main).not_to_contain_text(earlier)
        visitor.turns_to("Data")
        visitor.page.reload()
        expect(visitor.page.get_by_test_id("stSidebar")).to_contain_text("Comparing words with nature")
        for _ in range(3):
            assert "kestrel" in visitor.downloads("YAML").path().read_text()
        assert len(kb.experiments()) == 1

    visitor.turns_to("Data")
    visitor.opens("Settings of the comparison")
    visitor.types("Language", "")
    kb._store.database.transaction(while_nothing_can_be_stored)
    visitor.turns_to("Compare")

    visitor.sees("nature helps")
    listed = kb.experiments().set_index("corpus")
    visitor.sees(listed["sentence"]["notes"])
    expect(visitor.page).to_have_url(re.compile(f"experiment={listed['id']['notes']}"))
    expect(visitor.page.locator("body")).not_to_contain_text("failed")
