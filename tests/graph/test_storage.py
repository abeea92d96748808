from concurrent.futures import ThreadPoolExecutor

import pytest

import superconcept as sc
from helpers import HEART, HOSTILE, counts_of, documents_of, run_as_owner, snapshot, zoo
from oracle import ontology_of
from superconcept.core.corpus import Document
from superconcept.core.ontology import Concept, Ontology
from superconcept.core.records import Experiment
from superconcept.graph.store import names
from superconcept.workflows import results


def nodes(kb, label):
    return kb.query(f"MATCH (n:{label}:SuperconceptNode) RETURN count(n) AS n")["n"][0]


def test_graph_has_the_documented_shape(kb):
    kb.load_ontology(
        Ontology([Concept("a", "Angina", ["Angina"], related=[("see", "b")]), Concept("b", "b")]), "o"
    )
    kb.load_corpus([Document("1", "😀 Angina\nİ angina", ("x", "y"), "validation")], "c")
    kb.annotate("c", "o")

    (row,) = kb.ask(
        "MATCH (:Corpus {name: 'c'})-[:ANNOTATED]->"
        "(o:Ontology {name: 'o', language: 'en', max_depth: 50})"
        "<-[:IN]-(a:Concept {id: 'a', name: 'Angina', synonyms: ['Angina'], tree_numbers: []})"
        "<-[m:MENTIONS]-(d),"
        "(a)-[:RELATED {kind: 'see'}]->(:Concept {synonyms: []}) "
        "RETURN d.title, d.split, m.count, m.title_count, m.starts, substring(d.text, m.starts[1], 6), "
        "COUNT { (d)-[:LABELLED]->(:Category)<-[:HAS_CATEGORY]-(:Corpus)<-[:IN]-(d) }"
    ).rows
    assert row == ("😀 Angina", "validation", 2, 1, [2, 11], "angina", 2)


def test_offsets_survive_two_million_characters(kb):
    text = "İé😀 " * 500_000 + "asthma"
    kb.load_ontology(ontology_of({"asthma": []}), "o")
    kb.load_corpus(documents_of(text), "c")
    kb.annotate("c", "o")

    ((stored, start, end),) = kb.ask("MATCH (d)-[m:MENTIONS]->() RETURN d.text, m.starts[0], m.ends[0]").rows
    assert (stored == text, stored[start:end]) == (True, "asthma")


def test_hostile_names_stay_text(kb):
    for name in HOSTILE:
        kb.load_ontology(ontology_of({"angina": [name]}), name)
        kb.load_corpus([Document(name, "angina " + name, (name,))], name)

        assert list(kb.superconcepts(name, "angina")["name"]) == [name]
        assert kb.documents(name) == [Document(name, "angina " + name, (name,))]


@pytest.mark.parametrize("extra", [{}, {"gout": []}], ids=["edited in place", "loaded anew"])
def test_loading_a_name_again_replaces_it(kb, extra):
    kb.load_ontology(ontology_of(HEART), "o")
    kb.load_corpus(documents_of("Angina."), "c")
    kb.annotate("c", "o")

    kb.load_ontology(ontology_of({**HEART, "angina": ["inflammation"], **extra}), "o")

    assert kb.query("MATCH ()-[r:ANNOTATED]->() RETURN r").empty
    assert nodes(kb, "Concept") == 6 + len(extra)
    assert counts_of(kb.features("c", "o", 1)) == [{"angina": 1, "inflammation": 1}]


def test_same_content_keeps_its_mentions(kb):
    kb.load_ontology(ontology_of(HEART), "o")
    kb.load_corpus(documents_of("Angina."), "c")
    assert kb.annotate("c", "o") == 1
    before = snapshot(kb)

    kb.load_ontology(ontology_of(HEART), "o")
    kb.load_corpus(documents_of("Angina."), "c")

    assert kb.annotate("c", "o") == 0
    assert snapshot(kb) == before


def test_load_without_a_name_replaces_nothing(kb, tmp_path):
    for folder, text in ("a", "first"), ("b", "second"), ("c", "first"):
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "train.csv").write_text(f"id,text\n1,{text}\n" + "\n" * (folder == "c"))

    names = [kb.load_corpus(tmp_path / folder / "train.csv").name for folder in "abcb"]

    assert names == ["train", "train-2", "train", "train-2"]
    assert kb.documents("train")[0].text == "first"


def test_bad_input_stores_nothing(kb):
    kb.load_corpus(documents_of("old"), "c")
    before = snapshot(kb)

    with pytest.raises(sc.SuperconceptError, match="'d7'"):
        kb.load_corpus([*documents_of(*["new"] * 2_500), Document("d7", "other")], "c")
    with pytest.raises(sc.SuperconceptError, match="lungs"):
        kb.load_ontology(ontology_of(HEART), "o", branches=["lungs"])

    assert snapshot(kb) == before


