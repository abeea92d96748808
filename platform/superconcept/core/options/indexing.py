"""How a subject indexer is trained, and which of its suggestions are kept."""

from dataclasses import dataclass, field, fields
from typing import Any

from superconcept.core.options.classification import AimOptions, TuningOptions
from superconcept.core.options.declaring import Options, option


def _as_for_classifiers(name: str) -> Any:
    (declared,) = (own for own in fields(TuningOptions) if own.name == name)
    return field(default=declared.default, metadata=declared.metadata)


@dataclass(frozen=True)
class IndexingOptions(AimOptions):
    language: str | None = _as_for_classifiers("language")
    empty_labels: str | None = _as_for_classifiers("empty_labels")
    seed: int = _as_for_classifiers("seed")


@dataclass(frozen=True)
class SubjectOptions(Options):
    limit: int | None = option(int, None, "Suggest at most this many subjects for a document.", least=1)
    threshold: float | None = option(
        float, None, "The least probability of a suggestion. By default the indexer's own.", least=0, most=1
    )
