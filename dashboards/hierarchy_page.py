"""Hierarchy: a concept with what lies above and below it, and the documents under it."""

from collections import Counter
from dataclasses import replace
from functools import lru_cache, partial
from typing import Any

import pandas as pd
import streamlit as st

from superconcept.core.errors import listing
from superconcept.reports.charts import BAD, GOOD, GREY

from . import actions, compare_page, drawing, fields, job_panels, session, widgets
from .drawing import Link, Node
from .widgets import notice, quiet, table
from .words import counted

_MOST_ABOVE = 60
_MOST_LABELS = 50  # of a concept, to look for in the other ontology
_USUAL_DEPTH = 2


def show() -> None:
    widgets.heading(
        "Hierarchy", "At depth h, a mention also counts for every concept up to h steps above it."
    )
    if not actions.lacking("No ontology is stored yet. With one, you can walk its hierarchy.", "ontology"):
        fields.tabs({"Concepts": _concepts, "Dependencies": _dependencies})


def _move(ontology: str, concept: str | None) -> None:
    """Going to a concept of the ontology at the side makes the two change places."""
    here = session.value("ontology")
    beside = session.value("beside") if ontology == here else here
    session.go(ontology=ontology, concept=concept, beside=beside, search=None)


def _concepts() -> None:
    kb = session.kb()
    columns = st.columns([3, 2, 2, 2])
    with columns[0]:
        text = fields.text("Search", "search", placeholder="A name, synonym, id or tree number").strip()
    with columns[1]:
        ontology = actions.choose_ontology()
    with columns[2]:
        corpus = actions.choose_corpus("Count documents of") if kb.versions("corpus") else None
    with columns[3]:
        others = [name for name in kb.versions("ontology") if name != ontology]
        beside = fields.choose("Beside it", "beside", others, default="", none="(nothing)")
    if text or not (id := session.value("concept")):
        _starting_points(ontology, text)
        return
    left, right = st.columns([3, 2], gap="large")
    with left:
        naming = st.container()
        fields.button("Top concepts", partial(_move, ontology, None), type="tertiary", icon=":material/home:")
        concept = _concept(ontology, id)
        with naming:
            widgets.title(concept["name"], _facts(concept))
    with right:
        deepest = kb.describe_ontology(ontology).depth
        h = fields.slider("Depth h", "h", 0, deepest, _USUAL_DEPTH) if deepest else 0
    if beside:
        _side_by_side(ontology, beside, concept, h, corpus)
    else:
        _drawing(ontology, concept, h, corpus, "drawing", 7)
    meanings = {
        "focus": "the chosen concept",
        "reached": f"it counts for these at depth {h}",
        "plain": "others",
    }
    drawing.legend("Arrows lead up to a parent. Click a concept to go there.", meanings)
    if corpus and kb.is_annotated(corpus, ontology):
        _documents(corpus, ontology, concept, h)


def _concept(ontology: str, id: str) -> dict[str, Any]:
    """The properties of the concept with this id or name."""
    return dict(session.kb().query_graph("superconcepts", ontology=ontology, concept=id, h=0).rows[0][0])


def _facts(concept: dict[str, Any]) -> str:
    id = "" if concept["id"] == concept["name"] else concept["id"]
    synonyms = [label for label in concept["synonyms"] if label != concept["name"]]
    some = "; ".join([*synonyms[:4], "…"] if len(synonyms) > 4 else synonyms)
    return " · ".join(filter(None, [id, listing(concept["tree_numbers"], 4), some]))


def _starting_points(ontology: str, text: str) -> None:
    def show_rows(rows: pd.DataFrame) -> None:
        frame = rows[["name", *rows.columns.drop("name")]].rename(columns={"label": "matched"})
        frame = frame.drop(columns="id") if frame["id"].equals(frame["name"]) else frame
        table(frame, "starts", picks=list(rows["id"]), on_pick=partial(_move, ontology))

    if text:
        fetch = widgets.rows_from("search_concepts", ontology=ontology, text=text)
        empty = f"Nothing in {ontology} matches {text}."
    else:
        quiet("These are the top concepts. Click one to go there, or search.")
        fetch = widgets.rows_from("top_concepts", ontology=ontology)
        empty = "Every concept lies in a cycle. Search for one."
    widgets.paged("starts", (ontology, text), fetch, show_rows, 15, empty)


@lru_cache(32)
def _frequencies(corpus: str, ontology: str, h: int, versions: tuple[Any, ...]) -> pd.Series:
    return session.kb().document_frequencies(corpus, ontology, h)


