"""Taking the mentions out: as a table, or streamed to a file."""

from collections.abc import Iterable, Iterator
from typing import Any

import pandas as pd

from superconcept.core import progress
from superconcept.core.errors import InvalidInput, listing
from superconcept.core.options.declaring import takes
from superconcept.core.options.search import MentionOptions
from superconcept.core.outputs import replacing
from superconcept.formats.export import pubtator, tables
from superconcept.graph.search_mentions import MentionPage, mention_pages
from superconcept.graph.store.names import Stored
from superconcept.workflows.annotation import complete_mentions
from superconcept.workflows.store import File, Store


@takes(MentionOptions)
def mentions(store: Store, corpus: str, ontology: str, **options: Any) -> pd.DataFrame:
    """Every mention of an ontology's concepts in a corpus, which is annotated first if need be.

    Parameters
    ----------
    corpus, ontology : stored names.

    Returns
    -------
    A row for each mention, in the order of the documents and their text: ``document`` and ``concept`` (ids),
    the concept's ``name``, the ``text`` as it stands from ``start`` to ``end``, and ``negated``.

    Examples
    --------
    >>> kb.mentions("notes", "nature").value_counts("name").head()
    """
    given = MentionOptions.of(options)

    def work(documents: Stored, found: list[Stored]) -> pd.DataFrame:
        pages = _pages(store, documents, found[0], given)
        return pd.concat([page.mentions for page in pages], ignore_index=True)

    return store.read_with(corpus, [ontology], work)


@takes(MentionOptions)
def export_mentions(store: Store, corpus: str, ontology: str, path: File, **options: Any) -> int:
    """Write what ``mentions`` gives to a file, whole or not at all, with only a few pages in memory.

    Parameters
    ----------
    corpus, ontology : stored names.
    path : ends in ``.csv``, ``.tsv``, ``.jsonl``, ``.parquet`` or ``.pubtator``; then ``.gz`` compresses it.
        PubTator also holds the documents' text, and has no mark for negation.

    Returns
    -------
    The number of mentions written.

    Examples
    --------
    >>> kb.export_mentions("notes", "nature", "mentions.parquet", negated=False)
    """
    given = MentionOptions.of(options)
    check_mention_format(path)

    def work(documents: Stored, found: list[Stored]) -> int:
        pages = _pages(store, documents, found[0], given)
        if tables.suffix_of(path) == pubtator.SUFFIX:
            return _write_pubtator(path, pages, found[0].name)
        return tables.write_table(path, (page.mentions for page in pages))

    return store.read_with(corpus, [ontology], work)


def check_mention_format(path: File) -> None:
    """Refuse a file's name that says no format for mentions."""
    suffixes = [*tables.WRITERS, pubtator.SUFFIX]
    if tables.suffix_of(path) not in suffixes:
        raise InvalidInput(
            f"The name {path} says no format for mentions. End it in one of {listing(suffixes)}."
        )


def _pages(store: Store, corpus: Stored, ontology: Stored, options: MentionOptions) -> Iterator[MentionPage]:
    complete_mentions(store, corpus, ontology)
    with progress.step(f"Reading the mentions in {corpus.name}", corpus.size) as advance:
        for page in mention_pages(store.database, corpus, ontology, options.negated):
            yield page
            advance(len(page.ids))
    for stored in corpus, ontology:  # before a file takes its place
        store.still_named(stored)


def _write_pubtator(path: File, pages: Iterable[MentionPage], kind: str) -> int:
    written = 0
    with replacing(path) as stream:
        for page in pages:
            stream.write(pubtator.pubtator_text(page.ids, page.texts, page.mentions, kind).encode())
            written += len(page.mentions)
    return written
