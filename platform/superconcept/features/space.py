"""An ontology as features need it: its concepts, Cypher's table of superconcepts and its annotator."""

from dataclasses import dataclass, field, fields
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from superconcept.core.branches import branch_members
from superconcept.core.cache import Recent
from superconcept.core.depth import Depth, resolve_depth
from superconcept.core.ontology import Concept, Hierarchy, Ontology
from superconcept.features.weighting import link_matrix
from superconcept.text.annotator.annotator import Annotator


@dataclass(frozen=True, eq=False)
class ConceptSpace:
    """Plain data that needs no server. It never changes, so copies share it."""

    name: str
    language: str
    max_depth: int
    names: list[str] = field(repr=False)
    tree_numbers: list[list[str]] = field(repr=False)
    hierarchy: Hierarchy = field(repr=False)
    annotator: Annotator = field(repr=False)
    _derived: Recent = field(default_factory=lambda: Recent(32), init=False, repr=False)

    @classmethod
    def of(
        cls, name: str, ontology: Ontology, hierarchy: Hierarchy, annotator: Annotator | None = None
    ) -> "ConceptSpace":
        names, numbers = [c.name for c in ontology.concepts], [c.tree_numbers for c in ontology.concepts]
        annotator = annotator or Annotator.build(ontology, hierarchy)
        return cls(name, ontology.language, ontology.max_depth, names, numbers, hierarchy, annotator)

    def __deepcopy__(self, memo: Any) -> "ConceptSpace":
        return self

    def __reduce__(self) -> tuple[type, tuple]:  # without what it has cached
        return ConceptSpace, tuple(getattr(self, own.name) for own in fields(self) if own.init)

    @property
    def ids(self) -> list[str]:
        return self.annotator.concept_ids

    @cached_property
    def positions(self) -> dict[str, int]:
        return {id: position for position, id in enumerate(self.ids)}

    @cached_property
    def height(self) -> int:
        """The longest link. Greater depths add nothing."""
        return int(self.hierarchy.distance.max())

    def members(self, branch: str) -> NDArray[np.bool_]:
        """Which concepts lie in a branch: a concept, or a prefix of tree numbers."""

        def find() -> NDArray[np.bool_]:
            rows = zip(self.ids, self.names, self.tree_numbers, strict=True)
            outline = Ontology([Concept(id, name, tree_numbers=numbers) for id, name, numbers in rows])
            return branch_members(outline, self.hierarchy, branch)

        return self._derived.get(branch, find)

    def links(self, depth: Depth, decay: float = 1.0) -> csr_array:
        """The matrix that generalises counts of concepts to a depth."""
        key = min(resolve_depth(depth, self.max_depth), self.height), decay
        return self._derived.get(key, lambda: link_matrix(self.hierarchy, *key))

    def distances(self, concept: int) -> dict[int, int]:
        """The distance to each superconcept, and 0 to the concept itself."""
        links = slice(*np.searchsorted(self.hierarchy.below, np.array([concept, concept + 1], np.int32)))
        return dict(
            zip(self.hierarchy.above[links].tolist(), self.hierarchy.distance[links].tolist(), strict=True)
        )

    def path(self, concept: int, superconcept: int) -> list[int]:
        """A shortest way up, both ends included. It keeps to tree numbers where both ends have them."""
        above = self.distances(concept)
        owner = {number: other for other in above for number in self.tree_numbers[other]}
        ways = [
            [owner[prefix] for prefix in _prefixes(own, top) if prefix in owner]
            for own in self.tree_numbers[concept]
            for top in self.tree_numbers[superconcept]
            if (own + ".").startswith(top + ".")
        ]
        if ways:
            return min(ways, key=len)
        way = [concept]
        while way[-1] != superconcept and len(way) <= self.max_depth:
            parents = [other for other, steps in self.distances(way[-1]).items() if steps == 1]
            left = {p: self.distances(p).get(superconcept, self.max_depth + 1) for p in parents}
            way.append(min(left, key=left.__getitem__, default=superconcept))
        return way


def _prefixes(number: str, top: str) -> list[str]:
    parts = number.split(".")
    return [".".join(parts[:length]) for length in range(len(parts), top.count("."), -1)]
