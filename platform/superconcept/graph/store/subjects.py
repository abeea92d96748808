"""Suggested subjects in the graph. They are SUGGESTED links to concepts, and never labels.

A rejection is kept on the document, by the concept's id, so it outlasts new suggestions and a new release of
the ontology.
"""

from collections.abc import Iterator
from typing import NamedTuple

from superconcept.core.errors import NotFound
from superconcept.graph.database import Database, Transaction
from superconcept.graph.store import names
from superconcept.graph.store.names import SPAN, Stored

READ_PAGE = 5_000


class Suggestions(NamedTuple):
    """A document's suggestions, and what people have decided."""

    document: str
    labels: list[str]
    rejected: list[str]
    subjects: list[tuple[str, str, float]]  # a concept's id, name and probability


def replace_page(
    database: Database, ontology: Stored, start: int, page: list[list[tuple[int, float]]]
) -> None:
    """``page`` has the concepts' positions and probabilities for each document, from the key ``start``."""
    links = {
        "documents": [key for key, subjects in enumerate(page, start) for _ in subjects],
        "concepts": [ontology.first + position for subjects in page for position, _ in subjects],
        "probabilities": [probability for subjects in page for _, probability in subjects],
    }

    def write(tx: Transaction) -> None:
        names.lock(tx)  # or two writers of one page would both leave their links
        tx.run("unsuggest", start=start, stop=start + len(page), ontology=ontology.key, span=SPAN)
        tx.run("create_suggestions", **links)

    database.transaction(write)


def of_corpus(database: Database, corpus: Stored, ontology: Stored) -> Iterator[Suggestions]:
    """Those documents that have suggestions, in order."""
    for keys in corpus.pages(READ_PAGE):
        rows = database.read("suggestions", **keys, ontology=ontology.key, span=SPAN)[0]["rows"]
        yield from (Suggestions(*row) for row in rows)


def of_document(tx: Transaction, corpus: Stored, ontology: Stored, id: str) -> list[Suggestions]:
    """One entry if the document has suggestions, and otherwise none."""
    key = _document_key(tx, corpus, id)
    rows = tx.run("suggestions", start=key, stop=key + 1, ontology=ontology.key, span=SPAN)[0]["rows"]
    return [Suggestions(*row) for row in rows]


def mark_rejected(tx: Transaction, corpus: Stored, id: str, concept: str, rejected: bool) -> None:
    tx.run("mark_rejected", document=_document_key(tx, corpus, id), concept=concept, rejected=rejected)


def _document_key(tx: Transaction, corpus: Stored, id: str) -> int:
    for _, key, *_ in tx.run("document_labels", corpus=corpus.key, span=SPAN, ids=[id])[0]["rows"]:
        return int(key)
    raise NotFound(f"{corpus.name} has no document with the id {id!r}.")
