"""Loading, listing, exporting and deleting ontologies and corpora."""

import os
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pandas as pd

from superconcept import progress
from superconcept.client.base import Base, Names, as_list
from superconcept.client.reports import CorpusReport, OntologyReport
from superconcept.client.sources import Lookup
from superconcept.corpus import Document
from superconcept.errors import SuperconceptError
from superconcept.graph import backup, corpora, names, ontologies, ontology_loads, staging
from superconcept.graph.names import Stored
from superconcept.ontology import Hierarchy, MatchSettings, Ontology

if TYPE_CHECKING:
    import networkx

File = str | os.PathLike[str]


class Storage(Base):
    def load_ontology(
        self,
        source: Any,
        name: str | None = None,
        *,
        language: str | None = None,
        encoding: str | None = None,
        max_depth: int | None = None,
        branches: Names | None = None,
        exclude_labels: Names | None = None,
        exclude_concepts: Names | None = None,
        window: int | None = None,
        noun_phrases: bool | None = None,
        stem_fallback: bool | None = None,
        spacy_model: str | None = None,
    ) -> OntologyReport:
        """Store a file, a stored ontology, a named data set or a NetworkX graph, and report on it.

        With ``name``, whatever had that name is replaced, whole or not at all. Without, nothing is: stored
        data with the same content is reused, and new content takes a free name, which the report gives.
        The options from ``branches`` on are the annotator's, and are stored with the ontology.
        """
        lists = {"branches": branches, "exclude_labels": exclude_labels, "exclude_concepts": exclude_concepts}
        given = {"window": window, "noun_phrases": noun_phrases, "stem_fallback": stem_fallback}
        settings: dict[str, Any] = {option: tuple(as_list(v)) for option, v in lists.items() if v is not None}
        settings |= {
            option: v for option, v in {**given, "spacy_model": spacy_model}.items() if v is not None
        }
        options = {"language": language, "encoding": encoding, "max_depth": max_depth, **settings}
        found = Lookup(self._database, "ontology", source, name, options)
        stored = found.reusable
        if stored is None:
            from superconcept.formats.checks import checked

            with progress.step(f"Reading {found.name}"):
                ontology = self._ontology_from(found, language, encoding)
            if settings or max_depth is not None:
                depth = ontology.max_depth if max_depth is None else max_depth
                ontology = checked(
                    replace(ontology, max_depth=depth, settings=replace(ontology.settings, **settings))
                )

            def vet(hierarchy: Hierarchy) -> None:
                from superconcept.text.annotator import Annotator

                Annotator.build(ontology, hierarchy)

            check = None if ontology.settings == MatchSettings() else vet
            stored = ontology_loads.store(
                self._database, ontology, found.name, found.stamp, name is not None, check
            )
        return self.describe_ontology(stored.name)

    def _ontology_from(self, found: Lookup, language: str | None, encoding: str | None) -> Ontology:
        from superconcept.formats import datasets
        from superconcept.formats.ontologies import read_ontology

        if found.data_set:
            return datasets.read_named_ontology(found.data_set, language=language)
        source = self.ontology(found.stored.name) if found.stored else found.source
        return read_ontology(source, language=language, encoding=encoding)

    def load_corpus(self, source: Any, name: str | None = None, **options: str | None) -> CorpusReport:
        """Store files or a folder, a stored corpus, a named data set, a DataFrame or some Documents.

        ``name`` works as in ``load_ontology``. The options are ``encoding``, and ``id_column``,
        ``title_column``, ``text_column``, ``label_column`` and ``split_column`` for columns of unusual names.
        """
        found = Lookup(self._database, "corpus", source, name, options)
        stored = found.reusable
        candidates = [other for other in found.others if name in (None, other.name)]
        if found.is_folder and candidates:  # reading it twice costs less than storing it in vain
            digest = corpora.digest_of(self._documents_from(found, {}, options))
            stored = next((other for other in candidates if other.digest == digest), None)
        if stored is None:
            notes: dict[str, list[str]] = {}
            documents = self._documents_from(found, notes, options)
            stored = corpora.store(
                self._database, documents, notes, found.name, found.stamp, name is not None
            )
        return CorpusReport(stored.name, **stored.summary)

    def add_documents(self, corpus: str, source: Any, **options: str | None) -> CorpusReport:
        """Add documents to a stored corpus, all or none. Only they will need annotating."""
        notes: dict[str, list[str]] = {}
        documents = self._documents_from(
            Lookup(self._database, "corpus", source, corpus, options), notes, options
        )
        stored = corpora.add(self._database, documents, notes, corpus)
        return CorpusReport(stored.name, **stored.summary)

    def _documents_from(self, found: Lookup, notes: dict[str, list[str]], options: Any) -> Iterator[Document]:
        from superconcept.formats import datasets
        from superconcept.formats.corpora import read_corpus

        if found.data_set:
            yield from datasets.read_named_corpus(found.data_set, notes=notes)
        elif found.stored:
            for page in corpora.pages(self._database, found.stored):
                yield from page
            self._still_named(found.stored)
        else:
            yield from read_corpus(found.source, notes=notes, **options)

    def stream_documents(self, source: Any, **options: str | None) -> Iterator[Document]:
        """The documents of anything that ``load_corpus`` takes, without storing them or holding them all."""
        return self._documents_from(Lookup(self._database, "corpus", source, None, options), {}, options)

    def describe_ontology(self, name: str) -> OntologyReport:
        """The report of a stored ontology's load."""

        def work(stored: Stored) -> OntologyReport:
            return OntologyReport(name, **stored.summary, notes=ontologies.details(self._database, stored)[0])

        return self._read("ontology", name, work)

    def describe_corpus(self, name: str) -> CorpusReport:
        return CorpusReport(name, **names.find(self._database, "corpus", name).summary)

    def ontologies(self) -> pd.DataFrame:
        columns = ["name", "concepts", "synonyms", "broader", "depth", "language"]
        rows = [{"name": s.name, **s.summary} for s in names.listed(self._database, "ontology")]
        return pd.DataFrame(rows, columns=columns)

    def corpora(self) -> pd.DataFrame:
        rows = []
        for stored in names.listed(self._database, "corpus"):
            splits = stored.summary["splits"]
            train = splits.get("train", 0) + splits.get("validation", 0)
            rows.append(
                (stored.name, stored.size, len(stored.summary["categories"]), train, splits.get("test", 0))
            )
        return pd.DataFrame(rows, columns=["name", "documents", "categories", "train", "test"])

    def ontology(self, name: str) -> Ontology:
        """A stored ontology as plain data."""
        return self._read("ontology", name, lambda stored: ontologies.fetch(self._database, stored))

    def documents(self, corpus: str) -> list[Document]:
        """A stored corpus as plain data, in the order of its source."""
        return self._read(
            "corpus", corpus, lambda s: [d for page in corpora.pages(self._database, s) for d in page]
        )

    def export_ontology(self, name: str, path: File) -> None:
        """Write SKOS Turtle (.ttl), YAML or GraphML. Loading the file gives the same features."""
        from superconcept.formats.ontologies import write_ontology

        write_ontology(self.ontology(name), path)

    def to_networkx(self, ontology: str) -> "networkx.Graph":
        """The ontology as a graph whose edges run from each concept to its parents."""
        from superconcept.formats.networks import to_networkx

        return to_networkx(self.ontology(ontology))

    def delete_ontology(self, name: str) -> None:
        """Delete an ontology and the mentions of it. Documents and stored results stay."""
        staging.delete(self._database, "ontology", name)

    def delete_corpus(self, name: str) -> None:
        """Delete a corpus and its mentions. Stored results stay."""
        staging.delete(self._database, "corpus", name)

    def backup(self, path: File) -> dict[str, int]:
        """Write all that superconcept has stored to one file, and count its nodes and links."""
        from superconcept.formats.outputs import replacing

        with replacing(path, compress=False) as stream:
            return backup.write(self._database, stream)

    def restore(self, path: File, *, replace: bool = False) -> dict[str, int]:
        """Add a backup's contents, all or none. Other content under one of its names needs ``replace``."""
        if not Path(path).is_file():
            raise SuperconceptError(f"There is no file {path}.")
        with Path(path).open("rb") as stream:
            return backup.restore(self._database, stream, Path(path).name, replace)
