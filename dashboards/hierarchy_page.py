"""Hierarchy: a concept with what lies above and below it, and the documents under it."""

from collections import defaultdict
from functools import lru_cache, partial
from typing import Any

import pandas as pd
import streamlit as st

from superconcept.core.errors import SuperconceptError, listing

from . import actions, compare_page, drawing, job_panels, jobs, session, widgets
from .drawing import Link, Node
from .markup import BAD, GOOD, GREY, clickable, shortened
from .widgets import choose, notice, quiet, table

_NONE = "\0"  # no stored name has this character
_MOST_ABOVE = 60


def show() -> None:
    widgets.heading(
        "Hierarchy", "At depth h, a mention also counts for every superconcept up to h steps above it."
    )
    if not (ontologies := list(session.kb().versions("ontology"))):
        actions.nothing_yet("No ontology is stored yet. With one, you can walk its hierarchy here.")
        return
    widgets.open_tab(
        "hierarchy view", {"Concepts": partial(_concepts, ontologies), "Dependencies": _dependencies}
    )


def _move(ontology: str, concept: str) -> None:
    place = session.place()
    if ontology != place["ontology"]:
        place["beside"] = place["ontology"]
    session.go(ontology=ontology, concept=concept)
    st.session_state["concept search"] = ""


def _concepts(ontologies: list[str]) -> None:
    kb = session.kb()
    corpora = list(kb.versions("corpus"))
    columns = st.columns([3, 2, 2, 2])
    text = columns[0].text_input(
        "Search", key="concept search", placeholder="A name, synonym or id, then Enter"
    )
    with columns[1]:
        ontology = choose("Ontology", "ontology", ontologies)
    with columns[2]:
        corpus = choose("Count documents of", "corpus", corpora) if corpora else None
    with columns[3]:
        others = [_NONE, *(name for name in ontologies if name != ontology)]
        beside = choose("Beside it", "beside", others, lambda name: name.replace(_NONE, "(nothing)"))
    concept = None if text.strip() else _concept(ontology, session.place().get("concept"))
    if concept is None:
        _starting_points(ontology, text.strip())
        return
    left, right = st.columns([3, 2], gap="large")
    with left:
        synonyms = [label for label in concept["synonyms"] if label != concept["name"]]
        facts = [concept["id"] * (concept["id"] != concept["name"]), listing(concept["tree_numbers"], 4)]
        widgets.title(
            concept["name"],
            " · ".join(filter(None, [*facts, "; ".join(synonyms[:4]) + "; …" * (len(synonyms) > 4)])),
        )
        st.button(
            "Top concepts", on_click=_move, args=[ontology, ""], type="tertiary", icon=":material/home:"
        )
    with right:
        deepest = kb.describe_ontology(ontology).depth
        h = _depth(deepest)
    if beside == _NONE:
        _drawing(ontology, concept, h, corpus, "drawing", 6)
    else:
        _side_by_side(ontology, beside, concept, h, corpus)
    if corpus and kb.is_annotated(corpus, ontology):
        _documents(corpus, ontology, concept, h)


def _concept(ontology: str, id: str | None) -> dict[str, Any] | None:
    """The properties of the concept with this id or name, if there is one."""
    if not id:
        return None
    try:
        graph = session.kb().query_graph("superconcepts", ontology=ontology, concept=id, h=0)
    except SuperconceptError:
        return None
    return dict(graph.rows[0][0])


def _depth(deepest: int) -> int:
    place = session.place()
    if not deepest:
        return 0
    given = place.get("h", "")
    st.session_state["h"] = min(int(given[:4]) if given.isdecimal() else 2, deepest)
    return st.slider(
        "Depth h", 0, deepest, key="h", on_change=lambda: session.go(h=str(st.session_state["h"]))
    )


def _starting_points(ontology: str, text: str) -> None:
    def show_rows(rows: pd.DataFrame) -> None:
        frame = rows[["name", *rows.columns.drop("name")]].rename(columns={"label": "matched"})
        frame = frame.drop(columns="id") if frame["id"].equals(frame["name"]) else frame
        table(frame, "starts", picks=list(rows["id"]), on_pick=partial(_move, ontology))

    if text:
        fetch = widgets.rows_from("search_concepts", ontology=ontology, text=text)
        empty = f"No name or synonym in {ontology} contains {text}."
    else:
        quiet("These are the top concepts. Click one to go there, or search.")
        fetch = widgets.rows_from("top_concepts", ontology=ontology)
        empty = "Every concept lies in a cycle. Search for one."
    widgets.paged("starts", (ontology, text), fetch, show_rows, 15, empty)


@lru_cache(32)
def _frequencies(corpus: str, ontology: str, h: int, versions: tuple[str, str]) -> pd.Series:
    return session.kb().document_frequencies(corpus, ontology, h)


