"""Corpora into and out of the graph, a page at a time."""

import hashlib
import json
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace

from superconcept.core import progress
from superconcept.core.corpus import Document
from superconcept.core.errors import SuperconceptError, listing
from superconcept.graph.database import Database, Transaction
from superconcept.graph.store import names
from superconcept.graph.store.names import EXTRAS, SPAN, Stored
from superconcept.graph.store.staging import Staging, move_name, staged

PAGE = 2_000
PAGE_CHARACTERS = 8_000_000
NOTES_KEPT = 1_000
Notes = dict[str, list[str]]


def store(
    database: Database,
    documents: Iterable[Document],
    notes: Notes,
    name: str,
    source: str | None,
    overwrite: bool,
) -> Stored:
    """``notes`` is the reader's, and complete once ``documents`` is exhausted."""
    with staged(database) as staging:
        return staging.publish(replace(_fill(staging, documents, notes, name), source=source), overwrite)


def add(database: Database, documents: Iterable[Document], notes: Notes, name: str) -> Stored:
    """Append to a stored corpus: stage the documents apart, then move them over in one transaction."""

    def move(tx: Transaction) -> Stored:
        corpus = next((other for other in names.locked(tx, "corpus") if other.name == name), None)
        if corpus is None:
            raise SuperconceptError(f"The corpus {name!r} was deleted while documents were being added.")
        if not tx.run("take_staged", key=extra.key):  # this transaction has been committed before
            return corpus
        ranges = {"corpus": corpus.key, "extra": extra.key, "span": SPAN}
        if clashes := [row["id"] for row in tx.run("shared_ids", **ranges)]:
            raise SuperconceptError(
                f"{name} already has documents with the ids {listing(clashes)}, so nothing was added. "
                "Give the new documents ids of their own."
            )
        known = list(corpus.summary["categories"])
        fresh = [category for category in extra.summary["categories"] if category not in set(known)]
        tx.run("create_categories", owner=corpus.key, start=corpus.key + EXTRAS + len(known), names=fresh)
        keys = {category: key for key, category in enumerate(known + fresh, corpus.key + EXTRAS)}
        tx.run("move_labels", extra=extra.key, categories=keys)
        tx.run(
            "move_documents", corpus=corpus.key, extra=extra.key, shift=corpus.key + corpus.size - extra.key
        )
        summary = {
            "documents": corpus.size + extra.size,
            **{part: Counter(corpus.summary[part]) + Counter(extra.summary[part]) for part in _TALLIES},
            "notes": extra.summary["notes"],
        }
        digest = hashlib.sha256((corpus.digest + extra.digest).encode()).hexdigest()
        grown = replace(corpus, size=summary["documents"], digest=digest, source=None, summary=summary)
        move_name(tx, grown)
        return grown

    names.find(database, "corpus", name)
    with staged(database) as staging:
        extra = _fill(staging, documents, notes, name)
        staging.flush()
        return database.transaction(move)


_TALLIES = ("splits", "categories", "remarks")


def _fill(staging: Staging, documents: Iterable[Document], notes: Notes, name: str) -> Stored:
    key, size, digest = staging.new_owner("corpus"), 0, hashlib.sha256()
    splits: Counter[str] = Counter()
    categories: Counter[str] = Counter()
    remarks: Counter[str] = Counter()
    category_keys: dict[str, int] = {}
    with progress.step(f"Storing {name}") as advance:
        for page in _paged(documents):
            categories.update(label for document in page for label in document.labels)
            splits.update(document.split or "none" for document in page)
            remarks.update("unlabelled" for document in page if not document.labels)
            remarks.update("empty" for document in page if not document.text.strip())
            if fresh := [category for category in categories if category not in category_keys]:
                start = key + EXTRAS + len(category_keys)
                category_keys.update((category, k) for k, category in enumerate(fresh, start))
                staging.write("create_categories", owner=key, start=start, names=fresh)
            rows = [(d.id, d.title, d.text, d.split, [category_keys[c] for c in d.labels]) for d in page]
            staging.write("create_documents", owner=key, start=key + 1 + size, rows=rows)
            digest.update(_content(page))
            size += len(page)
            advance(len(page))
    if not size:
        raise SuperconceptError(f"There are no documents to store as {name!r}.")
    summary = {
        "documents": size,
        **dict(zip(_TALLIES, (splits, categories, remarks), strict=True)),
        "notes": {reason: [len(items), items[:NOTES_KEPT]] for reason, items in notes.items()},
    }
    return Stored("corpus", name, key, size, digest.hexdigest(), None, json.loads(json.dumps(summary)))


def digest_of(documents: Iterable[Document]) -> str:
    """The digest that these documents would have as a corpus."""
    digest = hashlib.sha256()
    for page in _paged(documents):
        digest.update(_content(page))
    return digest.hexdigest()


def _content(page: list[Document]) -> bytes:
    return "".join(json.dumps([d.id, d.text, d.split, sorted(d.labels)]) for d in page).encode()


def _paged(documents: Iterable[Document]) -> Iterator[list[Document]]:
    page: list[Document] = []
    characters = 0
    for document in documents:
        page.append(document)
        characters += len(document.text)
        if len(page) == PAGE or characters > PAGE_CHARACTERS:
            yield page
            page, characters = [], 0
    if page:
        yield page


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
    categories = list(stored.summary["categories"])
    for start, page in texts(database, stored.first, stored.first + stored.size):
        rows = database.read("document_facts", start=start, stop=start + len(page), first=stored.key + EXTRAS)
        yield [
            Document(id, text, tuple(sorted(categories[label] for label in labels)), split)
            for text, (id, split, labels) in zip(page, rows[0]["facts"], strict=True)
        ]
