"""Hierarchies that are written as paths from the top, such as ``Animals > Birds > Owls``."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from superconcept.core.lookup import fold
from superconcept.core.ontology import Concept

SEPARATOR = ">"


class Level(NamedTuple):
    name: str
    id: str = ""


Path = tuple[Level, ...]


def split_path(text: str, separator: str) -> Path:
    return tuple(Level(" ".join(name.split())) for name in text.split(separator) if name.strip())


def are_paths(texts: Sequence[str], separator: str) -> bool:
    """Whether some path's parent is listed, or stands in another too. ``age > 65`` alone is only a name."""
    paths = {split_path(text, separator) for text in texts}
    children = Counter(path[:-1] for path in paths if len(path) > 1)
    connected = sum(count for parent, count in children.items() if parent in paths or count > 1)
    deep = sum(len(path) > 1 for path in paths)
    # In a list of names, a few may share a beginning by chance: "age > 65" and "age > 80".
    return bool(deep) and (deep == len(paths) > 1 or (connected > 0 and 4 * deep >= len(paths)))


def concepts_of(entries: Sequence[tuple[Path, Concept]]) -> list[Concept]:
    """Each entry's concept under the one whose path is a level shorter, which is made if no entry has it.

    A concept that lacks a name takes its level's. One that lacks an id takes its name, or its whole path
    if the name stands in several places, as "Accessories" may.
    """
    nodes = _nodes(entries)
    for node in nodes:
        node.concepts = node.concepts or [Concept("", "")]
        for concept in node.concepts:
            concept.id = concept.id or node.path[-1].id
            concept.name = concept.name or node.path[-1].name
            concept.synonyms.insert(0, concept.name)
    taken = {concept.id for node in nodes for concept in node.concepts}
    places = Counter(node.concepts[0].name for node in nodes)
    for node in nodes:
        for concept in node.concepts:
            if not concept.id:
                is_unique = places[concept.name] == 1 and concept.name not in taken
                concept.id = concept.name if is_unique else " > ".join(level.name for level in node.path)
            if node.parent:
                concept.broader.insert(0, node.parent.concepts[0].id)
    return [concept for node in nodes for concept in node.concepts]


@dataclass(slots=True, eq=False)
class _Node:
    path: Path  # as it was first spelled
    parent: "_Node | None"
    concepts: list[Concept]  # of the entries that end here


def _nodes(entries: Sequence[tuple[Path, Concept]]) -> list[_Node]:
    """The tree that the paths make, each parent before its children. Letter case makes no difference."""
    nodes: dict[tuple[_Node | None, str], _Node] = {}
    folded = cache(fold)
    for path, concept in entries:
        node = None
        for depth, level in enumerate(path, 1):
            key = node, level.id or folded(level.name)
            if key not in nodes:
                nodes[key] = _Node(path[:depth], node, [])
            node = nodes[key]
        if node:
            node.concepts.append(concept)
    return list(nodes.values())
