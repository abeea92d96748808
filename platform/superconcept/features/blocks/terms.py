"""Blocks made of the words themselves: stems, pairs of stems and parts of stems."""

from abc import abstractmethod
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from superconcept.features import kernels
from superconcept.features.blocks.base import Column, Context, Evidence, Freedom, State, register_block
from superconcept.features.blocks.counted import CountedBlock
from superconcept.features.characters import gram_matrix, grams_of
from superconcept.features.collection import Collection
from superconcept.features.kernels import Cells
from superconcept.features.weighting import Counts, document_frequency, sparse_counts
from superconcept.text.terms import count_terms
from superconcept.text.tokens import tokenize

Occurrence = tuple[str, int, int]  # a name, and where it starts and ends in the text


@dataclass(frozen=True)
class Vocabulary:
    """Counts, with a name for each column."""

    names: list[str]
    counts: Counts

    def __getitem__(self, rows: NDArray) -> "Vocabulary":
        return Vocabulary(self.names, self.counts[rows])


@dataclass(frozen=True)
class _Named(CountedBlock):
    """A block whose columns are known by their names."""

    @abstractmethod
    def vocabulary(self, documents: Collection) -> Vocabulary: ...

    @abstractmethod
    def occurrences(self, stems: list[Occurrence]) -> Iterable[Occurrence]:
        """Where the block's names stand, given where a text's stems do."""

    def candidates(self, documents: Collection, context: Context) -> csr_array:
        own = self.vocabulary(documents)
        return _frequencies(own.counts, np.arange(len(own.names)), len(own.names), context)

    def keep(self, columns: NDArray, documents: Collection) -> State:
        names = self.vocabulary(documents).names
        return State(names=[names[column] for column in columns.tolist()])

    def frequencies(self, state: State, documents: Collection, context: Context) -> csr_array:
        column_of = state.derived("column_of", lambda: {name: at for at, name in enumerate(state["names"])})
        own = self.vocabulary(documents)
        places = np.array([column_of.get(name, -1) for name in own.names], np.int32)
        return _frequencies(own.counts, places, len(column_of), context)

    def columns(self, state: State, width: int, context: Context) -> list[Column]:
        return [Column(name) for name in state["names"]]

    def explain(
        self, state: State, text: str, columns: NDArray, amounts: NDArray, context: Context
    ) -> Iterator[tuple[Evidence, NDArray]]:
        spans = defaultdict(list)
        for name, start, end in self.occurrences(_stems(text, context.language)):
            spans[name].append((start, end))
        for column, amount in zip(columns.tolist(), amounts, strict=True):
            name = state["names"][column]
            words = tuple(dict.fromkeys(text[start:end] for start, end in spans[name]))
            yield Evidence("term", None, None, name, (), words, tuple(spans[name])), amount


def _frequencies(counts: Counts, places: NDArray, width: int, context: Context) -> csr_array:
    weighting = context.weighting
    links = Cells.of_places(places)
    return kernels.frequencies(
        counts.whole, counts.title, weighting.title_weight, links, width, weighting.scheme
    )


def _stems(text: str, language: str) -> list[Occurrence]:
    tokens = tokenize([text])
    terms = count_terms(tokens, language)
    found = zip(
        terms.column_of_word[tokens.word].tolist(), tokens.start.tolist(), tokens.end.tolist(), strict=True
    )
    return [(terms.names[column], start, end) for column, start, end in found if column >= 0]


@register_block
@dataclass(frozen=True)
class Terms(_Named):
    """Stems without stop words. The other blocks' weights are relative to this one's."""

    kind = "terms"
    title = "words"

    def vocabulary(self, documents: Collection) -> Vocabulary:
        return Vocabulary(documents.terms, documents.words)

    def occurrences(self, stems: list[Occurrence]) -> Iterable[Occurrence]:
        return stems

    def settings(self, freedom: Freedom, context: Context) -> dict[str, Sequence[Any]]:
        return {}


@register_block
@dataclass(frozen=True)
class Bigrams(_Named):
    """Pairs of stems that follow each other once stop words are dropped, and occur in two documents."""

    kind = source = "bigrams"
    title = "pairs of words"

    def read(self, texts: Sequence[str], language: str) -> Vocabulary:
        tokens = tokenize(texts)
        terms = count_terms(tokens, language)
        kept = np.flatnonzero(terms.column_of_word[tokens.word] >= 0)
        stem = terms.column_of_word[tokens.word[kept]].astype(np.int64)
        document = np.searchsorted(tokens.offsets, kept, side="right") - 1
        in_title = kept < (tokens.offsets[:-1] + tokens.title_sizes)[document]
        first = np.flatnonzero(document[:-1] == document[1:])
        pairs, column = np.unique(stem[first] << 32 | stem[first + 1], return_inverse=True)
        names = [f"{terms.names[pair >> 32]} {terms.names[pair & 0xFFFFFFFF]}" for pair in pairs.tolist()]
        shape = len(texts), len(names)
        whole = sparse_counts(document[first], column, np.ones(len(first)), shape)
        return Vocabulary(
            names, Counts(whole, sparse_counts(document[first], column, in_title[first + 1], shape))
        )

    def vocabulary(self, documents: Collection) -> Vocabulary:
        return documents.inputs[self.source]

    def allowed(self, documents: Collection, context: Context) -> NDArray[np.bool_]:
        return document_frequency(self.vocabulary(documents).counts.whole) > 1

    def occurrences(self, stems: list[Occurrence]) -> Iterable[Occurrence]:
        return ((f"{first} {second}", start, end) for (first, start, _), (second, _, end) in pairwise(stems))


@register_block
@dataclass(frozen=True)
class Characters(_Named):
    """The stems' runs of four and five characters."""

    kind = "characters"
    title = "parts of words"

    def vocabulary(self, documents: Collection) -> Vocabulary:
        used = np.flatnonzero(document_frequency(documents.words.whole))
        names, grams = gram_matrix([documents.terms[column] for column in used.tolist()])
        whole, title = (part[:, used] @ grams for part in (documents.words.whole, documents.words.title))
        return Vocabulary(names, Counts(whole, title))

    def occurrences(self, stems: list[Occurrence]) -> Iterable[Occurrence]:
        return ((gram, start, end) for stem, start, end in stems for gram in grams_of(stem))