def _drawing(
    ontology: str, concept: dict[str, Any], h: int, corpus: str | None, key: str, most_below: int
) -> None:
    kb, counts = session.kb(), None
    with st.container():
        if corpus and job_panels.annotated(corpus, ontology):
            counts = _frequencies(corpus, ontology, h, job_panels.versions(corpus, ontology))

    def node(id: str, name: str, style: str) -> Node:
        return Node(id, name, "" if counts is None else counted(int(counts[id]), "document"), style)

    # One step further than h, so that there is always a way up.
    steps = min(h + 1, kb.describe_ontology(ontology).depth)
    reach = {"ontology": ontology, "concept": concept["id"], "h": steps}
    above = kb.run_query("superconcepts", **reach)
    nodes = [node(concept["id"], concept["name"], "focus")]
    for row in above[:_MOST_ABOVE].itertuples():
        nodes.append(node(row.id, row.name, "reached" if row.distance <= h else "plain"))
    graph = kb.query_graph("superconcepts", **reach).to_networkx()
    ids = dict(graph.nodes(data="id"))
    links = [Link(ids[a], ids[b]) for a, b, kind in graph.edges(data="type") if kind == "BROADER"]

    below = kb.run_query("subconcepts", ontology=ontology, concept=concept["id"], h=min(steps, 1))
    below = below[~below["id"].isin([one.id for one in nodes])]
    if counts is not None:
        below = below.iloc[(-counts[below["id"]].to_numpy()).argsort(kind="stable")]

    def draw(rows: pd.DataFrame) -> None:
        children = [node(row.id, row.name, "plain") for row in rows.itertuples()]
        down = [Link(child.id, concept["id"]) for child in children]
        drawing.draw(key, _told_apart([*nodes, *children]), [*links, *down], partial(_move, ontology))
        if len(rows) < len(below):
            quiet(f"{len(rows)} of the {len(below):,} concepts directly below are drawn at a time.")

    if below.empty:
        draw(below)
    else:
        widgets.paged(key, (ontology, concept["id"]), widgets.rows_of(below), draw, most_below)
    if len(above) > _MOST_ABOVE:
        quiet(f"Only the nearest {_MOST_ABOVE} of the {len(above):,} concepts above are drawn.")


def _told_apart(nodes: list[Node]) -> list[Node]:
    """A name that several boxes would have gets each one's id."""
    uses = Counter(node.name for node in nodes)
    return [replace(node, name=f"{node.name} ({node.id})") if uses[node.name] > 1 else node for node in nodes]


def _closest(ontology: str, concept: dict[str, Any]) -> tuple[str, str, str] | None:
    """The concept that covers most of a label of the given one: its id, the part it covers, and the label."""
    labels = [concept["name"], *concept["synonyms"][:_MOST_LABELS]]
    found = session.kb().annotator(ontology).find(labels)
    matches = [
        (mention.concept, label[mention.start : mention.end], label)
        for label, mentions in zip(labels, found, strict=True)
        for mention in mentions
    ]
    return min(matches, key=lambda match: len(match[2]) - len(match[1]), default=None)


def _side_by_side(ontology: str, other: str, concept: dict[str, Any], h: int, corpus: str | None) -> None:
    kb = session.kb()
    left, right = st.columns(2, border=True)
    with left:
        quiet(ontology)
        _drawing(ontology, concept, h, corpus, "drawing", 4)
    with right:
        quiet(other)
        if match := _closest(other, concept):
            id, part, label = match
            if part != label:
                notice(f"Only a partial match: {other} has “{part}”, but not “{label}”.")
            depth = min(h, kb.describe_ontology(other).depth)
            _drawing(other, _concept(other, id), depth, corpus, "other_drawing", 4)
        else:
            notice(f"{other} has no concept that matches {concept['name']}.")
    key = "agreement", job_panels.versions(None, other, ontology)
    title, work = f"Scoring {other} against {ontology}", partial(kb.score_taxonomy, other, ontology)
    if job := job_panels.on_request("Measure how well the two agree", key, title, work):
        quiet(f"How close each term's neighbours in {other} are in {ontology}, beside a shuffled control.")
        table(job.result, "agreement")


def _documents(corpus: str, ontology: str, concept: dict[str, Any], h: int) -> None:
    widgets.title("Documents", f"Those of {corpus} that count for {concept['name']} at depth {h}.")

    def show_rows(rows: pd.DataFrame) -> None:
        ids = list(rows["document"])
        frame = pd.DataFrame(
            {"document": ids, "text": session.kb().openings(corpus, ids), "mentions": rows["mentions"]}
        )
        table(frame, "under", picks=ids, on_pick=lambda id: session.go("documents", document=id, tab=None))

    fetch = widgets.rows_from("documents_under", corpus=corpus, ontology=ontology, concept=concept["id"], h=h)
    empty = "There are none. A greater depth reaches more concepts."
    widgets.paged("under", (corpus, ontology, concept["id"], h), fetch, show_rows, 10, empty)


def _dependencies() -> None:
    kb = session.kb()
    quiet("The links of a category's ontology, and the dependencies that KDB learns between its words.")
    listed = kb.experiments()
    if not (ids := list(listed.loc[listed["kind"] == "ankolekar", "id"])):
        notice("These come from the reproduction of Ankolekar, Seo and Sycara, on Reuters-21578.")
        actions.ankolekar_button()
        return
    experiment = compare_page.stored(ids[0])
    rows = experiment.tables["dependencies"]
    with st.container(horizontal=True, vertical_alignment="bottom"):
        category = fields.choose("Category", "topic", rows["category"].unique(), width=240)
        own = fields.tick("The ontology's other links", "other_links", True)
    rows = rows[rows["category"] == category].sort_values("strength")
    strongest = rows["strength"].max() or 1.0
    links = [
        Link(
            row.parent,
            row.word,
            "",
            (GOOD if row.in_ontology else BAD) if row.learned else GREY,
            0.8 + 4 * (row.strength / strongest) ** 0.5,
            row.learned,
        )
        for row in rows.itertuples()
        if row.learned or own
    ]
    words = dict.fromkeys(rows.sort_index()[["parent", "word"]].to_numpy().ravel())
    nodes = [Node(word, word) for word in words]
    drawing.draw("dependencies", nodes, links, rankdir="LR")
    meanings = {
        GOOD: "learned, and in the ontology",
        BAD: "learned only",
        GREY: "in the ontology only (dotted)",
    }
    drawing.legend("Thicker means more conditional mutual information.", meanings)
