"""The dashboard in a real browser."""

import re
from datetime import datetime
from unittest.mock import Mock

import pandas as pd
from playwright.sync_api import expect

import superconcept as sc
from superconcept import sample
from superconcept.core.ontology import Concept, Ontology
from superconcept.graph.server.local import LocalServer
from superconcept.graph.store import experiments

PAGES = ("Label", "Model", "Search", "Documents", "Hierarchy", "Cypher", "Workbench", "Releases")
HOSTILE = ["<script>alert(1)</script>", "![x](y)", "=1+1", "'}) DETACH DELETE n //", "<img src=y> **b**"]


def test_two_uploads_lead_to_a_verdict_and_its_explanation(visitor, kb, tmp_path):
    visitor.open()
    visitor.stores("corpus", sample.CORPUS)
    visitor.sees("notes: 300 documents")
    visitor.stores("ontology", sample.ONTOLOGY)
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
    visitor.types("Text", "zzzz", "Control+Enter")
    visitor.sees("Nothing recognised")

    kb.model_file("notes", ["nature"]).write_bytes(b"damaged")
    visitor.turns_to("Model")
    visitor.sees("documents of notes, accuracy is")
    assert sc.load_model(visitor.downloads("Model").path()).predict(["A kestrel over the pond."]) == ["birds"]
    assert "<html" in visitor.downloads("Report").path().read_text()
    visitor.clicks("Precision against coverage", "tab")
    visitor.clicks("Train a model for this aim")
    assert sc.load_model(visitor.downloads("Model for this aim").path()).aim.target == 0.9


def test_every_empty_page_offers_the_sample_and_one_click_loads_it(visitor):
    visitor.open()
    for title in (*PAGES, "Data", "Compare"):
        visitor.turns_to(title)
        expect(visitor.button("Try the labelled sample")).to_be_visible()
    expect(visitor.page.get_by_text("Deploy")).to_have_count(0)

    visitor.clicks("Try the labelled sample")

    visitor.sees("nature helps")


def test_columns_are_picked_from_a_preview_and_the_next_upload_starts_clean(visitor, kb, loaded, tmp_path):
    (first := tmp_path / "notes.csv").write_bytes("eins,zwei\nEin Bär,a\nEin Käfer,b\n".encode("cp1252"))
    (second := tmp_path / "fruit.csv").write_bytes("text,label\nÄpfel,Früchte\nKohl,Gemüse\n".encode())
    visitor.open()

    visitor.uploads("corpus", first)
    visitor.sees("“Encoding”")
    visitor.opens("Encoding, format and other options")
    visitor.types("Encoding", "cp1252")
    visitor.sees("“Text column”")
    visitor.chooses("Text column", "eins")
    visitor.sees("2 documents without labels")
    visitor.chooses("Label column", "zwei")
    visitor.clicks("Store")
    visitor.sees("2 documents, 2 categories")
    visitor.stores("corpus", second)
    visitor.sees("fruit: 2 documents")

    assert set(kb.describe_corpus("fruit").categories) == {"Früchte", "Gemüse"}
    assert kb.describe_corpus("notes").documents == 300


def test_taken_name_is_replaced_only_with_the_tick(visitor, kb, loaded, tmp_path):
    (path := tmp_path / "small.yaml").write_text("concepts:\n  - name: bird\n  - name: fish\n")
    visitor.open()
    visitor.uploads("ontology", path)
    visitor.sees("2 concepts")

    visitor.types("Store as", "nature", key=None)
    visitor.clicks("Store")
    visitor.complains("The name nature is taken. Give another under “Store as”")
    assert kb.describe_ontology("nature").concepts > 2

    visitor.main.get_by_text("Replace what has that name").click()
    visitor.clicks("Store")
    visitor.sees("nature: 2 concepts")


