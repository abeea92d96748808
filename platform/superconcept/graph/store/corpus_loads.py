"""Corpora into the graph, as a stream of pages."""

import hashlib
import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain
from typing import Any

from superconcept.core import progress
from superconcept.core.corpus import Document
from superconcept.core.errors import InvalidInput, listing
from superconcept.core.labels import Absence, LabelTally, absence_of, spelling_key
from superconcept.graph.database import Database, Transaction
from superconcept.graph.store import labels, names, vectors
from superconcept.graph.store.corpora import FACTS_PAGE, PAGE, PAGE_CHARACTERS
from superconcept.graph.store.names import EXTRAS, SPAN, Stored, derived_digest
from superconcept.graph.store.staging import Staging, move_name, staged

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
        new = _fill(staging, documents, notes, name, LabelTally())
        if overwrite:
            staging.flush()
            vectors.inherit(database, new)
        return staging.publish(replace(new, source=source), overwrite)


def add(database: Database, documents: Iterable[Document], notes: Notes, name: str) -> Stored:
    """Append to a stored corpus: stage the documents apart, then move them over in one transaction."""
    tally = labels.tally_to_join(names.find(database, "corpus", name))
    with staged(database) as staging:
        extra = _fill(staging, documents, notes, name, tally)
        staging.flush()
        return database.transaction(lambda tx: _append(tx, extra))


def _append(tx: Transaction, extra: Stored) -> Stored:
    corpus = names.find_locked(tx, "corpus", extra.name)
    if not tx.run("take_staged", key=extra.key):  # this transaction has been committed before
        return corpus
    if clashes := [row["id"] for row in tx.run("shared_ids", corpus=corpus.key, extra=extra.key, span=SPAN)]:
        raise InvalidInput(
            f"{corpus.name} already has documents with the ids {listing(clashes)}, so nothing was added. "
            "Give the new documents ids of their own."
        )
    keys = labels.ensure_categories(tx, corpus, extra.summary["categories"])
    tx.run("move_labels", extra=extra.key, categories=keys)
    tx.run("move_documents", corpus=corpus.key, extra=extra.key, shift=corpus.key + corpus.size - extra.key)
    summary = {**extra.summary, "documents": corpus.size + extra.size}
    for part in "splits", "categories", "remarks":
        summary[part] = dict(Counter(corpus.summary[part]) + Counter(extra.summary[part]))
    grown = replace(
        corpus,
        size=summary["documents"],
        digest=derived_digest(corpus.digest, extra.digest),
        text_digests=[*corpus.text_digests, derived_digest(corpus.text_digest, extra.text_digest)],
        source=None,
        summary=summary,
    )
    move_name(tx, grown)
    return grown


class _Survey:
    """What is kept of the documents as they stream past: counts, digests, and where labels are absent."""

    def __init__(self, tally: LabelTally) -> None:
        self.tally = tally
        self.size = 0
        self.text_hash = hashlib.sha256()
        self._content_hash = hashlib.sha256()
        self._splits: Counter[str] = Counter()
        self._remarks: Counter[str] = Counter()
        self._in_none: list[int] = []
        self._blanks: dict[str | None, list[int]] = defaultdict(list)  # positions by split

    def add(self, page: list[Document]) -> None:
        self.tally.add(page)
        self._splits.update(document.split or "none" for document in page)
        self._remarks.update("empty" for document in page if not document.text.strip())
        # Stored digests were made this way, and a corpus that is loaded again is recognised by its digest.
        content = "".join(json.dumps([d.id, d.text, d.split, sorted(d.labels)]) for d in page)
        self._content_hash.update(content.encode())
        self.text_hash.update("".join(f"{d.id}\0{d.text}\0" for d in page).encode())
        for position, document in enumerate(page, self.size):
            absence = absence_of(document)
            if absence == "ambiguous":
                self._blanks[document.split].append(position)
            elif absence:
                self._remarks[absence] += 1
            if absence == "none":
                self._in_none.append(position)
        self.size += len(page)

    def blanks(self) -> dict[Absence, list[int]]:
        """The positions of the empty cells, by what they turn out to mean."""
        by_meaning: dict[Absence, list[int]] = defaultdict(list)
        for split, positions in self._blanks.items():
            by_meaning[self.tally.meaning_of_blank(split)] += positions
        return dict(by_meaning)

    def digest(self) -> str:
        blanks = self.blanks()
        in_none = self._in_none + blanks.get("none", [])
        return settled_digest(
            self._content_hash.hexdigest(), in_none, blanks.get("ambiguous", []), self.tally.merged()
        )

    def counts(self) -> dict[str, Any]:
        blanks = Counter({meaning: len(positions) for meaning, positions in self.blanks().items()})
        return {"documents": self.size, "splits": dict(self._splits), "remarks": dict(self._remarks + blanks)}


