"""A column for each category that is tied to concepts: how much a document mentions beneath them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from superconcept.core.corpus import title_length
from superconcept.features.blocks.base import (
    Block,
    Column,
    Context,
    Evidence,
    Freedom,
    Labels,
    State,
    register_block,
)
from superconcept.features.blocks.concepts import concept_evidence, mention_spans
from superconcept.features.collection import Collection
from superconcept.features.space import ConceptSpace
from superconcept.features.weighting import dampened, document_frequency, idf

# Set on OHSUMED's training split, where the score is flat around each of them.
TITLE_WEIGHT = 3.0
SATURATION = 10.0  # the weighted count past which further mentions add less and less
ROW_LENGTH = 0.5  # of the usual document that mentions anything


@register_block
@dataclass(frozen=True)
class Ties(Block):
    """``categories[i]`` is tied to ``concepts[i]``, an id in the ontology ``tied_in``.

    A mention at any depth beneath a category's concepts counts once for it. Rows are not scaled to one
    length, so that a passing mention stays weaker than a subject.
    """

    kind = "ties"

    tied_in: str
    categories: tuple[str, ...]
    concepts: tuple[str, ...]

    @property
    def drawn_from(self) -> str:
        return self.tied_in

    @property
    def title(self) -> str:
        return f"the categories' concepts in {self.tied_in}"

    @property
    def column_categories(self) -> list[str]:
        return list(dict.fromkeys(self.categories))

    def fit(self, documents: Collection, Y: Labels | None, context: Context) -> State:
        state = State(scale=1.0)
        state["idf"] = idf(document_frequency(self._counts(state, documents, context)), len(documents))
        unscaled = self.transform(state, documents, context)
        if unscaled.nnz:
            mean_square = np.square(unscaled.data).sum() / np.count_nonzero(np.diff(unscaled.indptr))
            state["scale"] = float(ROW_LENGTH / np.sqrt(mean_square))
        return state

    def transform(self, state: State, documents: Collection, context: Context) -> csr_array:
        counts = self._counts(state, documents, context)
        counts.data = state["scale"] * np.log1p(counts.data * state["idf"][counts.indices] / SATURATION)
        return counts

    def _counts(self, state: State, documents: Collection, context: Context) -> csr_array:
        beneath = state.derived("beneath", lambda: self._beneath(context.spaces[self.tied_in]))
        return csr_array(dampened(documents.concepts[self.tied_in].weighted(TITLE_WEIGHT)) @ beneath)

    def _tops(self, space: ConceptSpace) -> list[list[int]]:
        """For each column, the positions of its concepts. Another release may lack some."""
        tops: dict[str, list[int]] = {category: [] for category in self.categories}
        for category, id in zip(self.categories, self.concepts, strict=True):
            if id in space.positions:
                tops[category].append(space.positions[id])
        return list(tops.values())

    def _beneath(self, space: ConceptSpace) -> csr_array:
        """Concepts x columns, with 1 where the concept lies beneath one of the column's."""
        tops = self._tops(space)
        columns = np.repeat(np.arange(len(tops)), [len(own) for own in tops])
        cells = np.ones(len(columns)), (np.array([top for own in tops for top in own], int), columns)
        tied = csr_array(cells, shape=(space.hierarchy.size, len(tops)))
        return csr_array(space.links("all") @ tied > 0, dtype=np.float32)

    def columns(self, state: State, width: int, context: Context) -> list[Column]:
        space = context.spaces[self.tied_in]
        return [
            Column(space.names[own[0]], self.tied_in, space.ids[own[0]]) if own else Column("(removed)")
            for own in self._tops(space)
        ]

    def settings(self, freedom: Freedom, context: Context) -> dict[str, Sequence[Any]]:
        return {"weight": (1.0, 0.4, 2.0)} if freedom.tune else {}

    def explain(
        self, state: State, text: str, columns: NDArray, amounts: NDArray, context: Context
    ) -> Iterator[tuple[Evidence, NDArray]]:
        space = context.spaces[self.tied_in]
        spans, tops, title_end = mention_spans(text, space), self._tops(space), title_length(text)
        for column, amount in zip(columns.tolist(), amounts, strict=True):
            shares = {}
            for found, places in spans.items():
                if above := [top for top in tops[column] if top in space.distances(found)]:
                    count = sum(TITLE_WEIGHT if start < title_end else 1 for start, _ in places)
                    shares[found, above[0]] = 1 + np.log(count)
            for (found, top), share in shares.items():
                evidence = concept_evidence(text, space, found, top, spans[found])
                yield evidence, amount * share / sum(shares.values())

    def moved_to(self, state: State, old: Context, new: Context) -> State:
        return State(state)  # without what was derived from the earlier release
