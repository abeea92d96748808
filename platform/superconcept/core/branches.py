"""Which concepts lie in a branch of an ontology."""

import numpy as np
from numpy.typing import NDArray

from superconcept.core.lookup import ConceptIndex
from superconcept.core.ontology import Concept, Hierarchy, Ontology


def branch_members(ontology: Ontology, hierarchy: Hierarchy, branch: str) -> NDArray[np.bool_]:
    """Which concepts lie in a branch: a concept's id, a prefix of tree numbers, or else a concept's name.

    The top concept is a member. Nothing is, if the ontology has no such branch. A concept without tree
    numbers, such as a supplementary record of MeSH, lies under the prefixes of its parents.
    """
    concepts = ontology.concepts
    ids = [concept.id for concept in concepts]
    if branch and branch not in ids:
        prefixed = [
            position
            for position, c in enumerate(concepts)
            for number in c.tree_numbers
            if number.startswith(branch)
        ]
        if prefixed:
            return _with_unnumbered_below(np.bincount(prefixed, minlength=len(ids)) > 0, concepts, hierarchy)
    # Indexing every label takes a while, and an id needs no index.
    meant = (
        {branch} if branch in ids else {concept.id for concept in ConceptIndex.of(ontology).matching(branch)}
    )
    tops = [position for position, id in enumerate(ids) if id in meant]
    members = np.zeros(len(concepts), dtype=bool)
    members[hierarchy.below[np.isin(hierarchy.above, tops)]] = True
    return members


def _with_unnumbered_below(
    members: NDArray[np.bool_], concepts: list[Concept], hierarchy: Hierarchy
) -> NDArray[np.bool_]:
    unnumbered = np.array([not concept.tree_numbers for concept in concepts])
    links = (hierarchy.distance == 1) & unnumbered[hierarchy.below]
    children, parents = hierarchy.below[links], hierarchy.above[links]
    while len(joining := children[members[parents] & ~members[children]]):
        members[joining] = True
    return members
