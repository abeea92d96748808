"""Subject indexing: training an indexer, and keeping its suggestions for people to judge."""

from dataclasses import replace
from functools import cache
from typing import TYPE_CHECKING, Any

import pandas as pd

from superconcept.core import progress
from superconcept.core.corpus import Document
from superconcept.core.errors import InvalidInput, NotFound, listing
from superconcept.core.options.declaring import takes
from superconcept.core.options.indexing import IndexingOptions, SubjectOptions
from superconcept.formats.export.subjects import subject_table, write_subjects
from superconcept.formats.ontology.checks import language_tag
from superconcept.graph.database import Transaction
from superconcept.graph.store import corpora, names, ontologies, subjects
from superconcept.graph.store.labels import relabel
from superconcept.graph.store.names import Stored
from superconcept.indexing.labels import LabelResolver
from superconcept.workflows.store import Store

if TYPE_CHECKING:
    from superconcept.indexing.indexer import Indexer

__all__ = [
    "ablate_indexer",
    "accept_subject",
    "reject_subject",
    "store_suggestions",
    "subject_table",
    "suggested_subjects",
    "train_indexer",
    "write_subjects",
]


@takes(IndexingOptions)
def train_indexer(store: Store, ontology: str, corpus: str | None = None, **options: Any) -> "Indexer":
    """A model that suggests an ontology's concepts as the subjects of texts.

    Parameters
    ----------
    ontology : the name of a stored ontology. Any of its concepts can be suggested.
    corpus : the name of a stored corpus whose labels are those concepts, as ids, URIs or names. The labelled
        documents outside the test split are learned from. Without any, concepts are ranked by their mentions.

    Returns
    -------
    A model whose categories are concept ids. ``unknown_labels`` has the labels that were left out.

    Examples
    --------
    >>> kb.train_indexer("nature").predict(["A gadwall asleep."])
    [['gadwall']]
    """
    from superconcept.indexing.training import train
    from superconcept.workflows.features import ontology_of, space_of
    from superconcept.workflows.training import record_of

    chosen = _checked(options)

    def work(labelled: Stored | None, stored: list[Stored]) -> "Indexer":
        documents = _documents(store, labelled) if labelled else None
        space, source = space_of(store, stored[0]), ontology_of(store, stored[0])
        return train(space, source, documents, chosen, record_of(labelled, stored))

    if corpus is None:
        return store.read("ontology", ontology, lambda stored: work(None, [stored]))
    return store.read_with(corpus, [ontology], work)


@takes(IndexingOptions)
def ablate_indexer(store: Store, ontology: str, corpus: str, **options: Any) -> pd.DataFrame:
    """What the ontology's synonyms and its hierarchy each add to an indexer. It trains three.

    Returns
    -------
    A row for each ``part``: micro-F1 ``with`` and ``without`` it, the ``gain``, its 95% interval from ``low``
    to ``high``, ``p``, and how many ``documents`` were scored. Those are the test split, or else a third.

    Examples
    --------
    >>> kb.ablate_indexer("mesh", "indexed")["part"].tolist()  # doctest: +SKIP
    ['synonyms', 'hierarchy']
    """
    from superconcept.indexing.ablation import ablate
    from superconcept.workflows.features import ontology_of, space_of

    chosen = _checked(options)

    def work(labelled: Stored, stored: list[Stored]) -> pd.DataFrame:
        return ablate(
            space_of(store, stored[0]), ontology_of(store, stored[0]), _documents(store, labelled), chosen
        )

    return store.read_with(corpus, [ontology], work)


def _checked(options: dict[str, Any]) -> IndexingOptions:
    chosen = IndexingOptions.of(options)
    return replace(chosen, language=chosen.language and language_tag(chosen.language))


def _documents(store: Store, corpus: Stored) -> list[Document]:
    """Those that say anything about labels, so that a large unlabelled part costs no memory."""
    return [d for page in corpora.pages(store.database, corpus) for d in page if d.labelled or d.blank]


