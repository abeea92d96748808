"""Generalisation computed without Cypher, to check it against and to test without a server."""

import networkx as nx
import numpy as np

from superconcept.core.ontology import Concept, Hierarchy, Ontology


def distances(ontology):
    """{(concept id, superconcept id): distance}, by tree numbers where there are any."""
    owner = {number: concept.id for concept in ontology.concepts for number in concept.tree_numbers}
    found = {(concept.id, concept.id): 0 for concept in ontology.concepts}
    if owner:
        for number, below in owner.items():
            parts = number.split(".")
            for levels in range(1, min(len(parts), ontology.max_depth + 1)):
                if above := owner.get(".".join(parts[:-levels])):
                    found[below, above] = min(levels, found.get((below, above), levels))
        return found
    graph = nx.DiGraph((concept.id, parent) for concept in ontology.concepts for parent in concept.broader)
    for below, reached in nx.all_pairs_shortest_path_length(graph, cutoff=ontology.max_depth):
        found.update({(below, above): distance for above, distance in reached.items()})
    return found


def hierarchy_of(ontology):
    position = {concept.id: index for index, concept in enumerate(ontology.concepts)}
    links = sorted((position[below], position[above], d) for (below, above), d in distances(ontology).items())
    below, above, distance = np.array(links, dtype=np.int32).reshape(-1, 3).T.copy()
    return Hierarchy(len(position), below, above, distance)


def ontology_of(broader, **options):
    """An ontology from {name: [parents]}, with names as ids and as the only labels."""
    names = dict.fromkeys([*broader, *(parent for parents in broader.values() for parent in parents)])
    return Ontology([Concept(name, name, [name], list(broader.get(name, []))) for name in names], **options)
