"""How a corpus is clustered."""

from dataclasses import dataclass
from typing import Any

from superconcept.core.options.declaring import option
from superconcept.core.options.few_labels import EmbeddingOptions

MOST_CLUSTERS = 5_000


@dataclass(frozen=True)
class ClusterOptions(EmbeddingOptions):
    k: int | None = option(
        int,
        None,
        "How many clusters; by default one for each category.",
        flags=("--k", "-k"),
        least=2,
        most=MOST_CLUSTERS,
    )
    vectors: str = option(
        str, "hybrid", "hybrid, concepts or terms.", choices=("hybrid", "concepts", "terms")
    )
    depth: Any = option(object, "all", "How far concepts are generalised: a number of steps, or all.")
    concept_weight: float | None = option(
        float,
        None,
        "The weight of the concepts, where words have 1. Chosen without labels if not given.",
        above=0,
    )
    titles: bool | None = option(
        bool, None, "Favour what titles mention; by default, if they summarise the text."
    )
    repeats: int = option(int, 20, "How many clusterings to average over.", least=2, most=1_000)
    language: str | None = option(str, None, "The texts' language, such as de. Identified if not given.")
    seed: int = option(int, 0, "Fixes every random choice.", least=0)
    scheduler: str | None = option(str, None, "The address of a Dask cluster to work on.")
