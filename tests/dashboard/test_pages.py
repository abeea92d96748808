"""The dashboard in a real browser."""

import re
from datetime import datetime
from unittest.mock import Mock

import pandas as pd
from playwright.sync_api import expect

import superconcept as sc
from superconcept import sample
from superconcept.core.ontology import Concept, Ontology
from superconcept.graph.store import experiments, names

HOSTILE = ["<script>alert(1)</script>", "![x](y)", "=1+1", "'}) DETACH DELETE n //", "<img src=y> **b**"]


def test_two_uploads_lead_to_a_verdict_and_its_explanation(visitor, kb, tmp_path):
    visitor.open()
    visitor.uploads("corpus", sample.CORPUS)
    visitor.sees("notes: 300 documents")
    visitor.uploads("ontology", sample.ONTOLOGY)
    visitor.sees(re.compile(r"nature: \d+ concepts"))

    visitor.clicks("Run the comparison")
    visitor.sees("nature helps")
    visitor.sees(kb.experiments()["sentence"][0])
    visitor.sees("the same one shuffled")
    expect(visitor.main.get_by_test_id("stVegaLiteChart")).to_have_count(2)

    visitor.clicks("Disagreements", "tab")
    visitor.main.locator("tr[data-pick]").first.click()
    visitor.arrives("Documents")
    visitor.clicks("Train the model")
    visitor.sees("Predicted: ")

    visitor.clicks("Your own text", "tab")
    visitor.types("Text", "A kestrel over the pond.", "Control+Enter")
    visitor.sees("kestrel → kestrel → bird of prey → bird")
    visitor.sees("Predicted: birds")
    expect(visitor.main.locator("mark")).to_have_text(["kestrel"])
    assert sc.load_model(visitor.downloads("Model")).predict(["A kestrel over the pond."]) == ["birds"]


def test_every_empty_page_offers_the_sample_and_one_click_loads_it(visitor):
    visitor.open()
    for title in "Data", "Hierarchy", "Documents", "Workbench", "Cypher", "Compare":
        visitor.turns_to(title)
        expect(visitor.main.get_by_role("button", name="Try the synthetic sample")).to_be_visible()
    expect(visitor.page.get_by_text("Deploy")).to_have_count(0)

    visitor.clicks("Try the synthetic sample")

    visitor.sees("nature helps")


def test_failed_upload_shows_its_options_and_replaces_nothing(visitor, kb, loaded, tmp_path):
    (path := tmp_path / "notes.csv").write_bytes("eins,zwei\nEin Bär,a\nEin Käfer,b\n".encode("cp1252"))
    box = visitor.main.locator(".st-key-corpus_box")
    visitor.open()

    visitor.uploads("corpus", path)
    visitor.sees("Loading notes.csv failed")
    for label, value in {"Encoding": "cp1252", "Text column": "eins", "Label column": "zwei"}.items():
        visitor.types(label, value, within=box)
    visitor.clicks("Load the upload again")

    visitor.sees("2 documents, 2 categories")
    sizes = kb.corpora().set_index("name")["documents"]
    assert (sizes["notes"], sorted(sizes)) == (300, [2, 300])


def test_taken_name_is_replaced_only_with_the_tick(visitor, kb, loaded, tmp_path):
    (path := tmp_path / "small.yaml").write_text("concepts:\n  - name: bird\n  - name: fish\n")
    box = visitor.main.locator(".st-key-ontology_box")
    visitor.open()
    box.get_by_text("Options and public data sets").click()
    visitor.types("Store as", "nature", within=box)

    visitor.uploads("ontology", path)
    visitor.sees("The name nature is taken")
    assert kb.describe_ontology("nature").concepts > 2

    box.get_by_text("Replace what has that name").click()
    box.get_by_role("button", name="Load the upload again").click()
    visitor.sees("nature: 2 concepts")


def test_comparison_survives_a_click_and_a_reload(visitor, kb, loaded):
    def while_nothing_can_be_stored(transaction):
        names.locked(transaction)
        visitor.clicks("Run the comparison")
        visitor.sees("Comparing words with nature on notes")
        visitor.turns_to("Cypher")
        expect(visitor.page.get_by_test_id("stSidebar")).to_contain_text("Comparing words with nature")
        visitor.turns_to("Compare")
        visitor.page.reload()
        visitor.sees("Comparing words with nature on notes")
        assert kb.experiments().empty

    visitor.open()
    kb._store.database.transaction(while_nothing_can_be_stored)

    visitor.sees("nature helps")
    (id,) = kb.experiments()["id"]
    assert kb.comparison(id).verdict.helps


def test_depth_slider_and_clicks_move_through_the_hierarchy(visitor, kb, loaded):
    reached, focus = (visitor.main.locator(f"svg .{style}") for style in ("reached", "focus"))
    visitor.open("hierarchy")
    visitor.types("Search", "peewit")
    visitor.main.get_by_role("row", name="lapwing").click()
    expect(reached).to_contain_text(["wader", "bird"])

    visitor.main.get_by_role("slider").press("ArrowRight")
    expect(reached).to_contain_text(["wader", "bird", "animal"])

    expect(visitor.page).to_have_url(re.compile("h=3"))
    visitor.rests()
    visitor.clicks("bird")
    birds = kb.run_query("documents_under", corpus="notes", ontology="nature", concept="bird", h=3, limit=999)
    expect(focus).to_contain_text(f"{len(birds)} documents")
    visitor.page.reload()
    expect(focus).to_contain_text(f"{len(birds)} documents")

    visitor.main.get_by_role("row", name=birds["document"][0]).click()
    visitor.sees(f"Document {birds['document'][0]}")


