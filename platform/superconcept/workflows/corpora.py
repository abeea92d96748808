"""Loading, listing, reading and deleting corpora."""

import shutil
from collections.abc import Iterator
from typing import Any

import pandas as pd

from superconcept.core import paths
from superconcept.core.corpus import Document
from superconcept.graph.store import corpora, corpus_loads, names, staging
from superconcept.graph.store.names import SPAN, Stored
from superconcept.workflows.reports import CorpusReport
from superconcept.workflows.sources import Lookup
from superconcept.workflows.store import Store


def openings(store: Store, corpus: str, ids: list[str], length: int = 110) -> list[str]:
    """How each document begins, on one line; empty for an id that the corpus lacks."""

    def work(stored: Stored) -> list[str]:
        rows = store.database.read("openings", corpus=stored.key, span=SPAN, ids=ids, length=length + 1)
        found = {row["id"]: row["text"][:length].strip() + "…" * (len(row["text"]) > length) for row in rows}
        return [found.get(id, "").replace("\n", " · ") for id in ids]

    return store.read("corpus", corpus, work)


def fetch_document(store: Store, corpus: str, id: str) -> Document:
    return store.read("corpus", corpus, lambda stored: document_of(store, stored, id))


def document_of(store: Store, corpus: Stored, id: str) -> Document:
    return corpora.document(store.database, corpus, id)


def load_corpus(store: Store, source: Any, name: str | None = None, **options: str | None) -> CorpusReport:
    """Store files or a folder, a stored corpus, a named data set, a DataFrame or some Documents.

    ``name`` works as in ``load_ontology``. The options are ``encoding``, and ``id_column``,
    ``title_column``, ``text_column``, ``label_column`` and ``split_column`` for columns of unusual names.
    """
    found = Lookup(store.database, "corpus", source, name, options)
    stored = found.reusable
    candidates = [other for other in found.others if name in (None, other.name)]
    if found.is_folder and candidates:  # reading it twice costs less than storing it in vain
        digest = corpus_loads.digest_of(_documents_from(store, found, {}, options))
        stored = next((other for other in candidates if other.digest == digest), None)
    if stored is None:
        notes: dict[str, list[str]] = {}
        documents = _documents_from(store, found, notes, options)
        stored = corpus_loads.store(
            store.database, documents, notes, found.name, found.stamp, name is not None
        )
    return CorpusReport(stored.name, **stored.summary)


def add_documents(store: Store, corpus: str, source: Any, **options: str | None) -> CorpusReport:
    """Add documents to a stored corpus, all or none. Only they will need annotating."""
    notes: dict[str, list[str]] = {}
    documents = _documents_from(
        store, Lookup(store.database, "corpus", source, corpus, options), notes, options
    )
    stored = corpus_loads.add(store.database, documents, notes, corpus)
    return CorpusReport(stored.name, **stored.summary)


def _documents_from(
    store: Store, found: Lookup, notes: dict[str, list[str]], options: Any
) -> Iterator[Document]:
    from superconcept.formats import datasets
    from superconcept.formats.corpus.reading import read_corpus

    if found.data_set:
        yield from datasets.read_named_corpus(found.data_set, notes=notes)
    elif found.stored:
        for page in corpora.pages(store.database, found.stored):
            yield from page
        store.still_named(found.stored)
    else:
        yield from read_corpus(found.source, notes=notes, **options)


def stream_documents(store: Store, source: Any, **options: str | None) -> Iterator[Document]:
    """The documents of anything that ``load_corpus`` takes, without storing them or holding them all."""
    return _documents_from(store, Lookup(store.database, "corpus", source, None, options), {}, options)


def describe_corpus(store: Store, name: str) -> CorpusReport:
    return CorpusReport(name, **names.find(store.database, "corpus", name).summary)


def list_corpora(store: Store) -> pd.DataFrame:
    rows = []
    for stored in names.listed(store.database, "corpus"):
        splits = stored.summary["splits"]
        train = splits.get("train", 0) + splits.get("validation", 0)
        rows.append(
            (stored.name, stored.size, len(stored.summary["categories"]), train, splits.get("test", 0))
        )
    return pd.DataFrame(rows, columns=["name", "documents", "categories", "train", "test"])


def fetch_documents(store: Store, corpus: str) -> list[Document]:
    """A stored corpus as plain data, in the order of its source."""
    return store.read(
        "corpus", corpus, lambda s: [d for page in corpora.pages(store.database, s) for d in page]
    )


def delete_corpus(store: Store, name: str) -> None:
    """Delete a corpus and its mentions, and the models kept for it. Stored results stay."""
    staging.delete(store.database, "corpus", name)
    shutil.rmtree(paths.kept_models(name), ignore_errors=True)