def test_search_and_releases_on_a_server_that_the_environment_names(launch, visit, kb, loaded, home):
    older = kb.ontology("nature")
    next(concept for concept in older.concepts if concept.id == "teal").broader = ["wader"]
    kb.load_ontology(older, "older")
    server = LocalServer(home).start()
    variables = {
        "NEO4J_URI": server.uri,
        "NEO4J_USERNAME": server.username,
        "NEO4J_PASSWORD": server.password,
    }

    with launch(**variables, SUPERCONCEPT_HOME=str(home / "other")) as (_, address):
        visitor = visit(address)
        visitor.open("search", ontology="nature")
        visitor.types("Query", "duck AND NOT teal", key=None)
        visitor.clicks("Search")
        hits = kb.search("notes", "nature", "duck AND NOT teal")
        visitor.sees(f"{len(hits)} documents")
        (start, end), *_ = hits["highlights"][0]
        expect(visitor.main.locator("mark").first).to_have_text(
            kb.document("notes", hits["id"][0]).text[start:end]
        )

        visitor.turns_to("Releases")
        visitor.chooses("Newer release", "older")
        expect(visitor.main.get_by_role("row", name="teal")).to_contain_text("moved")
    assert not (home / "other" / "neo4j").exists()


def test_depth_slider_and_clicks_move_through_the_hierarchy(visitor, kb, loaded):
    reached, focus = (visitor.main.locator(f"svg .{style}") for style in ("reached", "focus"))
    visitor.open("hierarchy")
    visitor.types("Search", "peewit")
    visitor.main.get_by_role("row", name="lapwing").click()
    expect(reached).to_have_count(2)
    heights = [
        box.bounding_box()["y"]
        for box in (focus, reached.filter(has_text="wader"), reached.filter(has_text="bird"))
    ]
    assert heights == sorted(heights, reverse=True)

    visitor.main.get_by_role("slider").press("ArrowRight")
    expect(reached).to_have_count(3)

    expect(visitor.page).to_have_url(re.compile("h=3"))
    visitor.rests()
    reached.filter(has_text="bird").click()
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
    assert "kestrel" in visitor.downloads("YAML").path().read_text()

    visitor.types("Parent", "")
    visitor.sees("There are unsaved changes")
    expect(visitor.main).not_to_contain_text("no suggestion came from")
    visitor.clicks("Save and score")
    visitor.sees("with few (")
    assert [concept.broader for concept in kb.ontology("more").concepts] == [[], []]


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
        "MATCH p = (:Concept {id: 'teal'})-[:BROADER]->() RETURN p": "teal —BROADER→ duck",
        "MATCH (d:Document) RETURN count(d) + ' documents' AS n": "300 documents",
    }.items():
        visitor.types("Query", query, key=None)
        visitor.clicks("Run")
        expect(visitor.page.locator("body")).to_contain_text(answer)
        visitor.rests()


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
    expect(visitor.page.get_by_role("option")).to_have_text([image, "(none)"])
    visitor.page.keyboard.press("Escape")
    visitor.turns_to("Compare")
    sees_as_text(f"{image} shows no gain")
    visitor.clicks("Categories", "tab")
    sees_as_text(*HOSTILE)
    visitor.clicks("Downloads", "tab")
    assert f"'{formula}" in set(pd.read_csv(visitor.downloads("Categories").path())["category"])
    visitor.turns_to("Hierarchy")
    visitor.main.locator("tr[data-pick]").click()
    sees_as_text(image, formula, "<img src=y>", "DETACH DELETE")
    visitor.main.locator("svg .node", has_text="DETACH").click()
    visitor.sees(f"count for {cypher}")
    visitor.main.get_by_role("row", name=f"{cypher} 0").click()
    visitor.clicks("Train the model")
    sees_as_text(f"Predicted: {cypher}", f"word3 → {cypher}", script)
    visitor.turns_to("Search")
    visitor.types("Query", "word0")
    sees_as_text(f"{script} 0")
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