def test_only_added_documents_are_annotated(kb):
    kb.load_ontology(ontology_of(HEART), "o")
    kb.load_corpus([Document("1", "Angina.", ("a",))], "c")
    kb.annotate("c", "o")

    report = kb.add_documents("c", [Document("2", "Arthritis.", ("b", "a")), Document("3", "Angina.")])

    assert (report.documents, report.categories) == (3, {"a": 2, "b": 1})
    assert kb.query("MATCH ()-[r:ANNOTATED]->() RETURN r").empty
    assert kb.annotate("c", "o") == 2
    assert counts_of(kb.features("c", "o")) == [{"angina": 1}, {"arthritis": 1}, {"angina": 1}]
    assert [d.labels for d in kb.documents("c")] == [("a",), ("a", "b"), ()]
    assert (nodes(kb, "Corpus"), nodes(kb, "Category")) == (1, 2)


def test_adding_a_taken_id_adds_nothing(kb):
    kb.load_corpus(documents_of("old"), "c")
    before = snapshot(kb)

    with pytest.raises(sc.SuperconceptError, match="d0"):
        kb.add_documents("c", documents_of("clash", "fine"))

    assert snapshot(kb) == before


def test_mentions_of_another_annotator_version_are_made_again(kb):
    kb.load_ontology(ontology_of(HEART), "o")
    kb.load_corpus(documents_of("Angina."), "c")
    kb.annotate("c", "o")
    run_as_owner(kb, "MATCH ()-[l:ANNOTATING]->(), ()-[m:MENTIONS]->() SET l.version = 0, m.count = 9")

    assert counts_of(kb.features("c", "o")) == [{"angina": 1}]


def test_two_ontologies_keep_their_own_mentions_and_settings(kb):
    kb.load_ontology(ontology_of(HEART), "all")
    kb.load_ontology("all", "joints", branches="inflammation", exclude_concepts=["myocarditis"])
    kb.load_corpus(documents_of("Angina, myocarditis and arthritis."), "c")

    assert counts_of(kb.features("c", "joints")) == [{"arthritis": 1}]
    assert len(counts_of(kb.features("c", "all"))[0]) == 3
    kb.delete_ontology("all")
    assert kb.annotate("c", "joints") == 0
    assert counts_of(kb.features("c", "joints")) == [{"arthritis": 1}]


@pytest.mark.parametrize("suffix", ["ttl", "yaml", "graphml"])
def test_export_then_load_gives_the_same_features(kb, tmp_path, suffix):
    kb.load_ontology(ontology_of(HEART), "o", exclude_labels=["angina"], max_depth=1)
    kb.load_corpus(documents_of("Angina and myocarditis."), "c")

    kb.export_ontology("o", tmp_path / f"o.{suffix}")
    kb.load_ontology(tmp_path / f"o.{suffix}", "again")

    assert counts_of(kb.features("c", "again", "all")) == counts_of(kb.features("c", "o", "all")) != [{}]


def test_results_outlive_their_corpus_and_ontology(kb):
    documents, broader = zoo()
    kb.load_ontology(ontology_of(broader), "o")
    kb.load_corpus(documents, "c")
    result = kb.compare("c", ["o"], tune=False)

    kb.delete_ontology("o")
    assert kb.documents("c") == documents
    kb.delete_corpus("c")

    assert kb.comparison(result.id).verdict == result.verdict
    assert kb.experiment(result.id).truth == {d.id: list(d.labels) for d in documents if d.split == "test"}
    assert nodes(kb, "Document") == nodes(kb, "Concept") == nodes(kb, "Category") == 0


def test_other_peoples_nodes_are_left_alone(kb, tmp_path):
    theirs = "(:Document:Theirs {id: 'd0', key: 5})-[:IN]->(:Corpus:Theirs {name: 'c'})-[:ANNOTATED]->(:Ontology:Theirs {name: 'o'})<-[:IN]-(:Concept:Theirs {id: 'angina'})"  # noqa: E501
    run_as_owner(kb, f"CREATE {theirs}, (:Ontology:Theirs)")
    try:
        for text in "Angina.", "Angina or gout.":
            kb.load_ontology(ontology_of({**HEART, str(len(text)): []}), "o")
            kb.load_corpus(documents_of(text), "c")
        assert list(
            kb.run_query("documents_under", corpus="c", ontology="o", concept="disease")["document"]
        ) == ["d0"]
        kb.backup(tmp_path / "backup")
        kb.restore(tmp_path / "backup")
        kb.delete_corpus("c")
        kb.delete_ontology("o")

        assert len(kb.query(f"MATCH p = {theirs} RETURN p")) == 1
        assert len(kb.query("MATCH (n:Theirs) RETURN n")) == 5
    finally:
        run_as_owner(kb, "MATCH (n:Theirs) DETACH DELETE n")


