import re
from pathlib import Path

import pytest

import superconcept as sc
from helpers import HEART, HOSTILE, documents_of, run_as_owner, zoo
from oracle import ontology_of
from superconcept.core.corpus import Document
from superconcept.core.ontology import Concept, Ontology
from superconcept.core.records import Experiment, Run
from superconcept.graph.library import library
from superconcept.graph.store import experiments

DOCUMENTS = [
    Document("a", "Angina\nAngina with arthritis.", ("heart",), "train"),
    Document("b", "Myocarditis\nOne case.", ("heart", "joint")),
    Document("c", "Arthritis\nArthritis, and more arthritis.", ("joint",)),
]


@pytest.fixture
def ask(kb):
    """Runs a library query on data that has a twin, with the same ids, under other names."""
    for twin in "", "twin ":
        kb.load_ontology(ontology_of(HEART), twin + "o")
        kb.load_corpus(DOCUMENTS, twin + "c")
    for corpus, ontology in ("twin c", "o"), ("c", "twin o"):
        kb.annotate(corpus, ontology)

    def run(name, **parameters):
        names = {kind: kind[0] for kind in ("corpus", "ontology") if kind in library()[name].parameters}
        return kb.run_query(name, **names, **parameters).to_numpy().tolist()

    return run


def firsts(rows):
    return [row[0] for row in rows]


def test_every_query_opens_with_a_contract_that_names_its_parameters():
    for query in library().values():
        body = "\n".join(line for line in query.text.splitlines() if not line.lstrip().startswith("//"))
        assert set(re.findall(r"\$(\w+)", body)) == set(query.parameters), query.name
        assert "\n// Returns: " in query.text


def test_queries_about_the_hierarchy(ask):
    assert ask("superconcepts", concept="angina") == [["heart disease"] * 2 + [1], ["disease"] * 2 + [2]]
    assert firsts(ask("subconcepts", concept="disease", h=1)) == ["heart disease", "inflammation"]
    assert firsts(ask("subconcepts", concept="disease", skip=2, limit=2)) == ["angina", "arthritis"]
    assert sorted(firsts(ask("paths", concept="myocarditis", other="disease"))) == [
        ["myocarditis", "heart disease", "disease"],
        ["myocarditis", "inflammation", "disease"],
    ]
    assert (
        ask("paths", concept="angina", other="inflammation")
        == ask("paths", concept="angina", other="angina")
        == []
    )
    assert firsts(ask("common_superconcepts", concept="angina", other="myocarditis")) == ["heart disease"]
    assert ask("common_superconcepts", concept="angina", other="disease") == [["disease", "disease", 2, 0]]
    assert ask("top_concepts") == [["disease", "disease", 5]]
    assert firsts(ask("search_concepts", text="DISEASE")) == ["disease", "heart disease"]


def test_queries_about_documents(ask):
    assert ask("documents_under", concept="inflammation", h=1, limit=2) == [
        ["c", "Arthritis", 3, ["arthritis"]],
        ["a", "Angina", 1, ["arthritis"]],
    ]
    assert ask("documents_under", concept="disease", h=1) == []
    assert {row[0]: row[2] for row in ask("concept_vector", document="a", h=2)} == {
        "disease": 3, "angina": 2, "heart disease": 2, "arthritis": 1, "inflammation": 1
    }  # fmt: skip
    assert ask("cooccurring", concept="heart disease") == [["arthritis", "arthritis", 1]]
    assert [row[1:] for row in ask("document_counts", concept="heart disease")] == [
        ["heart disease", "itself", 2],
        ["disease", "above", 3],
        ["angina", "below", 1],
        ["myocarditis", "below", 1],
    ]
    assert [row[:4] for row in ask("similar_documents", document="c", h=1)] == [
        ["a", "Angina", 1.0, ["arthritis"]],
        ["b", "Myocarditis", 0.25, ["inflammation"]],
    ]
    assert ask("search_documents", text="angi") == [["a", "Angina", "train", ["heart"]]]


def test_category_markers_are_scored_by_chi_square(ask):
    best = ask("category_markers", category="heart", h=1)[0]

    assert best[:4] == ["heart disease", "heart disease", 3, 0]
    assert best[4] ** 2 == pytest.approx(7 * (3 * 3 - 1 * 0) ** 2 / (4 * 3 * 3 * 4))


