"""Annotation, and the features that follow from it."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

import numpy as np

from superconcept import parallel, progress
from superconcept.client.base import Names, as_list, stamp
from superconcept.client.storage import File, Storage
from superconcept.corpus import fingerprint
from superconcept.depth import Depth, resolve_depth
from superconcept.graph import clearing, corpora, mentions, ontologies
from superconcept.graph.names import Stored
from superconcept.mentions import MentionTable
from superconcept.ontology import Hierarchy
from superconcept.text import VERSION

if TYPE_CHECKING:
    from scipy.sparse import csr_array

    from superconcept.experiments.dataset import Dataset
    from superconcept.features.space import ConceptSpace
    from superconcept.features.vectorizer import ConceptVectorizer
    from superconcept.text.annotator import Annotator

WRITERS = 4


@dataclass(frozen=True)
class Features:
    """``counts`` is documents x concepts: a row for every document and a column for every concept."""

    counts: "csr_array"
    document_ids: list[str] = field(repr=False)
    concept_ids: list[str] = field(repr=False)

    def save(self, path: File) -> None:
        """Write ``.npz`` or ``.parquet``, with the names of the rows and columns."""
        from superconcept.formats.matrices import write_features

        write_features(path, self.counts, self.document_ids, self.concept_ids)


class Concepts(Storage):
    def annotator(self, ontology: str) -> "Annotator":
        """Finds the ontology's concepts in any text, with the settings that were stored with it."""
        return self._read("ontology", ontology, self._annotator)

    def annotate(self, corpus: str, ontology: str, *, scheduler: str | None = None) -> int:
        """Store the mentions that are missing, and return how many documents that took."""
        clearing.sweep(self._database)
        with parallel.on_cluster(scheduler):
            return self._read_with(
                corpus, [ontology], lambda documents, some: self._annotate(documents, some[0])
            )

    def features(self, corpus: str, ontology: str, depth: Depth = 0) -> Features:
        """Each document's mentions, credited once to every superconcept within ``depth`` steps."""
        from superconcept.features.blocks import generalise

        def work(documents: Stored, some: list[Stored]) -> Features:
            (concepts,) = some
            steps = resolve_depth(depth, concepts.summary["max_depth"])
            counts = generalise(
                self._mentions(documents, concepts, "count"), self._hierarchy(concepts), steps
            )
            counts.sort_indices()
            ids = (ontologies.member_values(self._database, stored, "id") for stored in (documents, concepts))
            return Features(counts, *ids)

        return self._read_with(corpus, [ontology], work)

    def vectorizer(self, ontologies: Names, depth: Depth = 3, **options: Any) -> "ConceptVectorizer":
        """A scikit-learn transformer from texts to terms and concepts. It needs no server afterwards."""
        from superconcept.features.vectorizer import ConceptVectorizer

        spaces = tuple(self._read("ontology", name, self._space) for name in as_list(ontologies))
        vectorizer = ConceptVectorizer(spaces, depth, **options)
        vectorizer.configuration()  # a wrong option is an error now, not at fit
        return vectorizer

    def _hierarchy(self, ontology: Stored) -> Hierarchy:
        return self._remembered("hierarchy", ontology, lambda: ontologies.hierarchy(self._database, ontology))

    def _annotator(self, ontology: Stored) -> "Annotator":
        from superconcept.text.annotator import Annotator

        def make() -> Annotator:
            version = stamp(ontology.digest)
            if compiled := ontologies.compiled(self._database, ontology, version):
                return Annotator.from_bytes(compiled)
            with progress.step(f"Compiling the labels of {ontology.name}"):
                annotator = Annotator.build(
                    ontologies.fetch(self._database, ontology), self._hierarchy(ontology)
                )
                ontologies.keep_compiled(self._database, ontology, version, annotator.to_bytes())
            return annotator

        return self._remembered("annotator", ontology, make)

    def _space(self, ontology: Stored) -> "ConceptSpace":
        from superconcept.features.space import ConceptSpace

        def make() -> ConceptSpace:
            names, numbers = (
                ontologies.member_values(self._database, ontology, p) for p in ("name", "tree_numbers")
            )
            language, max_depth = ontology.summary["language"], ontology.summary["max_depth"]
            hierarchy, annotator = self._hierarchy(ontology), self._annotator(ontology)
            return ConceptSpace(ontology.name, language, max_depth, names, numbers, hierarchy, annotator)

        return self._remembered("space", ontology, make)

    def _annotate(self, corpus: Stored, ontology: Stored) -> int:
        def write(page: tuple[int, MentionTable]) -> int:
            mentions.write(self._database, corpus, ontology, VERSION, page[0] - corpus.first, page[1])
            return page[1].documents

        done = 0
        # Another writer's pages may be cut differently from ours, which leaves gaps for a further round.
        while gaps := mentions.pending(self._database, corpus, ontology, VERSION):
            from superconcept.features.collection import annotate_page

            keys = [(corpus.first + start, corpus.first + stop) for start, stop in gaps]
            texts = (page for start, stop in keys for page in corpora.texts(self._database, start, stop))
            found = parallel.spread(annotate_page, self._annotator(ontology), texts)
            total = sum(stop - start for start, stop in gaps)
            with progress.step(f"Annotating {corpus.name} with {ontology.name}", total) as advance:
                for documents in parallel.in_threads(write, found, WRITERS):
                    advance(documents)
            done += total
        return done

    def _mentions(self, corpus: Stored, ontology: Stored, property: str) -> "csr_array":
        """Documents x concepts of ``count`` or ``title_count``, annotating first if need be."""
        from superconcept.features.blocks import sparse_counts

        self._annotate(corpus, ontology)
        rows, columns, values = np.concatenate(
            list(mentions.pull(self._database, corpus, ontology, property)), axis=1
        )
        return sparse_counts(rows, columns, values, (corpus.size, ontology.size))

    def _dataset(
        self, corpus: Stored, some: list[Stored], language: str | None = None, **terms: Any
    ) -> "Dataset":
        """A corpus with its labels and its counts. ``terms`` goes to ``count_terms``."""
        from superconcept.experiments.dataset import Dataset
        from superconcept.features.blocks import Counts
        from superconcept.features.collection import Collection, joined
        from superconcept.text.terms import TermCounts, count_terms
        from superconcept.text.tokens import tokenize

        language = language or (some[0].summary["language"] if some else "en")
        concepts = {
            o.name: Counts(*(self._mentions(corpus, o, p) for p in ("count", "title_count"))) for o in some
        }
        facts: list[tuple[str, tuple[str, ...], str | None, int]] = []
        pages: list[TermCounts] = []
        with progress.step(f"Counting the words of {corpus.name}", corpus.size) as advance:
            for page in corpora.pages(self._database, corpus):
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
            {ontology.name: self._space(ontology) for ontology in some},
            {
                ontology.name: np.array(ontologies.details(self._database, ontology)[1], int)
                for ontology in some
            },
            language,
        )
