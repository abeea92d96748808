"""How a taxonomy is learned."""

from dataclasses import dataclass
from typing import Any

from superconcept.core.options.declaring import Options, option


@dataclass(frozen=True)
class LearningOptions(Options):
    method: str = option(
        str,
        "topical",
        "topical, or the paper's agglomerative, bisecting, agglo-7000, bisec-7000 or bisec-14000.",
    )
    terms: int | None = option(int, None, "The most terms to take; 14,000 for topical.")
    within: Any = option(object, None, "Take only terms that this ontology has.")
    linkage: str | None = option(
        str, None, "For agglomerative: average (the default), complete, single or ward."
    )
    language: str | None = option(str, None, "The texts' language, such as de. Identified if not given.")
    include_test: bool = option(bool, False, "Learn from the test split too.")
    spacy_model: str | None = option(str, None, "An English model for the paper's methods.")
    seed: int = option(int, 0, "Fixes every random choice.", least=0)
    scheduler: str | None = option(str, None, "The address of a Dask cluster to work on.")
