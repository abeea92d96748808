"""A stored corpus as experiments take it."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from superconcept.core import parallel, progress
from superconcept.core.cache import Recent
from superconcept.core.corpus import fingerprint
from superconcept.core.provenance import Provenance
from superconcept.core.split import is_training
from superconcept.evaluation.dataset import CACHED, Dataset
from superconcept.evaluation.plan import Plan
from superconcept.features.blocks.base import Block
from superconcept.features.blocks.choosing import optional_blocks
from superconcept.features.collection import Collection, joined
from superconcept.features.embedder import Embedder
from superconcept.features.weighting import Counts
from superconcept.formats.ontology.checks import language_tag
from superconcept.graph.store import corpora, ontologies
from superconcept.graph.store.names import Stored
from superconcept.text.copies import Shingles
from superconcept.text.identification import SAMPLE_TEXTS, identify_language
from superconcept.text.terms import TermCounts, count_terms
from superconcept.text.tokens import tokenize
from superconcept.workflows.embeddings import vectors_of
from superconcept.workflows.features import mention_counts, space_of
from superconcept.workflows.store import Store


@dataclass(frozen=True)
class _Words:
    """What follows from a corpus's texts alone, and so outlasts a change of labels."""

    language: str
    fingerprints: NDArray[np.int64]
    shingles: Shingles
    terms: list[str]
    counts: Counts


def dataset_of(
    store: Store,
    corpus: Stored,
    stored: list[Stored],
    language: str | None = None,
    blocks: Sequence[Block] = (),
) -> Dataset:
    """A corpus with its labels, its counts and whatever ``blocks`` read. The language is identified if
    None."""
    facts = corpora.facts(store.database, corpus)
    expected = stored[0].summary["language"] if stored else "en"
    given = language and language_tag(language)

    def read_words() -> _Words:
        texts = texts_of(store, corpus)
        training = [is_training(one.split) for one in facts]
        return _words(corpus.name, texts, np.array(training), given, expected)

    words = store.remembered(("words", given, expected), corpus, read_words, texts_only=True)
    concepts, negated = {}, {}
    for ontology in stored:
        whole, title, negated[ontology.name] = (
            mention_counts(store, corpus, ontology, name)
            for name in ("count", "title_count", "negated_count")
        )
        concepts[ontology.name] = Counts(whole, title)
    ids = [one.id for one in facts]
    inputs = stored_inputs(store, corpus, ids, blocks, words.language)
    counts = Collection(words.terms, words.counts, concepts, negated, inputs)
    return Dataset(
        ids,
        [one.labels for one in facts],
        [one.split for one in facts],
        np.array([one.labelled for one in facts]),
        np.array([one.blank for one in facts]),
        words.fingerprints,
        words.shingles,
        counts,
        {ontology.name: space_of(store, ontology) for ontology in stored},
        provenance_of(store, stored),
        words.language,
        store.remembered("cache", corpus, lambda: Recent(CACHED), texts_only=True),
    )


@dataclass(frozen=True)
class _StoredCorpus:
    store: Store
    corpus: Stored
    document_ids: list[str]

    def ids(self) -> list[str]:
        return self.document_ids

    def texts(self) -> list[str]:
        return texts_of(self.store, self.corpus)

    def vectors(self, embedder: Embedder) -> NDArray[np.float16]:
        return vectors_of(self.store, self.corpus, embedder)


def stored_inputs(
    store: Store, corpus: Stored, ids: list[str], blocks: Sequence[Block], language: str
) -> dict[Hashable, Any]:
    """What the blocks read for themselves, by source."""
    readers = {block.source: block for block in blocks if block.source is not None}
    return {
        source: block.read_stored(_StoredCorpus(store, corpus, ids), language)
        for source, block in readers.items()
    }


def planned_dataset(store: Store, corpus: Stored, stored: list[Stored], plan: Plan) -> Dataset:
    """The dataset that a plan needs. A wrong option is an error before the long work starts."""
    plan.concept_blocks({ontology.name: space_of(store, ontology) for ontology in stored})
    blocks = [*plan.baseline().blocks, *optional_blocks(plan.options)]
    return dataset_of(store, corpus, stored, plan.options.language, blocks)


def provenance_of(store: Store, stored: list[Stored]) -> dict[str, Provenance]:
    return {ontology.name: ontologies.details(store.database, ontology)[1] for ontology in stored}


def texts_of(store: Store, corpus: Stored) -> list[str]:
    pages = corpora.texts(store.database, corpus.first, corpus.first + corpus.size)
    return [text for _, page in pages for text in page]


def _words(
    name: str, texts: list[str], training: NDArray[np.bool_], given: str | None, expected: str
) -> _Words:
    fingerprints = np.array([fingerprint(text) for text in texts])
    sample = np.lexsort((fingerprints, ~training))[: min(SAMPLE_TEXTS, training.sum() or len(texts))]
    language = given or identify_language([texts[row] for row in sample], expected)

    def count(start: int) -> tuple[TermCounts, Shingles]:
        tokens = tokenize(texts[start : start + corpora.PAGE])
        advance(len(tokens))
        return count_terms(tokens, language), Shingles.of(tokens)

    with progress.step(f"Counting the words of {name}", len(texts)) as advance:
        terms, shingles = zip(*parallel.in_threads(count, range(0, len(texts), corpora.PAGE)), strict=True)
    return _Words(language, fingerprints, Shingles.joined(shingles), *joined(terms))
