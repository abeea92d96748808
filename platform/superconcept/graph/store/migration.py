"""From earlier formats to the present one, for a database and for a backup that is being restored.

What is said here of an earlier format stays true of it, so none of this follows today's algorithms.
"""

from dataclasses import replace
from itertools import dropwhile

from superconcept.graph.database import Transaction
from superconcept.graph.store.corpus_loads import settled_digest
from superconcept.graph.store.experiments import labels_by_document
from superconcept.graph.store.names import SPAN, Stored

_GROUP = "group:"  # began the ids of a learned taxonomy's groups


def upgrade(tx: Transaction, owners: list[Stored], version: int) -> list[Stored]:
    """Rewrite the members of owners in format ``version``, and give the owners as they are to be named."""
    for step in _STEPS[version - 1 :]:
        owners = step(tx, owners)
    return owners


def _from_format_1(tx: Transaction, owners: list[Stored]) -> list[Stored]:
    ontologies = [owner for owner in owners if owner.kind == "ontology"]
    for ontology in ontologies:
        _divide_seen(tx, ontology)
    corpora = {owner.name: _mark_negatives(tx, owner) for owner in owners if owner.kind == "corpus"}
    results = [
        _tie_to_corpus(tx, owner, corpora.get(owner.summary["corpus"]))
        for owner in owners
        if owner.kind == "experiment"
    ]
    return [*ontologies, *corpora.values(), *results]


_STEPS = [_from_format_1]


def _mark_negatives(tx: Transaction, corpus: Stored) -> Stored:
    """In a corpus of one category, the documents without a label were examples of its absence."""
    # Any digest serves for the texts, so long as no other texts have it.
    corpus = replace(corpus, text_digests=[corpus.digest])
    remarks = dict(corpus.summary["remarks"])
    if len(corpus.summary["categories"]) != 1 or not remarks.get("unlabelled"):
        return corpus
    keys = tx.run("mark_negatives", start=corpus.first, stop=corpus.first + corpus.size)[0]["keys"]
    remarks["none"] = remarks.pop("unlabelled")
    digest = settled_digest(corpus.digest, [key - corpus.first for key in keys], [], [])
    return replace(corpus, digest=digest, summary={**corpus.summary, "remarks": remarks})


def _divide_seen(tx: Transaction, ontology: Stored) -> None:
    """``seen`` held the texts that a taxonomy was learned from, and those whose labels gave suggestions."""
    for row in tx.run("take_seen", key=ontology.key):
        seen: list[int] = row["seen"]
        ids = []
        if seen:
            ids = tx.run("member_values", **next(ontology.pages(ontology.size)), property="id")[0]["values"]
        if not any(id.startswith(_GROUP) for id in ids):
            texts, labels = [], seen
        elif _took_suggestions(ids):
            # Suggestions left out the third of a corpus whose fingerprints divide by 3.
            texts, labels = seen, [fingerprint for fingerprint in seen if fingerprint % 3]
        else:
            texts, labels = seen, []
        properties = {"seen_texts": sorted(set(texts)), "seen_labels": sorted(set(labels))}
        tx.run("describe", key=ontology.key, properties=properties)


def _took_suggestions(ids: list[str]) -> bool:
    """Learning put a taxonomy's groups last, and accepting put the new concepts after them."""
    from_first_group = dropwhile(lambda id: not id.startswith(_GROUP), ids)
    return not all(id.startswith(_GROUP) for id in from_first_group)


def _tie_to_corpus(tx: Transaction, result: Stored, corpus: Stored | None) -> Stored:
    """A result named its corpus only. It is still that corpus if it has the result's ids and labels."""
    if corpus is None:
        return result
    (row,) = tx.run("scored_documents", key=result.key)
    truth = labels_by_document(*row["truth"])
    ids = list({*truth, *row["predicted"]})
    rows = tx.run("document_labels", corpus=corpus.key, span=SPAN, ids=ids)[0]["rows"]
    # A result on the most frequent categories left the other labels out.
    if len(rows) == len(ids) and all(set(truth.get(id, ())) <= set(labels) for id, _, labels, _ in rows):
        return replace(result, summary={**result.summary, "corpus_digest": corpus.text_digest})
    return result