def test_paths_keep_to_tree_numbers(kb):
    numbers = {"face": ["A1"], "senses": ["A9"], "eye": ["A1.1", "A9.3"], "brow": ["A1.1.2"]}
    kb.load_ontology(Ontology([Concept(id, id, [id], tree_numbers=own) for id, own in numbers.items()]), "o")

    assert list(kb.run_query("paths", ontology="o", concept="brow", other="face")["ids"]) == [
        ["brow", "eye", "face"]
    ]
    assert kb.run_query("paths", ontology="o", concept="brow", other="senses").empty


def test_queries_about_runs(kb):
    documents, broader = zoo(several=True)
    kb.load_ontology(ontology_of(broader), "o")
    kb.load_corpus(documents, "c")
    result = kb.compare("c", "o", tune=False)
    runs = {run.name: run.predictions for run in kb.experiment(result.id).runs}

    table = kb.run_query("run_comparison", experiment=result.id).set_index("run")
    rows = kb.run_query("disagreements", experiment=result.id, run="words", other_run="chosen")

    assert table["gain"]["chosen"] == pytest.approx(result.verdict.score - result.verdict.baseline)
    assert rows.to_numpy().tolist() == [
        [d.id, list(d.labels), runs["words"][d.id], runs["chosen"][d.id]]
        for d in documents[60:]
        if runs["words"][d.id] != runs["chosen"][d.id]
    ]


def test_every_row_comes_unless_a_limit_is_given(kb):
    kb.load_ontology(ontology_of(HEART), "o")
    kb.load_corpus(documents_of(*(f"Angina, case {number}." for number in range(1499))), "c")
    given = {"corpus": "c", "ontology": "o", "concept": "disease"}

    assert len(kb.run_query("documents_under", **given)) == 1499
    assert len(kb.run_query("documents_under", **given, skip=1400, limit=None)) == 99
    assert len(kb.run_query("documents_under", **given, limit=7)) == 7


def stored_runs(kb, kind, runs, truth):
    runs = [Run(name, {}, "f1", score, {}, predicted) for name, (score, predicted) in runs.items()]
    return experiments.store(kb._store.database, Experiment(kind, "c", runs, truth=truth), None).id


def test_runs_that_list_only_their_positives_are_compared_by_document_id(kb):
    runs = {"one": (0, {"b": ["cocoa"], "c": ["cocoa"]}), "two": (0, {"c": ["cocoa"], "d": ["cocoa"]})}
    id = stored_runs(kb, "ankolekar", runs, {"a": [], "b": ["cocoa"], "c": ["cocoa"], "d": ["cotton"]})

    rows = kb.run_query("disagreements", experiment=id, run="one", other_run="two")

    assert rows.to_numpy().tolist() == [["b", ["cocoa"], ["cocoa"], []], ["d", ["cotton"], [], ["cocoa"]]]


def test_clusters_of_partly_labelled_documents_stand_beside_their_own_labels(kb):
    runs = {"one": (0, {"a": ["0"], "b": ["0"]}), "two": (0, {"a": ["1"], "b": ["1"]})}
    id = stored_runs(kb, "cluster", runs, {"b": ["birds"]})

    rows = kb.run_query("disagreements", experiment=id, run="one", other_run="two")

    assert dict(zip(rows["document"], rows["labels"], strict=True)) == {"a": [], "b": ["birds"]}


@pytest.mark.parametrize(
    ("kind", "gains"),
    [
        (
            "ankolekar",
            {
                "cocoa: naive Bayes, chi2, 20 features": 0,
                "cocoa: naive Bayes, ontology, 20 features": 1,
                "cocoa: KDB, chi2, 20 features": 0,
                "cocoa: KDB, mi, 20 features": 1,
                "cocoa: KDB on ontology links, ontology, 20 features": 2,
                "cocoa: KDB, chi2, 30 features": 0,
                "copper: KDB, chi2, 30 features": 0,
                "copper: KDB, ontology, 30 features": 1,
            },
        ),
        ("bloehdorn", {"Table 1: none, term": 0, "Table 1: mesh, concept": 1, "Table 2: none, term": 0}),
    ],
)
def test_each_run_of_a_paper_is_set_against_its_own_baseline(kb, kind, gains):
    id = stored_runs(kb, kind, {name: (score, {}) for score, name in enumerate(gains)}, {})

    table = kb.run_query("run_comparison", experiment=id).set_index("run")

    assert table["gain"].to_dict() == gains
    assert set(table["baseline"]) == {name for name, gain in gains.items() if gain == 0}


