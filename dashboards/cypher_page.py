"""Cypher: the library's queries and the user's own, as tables or graphs. All of it only reads."""

import json
from contextlib import suppress
from functools import partial
from typing import Any, Literal

import streamlit as st

from superconcept.core.errors import SuperconceptError
from superconcept.graph.library import DEFAULTS, library

from . import actions, compare_page, drawing, job_panels, session, widgets
from .drawing import Link, Node
from .markup import GOOD, GREY, clickable
from .widgets import choose, notice, quiet, table

SECONDS, ROWS = 10, 1000
_MOST_NODES, _MOST_DOWNLOADED = 60, 100_000
_KINDS: tuple[Literal["corpus", "ontology", "experiment"], ...] = ("corpus", "ontology", "experiment")
_EXAMPLE = """MATCH (concept:Concept)-[link:BROADER]->(parent)
RETURN concept, link, parent
LIMIT 20"""
_SCHEMA = """(:Concept {id, name, synonyms, tree_numbers})-[:IN]->(:Ontology {name, language, max_depth})
(:Concept)-[:BROADER]->(:Concept)
(:Concept)-[:SUPERCONCEPT {distance}]->(:Concept)
(:Concept)-[:RELATED {kind}]->(:Concept)
(:Document {id, title, text, split})-[:IN]->(:Corpus {name})
(:Document)-[:LABELLED]->(:Category {name})<-[:HAS_CATEGORY]-(:Corpus)
(:Document)-[:MENTIONS {count, title_count, starts, ends}]->(:Concept)
(:Corpus)-[:ANNOTATED]->(:Ontology)
(:Experiment {id, kind, corpus, created})-[:HAS_RUN]->(:Run {name, configuration, metric, score})"""


def show() -> None:
    widgets.heading("Cypher", "Ask the graph directly. Nothing on this page can change it.")
    widgets.open_tab("cypher view", {"Library": _library, "Your own query": _own})


def _as_graph(key: str) -> bool:
    options = ["Table", "Graph"]
    shape = st.segmented_control(
        "Show as", options, default="Table", required=True, key=key, label_visibility="collapsed"
    )
    return shape == "Graph"


def _library() -> None:
    kb, queries = session.kb(), library()
    stored = {kind: list(kb.versions(kind)) for kind in _KINDS}
    if not any(stored.values()):
        actions.nothing_yet("The graph is empty. The library's queries need an ontology or a corpus.")
        table(kb.library(), "library")
        return
    session.place().setdefault("query", "superconcepts")
    query = queries[
        choose("Query", "query", list(queries), lambda name: f"{name}: {queries[name].description}")
    ]
    if missing := [kind for kind in _KINDS if kind in query.parameters and not stored[kind]]:
        notice(f"This query needs a stored {missing[0]}. The Data page makes one.")
        return
    values: dict[str, Any] = {}
    with st.container(horizontal=True):
        for name in query.parameters:
            if name not in ("skip", "limit"):
                values[name] = _parameter(name, values, stored)
    if blank := [name for name, value in values.items() if value in ("", None) and name != "text"]:
        notice(f"Give a value for {blank[0]}.")
        return
    if {"corpus", "ontology"} <= values.keys() and not job_panels.annotated(
        values["corpus"], values["ontology"]
    ):
        return
    script = kb.query_script(query.name, **values)
    most = {"limit": _MOST_DOWNLOADED} if "limit" in query.parameters else {}
    with st.container(horizontal=True, vertical_alignment="center"):
        graph = "experiment" not in values and _as_graph("library shape")
        widgets.download_table("CSV", query.name, lambda: kb.run_query(query.name, **values, **most))
    if graph:
        _graph(kb.query_graph(query.name, **values, **dict.fromkeys(most, 12)))
    elif "skip" in query.parameters:
        widgets.paged("rows", script, widgets.rows_from(query.name, **values), partial(table, key="rows"), 15)
    else:
        widgets.long_table(kb.run_query(query.name, **values), "rows", script)
    with st.expander("The query, ready for cypher-shell or Neo4j Browser"):
        st.code(script, "cypher")


def _parameter(name: str, values: dict[str, Any], stored: dict[Any, list[str]]) -> Any:
    """A widget for one parameter, filled in with something that exists. ``values`` holds the earlier ones."""
    kb = session.kb()
    if name == "experiment":
        listed = kb.experiments().set_index("id")
        return choose(
            name, name, list(listed.index), lambda id: f"{id}: {listed.kind[id]}, {listed.corpus[id]}"
        )
    if name in _KINDS:
        return choose(name, name, stored[name])
    if name == "h":
        return st.number_input(
            "h", 0, value=min(DEFAULTS["h"], kb.describe_ontology(values["ontology"]).max_depth)
        )
    if name == "category":
        sizes = kb.describe_corpus(values["corpus"]).categories
        return st.selectbox(name, sorted(sizes, key=lambda category: -sizes[category])[:2000])
    if name in ("run", "other_run"):
        runs = [run.name for run in compare_page.stored(values["experiment"]).runs]
        last = runs.index("chosen") if "chosen" in runs else len(runs) - 1
        return st.selectbox(name, runs, 0 if name == "run" else last)
    example = _example(name, values)
    if example and name in ("concept", "other"):
        example = _readable(values["ontology"], example)
    return st.text_input(name, example, placeholder="then Enter").strip()


