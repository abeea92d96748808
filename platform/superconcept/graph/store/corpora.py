"""Corpora out of the graph, a page at a time.

A document without a LABELLED link has the property ``empty_labels`` if it is in "none" of the categories,
or if its empty cell is "ambiguous". Otherwise it is unlabelled.
"""

from collections.abc import Iterator
from typing import NamedTuple

from superconcept.core.corpus import Document
from superconcept.core.errors import NotFound
from superconcept.graph.database import Database
from superconcept.graph.store import names
from superconcept.graph.store.names import SPAN, Stored

PAGE = 2_000
PAGE_CHARACTERS = 8_000_000
FACTS_PAGE = 20_000


class Facts(NamedTuple):
    """All of a ``Document`` but its text."""

    id: str
    labels: tuple[str, ...]
    split: str | None
    labelled: bool
    blank: bool

    def with_text(self, text: str) -> Document:
        return Document(self.id, text, self.labels, self.split, self.labelled, blank=self.blank)


def _facts(id: str, labels: list[str], split: str, empty_labels: str) -> Facts:
    labelled = bool(labels) or empty_labels == "none"
    return Facts(id, tuple(sorted(labels)), split or None, labelled, empty_labels == "ambiguous")


def texts(database: Database, start: int, stop: int) -> Iterator[tuple[int, list[str]]]:
    """Pages of the texts with keys from ``start`` to ``stop``, each with its first key."""
    length = 16  # grows while the texts are short, so that a page of books fits in memory too
    while start < stop:
        end = min(start + length, stop)
        page = database.read("member_values", start=start, stop=end, property="text")[0]["values"]
        if len(page) < end - start:
            raise names.Moved("The corpus was replaced while it was read.")
        yield start, page
        length = max(1, min(PAGE, len(page) * PAGE_CHARACTERS // (1 + sum(map(len, page)))))
        start = end


def pages(database: Database, stored: Stored) -> Iterator[list[Document]]:
    """A corpus's documents, in order."""
    categories = _category_names(database, stored)
    for start, page in texts(database, stored.first, stored.first + stored.size):
        found = _facts_between(database, categories, start, start + len(page))
        yield [one.with_text(text) for one, text in zip(found, page, strict=True)]


def facts(database: Database, stored: Stored) -> list[Facts]:
    """Every document's id, labels and split, in order. No text is read."""
    categories = _category_names(database, stored)
    return [one for keys in stored.pages(FACTS_PAGE) for one in _facts_between(database, categories, **keys)]


def _facts_between(database: Database, categories: dict[int, str], start: int, stop: int) -> list[Facts]:
    (row,) = database.read("document_facts", start=start, stop=stop)
    try:
        labels = [[categories[key] for key in keys] for keys in row["categories"]]
    except KeyError as error:
        raise names.Moved("The corpus was relabelled while it was read.") from error
    if len(labels) < stop - start:
        raise names.Moved("The corpus was replaced while it was read.")
    return list(map(_facts, row["ids"], labels, row["splits"], row["empty_labels"]))


def _category_names(database: Database, stored: Stored) -> dict[int, str]:
    (row,) = database.read("categories", corpus=stored.key)
    return dict(zip(row["keys"], row["names"], strict=True))


def document(database: Database, corpus: Stored, id: str) -> Document:
    for row in database.read("document", corpus=corpus.key, span=SPAN, document=id):
        return _facts(id, row["labels"], row["split"], row["empty_labels"]).with_text(row["text"])
    raise NotFound(f"{corpus.name} has no document with the id {id!r}.")


def openings(database: Database, corpus: Stored, ids: list[str], length: int) -> dict[str, str]:
    """By id, the first ``length`` characters of those of the documents that exist, on one line."""
    found = {}
    for row in database.read("openings", corpus=corpus.key, span=SPAN, ids=ids, length=length + 1):
        ellipsis = "…" if len(row["text"]) > length else ""
        found[row["id"]] = row["text"][:length].strip().replace("\n", " · ") + ellipsis
    return found
