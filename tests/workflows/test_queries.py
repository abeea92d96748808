import pytest

import superconcept as sc
from helpers import HEART, snapshot
from oracle import ontology_of


def test_parameters_may_have_any_name(kb):
    assert kb.query("RETURN $cypher AS a, $limit AS b", cypher="x", limit=2).to_dict("records") == [
        {"a": "x", "b": 2}
    ]


def test_nodes_and_paths_come_as_properties_or_as_a_graph(kb):
    kb.load_ontology(ontology_of(HEART), "o")

    answer = kb.ask("MATCH p = (c:Concept {id: 'angina'})-[:BROADER*2]->() RETURN c, p")

    assert answer.table["c"][0]["name"] == "angina"
    assert [node["id"] for node in answer.table["p"][0]] == ["angina", "heart disease", "disease"]
    assert (answer.to_networkx().number_of_nodes(), answer.to_networkx().number_of_edges()) == (3, 2)


@pytest.mark.parametrize(
    "cypher",
    [
        "MATCH (n) DETACH DELETE n",
        "CALL { CREATE (:Intruder) } RETURN 1",
        "DROP CONSTRAINT superconcept_key",
        "SHOW USERS",
        "LOAD CSV FROM 'file:///absent.csv' AS row RETURN row",
        "RETURN COUNT { LOAD CSV FROM 'file:///absent.csv' AS row RETURN row }",
        "TERMINATE TRANSACTIONS 'neo4j-transaction-0'",
        "CALL dbms.listConfig()",
    ],
)
def test_only_reading_the_graph_is_allowed(kb, cypher):
    kb.load_ontology(ontology_of(HEART), "o")
    before = snapshot(kb)

    with pytest.raises(sc.SuperconceptError, match="allowed here"):
        kb.query(cypher)

    assert snapshot(kb) == before


def test_harmless_procedures_and_text_are_allowed(kb):
    assert "SuperconceptNode" in set(kb.query("CALL db.labels()")["label"])
    assert kb.query("RETURN 'LOAD CSV' AS a;")["a"][0] == "LOAD CSV"


def test_rows_and_time_are_limited(kb):
    answer = kb.ask("UNWIND range(1, 1000000000) AS n RETURN n", limit=3)
    assert (answer.rows, answer.truncated) == ([(1,), (2,), (3,)], True)

    with pytest.raises(sc.SuperconceptError, match="time limit"):
        kb.ask("UNWIND range(1, 1000000) AS a UNWIND range(1, 1000000) AS b RETURN sum(a % b)", timeout=0.5)


def test_mistakes_are_errors_of_ours(kb):
    with pytest.raises(sc.SuperconceptError, match="Invalid input"):
        kb.query("MATCH (n RETURN n")
    with pytest.raises(sc.SuperconceptError, match="cannot be sent"):
        kb.query("RETURN $x", x=object())