def _drawing(
    ontology: str, concept: dict[str, Any], h: int, corpus: str | None, key: str, across: int
) -> None:
    kb, counts = session.kb(), None
    with st.container():
        if corpus and job_panels.annotated(corpus, ontology):
            versions = kb.versions("corpus")[corpus], kb.versions("ontology")[ontology]
            counts = _frequencies(corpus, ontology, h, versions)

    def node(id: str, name: str, style: str) -> Node:
        detail = "" if counts is None else f"{counts[id]:,} document{'s' * int(counts[id] != 1)}"
        return Node(id, name, detail, style, id)

    # One step further than h, in grey, so that there is always a way up.
    reach = {
        "ontology": ontology,
        "concept": concept["id"],
        "h": min(h + 1, kb.describe_ontology(ontology).depth),
    }
    above = kb.run_query("superconcepts", **reach)
    levels = defaultdict(list, {0: [node(concept["id"], concept["name"], "focus")]})
    for row in above[:_MOST_ABOVE].itertuples():
        levels[row.distance].append(node(row.id, row.name, "reached" if row.distance <= h else "plain"))
    graph = kb.query_graph("superconcepts", **reach).to_networkx()
    ids = dict(graph.nodes(data="id"))
    links = [Link(ids[a], ids[b]) for a, b, kind in graph.edges(data="type") if kind == "BROADER"]
    drawn = {one.id for level in levels.values() for one in level}

    below = kb.run_query(
        "subconcepts", ontology=ontology, concept=concept["id"], h=reach["h"] and 1, limit=10**6
    )
    under, caption = concept["id"], f"{len(below):,} directly below"
    if below.empty and len(above):
        under = above["id"][0]
        below = kb.run_query("subconcepts", ontology=ontology, concept=under, h=1, limit=10**6)
        caption = f"Nothing lies below. Also under {shortened(above['name'][0], 50)}:"
    below = below[~below["id"].isin(drawn)]
    if counts is not None:
        below = below.iloc[(-counts[below["id"]].to_numpy()).argsort(kind="stable")]

    def draw(rows: pd.DataFrame) -> None:
        group = [node(row.id, row.name, "plain") for row in rows.itertuples()]
        joined = under if under == concept["id"] else ""
        picture = drawing.hierarchy(list(levels.values()), links, group, caption, joined, across)
        clickable(picture, key, partial(_move, ontology))

    if below.empty:
        draw(below)
    else:
        widgets.paged(key, (ontology, concept["id"]), widgets.rows_of(below), draw, 3 * across)
    if len(above) > _MOST_ABOVE:
        quiet(f"Only the nearest {_MOST_ABOVE} of {len(above):,} superconcepts are drawn.")


def _side_by_side(ontology: str, other: str, concept: dict[str, Any], h: int, corpus: str | None) -> None:
    kb = session.kb()
    left, right = st.columns(2, border=True)
    with left:
        quiet(ontology)
        _drawing(ontology, concept, h, corpus, "drawing", 3)
    with right:
        quiet(other)
        labels = [concept["name"], *concept["synonyms"][:50]]
        found = [
            (len(label) - (mention.end - mention.start), index, mention.concept)
            for index, (label, mentions) in enumerate(
                zip(labels, kb.annotator(other).find(labels), strict=True)
            )
            for mention in mentions
        ]
        if found and (twin := _concept(other, min(found)[2])):
            _drawing(other, twin, min(h, kb.describe_ontology(other).depth), corpus, "other_drawing", 3)
        else:
            notice(f"{other} has no concept that matches {concept['name']}.")
    versions = kb.versions("ontology")
    key = ("score", versions[other], versions[ontology])
    if not (job := jobs.find(key)):
        title, work = f"Scoring {other} against {ontology}", partial(kb.score_taxonomy, other, ontology)
        st.button("Measure how well the two agree", on_click=job_panels.launch, args=[key, title, work])
    elif not job_panels.pending(job):
        quiet(f"How close each term's neighbours in {other} are in {ontology}, beside a shuffled control.")
        table(job.result, "agreement")


def _documents(corpus: str, ontology: str, concept: dict[str, Any], h: int) -> None:
    widgets.title("Documents", f"Those of {corpus} that count for {concept['name']} at depth {h}.")

    def show_rows(rows: pd.DataFrame) -> None:
        ids = list(rows["document"])
        frame = pd.DataFrame(
            {"document": ids, "text": session.kb().openings(corpus, ids), "mentions": rows["mentions"]}
        )
        table(frame, "under", picks=ids, on_pick=lambda id: session.go("documents", document=id))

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
        category = st.selectbox("Category", rows["category"].unique(), width=240)
        own = st.toggle("The ontology's other links", True)
    rows = rows[rows["category"] == category].sort_values("strength")
    strongest = rows["strength"].max() or 1.0
    links = [
        Link(
            row.parent,
            row.word,
            f"{row.parent} → {row.word}: {row.strength:.4f}" if row.learned else "",
            (GOOD if row.in_ontology else BAD) if row.learned else GREY,
            0.8 + 4 * (row.strength / strongest) ** 0.5,
            row.learned,
        )
        for row in rows.itertuples()
        if row.learned or own
    ]
    words = dict.fromkeys(rows.sort_index()[["parent", "word"]].to_numpy().ravel())
    nodes = [Node(word, word) for word in words]
    clickable(drawing.network(nodes, links, drawing.circle(nodes), 560), "dependencies")
    st.caption(
        "Green arrows are learned and in the ontology; orange ones are learned only; dotted lines are in "
        "the ontology only. Thicker means more conditional mutual information."
    )