def settled_digest(content: str, in_none: list[int], ambiguous: list[int], merged: list[str]) -> str:
    """A corpus's digest, from that of its rows as they were read and from how their labels were settled."""
    if in_none or ambiguous or merged:
        return derived_digest(content, sorted(in_none), sorted(ambiguous), merged)
    return content


def digest_of(documents: Iterable[Document]) -> str:
    """The digest that these documents would have as a corpus."""
    survey = _Survey(LabelTally())
    for page in _paged(documents):
        survey.add(page)
    return survey.digest()


class _Categories:
    """A staged corpus's categories. All spellings of a label share one, which is named last of all."""

    def __init__(self, staging: Staging, owner: int) -> None:
        self._staging = staging
        self._owner = owner
        self._keys: dict[str, int] = {}  # by spelling key
        self._sizes: Counter[int] = Counter()

    def keys_for(self, page: list[Document]) -> list[list[int]]:
        """Each document's categories, creating those that are new."""
        spelled = [dict.fromkeys(map(spelling_key, document.labels)) for document in page]
        fresh = [label for label in dict.fromkeys(chain.from_iterable(spelled)) if label not in self._keys]
        if fresh:
            start = self._owner + EXTRAS + len(self._keys)
            self._keys.update((label, key) for key, label in enumerate(fresh, start))
            self._staging.write("create_categories", owner=self._owner, start=start, names=fresh)
        keys = [[self._keys[label] for label in own] for own in spelled]
        self._sizes.update(chain.from_iterable(keys))
        return keys

    def name(self, spellings: Iterable[str]) -> dict[str, int]:
        """Give the categories their chosen spellings, and return their sizes."""
        chosen = {spelling_key(spelling): spelling for spelling in spellings}
        renamed = [(key, chosen[label]) for label, key in self._keys.items() if chosen[label] != label]
        if renamed:
            self._staging.write("name_categories", rows=renamed)
        return {chosen[label]: self._sizes[key] for label, key in self._keys.items()}


def _fill(
    staging: Staging, documents: Iterable[Document], notes: Notes, name: str, tally: LabelTally
) -> Stored:
    key = staging.new_owner("corpus")
    survey, categories = _Survey(tally), _Categories(staging, key)
    with progress.step(f"Storing {name}") as advance:
        for page in _paged(documents):
            rows = [
                (d.id, d.title, d.text, d.split, labels.as_property(absence_of(d)), own)
                for d, own in zip(page, categories.keys_for(page), strict=True)
            ]
            staging.write("create_documents", owner=key, start=key + 1 + survey.size, rows=rows)
            survey.add(page)
            advance(len(page))
    if not survey.size:
        raise InvalidInput(f"There are no documents to store as {name!r}.")
    for meaning, positions in survey.blanks().items():
        if meaning != "ambiguous":
            _settle_blanks(staging, [key + 1 + position for position in positions], meaning)
    if merged := tally.merged():
        notes = {**notes, "label merged": merged}
    summary = {
        **survey.counts(),
        "categories": categories.name(tally.categories().values()),
        "notes": {reason: [len(items), items[:NOTES_KEPT]] for reason, items in notes.items()},
    }
    text_digests = [survey.text_hash.hexdigest()]
    return Stored("corpus", name, key, survey.size, survey.digest(), None, summary, text_digests=text_digests)


def _settle_blanks(staging: Staging, keys: list[int], meaning: Absence) -> None:
    for start in range(0, len(keys), FACTS_PAGE):
        page = keys[start : start + FACTS_PAGE]
        staging.write("set_empty_labels", keys=page, empty_labels=labels.as_property(meaning))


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
