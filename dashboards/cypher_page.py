"""Cypher: the library's queries and the user's own, as tables or graphs. All of it only reads."""

import json
from contextlib import suppress
from functools import partial
from typing import Any, Literal

import pandas as pd
import streamlit as st

from superconcept.core.errors import InvalidInput, SuperconceptError
from superconcept.graph.answers import Answer
from superconcept.graph.library import DEFAULTS, library
from superconcept.reports.charts import GOOD, GREY
from superconcept.reports.wording import shortened

from . import actions, compare_page, downloads, drawing, fields, job_panels, session, widgets
from .drawing import Link, Node
from .widgets import notice, quiet, table
from .words import category_namer, counted

SECONDS, ROWS = 10, 1000
_MOST_NODES, _MOST_DRAWN_ROWS, _MOST_DOWNLOADED, _MOST_CATEGORIES = 60, 12, 100_000, 2000
_MOST_UPRIGHT = 20  # nodes; more are drawn sideways, where a level has room to grow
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
(:Document)-[:MENTIONS {count, title_count, negated_count, starts, ends}]->(:Concept)
(:Corpus)-[:ANNOTATED]->(:Ontology)
(:Experiment {id, kind, corpus, created})-[:HAS_RUN]->(:Run {name, configuration, metric, score})"""


def show() -> None:
    widgets.heading("Cypher", "Ask the graph directly. Nothing on this page can change it.")
    fields.tabs({"Library": _library, "Your own query": _own})


def _as_graph(name: str) -> bool:
    return fields.switch("Show as", name, ["Table", "Graph"]) == "Graph"


def _library() -> None:
    kb, queries = session.kb(), library()
    stored = {kind: list(kb.versions(kind)) for kind in _KINDS}
    if not any(stored.values()):
        actions.lacking("The graph is empty. The library's queries need an ontology or a corpus.", "ontology")
        table(kb.library(), "library")
        return
    texts = {name: f"{name}: {query.description}" for name, query in queries.items()}
    query = queries[fields.choose("Query", "query", texts, texts.__getitem__, default="superconcepts")]
    if missing := [kind for kind in _KINDS if kind in query.parameters and not stored[kind]]:
        notice(f"This query needs a stored {missing[0]}. The Data page makes one.")
        return
    values: dict[str, Any] = {}
    with st.container(horizontal=True):
        for name in query.parameters:
            if name not in ("skip", "limit"):
                values[name] = _parameter(name, values, stored)
    if blank := [name for name, value in values.items() if not value and name != "text"]:
        notice(f"Give a value for {blank[0]}.")
    elif not {"corpus", "ontology"} <= values.keys() or job_panels.annotated(
        values["corpus"], values["ontology"]
    ):
        _library_answer(query.name, query.parameters, values)


def _library_answer(name: str, parameters: list[str], values: dict[str, Any]) -> None:
    kb = session.kb()

    def limited(most: int) -> dict[str, Any]:
        return values | {"limit": most} if "limit" in parameters else values

    # A query that cannot skip is read whole, and the shortest paths alone can be countless.
    whole = values if "skip" in parameters else limited(ROWS)
    script = kb.query_script(name, **whole)
    with st.container(horizontal=True, vertical_alignment="center"):
        as_graph = "experiment" not in values and _as_graph("shape")
        file = "-".join([name, *values.values()])
        downloads.offer_table("CSV", file, lambda: _all_rows(name, limited(_MOST_DOWNLOADED + 1)))
    if as_graph:
        _graph(kb.query_graph(name, **limited(_MOST_DRAWN_ROWS)))
        if (
            "limit" in parameters
            and len(kb.run_query(name, **limited(_MOST_DRAWN_ROWS + 1))) > _MOST_DRAWN_ROWS
        ):
            notice(f"Only the first {_MOST_DRAWN_ROWS} rows are drawn. The table has the others.")
    elif "skip" in parameters:
        widgets.paged("rows", script, widgets.rows_from(name, **values), partial(table, key="rows"), 15)
    else:
        rows = kb.run_query(name, **whole)
        widgets.long_table(rows, "rows", script)
        if len(rows) == whole.get("limit"):
            notice(f"These are the first {ROWS:,} rows. There may be more.")
    with st.expander("The query, ready for cypher-shell or Neo4j Browser"):
        st.code(script, "cypher")


def _all_rows(name: str, values: dict[str, Any]) -> pd.DataFrame:
    rows = session.kb().run_query(name, **values)
    if len(rows) == values.get("limit"):
        raise InvalidInput(f"There are over {_MOST_DOWNLOADED:,} rows. The command line can write them all.")
    return rows


def _parameter(name: str, values: dict[str, Any], stored: dict[Any, list[str]]) -> str:
    """A field for one parameter, filled in with something that exists. ``values`` holds the earlier ones."""
    kb = session.kb()
    if name == "experiment":
        return compare_page.choose_result(name).id
    if name in _KINDS:
        return fields.choose(name, name, stored[name])
    if name == "category":
        sizes = kb.describe_corpus(values["corpus"]).categories
        commonest = sorted(sizes, key=lambda category: -sizes[category])[:_MOST_CATEGORIES]
        return fields.choose(name, name, commonest, category_namer(values["corpus"])) if sizes else ""
    if name in ("run", "other_run"):
        runs = [run.name for run in compare_page.stored(values["experiment"]).runs]
        last = "chosen" if "chosen" in runs else runs[-1]
        return fields.choose(name, name, runs, default=runs[0] if name == "run" else last)
    typed = f"with_{name}"  # apart from the view's own concept, document and depth
    label = "h (steps)" if name == "h" else name
    return fields.text(label, typed, _example(name, values) if session.value(typed) is None else "").strip()


def _readable(ontology: str, id: str) -> str:
    """A concept's name, unless that would stand for another concept too."""
    name = session.kb().concept_names(ontology, [id]).get(id, id)
    script = partial(session.kb().query_script, "superconcepts", ontology=ontology, h=0)
    with suppress(SuperconceptError):
        if script(concept=name) == script(concept=id):
            return name
    return id


