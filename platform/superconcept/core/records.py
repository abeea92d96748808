"""Results as the plain data that is stored in the graph."""

from dataclasses import dataclass, field
from typing import Any

import pandas as pd


@dataclass
class Run:
    """One configuration and how it did. Everything in it can be written as JSON."""

    name: str
    configuration: dict[str, Any]
    metric: str
    score: float
    scores: dict[str, Any] = field(default_factory=dict)  # further measures
    predictions: dict[str, list[str]] = field(default_factory=dict)  # labels or cluster by document id
    dependencies: list[tuple[str, str, float]] = field(default_factory=list)  # (feature, parent, strength)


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
