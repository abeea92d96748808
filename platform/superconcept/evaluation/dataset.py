"""A corpus as experiments take it."""

from dataclasses import dataclass, field
from functools import reduce
from operator import or_

import numpy as np
from numpy.typing import NDArray

from superconcept.core.cache import Recent
from superconcept.core.provenance import Provenance
from superconcept.features.blocks.base import Context, Weighting
from superconcept.features.collection import Collection
from superconcept.features.space import ConceptSpace
from superconcept.text.copies import Shingles, copy_groups

Rows = NDArray[np.intp]
CACHED = 5  # enough for both sides of a comparison from few labels, what they share, and the near-copies


@dataclass(frozen=True)
class Dataset:
    """Each field down to ``counts`` has an entry for each document, in order.

    ``blank`` marks the empty cells of labels that are still ambiguous. ``provenance`` is by ontology.
    ``cache`` is for what follows from the texts alone, and may be shared with datasets of other labels.
    """

    ids: list[str]
    labels: list[tuple[str, ...]]
    splits: list[str | None]
    labelled: NDArray[np.bool_]
    blank: NDArray[np.bool_]
    fingerprints: NDArray[np.int64]
    shingles: Shingles
    counts: Collection
    spaces: dict[str, ConceptSpace]
    provenance: dict[str, Provenance]
    language: str
    cache: Recent = field(default_factory=lambda: Recent(CACHED))

    def context(self, weighting: Weighting) -> Context:
        return Context(weighting, self.spaces, self.language)

    def in_fixed_order(self, chosen: NDArray[np.bool_]) -> Rows:
        """The chosen rows in an order that their texts decide, so that the corpus's order decides nothing."""
        rows = np.flatnonzero(chosen).tolist()
        prints = self.fingerprints.tolist()
        return np.array(sorted(rows, key=lambda row: (prints[row], self.labels[row])), np.intp)

    def groups(self, rows: Rows) -> Rows:
        """For each of the rows, a number that it shares with its near-copies among them."""
        return copy_groups(self.shingles[rows], self.fingerprints[rows])

    def shaped_an_ontology(self, rows: Rows, groups: Rows) -> NDArray[np.bool_]:
        """Which of the rows had a label that helped to make an ontology, or are near-copies of such a one."""
        used = reduce(or_, self.provenance.values(), Provenance()).labels
        directly = np.isin(self.fingerprints[rows], np.fromiter(used, np.int64, len(used)))
        return np.isin(groups, groups[directly])
