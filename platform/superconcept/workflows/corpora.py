"""Loading, listing, reading and deleting corpora."""

import shutil
from collections.abc import Iterator
from typing import Any

import pandas as pd

from superconcept.core import paths
from superconcept.core.corpus import Document
from superconcept.core.options.corpus import CorpusOptions
from superconcept.core.options.declaring import takes
from superconcept.graph.store import corpora, corpus_loads, names, staging
from superconcept.graph.store.names import Stored
from superconcept.workflows.reports import CorpusReport
from superconcept.workflows.sources import Lookup
from superconcept.workflows.store import Store


def openings(store: Store, corpus: str, ids: list[str], length: int = 110) -> list[str]:
    """How each document begins, on one line; empty for an id that the corpus lacks."""

    found = store.read("corpus", corpus, lambda stored: corpora.openings(store.database, stored, ids, length))
    return [found.get(id, "") for id in ids]


def fetch_document(store: Store, corpus: str, id: str) -> Document:
    """One stored document, by its id."""
    return store.read("corpus", corpus, lambda stored: document_of(store, stored, id))


def document_of(store: Store, corpus: Stored, id: str) -> Document:
    return corpora.document(store.database, corpus, id)


@takes(CorpusOptions)
def load_corpus(store: Store, source: Any, name: str | None = None, **options: Any) -> CorpusReport:
    """Store a corpus.

    Parameters
    ----------
    source : files or a folder, a stored corpus, a named data set, a DataFrame or some Documents.
    name : replaces whatever corpus has this name. Without it nothing is replaced: the same content is
        reused, and other content gets the first free name.

    Returns
    -------
    A report of what was stored, with the ``name`` to use from here on.

    Examples
    --------
    >>> kb.load_corpus("tickets.csv", text_column="message").name  # doctest: +SKIP
    'tickets'
    """
    found = _look_up(store, source, name, options)
    stored = found.reusable
    candidates = [other for other in found.others if name in (None, other.name)]
    if found.is_folder and candidates:  # reading it twice costs less than storing it in vain
        digest = corpus_loads.digest_of(_documents_from(store, found, {}, options))
        stored = next((other for other in candidates if other.digest == digest), None)
    if stored is None:
        notes: dict[str, list[str]] = {}
        documents = _documents_from(store, found, notes, options)
        overwrite = name is not None
        stored = corpus_loads.store(store.database, documents, notes, found.name, found.stamp, overwrite)
    return CorpusReport(stored.name, **stored.summary)


@takes(CorpusOptions)
def add_documents(store: Store, corpus: str, source: Any, **options: Any) -> CorpusReport:
    """Add documents to a stored corpus, all or none. Only they will need annotating.

    ``source`` is anything that ``load_corpus`` takes. Documents without ids are numbered on from the
    corpus's size. Returns the report of the whole corpus.
    """
    first_number = names.find(store.database, "corpus", corpus).size + 1
    notes: dict[str, list[str]] = {}
    found = _look_up(store, source, corpus, options)
    documents = _documents_from(store, found, notes, options, first_number)
    stored = corpus_loads.add(store.database, documents, notes, corpus)
    return CorpusReport(stored.name, **stored.summary)


@takes(CorpusOptions)
def stream_documents(store: Store, source: Any, **options: Any) -> Iterator[Document]:
    """The documents of anything that ``load_corpus`` takes, without storing them or holding them all."""
    return _documents_from(store, _look_up(store, source, None, options), {}, options)


def _look_up(store: Store, source: Any, name: str | None, options: dict[str, Any]) -> Lookup:
    return Lookup(store.database, "corpus", source, name, CorpusOptions.of(options).given())


def _documents_from(
    store: Store, found: Lookup, notes: dict[str, list[str]], options: dict[str, Any], first_number: int = 1
) -> Iterator[Document]:
    from superconcept.formats import datasets
    from superconcept.formats.corpus.reading import read_corpus

    if found.data_set:
        yield from datasets.read_named_corpus(found.data_set, notes=notes, **options)
    elif found.stored:
        for page in corpora.pages(store.database, found.stored):
            yield from page
        store.still_named(found.stored)
    else:
        yield from read_corpus(found.source, notes=notes, first_number=first_number, **options)


def describe_corpus(store: Store, name: str) -> CorpusReport:
    """A stored corpus in numbers."""
    return CorpusReport(name, **names.find(store.database, "corpus", name).summary)


def list_corpora(store: Store) -> pd.DataFrame:
    """The stored corpora, with their numbers of documents and categories."""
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