def test_newer_database_is_refused_with_both_versions(kb):
    run_as_owner(kb, "MATCH (n:SuperconceptDatabase) SET n.format = 7")
    try:
        with pytest.raises(sc.SuperconceptError, match=r"version 7.*version 2"):
            sc.connect()
    finally:
        run_as_owner(kb, "MATCH (n:SuperconceptDatabase) SET n.format = 2")


def test_two_writers_of_one_name_leave_one_whole_version(kb):
    versions = [documents_of(*[word] * 1_500) for word in ("one", "two", "three")]

    with ThreadPoolExecutor(3) as pool:
        list(pool.map(lambda documents: kb.load_corpus(documents, "c"), versions))

    assert kb.documents("c") in versions
    assert (nodes(kb, "Corpus"), nodes(kb, "Document")) == (1, 1_500)


def test_two_annotators_never_count_twice(kb):
    kb.load_ontology(ontology_of(HEART), "o")
    kb.load_corpus(documents_of(*["Angina and arthritis."] * 4_000), "c")

    with ThreadPoolExecutor(3) as pool:
        list(pool.map(lambda _: kb.annotate("c", "o"), range(3)))

    assert kb.query("MATCH ()-[m:MENTIONS]->() RETURN sum(m.count) AS n")["n"][0] == 8_000


def test_reader_gets_one_whole_version_during_replacement(kb):
    parents = ["heart disease", "inflammation"]
    versions = [documents_of(*[word] * 1_200) for word in ("angina", "arthritis")]
    kb.load_ontology(ontology_of(HEART), "o")
    kb.load_corpus(versions[0], "c")

    def replace_in_turn():
        for turn in range(1, 5):
            kb.load_corpus(versions[turn % 2], "c")
            kb.load_ontology(ontology_of({**HEART, "angina": [parents[turn % 2]]}), "o")

    seen = []
    with ThreadPoolExecutor(1) as pool, sc.connect() as reader:
        writer = pool.submit(replace_in_turn)
        while not writer.done():
            seen.append(counts_of(reader.features("c", "o", 1)))
        writer.result()

    assert seen
    assert all(rows == [rows[0]] * 1_200 and list(rows[0].values()) == [1, 1] for rows in seen)


def test_unchanged_folder_is_reused_and_a_changed_one_is_not(kb, tmp_path):
    for category in "ab":
        (tmp_path / "news" / category).mkdir(parents=True)
        (tmp_path / "news" / category / f"{category}.txt").write_text("text")
    names = [kb.load_corpus(tmp_path / "news").name for _ in range(2)]

    (tmp_path / "news" / "a" / "a.txt").write_text("other")

    assert [*names, kb.load_corpus(tmp_path / "news").name] == ["news", "news", "news-2"]


def test_stored_labels_are_not_passed_off_as_another_language(kb):
    kb.load_ontology(ontology_of(HEART), "o")

    assert kb.load_ontology("o", language="en").name == "o"
    with pytest.raises(sc.SuperconceptError, match="language only applies as a file is read"):
        kb.load_ontology("o", language="de")


def test_added_file_without_ids_is_numbered_on(kb, tmp_path):
    (tmp_path / "a.csv").write_text("text,label\none,x\ntwo,y\n")
    (tmp_path / "b.csv").write_text("text,label\nthree,x\n")
    kb.load_corpus(tmp_path / "a.csv", "c")

    kb.add_documents("c", tmp_path / "b.csv")

    assert [(d.id, d.text) for d in kb.documents("c")] == [("1", "one"), ("2", "two"), ("3", "three")]


def test_unknown_reading_option_is_our_error(kb):
    with pytest.raises(sc.SuperconceptError, match="text_col"):
        kb.load_corpus(documents_of("text"), text_col="body")


def test_result_shows_texts_only_while_they_are_the_ones_it_was_taken_on(kb):
    kb.load_corpus(documents_of("Old text."), "c")
    corpus = names.find(kb._store.database, "corpus", "c")
    id = results.run_once(kb._store, None, [corpus], lambda: Experiment("compare", "c", [])).id

    def opening():
        return results.experiment_openings(kb._store, id, ["d0"])[0]

    kb.label("c", {"d0": "a"})
    kb.add_documents("c", [Document("more", "More.")])
    assert opening() == "Old text."
    kb.load_corpus(documents_of("New text."), "c")
    assert opening() == "No longer stored"
    kb.load_corpus(documents_of("Old text."), "c")
    assert results.experiment_has_texts(kb._store, id)
    kb.delete_corpus("c")
    assert opening() == "No longer stored"
