"""Counts of terms and concepts, pulled from the graph."""

from dataclasses import dataclass, field
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from superconcept.core import progress
from superconcept.core.corpus import fingerprint
from superconcept.core.depth import Depth, resolve_depth
from superconcept.evaluation.dataset import Dataset
from superconcept.features.collection import Collection, joined
from superconcept.features.space import ConceptSpace
from superconcept.features.vectorizer import ConceptVectorizer
from superconcept.features.weighting import Counts, document_frequency, generalise, sparse_counts
from superconcept.formats.export.matrices import write_features
from superconcept.graph.store import corpora, mentions, ontologies
from superconcept.graph.store.names import Stored
from superconcept.text.terms import TermCounts, count_terms
from superconcept.text.tokens import tokenize
from superconcept.workflows.annotation import annotator_of, complete_mentions, hierarchy_of
from superconcept.workflows.store import File, Names, Store, as_list


@dataclass(frozen=True)
class Features:
    """``counts`` is documents x concepts: a row for every document and a column for every concept."""

    counts: csr_array
    document_ids: list[str] = field(repr=False)
    concept_ids: list[str] = field(repr=False)

    def save(self, path: File) -> None:
        """Write ``.npz`` or ``.parquet``, with the names of the rows and columns."""

        write_features(path, self.counts, self.document_ids, self.concept_ids)


def document_frequencies(store: Store, corpus: str, ontology: str, depth: Depth) -> pd.Series:
    """By concept id, how many documents mention it or anything up to ``depth`` steps below it."""

    def work(documents: Stored, some: list[Stored]) -> pd.Series:
        (concepts,) = some

        def pull() -> tuple:
            ids = pd.Index(ontologies.member_values(store.database, concepts, "id"))
            found = mention_counts(store, documents, concepts, "count")
            store.still_named(concepts)
            return found, ids

        found, ids = store.remembered(f"mentions of {concepts.digest}", documents, pull)
        steps = resolve_depth(depth, concepts.summary["max_depth"])
        return pd.Series(document_frequency(generalise(found, hierarchy_of(store, concepts), steps)), ids)

    return store.read_with(corpus, [ontology], work)


def features(store: Store, corpus: str, ontology: str, depth: Depth = 0) -> Features:
    """Each document's mentions, credited once to every superconcept within ``depth`` steps."""

    def work(documents: Stored, some: list[Stored]) -> Features:
        (concepts,) = some
        steps = resolve_depth(depth, concepts.summary["max_depth"])
        counts = generalise(
            mention_counts(store, documents, concepts, "count"), hierarchy_of(store, concepts), steps
        )
        counts.sort_indices()
        ids = (ontologies.member_values(store.database, stored, "id") for stored in (documents, concepts))
        return Features(counts, *ids)

    return store.read_with(corpus, [ontology], work)


def vectorizer(store: Store, ontologies: Names, depth: Depth = 3, **options: Any) -> ConceptVectorizer:
    """A scikit-learn transformer from texts to terms and concepts. It needs no server afterwards."""

    spaces = tuple(store.read("ontology", name, partial(space_of, store)) for name in as_list(ontologies))
    vectorizer = ConceptVectorizer(spaces, depth, **options)
    vectorizer.configuration()  # a wrong option is an error now, not at fit
    return vectorizer


def space_of(store: Store, ontology: Stored) -> ConceptSpace:

    def make() -> ConceptSpace:
        names, numbers = (
            ontologies.member_values(store.database, ontology, p) for p in ("name", "tree_numbers")
        )
        language, max_depth = ontology.summary["language"], ontology.summary["max_depth"]
        hierarchy, annotator = hierarchy_of(store, ontology), annotator_of(store, ontology)
        return ConceptSpace(ontology.name, language, max_depth, names, numbers, hierarchy, annotator)

    return store.remembered("space", ontology, make)


def mention_counts(store: Store, corpus: Stored, ontology: Stored, property: str) -> csr_array:
    """Documents x concepts of ``count`` or ``title_count``, annotating first if need be."""

    complete_mentions(store, corpus, ontology)
    rows, columns, values = np.concatenate(
        list(mentions.pull(store.database, corpus, ontology, property)), axis=1
    )
    return sparse_counts(rows, columns, values, (corpus.size, ontology.size))


def dataset_of(
    store: Store, corpus: Stored, some: list[Stored], language: str | None = None, **terms: Any
) -> Dataset:
    """A corpus with its labels and its counts. ``terms`` goes to ``count_terms``."""

    language = language or (some[0].summary["language"] if some else "en")
    concepts = {
        o.name: Counts(*(mention_counts(store, corpus, o, p) for p in ("count", "title_count"))) for o in some
    }
    facts: list[tuple[str, tuple[str, ...], str | None, int]] = []
    pages: list[TermCounts] = []
    with progress.step(f"Counting the words of {corpus.name}", corpus.size) as advance:
        for page in corpora.pages(store.database, corpus):
            facts += [(d.id, d.labels, d.split, fingerprint(d.text)) for d in page]
            pages.append(count_terms(tokenize([d.text for d in page]), language, **terms))
            advance(len(page))
    ids, labels, splits, fingerprints = map(list, zip(*facts, strict=True))
    return Dataset(
        ids,
        labels,
        splits,
        np.array(fingerprints),
        Collection(*joined(pages), concepts),
        {ontology.name: space_of(store, ontology) for ontology in some},
        {
            ontology.name: np.array(
                [*(p := ontologies.details(store.database, ontology)[1]).texts, *p.labels], int
            )
            for ontology in some
        },
        language,
    )