def test_runs_that_the_first_release_stored_are_compared(kb):
    kb.restore(Path(__file__).parents[1] / "released" / "format-1.backup")
    experiment = kb.experiment(kb.experiments()["id"][0])
    runs = {run.name: run.predictions for run in experiment.runs}

    rows = kb.run_query("disagreements", experiment=experiment.id, run="words", other_run="chosen")

    assert list(rows["document"]) == [id for id in runs["words"] if runs["words"][id] != runs["chosen"][id]]
    assert len(rows) > 0
    assert set(kb.run_query("run_comparison", experiment=experiment.id)["baseline"]) == {"words"}


def test_concept_is_found_however_it_is_typed(kb):
    concepts = [
        Concept("D003424", "Crohn Disease", ["Crohn Disease", "Crohn's Disease"], tree_numbers=["C06.205"]),
        Concept("D009203", "Ludwig’s Angina", ["Ludwig’s Angina", "C06"], tree_numbers=["C14.280"]),
    ]
    kb.load_ontology(Ontology(concepts, former_ids={"D1": ["D003424"]}), "o")
    meant = {
        "Crohn’s disease": "D003424",
        " c06.205 ": "D003424",
        "d1": "D003424",
        "d009203": "D009203",
        "C14.280": "D009203",
        "ludwig's angina": "D009203",
    }

    for text, id in meant.items():
        assert list(kb.run_query("search_concepts", ontology="o", text=text)["id"]) == [id], text
        assert f'concept: "{id}"' in kb.query_script("superconcepts", ontology="o", concept=text), text


def test_documents_are_found_by_id_then_title_then_body(kb):
    texts = {
        "a": "Gut\nOn Crohn's disease.",
        "b": "Crohn’s again\nMore.",
        "c": "Other\nRain.",
        "CROHN'S": "No.",
    }
    kb.load_corpus([Document(id, text) for id, text in texts.items()], "c")

    assert list(kb.run_query("search_documents", corpus="c", text="crohn’s")["document"]) == [
        "CROHN'S",
        "b",
        "a",
    ]


@pytest.mark.parametrize(
    ("name", "parameters", "message"),
    [
        ("superconcepts", {}, "needs concept"),
        ("superconcepts", {"concept": "angina", "depth": 1}, "does not take depth"),
        ("superconcepts", {"concept": "gout"}, "no concept 'gout'"),
        ("subconcepts", {"concept": "angina", "limit": -1}, "whole number"),
        ("concept_vector", {"document": "z"}, "no document"),
        ("category_markers", {"category": "lung"}, "heart, joint"),
    ],
)
def test_wrong_parameters_are_named(ask, name, parameters, message):
    with pytest.raises(sc.SuperconceptError, match=message):
        ask(name, **parameters)


def test_printed_query_runs_as_it_stands(kb):
    for name in HOSTILE:
        kb.load_ontology(ontology_of({name: ["top"]}), name)
        header, _, cypher = kb.query_script("superconcepts", ontology=name, concept=name).partition("\n")

        (row,) = run_as_owner(kb, f"RETURN {header.removeprefix(':param ').removesuffix(';')} AS parameters")
        assert firsts(kb.ask(cypher, row["parameters"]).rows) == ["top"]


def test_answer_comes_as_networkx_and_py2neo(ask, kb):
    answer = kb.query_graph("concept_vector", corpus="c", ontology="o", document="c", h=1)

    graph = answer.to_networkx()
    edges = {(graph.nodes[a]["id"], kind, graph.nodes[b]["id"]) for a, b, kind in graph.edges(data="type")}
    assert edges == {("c", "MENTIONS", "arthritis"), ("arthritis", "BROADER", "inflammation")}
    subgraph = answer.to_py2neo()
    assert {(r.start_node["id"], type(r).__name__, r.end_node["id"]) for r in subgraph.relationships} == edges


def test_py2neo_reads_the_same_server(ask, kb):
    from py2neo import Graph

    given = kb._store.database.credentials
    theirs = Graph(given.uri, auth=(given.username, given.password))

    rows = theirs.run(library()["superconcepts"].text, ontology="o", concept="angina", h=2).to_table()

    assert [list(row) for row in rows] == ask("superconcepts", concept="angina")