def test_accepted_suggestion_is_saved_under_a_new_name_and_scored(visitor, kb):
    notes = [f"{day}, {word}." for day in range(30) for word in ("kestrel", "otter")]
    kb.load_corpus(pd.DataFrame({"text": notes, "label": ["bird", "mammal"] * 30}), "days")
    kb.load_ontology(Ontology([Concept("bird", "bird", ["bird"])]), "few")
    visitor.open("workbench")

    visitor.main.get_by_text("Accept", exact=True).first.click()
    visitor.sees("1 accepted")
    visitor.types("Save as", "more")
    visitor.clicks("Save and score")

    visitor.sees("documents that no suggestion came from")
    assert {c.name: c.broader for c in kb.ontology("more").concepts} == {"bird": [], "kestrel": ["bird"]}
    assert len(kb.ontology("few").concepts) == 1
    assert "kestrel" in visitor.downloads("YAML").read_text()


def test_queries_run_but_cannot_write_or_read_files(visitor, kb, loaded, tmp_path):
    (secret := tmp_path / "secret.csv").write_text("swordfish\n")
    visitor.open("cypher", concept="kestrel")
    expect(visitor.main.locator("td:nth-child(2)")).to_have_text(["bird of prey", "bird"])
    visitor.main.get_by_text("Graph", exact=True).click()
    expect(visitor.main.locator("svg .node")).to_have_count(3)

    visitor.clicks("Your own query", "tab")
    for query, answer in {
        "UNWIND range(1, 5000) AS n RETURN n": "The first 1,000 rows",
        "MATCH (n:Document) DETACH DELETE n": "only reading is allowed",
        f"LOAD CSV FROM '{secret.as_uri()}' AS line RETURN line": "LOAD CSV, TERMINATE",
        "MATCH (d:Document) RETURN count(d) + ' documents' AS n": "300 documents",
    }.items():
        visitor.types("Query", query, "Control+Enter")
        visitor.sees(answer)


def test_hostile_names_stay_text(visitor, kb):
    script, image, formula, cypher, tags = HOSTILE
    concepts = [
        Concept(name, name, [f"word{n}"], [image] * (name != image)) for n, name in enumerate(HOSTILE)
    ]
    documents = [
        sc.Document(
            f"{name} {copy}", f"{name}\nword{n} other{n} {copy}", (name,), "test" if copy < 2 else "train"
        )
        for n, name in enumerate(HOSTILE)
        for copy in range(10)
    ]
    kb.load_ontology(Ontology(concepts), image)
    kb.load_corpus(documents, tags)
    kb.compare(tags, [image], depths=[0, 1], tune=False)

    def sees_as_text(*texts):
        for text in texts:
            visitor.sees(text)
        visitor.rests()
        expect(visitor.page.locator("#root :is(img, script, b)")).to_have_count(0)

    visitor.open()
    sees_as_text(f"{tags}: 50 documents", f"{image}: 5 concepts")
    visitor.main.get_by_role("combobox", name="Stored ontology").click()
    expect(visitor.page.get_by_role("option")).to_have_text([image])
    visitor.page.keyboard.press("Escape")
    visitor.turns_to("Compare")
    sees_as_text(f"{image} shows no gain")
    visitor.clicks("Categories", "tab")
    sees_as_text(*HOSTILE)
    visitor.clicks("Downloads", "tab")
    assert f"'{formula}" in set(pd.read_csv(visitor.downloads("Categories"))["category"])
    visitor.turns_to("Hierarchy")
    visitor.main.locator("tr[data-pick]").click()
    sees_as_text("4 directly below", *HOSTILE)
    visitor.clicks(cypher)
    visitor.main.get_by_role("row", name=f"{cypher} 0").click()
    visitor.clicks("Train the model")
    sees_as_text(f"Predicted: {cypher}", f"word3 → {cypher}", script)
    visitor.turns_to("Workbench")
    sees_as_text("0 accepted")
    visitor.turns_to("Cypher")
    visitor.types("concept", tags + "?")
    sees_as_text(f"{image} has no concept '{tags}?'")
    assert len(kb.documents(tags)) == 50


def test_each_deletion_is_confirmed_and_takes_only_what_it_names(visitor, kb, loaded, monkeypatch):
    kept = kb.compare("notes", ["nature"], tune=False).id
    twin = kb.experiment(kept)
    with monkeypatch.context() as clock:  # stored in the same second, so that only the id tells them apart
        clock.setattr(experiments, "datetime", Mock(now=lambda zone: datetime.fromisoformat(twin.created)))
        twins = kept, experiments.store(kb._store.database, twin, None).id
    doomed, kept = sorted(twins, key=list(kb.experiments()["id"]).index)
    confirm = visitor.page.get_by_role("button", name="Yes, delete")
    visitor.open("compare", experiment=doomed)
    visitor.clicks("Downloads", "tab")

    visitor.main.get_by_role("button", name="Delete result").click()
    confirm.click()

    expect(confirm).to_have_count(0)  # or a second click would delete the next result
    visitor.turns_to("Data")
    visitor.main.get_by_role("button", name="Delete ontology").click()
    confirm.click()
    expect(visitor.main.get_by_role("button", name="Delete ontology")).to_have_count(0)
    visitor.turns_to("Compare")
    visitor.sees("nature helps")
    assert (list(kb.experiments()["id"]), list(kb.corpora()["name"])) == ([kept], ["notes"])
