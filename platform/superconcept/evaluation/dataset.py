"""A corpus as experiments take it."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from superconcept.features.collection import Collection
from superconcept.features.space import ConceptSpace


@dataclass(frozen=True)
class Dataset:
    """The first five fields have an entry for each document, in order."""

    ids: list[str]
    labels: list[tuple[str, ...]]
    splits: list[str | None]
    fingerprints: NDArray[np.int64]
    counts: Collection
    spaces: dict[str, ConceptSpace]
    seen: dict[str, NDArray[np.int64]]  # by ontology, the fingerprints of the texts that it was learned from
    language: str
