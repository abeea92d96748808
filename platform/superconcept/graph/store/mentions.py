"""MENTIONS links: written a page at a time by any number of writers, and pulled as arrays.

A private ANNOTATING link from the corpus to the ontology is the ledger of the pages that are done. A page
and its entry are committed together, so an interrupted annotation resumes and no page counts twice.
"""

from collections.abc import Iterator
from contextlib import suppress

import numpy as np
from numpy.typing import NDArray

from superconcept.core.mentions import MentionTable
from superconcept.core.parallel import in_threads
from superconcept.graph.database import Database, Transaction
from superconcept.graph.store.clearing import clear_mentions
from superconcept.graph.store.names import Moved, Stored

PULL_PAGE = 5_000


class _AlreadyDone(Exception):
    """Rolls back a page that another writer stored first."""


def are_complete(database: Database, corpus: Stored, ontology: Stored, version: int) -> bool:
    return bool(database.read("is_annotated", **_pair(corpus, ontology), version=version))


def pending(database: Database, corpus: Stored, ontology: Stored, version: int) -> list[tuple[int, int]]:
    """The ranges of positions that lack current mentions. With none left, the corpus is marked ANNOTATED."""
    pair = _pair(corpus, ontology)
    if are_complete(database, corpus, ontology, version):
        return []

    def outdated(tx: Transaction) -> bool:
        return bool(_ledger(tx, pair, version)["version"] != version)

    if database.transaction(outdated):
        database.write("unannotate", **pair, version=version)
        clear_mentions(database, corpus.key, ontology.key, outdated)

    def work(tx: Transaction) -> list[tuple[int, int]]:
        if outdated(tx):
            tx.run("reset_ledger", **pair, version=version)
        ledger = _ledger(tx, pair, version)
        starts, stops = [*sorted(ledger["starts"]), corpus.size], [0, *sorted(ledger["stops"])]
        gaps = [(after, before) for after, before in zip(stops, starts, strict=True) if after < before]
        if not gaps:
            tx.run("mark_annotated", **pair)
        return gaps

    return database.transaction(work)


def _pair(corpus: Stored, ontology: Stored) -> dict:
    return {"corpus": corpus.key, "ontology": ontology.key, "digests": [corpus.digest, ontology.digest]}


def _ledger(tx: Transaction, pair: dict, version: int) -> dict:
    rows = tx.run("ledger", **pair, version=version)
    if not rows:
        raise Moved("The corpus or the ontology was replaced during annotation.")
    return rows[0]


def write(
    database: Database, corpus: Stored, ontology: Stored, version: int, start: int, page: MentionTable
) -> None:
    """Store the mentions of the documents from position ``start`` on, unless any of them has its own."""
    pair = _pair(corpus, ontology)
    stop = start + page.documents
    mentioned, concepts = np.unique(page.concept.astype(np.int64), return_inverse=True)
    parameters = {
        "start": corpus.first + start,
        "stop": corpus.first + stop,
        "bounds": np.searchsorted(page.document, np.arange(page.documents + 1)).tolist(),
        "keys": (mentioned + ontology.first).tolist(),
        "concepts": concepts.tolist(),
        "title_counts": page.title_count.tolist(),
        "offsets": page.offsets.tolist(),
        "starts": page.starts.tolist(),
        "ends": page.ends.tolist(),
        "negated": page.negated.tolist(),
        "negated_counts": page.negated_count.tolist(),
    }

    def work(tx: Transaction) -> None:
        tx.run("create_mentions", **parameters)
        ledger = _ledger(tx, pair, version)  # last, as it locks the corpus until the commit
        done = zip(ledger["starts"], ledger["stops"], strict=True)
        if ledger["version"] != version or any(low < stop and start < high for low, high in done):
            raise _AlreadyDone
        tx.run("enter_page", **pair, start=start, stop=stop)

    with suppress(_AlreadyDone):
        database.transaction(work)


def pull(database: Database, corpus: Stored, ontology: Stored, property: str) -> Iterator[NDArray[np.int32]]:
    """Pages of three rows: document positions, concept positions and a property of the link between them.

    The property is ``count``, ``title_count`` or ``negated_count``.
    """

    def page(keys: dict[str, int]) -> NDArray[np.int32]:
        row = database.read(
            "mention_table",
            **keys,
            first=corpus.first,
            low=ontology.first,
            size=ontology.size,
            property=property,
        )[0]
        return np.array([row["documents"], row["concepts"], row["values"]], dtype=np.int32)

    return in_threads(page, corpus.pages(PULL_PAGE))
