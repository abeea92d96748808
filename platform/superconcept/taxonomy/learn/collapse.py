"""Cutting a learned taxonomy down to a few levels that a person can browse."""

from collections import defaultdict
from dataclasses import replace

from superconcept.core.errors import InvalidInput
from superconcept.core.ontology import Ontology

DEPTH, WIDTH = 3, 12


def collapse(ontology: Ontology, depth: int = DEPTH, width: int = WIDTH) -> Ontology:
    """Keep at most ``depth`` levels of groups, and every term, under its nearest groups that are kept.

    A group is a concept that has narrower ones and no synonyms. From the top down, a level is filled by
    opening its largest group for as long as it then holds no more than ``width`` groups.
    Links between terms stay.
    """
    if not (isinstance(depth, int) and isinstance(width, int) and depth >= 1 and width >= 2):
        raise InvalidInput(
            f"The depth is {depth!r} and the width {width!r}. Give whole numbers of at least 1 and 2."
        )
    concepts = {concept.id: concept for concept in ontology.concepts}
    groups = {parent for c in ontology.concepts for parent in c.broader if not concepts[parent].synonyms}
    if not groups:
        raise InvalidInput(
            "Every concept above another has a label, so there are no groups to merge. "
            "Only a learned taxonomy can be collapsed."
        )
    # None stands above the top groups. A group with several parents goes with the first.
    parent = {c.id: next((p for p in c.broader if p in groups), None) for c in ontology.concepts}
    below: dict[str | None, list[str]] = defaultdict(list)
    for concept in ontology.concepts:
        if concept.id in groups:
            below[parent[concept.id]].append(concept.id)
    downwards = list(below[None])
    for group in downwards:
        downwards += below[group]

    size: dict[str | None, int] = defaultdict(int)
    for concept in ontology.concepts:
        for above in concept.broader:
            size[above] += concept.id not in groups
    for group in reversed(downwards):
        size[parent[group]] += size[group]

    kept: set[str] = set()
    tops: list[str | None] = [None]
    for _ in range(depth):
        level = [group for top in tops for group in _opened(below[top], below, size, width)]
        kept.update(level)
        tops = list(level)
    home: dict[str | None, str | None] = {None: None}
    for group in downwards:
        home[group] = group if group in kept else home[parent[group]]

    def parents(broader: list[str]) -> list[str]:
        return [new for new in dict.fromkeys(home.get(old, old) for old in broader) if new]

    left = [c for c in ontology.concepts if c.id in kept or c.id not in home]
    return replace(ontology, concepts=[replace(c, broader=parents(c.broader)) for c in left], notes={})


def _opened(
    groups: list[str], below: dict[str | None, list[str]], size: dict[str | None, int], width: int
) -> list[str]:
    """Replace the largest group by its subgroups, until there is no room or it holds only a few terms."""
    groups = list(groups)
    while openable := [group for group in groups if below[group] and size[group] > width]:
        largest = max(openable, key=size.__getitem__)
        if len(groups) - 1 + len(below[largest]) > width:
            break
        groups.remove(largest)
        groups += below[largest]
    return groups
