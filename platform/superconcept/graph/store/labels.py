"""Changing the labels of stored documents in place."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from superconcept.core.corpus import Document
from superconcept.core.errors import NotFound, listing
from superconcept.core.labels import Absence, LabelTally, absence_of
from superconcept.graph.database import Transaction
from superconcept.graph.store.names import EXTRAS, SPAN, Stored, derived_digest
from superconcept.graph.store.staging import move_name


def as_property(absence: Absence | None) -> str | None:
    """A document's ``empty_labels``, which an unlabelled one lacks."""
    return None if absence == "unlabelled" else absence


def tally_to_join(corpus: Stored) -> LabelTally:
    """A tally for labels that are to join those of a stored corpus."""
    categories, remarks = corpus.summary["categories"], corpus.summary["remarks"]
    without_labels = sum(remarks.get(absence, 0) for absence in ("none", "unlabelled", "ambiguous"))
    return LabelTally(categories, sum(categories.values()) > corpus.size - without_labels)


def ensure_categories(tx: Transaction, corpus: Stored, wanted: Iterable[str]) -> dict[str, int]:
    """The keys of these categories, creating those that the corpus lacks. The caller holds the lock."""
    wanted = list(dict.fromkeys(wanted))
    (row,) = tx.run("named_categories", corpus=corpus.key, names=wanted)
    keys = dict(row["found"])
    if fresh := [name for name in wanted if name not in keys]:
        start = row["last"] + 1 if row["last"] else corpus.key + EXTRAS
        tx.run("create_categories", owner=corpus.key, start=start, names=fresh)
        keys.update((name, key) for key, name in enumerate(fresh, start))
    return {name: keys[name] for name in wanted}


def relabel(tx: Transaction, corpus: Stored, documents: list[Document]) -> tuple[Stored, int]:
    """Give stored documents the labels of these, by id. The caller holds the lock.

    Returns the corpus as it is now, and how many documents changed.
    """
    rows = tx.run("document_labels", corpus=corpus.key, span=SPAN, ids=[d.id for d in documents])[0]["rows"]
    stored = {id: (key, labels, absence) for id, key, labels, absence in rows}
    if unknown := [repr(document.id) for document in documents if document.id not in stored]:
        raise NotFound(f"{corpus.name} has no document with the id {listing(unknown)}. No label was changed.")
    categories, remarks = Counter(corpus.summary["categories"]), Counter(corpus.summary["remarks"])
    changes: list[tuple[int, list[str], str | None]] = []
    for document in documents:
        key, old_labels, old_absence = stored[document.id]
        labels, absence = sorted(document.labels), absence_of(document)
        if (labels, absence) != (sorted(old_labels), old_absence):
            changes.append((key, labels, as_property(absence)))
            categories.update(labels)
            categories.subtract(old_labels)
            remarks.update(filter(None, [absence]))
            remarks.subtract(filter(None, [old_absence]))
    if not changes:
        return corpus, 0
    keys = ensure_categories(tx, corpus, (label for _, labels, _ in changes for label in labels))
    tx.run("unlabel", keys=[key for key, _, _ in changes])
    tx.run("label", rows=[(key, [keys[name] for name in labels], empty) for key, labels, empty in changes])
    if emptied := [name for name, size in categories.items() if not size]:
        tx.run("delete_categories", corpus=corpus.key, names=emptied)
    summary = {**corpus.summary, "categories": dict(+categories), "remarks": dict(+remarks)}
    by_position = sorted((key - corpus.first, labels, empty) for key, labels, empty in changes)
    digest = derived_digest(corpus.digest, by_position)
    changed = replace(corpus, digest=digest, source=None, summary=summary, revision=corpus.revision + 1)
    move_name(tx, changed)
    return changed, len(changes)
