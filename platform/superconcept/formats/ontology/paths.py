"""Hierarchies that are written as paths from the top, such as ``Animals > Birds > Owls``."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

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
    at_path: dict[Path, list[Concept]] = {}
    for path, concept in entries:
        for depth in range(1, len(path)):
            at_path.setdefault(path[:depth], [])
        at_path.setdefault(path, []).append(concept)
    for path, concepts in at_path.items():
        if not concepts:
            concepts.append(Concept("", ""))
        for concept in concepts:
            concept.id = concept.id or path[-1].id
            concept.name = concept.name or path[-1].name
            concept.synonyms.insert(0, concept.name)
    taken = {concept.id for concepts in at_path.values() for concept in concepts}
    places = Counter(concepts[0].name for concepts in at_path.values())
    for path, concepts in at_path.items():  # a parent stands before its children
        for concept in concepts:
            if not concept.id:
                is_unique = places[concept.name] == 1 and concept.name not in taken
                concept.id = concept.name if is_unique else " > ".join(level.name for level in path)
            if len(path) > 1:
                concept.broader.insert(0, at_path[path[:-1]][0].id)
    return [concept for concepts in at_path.values() for concept in concepts]
