"""Graphs as SVG whose nodes can be clicked."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from textwrap import wrap

from .markup import GREY, Html, shortened, tag

Point = tuple[float, float]
_WIDTH, _HEIGHT, _GAP, _LEVEL = 176, 50, 10, 34
_LETTERS = 26  # to a line of a box


@dataclass(frozen=True)
class Node:
    """``style`` is a class of the style sheet. A click reports ``pick``."""

    id: str
    name: str
    detail: str = ""
    style: str = "plain"
    pick: str | None = None


@dataclass(frozen=True)
class Link:
    start: str
    end: str
    name: str = ""
    colour: str = GREY
    width: float = 1.2
    directed: bool = True


def _box(node: Node, at: Point, lines: Sequence[str], width: float, height: float, detail: str = "") -> Html:
    top = -7 * (len(lines) - (not detail))
    return tag(
        f"g.node.{node.style}",
        tag("title", "\n".join(filter(None, [node.name, node.detail]))),
        tag("rect", x=-width / 2, y=-height / 2, width=width, height=height, rx=7),
        *(tag("text", line, y=top + 14 * index) for index, line in enumerate(lines)),
        tag("text.detail", detail, y=top + 14 * len(lines) + 1),
        transform=f"translate({at[0]:.0f} {at[1]:.0f})",
        pick=node.pick,
        role="img" if node.pick is None else "button",
        aria_label=node.name,
    )


def _svg(width: float, height: float, parts: Iterable[Html]) -> Html:
    return tag(
        "svg.sc-drawing", *parts, viewBox=f"0 0 {width:.0f} {height:.0f}", style=f"max-width:{width:.0f}px"
    )


def _curve(below: Point, above: Point) -> Html:
    (x1, y1), (x2, y2) = below, above
    middle = (y1 + y2) / 2
    return tag("path.link", d=f"M{x1} {y1} C{x1} {middle} {x2} {middle} {x2} {y2}", stroke_width=1.3)


def hierarchy(
    levels: list[list[Node]], links: Sequence[Link], group: list[Node], caption: str, under: str, across: int
) -> Html:
    """``levels`` run upwards from the concept itself. ``group`` lies in one panel, joined to ``under``."""
    width = across * (_WIDTH + _GAP) + _GAP
    places: dict[str, Point] = {}

    def lay(nodes: list[Node], y: float) -> float:
        for first in range(0, len(nodes), across):
            row = nodes[first : first + across]
            for index, node in enumerate(row):
                places[node.id] = width / 2 + (index - (len(row) - 1) / 2) * (_WIDTH + _GAP), y + _HEIGHT / 2
            y += _HEIGHT + _GAP
        return y

    y = 2.0
    for level in reversed(_untangled(levels, links)):
        y = lay(level, y) + _LEVEL - _GAP
    edges = [
        (places[link.start], places[link.end]) for link in links if {link.start, link.end} <= places.keys()
    ]
    parts = [_curve((x1, y1 - _HEIGHT / 2), (x2, y2 + _HEIGHT / 2)) for (x1, y1), (x2, y2) in edges]
    if group:
        top, y = y, lay(group, y + 30)
        wide = min(across, max(2, len(group))) * (_WIDTH + _GAP) + _GAP
        parts += [tag("rect.panel", x=(width - wide) / 2, y=top, width=wide, height=y - top, rx=10)]
        parts += [tag("text.detail", caption, x=width / 2, y=top + 16)]
        parts += [_curve((width / 2, top), places[under])] if under in places else []
    for node in [*(node for level in levels for node in level), *group]:
        lines = wrap(shortened(node.name, 200), _LETTERS, max_lines=2, placeholder="…")
        parts.append(_box(node, places[node.id], lines, _WIDTH, _HEIGHT, node.detail))
    return _svg(width, y + 2, parts)


def _untangled(levels: list[list[Node]], links: Sequence[Link]) -> list[list[Node]]:
    """Each level in the order of the nodes below it, so that few links cross."""
    place: dict[str, float] = {}

    def centre(node: Node) -> float:
        below = [place[link.start] for link in links if link.end == node.id and link.start in place]
        return sum(below) / max(1, len(below))

    ordered = []
    for level in levels:
        ordered.append(sorted(level, key=centre))
        place |= {node.id: index - len(level) / 2 for index, node in enumerate(ordered[-1])}
    return ordered


def circle(nodes: Sequence[Node]) -> dict[str, Point]:
    turn = 2 * math.pi / len(nodes)
    return {node.id: (math.sin(turn * index), -math.cos(turn * index)) for index, node in enumerate(nodes)}


def spread(nodes: Sequence[Node], links: Sequence[Link]) -> dict[str, Point]:
    """Linked nodes near each other, each moved to the nearest free cell of a grid so that none overlap."""
    import networkx

    graph = networkx.Graph([(link.start, link.end) for link in links])
    graph.add_nodes_from(node.id for node in nodes)
    near = {a: dict(lengths) for a, lengths in networkx.all_pairs_shortest_path_length(graph)}
    apart = 1 + max(max(lengths.values()) for lengths in near.values())
    wanted = networkx.kamada_kawai_layout(
        graph, {a: {b: near[a].get(b, apart) for b in graph} for a in graph}
    )
    rows = max(3, math.ceil(len(graph) / 3))
    # Odd rows are shifted by half a cell, so that links seldom run through a third node.
    free = [((c + r % 2 / 2) / 2.75 - 1, 2 * r / (rows - 1) - 1) for r in range(rows) for c in range(6)]
    places = {}
    for id in sorted(graph, key=graph.degree, reverse=True):
        places[id] = min(free, key=partial(math.dist, wanted[id]))
        free.remove(places[id])
    used = sorted({y for _, y in places.values()})
    return {id: (x, (2 * used.index(y) + 1) / len(used) - 1) for id, (x, y) in places.items()}


def network(nodes: Sequence[Node], links: Sequence[Link], places: dict[str, Point], height: float) -> Html:
    """``places`` lie between -1 and 1."""
    width, tall = 1060, 26
    at = {
        id: (width / 2 + x * (width / 2 - 90), height / 2 + y * (height / 2 - 20))
        for id, (x, y) in places.items()
    }
    names = {node.id: shortened(node.name, 22) for node in nodes}
    widths = {id: 16 + 6.6 * len(name) for id, name in names.items()}

    def arrows(link: Link) -> Iterator[Html]:
        (x1, y1), (x2, y2) = at[link.start], at[link.end]
        dx, dy = x2 - x1, y2 - y1
        if not dx and not dy:
            return
        inside = min((widths[link.end] / 2 + 2) / (abs(dx) or 1e-9), (tall / 2 + 2) / (abs(dy) or 1e-9))
        x, y = x2 - dx * inside, y2 - dy * inside
        style = f"stroke:{link.colour};stroke-width:{link.width:.1f}" + ";stroke-dasharray:2 4" * (
            not link.directed
        )
        yield tag("path.link", tag("title", link.name), d=f"M{x1:.0f} {y1:.0f}L{x:.0f} {y:.0f}", style=style)
        if link.directed:
            turned = f"translate({x:.0f} {y:.0f}) rotate({math.degrees(math.atan2(dy, dx)):.0f})"
            yield tag("path", d="M2 0L-9 -5L-9 5Z", fill=link.colour, transform=turned)

    boxes = [_box(node, at[node.id], [names[node.id]], widths[node.id], tall) for node in nodes]
    return _svg(width, height, [*(part for link in links for part in arrows(link)), *boxes])