def _example(name: str, values: dict[str, Any]) -> str:
    """What the visitor last looked at, or else the first thing that belongs here."""
    kb, last = session.kb(), session.value(name)
    if name == "h":
        return last or str(min(DEFAULTS["h"], kb.describe_ontology(values["ontology"]).max_depth))
    if name == "document":
        return (
            last or kb.run_query("search_documents", corpus=values["corpus"], text="", limit=1)["document"][0]
        )
    if name not in ("concept", "other"):
        return ""
    ontology = values["ontology"]
    try:
        if name == "other":
            above = kb.superconcepts(ontology, values["concept"])["id"]
            return _readable(ontology, above.iloc[-1]) if len(above) else values["concept"]
        return _readable(ontology, last or _some_concept(ontology))
    except SuperconceptError:
        return ""


def _some_concept(ontology: str) -> str:
    kb = session.kb()
    for top in kb.run_query("top_concepts", ontology=ontology, limit=1)["id"]:
        below = kb.run_query("subconcepts", ontology=ontology, concept=top, limit=40)["id"]
        return below.iloc[-1] if len(below) else top
    return ""


def _own() -> None:
    own: dict[str, Any] = session.private("own query", dict)
    text = fields.text("Query", "text", _EXAMPLE, private=own, tall=True, height=140)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        hint = '{"name": "Myocarditis"}'
        given = fields.text("Parameters, as JSON", "parameters", private=own, placeholder=hint)

        def run() -> None:
            own.pop("answer", None)
            with st.spinner("Running"):
                own["answer"] = (
                    (text, given),
                    session.kb().ask(text, _parsed(given), limit=ROWS, timeout=SECONDS),
                )
            session.go(answer_from=None)

        fields.button("Run", run, type="primary")
    st.caption(f"Read-only, for at most {SECONDS} seconds and {ROWS:,} rows.")
    with st.expander("What the graph holds"):
        st.code(_SCHEMA, "cypher")
    if "answer" in own:
        asked, answer = own["answer"]
        if asked != (text, given):
            notice("The query has changed since this answer. Press Run.")
        _own_answer(answer)


def _own_answer(answer: Answer) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        as_graph = _as_graph("own_shape")
        downloads.offer_table("CSV", "answer", lambda: answer.table)
        cut = f"The first {ROWS:,} rows; there are more."
        st.caption(cut if answer.truncated else counted(len(answer.rows), "row"))
    if as_graph:
        _graph(answer)
    else:
        cells = [[_cell(value) for value in row] for row in answer.rows]
        widgets.long_table(pd.DataFrame(cells, columns=answer.columns), "answer", None)


def _cell(value: Any) -> Any:
    """A node stands as its name, a link as its type between two names, and a path as a chain of them."""
    if isinstance(value, list):
        return [_cell(item) for item in value]
    if hasattr(value, "relationships"):
        parts = [_name(value.start_node)]
        for link, node in zip(value.relationships, value.nodes[1:], strict=True):
            parts += [f"—{link.type}→" if link.end_node == node else f"←{link.type}—", _name(node)]
        return " ".join(parts)
    if hasattr(value, "start_node"):
        return f"{_name(value.start_node)} —{value.type}→ {_name(value.end_node)}".strip()
    return _name(value) if hasattr(value, "labels") else value


def _name(properties: Any) -> str:
    return shortened(str(properties.get("name") or properties.get("title") or properties.get("id") or ""), 80)


def _parsed(text: str) -> dict[str, Any]:
    try:
        parameters = json.loads(text.strip() or "{}")
    except ValueError:
        parameters = None
    if not isinstance(parameters, dict):
        raise InvalidInput('The parameters are not a JSON object. Write them like {"name": "bird", "h": 2}.')
    return parameters


def _graph(answer: Answer) -> None:
    graph = answer.to_networkx()
    if not graph:
        quiet("The answer holds no nodes. Return nodes, links or paths to see a graph.")
        return
    nodes = []
    for key, own in list(graph.nodes(data=True))[:_MOST_NODES]:
        if "Concept" in own["labels"]:
            nodes.append(Node(key, _name(own), style="reached"))
        else:
            nodes.append(Node(key, _name(own), " ".join(own["labels"])))
    links = [
        Link(start, end, colour=GOOD) if kind == "BROADER" else Link(start, end, kind, GREY)
        for start, end, kind in graph.edges(data="type")
    ]
    drawing.draw("graph", nodes, links, rankdir="BT" if len(nodes) <= _MOST_UPRIGHT else "RL")
    cut = f"Only the first {len(nodes)} of {len(graph):,} nodes are drawn." if len(graph) > len(nodes) else ""
    drawing.legend(cut, {"reached": "concept", "plain": "other node", GOOD: "link to a parent (BROADER)"})
