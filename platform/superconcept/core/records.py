"""Results as the plain data that is stored in the graph."""

from dataclasses import dataclass, field
from typing import Any

import pandas as pd

from superconcept.core.errors import listing


@dataclass
class Run:
    """One configuration and how it did. Everything in it can be written as JSON."""

    name: str
    configuration: dict[str, Any] = field(repr=False)
    metric: str
    score: float
    scores: dict[str, Any] = field(default_factory=dict, repr=False)  # further measures
    predictions: dict[str, list[str]] = field(default_factory=dict, repr=False)  # labels or cluster, by id
    # Each is a feature, its parent and the strength of the link.
    dependencies: list[tuple[str, str, float]] = field(default_factory=list, repr=False)


@dataclass
class Experiment:
    """``id`` and ``created`` are given when it is stored. ``corpus`` is only a name."""

    kind: str  # compare, cluster, bloehdorn or ankolekar
    corpus: str
    runs: list[Run]
    summary: dict[str, Any] = field(default_factory=dict)  # JSON; "sentence" is shown in lists
    tables: dict[str, pd.DataFrame] = field(default_factory=dict)
    truth: dict[str, list[str]] = field(default_factory=dict)  # the scored documents' labels, by id
    id: str = ""
    created: str = ""
    corpus_digest: str = ""  # the corpus's text digest at the time; empty if the corpus was not a stored one

    def __repr__(self) -> str:
        return (
            f"<Experiment {self.id}: {self.kind} on {self.corpus}, with {len(self.runs):,} runs and "
            f"the tables {listing(self.tables)}. {self.summary.get('sentence', '')}>"
        )
