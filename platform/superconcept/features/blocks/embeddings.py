"""Sentence embeddings as a block."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from superconcept.core.parallel import in_threads
from superconcept.features.blocks.base import (
    Block,
    Context,
    Evidence,
    FoldCache,
    Labels,
    State,
    StoredCorpus,
    register_block,
)
from superconcept.features.collection import Collection
from superconcept.features.embedder import Embedder, load_embedder
from superconcept.features.spheres import unit

NEAREST = 3  # training documents that an explanation names
EXAMPLES = 20_000  # training documents whose vectors a model keeps for that: 15 MB with the default embedder
_TEXTS_AT_ONCE = 16


@dataclass(frozen=True)
class Embedded:
    """Documents x dimensions, and the documents' ids where they have any."""

    vectors: NDArray[np.float16]
    ids: NDArray[np.object_] | None = None

    def __getitem__(self, rows: NDArray[np.integer]) -> "Embedded":
        return Embedded(self.vectors[rows], None if self.ids is None else self.ids[rows])


@register_block
@dataclass(frozen=True)
class Embeddings(Block):
    """The vectors of the sentence model ``model``, less the training documents' mean and scaled to length 1.

    ``digest`` is the embedder's. A model with other files is refused, as its vectors would mean other things.
    """

    kind = "embeddings"

    model: str
    digest: str

    @classmethod
    def asked_for(cls, embeddings: Any) -> list["Embeddings"]:
        """The block that the option ``embeddings`` asks for, if it asks for one."""
        if embeddings is None or embeddings is False:
            return []
        embedder = load_embedder(embeddings)
        return [cls(embedder.name, embedder.digest)]

    @property
    def source(self) -> Hashable:
        return self.kind, self.digest

    @property
    def embedder(self) -> Embedder:
        return load_embedder(self.model, self.digest)

    def read(self, texts: Sequence[str], language: str) -> Embedded:
        embedder = self.embedder
        if len(texts) <= _TEXTS_AT_ONCE:
            return Embedded(embedder.embed(texts))
        pages = (texts[start : start + _TEXTS_AT_ONCE] for start in range(0, len(texts), _TEXTS_AT_ONCE))
        return Embedded(np.concatenate(list(in_threads(embedder.embed, pages))))

    def read_stored(self, corpus: StoredCorpus, language: str) -> Embedded:
        return Embedded(corpus.vectors(self.embedder), np.array(corpus.ids(), object))

    def fit(self, documents: Collection, Y: Labels | None, context: Context) -> State:
        embedded = documents.inputs[self.source]
        ids = [] if embedded.ids is None else embedded.ids[:EXAMPLES].tolist()
        centre = embedded.vectors.mean(axis=0, dtype=np.float32)
        return State(centre=centre, ids=ids, examples=embedded.vectors[: len(ids)])

    def centred(self, state: State, documents: Collection) -> NDArray[np.float32]:
        """The block's columns as a dense matrix. A blank text's row is zero."""
        return _centred(documents.inputs[self.source].vectors, state["centre"])

    def transform(self, state: State, documents: Collection, context: Context) -> csr_array:
        """Sparse, so that a blank text has no feature here either."""
        centred = self.centred(state, documents)
        filled, width = centred.any(axis=1), centred.shape[1]
        columns = np.tile(np.arange(width, dtype=np.int32), filled.sum())
        starts = np.append(0, np.cumsum(filled)) * width
        return csr_array((centred[filled].ravel(), columns, starts), shape=centred.shape)

    def for_fold(
        self, documents: Collection, Y: Labels, fit_rows: NDArray, context: Context, cache: FoldCache
    ) -> csr_array:
        """The centre owes nothing to labels, so all folds share that of all the training documents."""
        return cache.matrices.get(
            replace(self, weight=1.0),
            lambda: self.transform(self.fit(documents, None, context), documents, context),
        )

    def explain(
        self, state: State, text: str, columns: NDArray, amounts: NDArray, context: Context
    ) -> Iterator[tuple[Evidence, NDArray]]:
        if not len(columns):
            return
        examples = state.derived("centred", lambda: _centred(state["examples"], state["centre"]))
        (vector,) = _centred(self.embedder.embed([text]), state["centre"])
        nearest = [state["ids"][row] for row in np.argsort(-(examples @ vector), kind="stable")[:NEAREST]]
        name = f"embeddings (nearest training documents: {', '.join(nearest)})" if nearest else self.title
        yield Evidence(self.kind, None, next(iter(nearest), None), name), amounts.sum(axis=0)


def _centred(vectors: NDArray[np.float16], centre: NDArray[np.float32]) -> NDArray[np.float32]:
    centred = vectors.astype(np.float32)
    centred -= centre * centred.any(axis=1, keepdims=True)
    return unit(centred)
