"""Embeddings, and learning from few labels or none."""

from dataclasses import dataclass
from typing import Any

from superconcept.core.options.declaring import Options, option


@dataclass(frozen=True)
class EmbeddingOptions(Options):
    embeddings: Any = option(
        object,
        None,
        "Add sentence embeddings to the words: default (in Python also True), or an ONNX model's "
        "Hugging Face name or folder.",
    )


@dataclass(frozen=True)
class CategoryOptions(Options):
    categories: Any = option(
        object,
        None,
        "The categories, each with its concepts or a description: a file, or in Python a dict or a list. "
        "With them, no label is needed, and unlabelled documents are learned from.",
    )
    multi_label: bool = option(bool, False, "A document may have several categories, or none.")


@dataclass(frozen=True)
class DrawOptions(Options):
    labels_per_category: int | None = option(
        int, None, "Train on only this many labels for each category, drawn at random. It may be 0.", least=0
    )
    draws: int = option(int, 5, "How many times those labels are drawn.", least=2, most=100)
