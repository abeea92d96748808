"""Some blocks side by side, with every choice of column and weight fitted on training documents."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from superconcept.features.blocks.base import (
    Block,
    Column,
    Context,
    Evidence,
    Labels,
    State,
    Weighting,
    block_from_json,
)
from superconcept.features.collection import Collection, count
from superconcept.features.kernels import side_by_side
from superconcept.features.space import ConceptSpace


def block_weights(blocks: Sequence[Block], weighting: Weighting) -> list[float]:
    """Under TF-IDF each block has its share of a row of length 1."""
    length = sum(block.weight**2 for block in blocks) ** 0.5 if weighting.scheme == "tfidf" else 1
    return [block.weight / length for block in blocks]


def with_inputs(
    documents: Collection, blocks: Iterable[Block], texts: Sequence[str], language: str
) -> Collection:
    """The collection with whatever the blocks read for themselves and it lacks."""
    readers = {block.source: block for block in blocks if block.source not in (None, *documents.inputs)}
    if not readers:
        return documents
    inputs = {source: block.read(texts, language) for source, block in readers.items()}
    return replace(documents, inputs={**documents.inputs, **inputs})


def read_texts(texts: Iterable[str], blocks: Sequence[Block], context: Context) -> Collection:
    """All that the blocks need to know of some texts."""
    texts = list(texts) if isinstance(texts, Iterator) else texts
    documents = count(texts, context.language, context.spaces.values())
    return with_inputs(documents, blocks, list(texts), context.language)


@dataclass(frozen=True)
class Featurizer:
    """Blocks, what each has learned, and how many columns each gives."""

    blocks: tuple[Block, ...]
    states: list[State]
    widths: list[int]
    context: Context

    @classmethod
    def fit(
        cls, blocks: Sequence[Block], context: Context, documents: Collection, Y: Labels | None
    ) -> tuple["Featurizer", csr_array]:
        """The fitted featurizer, and the matrix of the documents that it was fitted on."""
        used = {block.drawn_from for block in blocks}
        context = replace(context, spaces={name: s for name, s in context.spaces.items() if name in used})
        states = [State(block.fit(documents, Y, context)) for block in blocks]
        parts = [
            block.transform(state, documents, context) for block, state in zip(blocks, states, strict=True)
        ]
        featurizer = cls(tuple(blocks), states, [part.shape[1] for part in parts], context)
        return featurizer, side_by_side(parts, featurizer._weights)

    @cached_property
    def _weights(self) -> list[float]:
        return block_weights(self.blocks, self.context.weighting)

    def transform(self, documents: Collection) -> csr_array:
        pairs = zip(self.blocks, self.states, strict=True)
        return side_by_side(
            [block.transform(state, documents, self.context) for block, state in pairs], self._weights
        )

    def transform_texts(self, texts: Iterable[str]) -> csr_array:
        return self.transform(read_texts(texts, self.blocks, self.context))

    @cached_property
    def columns(self) -> list[Column]:
        fitted = zip(self.blocks, self.states, self.widths, strict=True)
        return [
            column for block, state, width in fitted for column in block.columns(state, width, self.context)
        ]

    def explain(self, text: str, columns: NDArray, amounts: NDArray) -> dict[Evidence, NDArray]:
        """Divide ``amounts``, which is ``columns`` x categories, among the evidence in the text."""
        evidence: dict[Evidence, NDArray] = {}
        first = 0
        for block, state, width in zip(self.blocks, self.states, self.widths, strict=True):
            own = (first <= columns) & (columns < first + width)
            for piece, amount in block.explain(state, text, columns[own] - first, amounts[own], self.context):
                evidence[piece] = evidence.get(piece, np.float64(0)) + amount
            first += width
        return evidence

    def with_spaces(self, spaces: Mapping[str, ConceptSpace]) -> "Featurizer":
        """The same columns in other releases of the ontologies."""
        new = replace(self.context, spaces={**self.context.spaces, **spaces})
        pairs = zip(self.blocks, self.states, strict=True)
        return replace(
            self, states=[block.moved_to(state, self.context, new) for block, state in pairs], context=new
        )

    def state(self) -> dict[str, Any]:
        return {
            "blocks": [block.as_json() for block in self.blocks],
            "states": self.states,
            "widths": self.widths,
            "weighting": asdict(self.context.weighting),
            "language": self.context.language,
        }

    @classmethod
    def from_state(cls, state: dict[str, Any], spaces: Mapping[str, ConceptSpace]) -> "Featurizer":
        context = Context(Weighting(**state["weighting"]), spaces, state["language"])
        blocks = tuple(map(block_from_json, state["blocks"]))
        return cls(blocks, list(map(State, state["states"])), state["widths"], context)
