"""How features are made, and how a classifier is tuned, compared and trained."""

from dataclasses import dataclass
from typing import Any

from superconcept.core.options.declaring import Options, option
from superconcept.core.options.few_labels import CategoryOptions, DrawOptions, EmbeddingOptions

_TUNED = " Tuned if not given."


@dataclass(frozen=True)
class FeatureOptions(Options):
    features: str | None = option(
        str, None, "both (the default), terms or concepts.", choices=("both", "terms", "concepts")
    )
    weighting: str = option(
        str, "tfidf", "tfidf; or count or binary, not normalised.", choices=("tfidf", "count", "binary")
    )
    title_weight: float | None = option(float, None, "How many times the title counts." + _TUNED, above=0)
    concept_weight: float | None = option(
        float, None, "The weight of each ontology, where words have 1." + _TUNED, above=0
    )
    decay: float | None = option(
        float, None, "The share of a mention that is left a step further up." + _TUNED, above=0, most=1
    )
    branches: tuple[str, ...] | None = option(
        list, None, "Use only these branches: concepts, or prefixes of tree numbers.", flags=("--branch",)
    )
    prune: bool = option(bool, False, "Drop a superconcept whose counts equal those of a concept below it.")
    negation: str | None = option(
        str,
        None,
        "Negated mentions count together with the others, or apart." + _TUNED,
        choices=("together", "apart"),
    )
    relevance: float | None = option(
        float, None, "0 to 1: favour features that go with a label." + _TUNED, least=0, most=1
    )
    selection: str | None = option(
        str, None, "mi or chi2: keep the k best features of each block.", choices=("mi", "chi2")
    )
    k: int = option(int, 1000, "How many features selection keeps.", least=1)
    bigrams: bool = option(bool, False, "Let the search add pairs of words, on both sides.")
    characters: bool | None = option(
        bool, None, "Let the search add parts of words, on both sides. By default it may, except in English."
    )
    language: str | None = option(str, None, "The texts' language, such as de. Identified if not given.")


@dataclass(frozen=True)
class TuningOptions(CategoryOptions, EmbeddingOptions, FeatureOptions):
    depths: tuple[Any, ...] | None = option(
        list, None, "The depths to choose among: numbers, or all.", flags=("--depth", "--depths")
    )
    classifier: Any = option(
        object, "svm", "svm, logistic, ridge, naive-bayes, boosting or kdb; in Python, any estimator too."
    )
    C: float | None = option(float, None, "Higher regularises less." + _TUNED, above=0, flags=("--C",))
    balance: float | None = option(float, None, "0 to 1: favour rare categories." + _TUNED, least=0, most=1)
    tune: bool = option(bool, True, "Tune every setting that is not given, and not only the depth.")
    top_categories: int | None = option(
        int, None, "Keep only this many of the commonest categories.", least=1
    )
    empty_labels: str | None = option(
        str, None, "What an empty cell of labels means: none or unlabelled.", choices=("none", "unlabelled")
    )
    seed: int = option(int, 0, "Fixes every random choice.", least=0)
    scheduler: str | None = option(str, None, "The address of a Dask cluster to work on.")


@dataclass(frozen=True)
class ComparisonOptions(DrawOptions, TuningOptions):
    train_fraction: float = option(
        float, 1.0, "Tune and fit on only this share of the training documents.", above=0, most=1
    )


@dataclass(frozen=True)
class AimOptions(Options):
    precision: float | None = option(
        float, None, "Answer only where this share of the answers is right, such as 0.9.", above=0, most=1
    )
    recall: float | None = option(
        float, None, "Answer so that this share of the true labels is found, such as 0.95.", above=0, most=1
    )


@dataclass(frozen=True)
class TrainingOptions(AimOptions, TuningOptions):
    pass