def _readable(ontology: str, id: str) -> str:
    """A concept's name, unless that would stand for another concept too."""
    name = session.kb().concept_names(ontology, [id]).get(id, id)
    script = partial(session.kb().query_script, "superconcepts", ontology=ontology, h=0)
    with suppress(SuperconceptError):
        if script(concept=name) == script(concept=id):
            return name
    return id


def _example(name: str, values: dict[str, Any]) -> str:
    """What the visitor last looked at, if it belongs here, or else the first thing that does."""
    kb, last = session.kb(), session.place().get(name, "")
    if name == "document":
        found = (
            kb.run_query("search_documents", corpus=values["corpus"], text=text, limit=1)
            for text in (last, "")
        )
        return next(str(rows["document"][0]) for rows in found if len(rows))
    if name not in ("concept", "other"):
        return ""
    ontology = values["ontology"]
    if last and kb.concept_names(ontology, [last]):
        return last
    try:
        if name == "other":
            return next(iter(kb.superconcepts(ontology, values["concept"])["id"][::-1]), values["concept"])
        top = kb.run_query("top_concepts", ontology=ontology, limit=1)["id"]
        below = (kb.run_query("subconcepts", ontology=ontology, concept=id, limit=40)["id"] for id in top)
        return next((ids.iloc[-1] for ids in below if len(ids)), next(iter(top), ""))
    except SuperconceptError:
        return ""


def _own() -> None:
    with st.form("own", border=False):
        text = st.text_area("Query", _EXAMPLE, height=140, key="own_query", persist_state="session")
        with st.container(horizontal=True, vertical_alignment="bottom"):
            given = st.text_input("Parameters, as JSON", placeholder='{"name": "Myocarditis"}')
            run = st.form_submit_button("Run", type="primary")
    st.caption(f"Read-only, for at most {SECONDS} seconds and {ROWS:,} rows.")
    with st.expander("What the graph holds"):
        st.code(_SCHEMA, "cypher")
    if run:
        st.session_state.pop("answer", None)
        with st.spinner("Running"):
            st.session_state["answer"] = (
                text,
                session.kb().ask(text, _parsed(given), limit=ROWS, timeout=SECONDS),
            )
    if "answer" not in st.session_state:
        return
    asked, answer = st.session_state["answer"]
    with st.container(horizontal=True, vertical_alignment="center"):
        graph = _as_graph("own shape")
        widgets.download_table("CSV", "answer", lambda: answer.table)
        st.caption(
            f"The first {ROWS:,} rows; there are more." if answer.truncated else f"Rows: {len(answer.rows):,}"
        )
    if graph:
        _graph(answer)
    else:
        widgets.long_table(answer.table, "answer_rows", asked)


def _parsed(text: str) -> dict[str, Any]:
    try:
        parameters = json.loads(text.strip() or "{}")
    except ValueError:
        parameters = None
    if not isinstance(parameters, dict):
        raise SuperconceptError(
            'The parameters are not a JSON object. Write them like {"name": "bird", "h": 2}.'
        )
    return parameters


def _graph(answer: Any) -> None:
    graph = answer.to_networkx()
    if not graph:
        quiet("The answer holds no nodes. Return nodes, links or paths to see a graph.")
        return
    nodes = []
    for key, own in list(graph.nodes(data=True))[:_MOST_NODES]:
        name = str(own.get("name") or own.get("title") or own.get("id") or "")
        style = "reached" if "Concept" in own["labels"] else "plain"
        nodes.append(Node(key, name, f"{' '.join(own['labels'])} {own.get('id', '')}", style))
    edges = graph.subgraph(node.id for node in nodes).edges(data="type")
    links = [Link(a, b, kind, GOOD if kind == "BROADER" else GREY) for a, b, kind in edges]
    clickable(drawing.network(nodes, links, drawing.spread(nodes, links), 120 + 14 * len(nodes)), "graph")
    some = f"The first {len(nodes)} of {len(graph):,} nodes. " * (len(graph) > len(nodes))
    quiet(f"{some}Concepts and BROADER links are green. Point at a node or a link to see what it is.")
