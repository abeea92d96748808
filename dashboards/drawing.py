"""Graphs, laid out in the browser by the Graphviz that comes with Streamlit. Their nodes can be clicked."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, partial
from textwrap import wrap
from typing import Any

import streamlit as st

from superconcept.reports.charts import GREY
from superconcept.reports.wording import shortened

from .markup import report_pick, tag

# Each style's fill, border and text. Boxes are opaque, so they read alike on a light page and a dark one.
STYLES = {
    "focus": ("#0b7a75", "#0b7a75", "#ffffff"),
    "reached": ("#d5efec", "#14998f", "#1c2b2a"),
    "plain": ("#f0f1f3", GREY, "#31333f"),
}
_LETTERS = 22  # to a line of a box

_SCRIPT = """
export default function ({ data, setTriggerValue }) {
  const clicked = (event) => {
    const node = event.target.closest(`.st-key-${data.key} .node.pickable`);
    const value = node && data.picks[node.id.split("_").pop()];
    if (value) setTriggerValue("picked", { value });
  };
  document.addEventListener("click", clicked);
  return () => document.removeEventListener("click", clicked);
}
"""


@dataclass(frozen=True)
class Node:
    id: str
    name: str
    detail: str = ""
    style: str = "plain"


@dataclass(frozen=True)
class Link:
    """An arrow that points up the page, or else a dotted line."""

    start: str
    end: str
    name: str = ""
    colour: str = GREY
    width: float = 1.2
    directed: bool = True


def _quoted(*lines: str) -> str:
    """A DOT string in which nothing is an escape or an entity."""
    plain = ["".join(letter if letter.isprintable() else " " for letter in line) for line in lines]
    escaped = [line.replace("&", "&amp;").replace("\\", "\\\\").replace('"', "&quot;") for line in plain]
    return '"' + "\\n".join(escaped) + '"'


def dot(nodes: Sequence[Node], links: Sequence[Link], key: str = "", **layout: object) -> str:
    """The graph in Graphviz's language. Links to nodes that are not given are left out."""
    number = {node.id: index for index, node in enumerate(nodes)}
    settings = {"rankdir": "BT", "bgcolor": "transparent", "nodesep": 0.14, "ranksep": 0.4} | layout
    lines = [f'{name}="{value}"' for name, value in settings.items()]
    lines.append('node [shape=box style="rounded,filled" fontname=Arial fontsize=10 height=0.3]')
    lines.append(f'edge [arrowsize=0.7 fontname=Arial fontsize=8 fontcolor="{GREY}"]')
    for index, node in enumerate(nodes):
        fill, border, ink = STYLES[node.style]
        name = wrap(shortened(node.name, 200), _LETTERS, max_lines=3, placeholder="…")
        classes = f"{node.style} pickable" if key else node.style
        lines.append(
            f"n{index} [label={_quoted(*name, *filter(None, [node.detail]))} tooltip={_quoted(node.name)} "
            f'id="{key}_{index}" class="{classes}" fillcolor="{fill}" color="{border}" fontcolor="{ink}"]'
        )
    for link in links:
        if link.start in number and link.end in number:
            shape = "" if link.directed else "dir=none style=dotted"
            lines.append(
                f"n{number[link.start]} -> n{number[link.end]} [label={_quoted(link.name)} "
                f'color="{link.colour}" penwidth={link.width:.1f} {shape}]'
            )
    return "digraph {\n" + "\n".join(lines) + "\n}"


@cache
def _component() -> Any:
    return st.components.v2.component(
        "picking", html='<div class="sc-unseen"></div>', js=_SCRIPT, isolate_styles=False
    )


def draw(
    key: str,
    nodes: Sequence[Node],
    links: Sequence[Link],
    on_pick: Callable[[str], None] | None = None,
    **layout: object,
) -> None:
    """``on_pick`` gets the id of a node that is clicked. ``layout`` holds attributes of the graph."""
    with st.container(key=key, horizontal_alignment="center"):
        st.graphviz_chart(dot(nodes, links, key if on_pick else "", **layout))
        if on_pick:
            picker, data = f"{key} picks", {"key": key, "picks": [node.id for node in nodes]}
            _component()(key=picker, data=data, on_picked_change=partial(report_pick, picker, on_pick))


def legend(start: str, meanings: Mapping[str, str]) -> None:
    """A sentence, and what each style of node or colour of link means."""
    parts = [start]
    for look, meaning in meanings.items():
        fill, border, _ = STYLES.get(look, (look, look, ""))
        parts += [tag("span.sc-swatch", style=f"background:{fill};border:1px solid {border}"), meaning]
    st.html(tag("div.sc-quiet", *parts))
