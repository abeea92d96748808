"""From terms and numbered groups to an ontology whose groups have readable names."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from superconcept.core.ontology import Concept, Ontology

MAX_DEPTH = 20
_GROUP = "group:"
_NAMING_TERMS = 3
_CANDIDATES = 12


@dataclass(frozen=True)
class Outline:
    """Nodes are numbered: the terms first, then the groups, each after all the groups below it."""

    labels: list[list[str]]  # each term's synonyms, its name first
    weights: Sequence[float]  # the heaviest terms in a group name it
    parents: list[list[int]]  # of every node; a term's may include other terms


def to_ontology(outline: Outline, language: str) -> Ontology:
    """A term's id is its name. A group has the id ``group:N``, counted from the top, and no synonyms."""
    terms, nodes = len(outline.labels), len(outline.parents)
    ids = [forms[0] for forms in outline.labels] + [f"{_GROUP}{nodes - node}" for node in range(terms, nodes)]
    names = ids[:terms] + _group_names(outline)
    concepts = [
        Concept(
            ids[node], names[node], outline.labels[node] if node < terms else [], [ids[p] for p in parents]
        )
        for node, parents in enumerate(outline.parents)
    ]
    return Ontology(concepts, language, MAX_DEPTH)


def has_groups(ids: Iterable[str]) -> bool:
    """Whether these are the ids of a learned taxonomy."""
    return any(id.startswith(_GROUP) for id in ids)


def _group_names(outline: Outline) -> list[str]:
    terms = len(outline.labels)
    best: list[list[int]] = [[node] if node < terms else [] for node in range(len(outline.parents))]
    names = []
    for node, parents in enumerate(outline.parents):
        if node >= terms:
            best[node] = sorted(set(best[node]), key=lambda term: (-outline.weights[term], term))[
                :_CANDIDATES
            ]
            names.append(_name([outline.labels[term][0] for term in best[node]]))
        for parent in parents:
            if parent >= terms:
                best[parent] += best[node]
    return names


def _name(terms: list[str]) -> str:
    """The first few terms, preferring those that repeat no word: ``[heart, ventricle, cardiac output]``."""
    fresh: list[str] = []
    used: set[str] = set()
    for term in terms:
        if used.isdisjoint(words := re.split("[ -]", term.lower())):
            fresh.append(term)
            used.update(words)
            if len(fresh) == _NAMING_TERMS:
                break
    return "[" + ", ".join(list(dict.fromkeys([*fresh, *terms]))[:_NAMING_TERMS]) + "]"
