"""Counts of terms and concepts, pulled from the graph."""

from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from superconcept.core.depth import Depth, resolve_depth
from superconcept.core.ontology import Ontology
from superconcept.core.options.classification import FeatureOptions
from superconcept.features.space import ConceptSpace
from superconcept.features.weighting import document_frequency, generalise, sparse_counts
from superconcept.formats.export.matrices import write_features
from superconcept.graph.store import mentions, ontologies
from superconcept.graph.store.names import Stored
from superconcept.workflows.annotation import annotator_of, complete_mentions, hierarchy_of
from superconcept.workflows.store import File, Names, Store, as_list

if TYPE_CHECKING:
    from superconcept.features.vectorizer import ConceptVectorizer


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

    def work(documents: Stored, stored: list[Stored]) -> pd.Series:
        (concepts,) = stored

        found = mention_counts(store, documents, concepts, "count")
        ids = store.remembered(
            "ids", concepts, lambda: pd.Index(ontologies.member_values(store.database, concepts, "id"))
        )
        steps = resolve_depth(depth, concepts.summary["max_depth"])
        return pd.Series(document_frequency(generalise(found, hierarchy_of(store, concepts), steps)), ids)

    return store.read_with(corpus, [ontology], work)


def features(store: Store, corpus: str, ontology: str, depth: Depth = 0) -> Features:
    """Each document's mentions, credited once to every superconcept within ``depth`` steps."""

    def work(documents: Stored, stored: list[Stored]) -> Features:
        (concepts,) = stored
        steps = resolve_depth(depth, concepts.summary["max_depth"])
        counts = generalise(
            mention_counts(store, documents, concepts, "count"), hierarchy_of(store, concepts), steps
        )
        counts.sort_indices()
        ids = (ontologies.member_values(store.database, one, "id") for one in (documents, concepts))
        return Features(counts, *ids)

    return store.read_with(corpus, [ontology], work)


def vectorizer(store: Store, ontologies: Names, depth: Depth = 3, **options: Any) -> "ConceptVectorizer":
    """A scikit-learn transformer from texts to terms and concepts. It needs no server afterwards.

    ``ConceptVectorizer`` describes the options.
    """
    from superconcept.features.vectorizer import ConceptVectorizer  # scikit-learn is slow to import

    FeatureOptions.of(options)
    spaces = tuple(store.read("ontology", name, partial(space_of, store)) for name in as_list(ontologies))
    vectorizer = ConceptVectorizer(spaces, depth, **options)
    vectorizer.checked_blocks()  # a wrong option is an error now, not at fit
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


def ontology_of(store: Store, ontology: Stored) -> Ontology:
    """The plain data that a saved model carries. It is shared, so nothing may change it."""
    return store.remembered("ontology", ontology, lambda: ontologies.fetch(store.database, ontology))


def mention_counts(store: Store, corpus: Stored, ontology: Stored, property: str) -> csr_array:
    """Documents x concepts of ``count``, ``title_count`` or ``negated_count``, annotating first if need
    be."""

    def pull() -> csr_array:
        complete_mentions(store, corpus, ontology)
        pages = list(mentions.pull(store.database, corpus, ontology, property))
        store.still_named(ontology)
        rows, columns, values = np.concatenate(pages, axis=1)
        return sparse_counts(rows, columns, values, (corpus.size, ontology.size))

    key = property, corpus.key, ontology.key, ontology.digest
    return store.remembered(key, corpus, pull, texts_only=True)
