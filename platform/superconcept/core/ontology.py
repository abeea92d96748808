"""Ontologies as plain data."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from superconcept.core.provenance import Provenance

DEFAULT_MAX_DEPTH = 50


@dataclass(slots=True)
class Concept:
    """``name`` is for display; ``synonyms`` holds every string that is matched, the name among them."""

    id: str
    name: str
    synonyms: list[str] = field(default_factory=list)
    broader: list[str] = field(default_factory=list)
    related: list[tuple[str, str]] = field(default_factory=list)  # (kind, id of the other concept)
    tree_numbers: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class MatchSettings:
    """How an ontology's labels are found in text. Stored and exported with the ontology."""

    branches: tuple[str, ...] = ()  # concepts (id or name) or prefixes of tree numbers; empty for all
    exclude_labels: tuple[str, ...] = ()
    exclude_concepts: tuple[str, ...] = ()  # ids or names
    window: int | None = None  # the longest match, in words
    noun_phrases: bool = False  # match only what spaCy tags as a noun phrase
    stem_fallback: bool = False  # try Porter stems where nothing else matches
    spacy_model: str | None = None  # None is the small English model

    @classmethod
    def from_json(cls, values: dict[str, Any]) -> "MatchSettings":
        plain: dict[str, Any] = {name: tuple(v) if isinstance(v, list) else v for name, v in values.items()}
        return cls(**plain)


@dataclass
class Ontology:
    """Concepts in a fixed order. A concept's place in ``concepts`` is its *position* everywhere else."""

    concepts: list[Concept]
    language: str = "en"
    max_depth: int = DEFAULT_MAX_DEPTH
    settings: MatchSettings = field(default_factory=MatchSettings)
    # What a reader left out or found odd, by reason: "obsolete" -> ids, "cycle" -> ids, ...
    notes: dict[str, list[str]] = field(default_factory=dict)
    provenance: Provenance = field(default_factory=Provenance)
    # Ids that are no longer a concept's own, obsolete or alternative, each with its successors' ids, if any.
    former_ids: dict[str, list[str]] = field(default_factory=dict)

    def counts(self) -> dict[str, int]:
        """How many concepts, labels and links there are."""
        return {
            "concepts": len(self.concepts),
            "synonyms": sum(len(concept.synonyms) for concept in self.concepts),
            "broader": sum(len(concept.broader) for concept in self.concepts),
            "related": sum(len(concept.related) for concept in self.concepts),
        }


@dataclass(frozen=True)
class Hierarchy:
    """The SUPERCONCEPT links that Cypher wrote, as parallel arrays of positions.

    Link ``i`` says that ``above[i]`` is ``distance[i]`` steps above ``below[i]``. Each pair stands once,
    every concept is above itself at distance 0, and links are sorted by ``below``.
    """

    size: int
    below: NDArray[np.int32]
    above: NDArray[np.int32]
    distance: NDArray[np.int32]
