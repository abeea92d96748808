"""In which order and in what batches Cypher writes an ontology's SUPERCONCEPT links."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

import numpy as np

from superconcept.core.ontology import Ontology

BATCH_CONCEPTS = 4_000
# A transaction holds its new links in memory, and the local server ran out between one and two million.
BATCH_LINKS = 200_000


class Plan:
    """Concepts are generalised by a search along BROADER, or else they inherit from their parents.

    Those inherit that have no tree number but lie under a concept that has, as MeSH's supplementary records
    do. A search would take them to places that the tree numbers deny to their own headings.
    """

    def __init__(self, ontology: Ontology) -> None:
        position = {concept.id: at for at, concept in enumerate(ontology.concepts)}
        self._parents = [[position[parent] for parent in concept.broader] for concept in ontology.concepts]
        self._most_links = _most_links(self._parents, ontology.max_depth)
        self._numbered = {at for at, concept in enumerate(ontology.concepts) if concept.tree_numbers}

    def fits_one_transaction(self, positions: Sequence[int]) -> bool:
        return len(list(self._divided(positions))) <= 1

    def batches(self, positions: Sequence[int]) -> Iterator[tuple[str, list[int]]]:
        """Each batch of these concepts with the query that generalises it, in the order to run them."""
        wanted = set(positions)
        generations = [[at for at in generation if at in wanted] for generation in self._generations()]
        searched = sorted(wanted.difference(*generations))
        yield from (("generalise", batch) for batch in self._divided(searched))
        for generation in generations:
            yield from (("inherit_superconcepts", batch) for batch in self._divided(generation))

    def _divided(self, positions: Iterable[int]) -> Iterator[list[int]]:
        batch: list[int] = []
        links = 0
        for at in positions:
            if batch and (len(batch) == BATCH_CONCEPTS or links + self._most_links[at] > BATCH_LINKS):
                yield batch
                batch, links = [], 0
            batch.append(at)
            links += self._most_links[at]
        if batch:
            yield batch

    def _generations(self) -> Iterator[list[int]]:
        """The concepts that inherit, each after its parents. None in or under a cycle of theirs does."""
        if not self._numbered:
            return
        children = defaultdict(list)
        for at, parents in enumerate(self._parents):
            if at not in self._numbered:
                for parent in parents:
                    children[parent].append(at)
        heirs: set[int] = set()
        reached = self._numbered
        while reached := {child for at in reached for child in children.get(at, ())} - heirs:
            heirs |= reached
        waiting_for = {at: sum(parent in heirs for parent in self._parents[at]) for at in heirs}
        generation = [at for at, parents in waiting_for.items() if not parents]
        while generation:
            yield sorted(generation)
            below = [child for at in generation for child in children.get(at, ())]
            for child in below:
                waiting_for[child] -= 1
            generation = [child for child in set(below) if not waiting_for[child]]


def _most_links(parents: list[list[int]], max_depth: int) -> list[int]:
    """For each concept, a bound on its superconcepts: its upward paths, or all that have a child if fewer."""
    below = np.repeat(np.arange(len(parents)), [len(own) for own in parents])
    above = np.fromiter(chain.from_iterable(parents), np.int64)
    ceiling = len(np.unique(above)) + 1
    paths = np.ones(len(parents))
    for _ in range(max_depth):
        longer = np.minimum(1 + np.bincount(below, paths[above], len(parents)), ceiling)
        if np.array_equal(longer, paths):
            break
        paths = longer
    bounds: list[int] = paths.astype(int).tolist()
    return bounds