@takes(SubjectOptions)
def store_suggestions(
    store: Store, corpus: str, indexer: "Indexer", ontology: str | None = None, **options: Any
) -> int:
    """Keep an indexer's suggestions for every document, in place of earlier ones from the same ontology.

    They are SUGGESTED links, apart from people's labels: nothing is trained or scored on them.

    Parameters
    ----------
    corpus : the name of a stored corpus.
    indexer : from ``train_indexer`` or ``load_model``.
    ontology : the stored ontology whose concepts are linked to. By default, the one with the indexer's name.

    Returns
    -------
    The number of suggestions.

    Examples
    --------
    >>> kb.store_suggestions("notes", kb.train_indexer("nature"), limit=3) > 0
    True
    """
    if getattr(indexer, "kind", None) != "indexer":
        raise InvalidInput(
            f"Subjects are suggested by an indexer, not by {indexer!r:.60}. See train_indexer."
        )
    SubjectOptions.of(options)

    def work(documents: Stored, stored: list[Stored]) -> int:
        position = {id: at for at, id in enumerate(ontologies.member_values(store.database, stored[0], "id"))}
        if missing := [id for id in indexer.categories if id not in position]:
            raise InvalidInput(
                f"The stored {stored[0].name} lacks the indexer's concepts {listing(missing, 3)}.",
                "ontology",
                "Train the indexer again, or name the release that it was trained with in {}.",
            )
        count = 0
        with progress.step(f"Indexing {documents.name}", documents.size) as advance:
            for start, texts in corpora.texts(
                store.database, documents.first, documents.first + documents.size
            ):
                suggested = indexer.suggest(texts, **options)
                page = [[(position[one.category], one.probability) for one in own] for own in suggested]
                subjects.replace_page(store.database, stored[0], start, page)
                count += sum(map(len, page))
                advance(len(page))
        return count

    return store.read_with(corpus, [ontology or indexer.space.name], work)


def suggested_subjects(store: Store, corpus: str, ontology: str, document: str | None = None) -> pd.DataFrame:
    """The stored suggestions, for all documents or for the one with this id.

    Returns
    -------
    A row for each: ``document``, ``concept``, ``name``, ``probability`` and ``status``. The status is
    ``accepted`` if the concept is among the document's labels, and otherwise ``rejected`` or ``open``.

    Examples
    --------
    >>> kb.suggested_subjects("notes", "nature").columns.tolist()
    ['document', 'concept', 'name', 'probability', 'status']
    """

    def work(documents: Stored, stored: list[Stored]) -> pd.DataFrame:
        if document is None:
            found = list(subjects.of_corpus(store.database, documents, stored[0]))
        else:
            found = store.database.transaction(
                lambda tx: subjects.of_document(tx, documents, stored[0], str(document)), write=False
            )
        ids_of, statuses = cache(lambda label: _resolver(store, stored[0]).ids(label)), []
        for own in found:
            decided = dict.fromkeys(own.rejected, "rejected")
            decided.update((id, "accepted") for label in own.labels for id in ids_of(label))
            statuses += [decided.get(id, "open") for id, _, _ in own.subjects]
        table = subject_table((Document(own.document, ""), own.subjects) for own in found)
        return table.assign(status=pd.Series(statuses, dtype=object))

    return store.read_with(corpus, [ontology], work)


def accept_subject(store: Store, corpus: str, ontology: str, document: str, concept: str) -> None:
    """Add a suggested concept, given by id or name, to the document's labels.

    The label is spelt as the corpus already spells that concept, and is otherwise its id.

    Examples
    --------
    >>> kb.accept_subject("reports", "mesh", "r17", "Neoplasms")  # doctest: +SKIP
    """
    _decide(store, corpus, ontology, str(document), concept, accepted=True)


def reject_subject(store: Store, corpus: str, ontology: str, document: str, concept: str) -> None:
    """Mark a suggested concept as wrong for the document. If it is among the labels, it is taken out.

    The mark stays when suggestions are stored again. A document that loses its last label is unlabelled.

    Examples
    --------
    >>> kb.reject_subject("reports", "mesh", "r17", "Neoplasms")  # doctest: +SKIP
    """
    _decide(store, corpus, ontology, str(document), concept, accepted=False)


def _decide(store: Store, corpus: str, ontology: str, document: str, concept: str, accepted: bool) -> None:
    stored, resolver = store.read("ontology", ontology, lambda found: (found, _resolver(store, found)))

    def work(tx: Transaction) -> None:
        documents = names.find_locked(tx, "corpus", corpus)
        found = subjects.of_document(tx, documents, stored, document)
        suggested = {id: name for own in found for id, name, _ in own.subjects}
        id = next((id for id in resolver.ids(concept) if id in suggested), None)
        if id is None:
            others = f"Its suggestions are {listing(suggested.values())}." if found else "It has none stored."
            raise NotFound(f"{concept!r:.80} has not been suggested for the document {document!r}. {others}")
        old = found[0].labels
        labels = [label for label in old if id not in resolver.ids(label)]
        is_label = len(labels) < len(old)
        if accepted and not is_label:
            spellings = (label for label in documents.summary["categories"] if resolver.ids(label) == [id])
            labels.append(next(spellings, id))
        if accepted != is_label:
            relabel(tx, documents, [Document(document, "", tuple(labels))])
        subjects.mark_rejected(tx, documents, document, id, not accepted)

    store.database.transaction(work)


def _resolver(store: Store, ontology: Stored) -> LabelResolver:
    return store.remembered(
        "resolver", ontology, lambda: LabelResolver(ontologies.fetch(store.database, ontology))
    )
