"""From labelled documents, or none, to an indexer."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from superconcept.classifiers.aims import Aim, asked_for, threshold_for
from superconcept.classifiers.base import Record, in_batches
from superconcept.core import progress
from superconcept.core.corpus import Document, fingerprint
from superconcept.core.errors import InvalidInput, listing
from superconcept.core.ontology import Ontology
from superconcept.core.options.indexing import IndexingOptions
from superconcept.core.provenance import Provenance
from superconcept.core.split import is_training
from superconcept.features.kernels import Cells
from superconcept.features.space import ConceptSpace
from superconcept.indexing.indexer import Indexer, subject_matrix
from superconcept.indexing.labels import LabelResolver
from superconcept.indexing.ranker import DEFAULT_THRESHOLD
from superconcept.indexing.reading import Reading
from superconcept.indexing.scorer import FOLDS, HeldOut, fit_scorer
from superconcept.indexing.thesaurus import Links, Wordings, reader_of
from superconcept.text.copies import Shingles, copy_groups
from superconcept.text.identification import SAMPLE_TEXTS, identify_language
from superconcept.text.tokens import tokenize

# A threshold from few labels is mostly noise, so the default one counts as this many labels beside it.
_WEIGHT_OF_DEFAULT_THRESHOLD = 60


def indexed_documents(
    documents: Sequence[Document], space: ConceptSpace, ontology: Ontology, empty_labels: str | None
) -> tuple[list[Document], dict[str, int]]:
    """The labelled documents with concept ids as their labels, and how often each other label occurs.

    A document that has only such other labels is left out, since it is not known to have no subject.
    """
    if (blanks := sum(document.blank for document in documents)) and empty_labels is None:
        raise InvalidInput(
            f"{blanks:,} documents have an empty cell of subjects. It could mean none, or not indexed yet.",
            "empty_labels",
            "Say which with {}: none or unlabelled.",
        )
    labelled = [d for d in documents if d.labelled or (d.blank and empty_labels == "none")]
    counts = Counter(label for document in labelled for label in document.labels)
    resolver = LabelResolver(ontology)
    ids = {label: resolver.ids(label) for label in counts}
    unknown = {label: count for label, count in counts.most_common() if not ids[label]}
    if not counts:
        return [], {}
    if len(unknown) == len(counts):
        raise InvalidInput(
            f"No label of the corpus is a concept of {space.name}. The labels are {listing(unknown, 5)}, and "
            f"the concepts {listing(space.names, 5)}. For other categories, train a classifier."
        )
    indexed = []
    for document in labelled:
        own = tuple(sorted({id for label in document.labels for id in ids[label]}))
        if own or not document.labels:
            indexed.append(Document(document.id, document.text, own, document.split, labelled=True))
    return indexed, unknown


def train(
    space: ConceptSpace,
    ontology: Ontology,
    documents: Sequence[Document] | None,
    options: IndexingOptions,
    record: Record,
) -> Indexer:
    """An indexer that has learned from the labelled documents outside the test split, if there are any."""
    training = [document for document in documents or () if is_training(document.split)]
    indexed, unknown = (
        indexed_documents(training, space, ontology, options.empty_labels) if training else ([], {})
    )
    if unknown:
        progress.say(
            f"Left out the labels that name no concept of {space.name}, or several ({len(unknown):,}, with "
            f"{sum(unknown.values()):,} uses): {listing(unknown)}."
        )
    if documents is not None and not indexed:
        progress.say("The corpus has no labelled training documents, so the indexer goes by mentions alone.")
    return replace(fit(space, ontology, indexed, options, record), unknown_labels=unknown)


def fit(
    space: ConceptSpace, ontology: Ontology, indexed: list[Document], options: IndexingOptions, record: Record
) -> Indexer:
    """``indexed`` are training documents whose labels are concept ids. Their order changes nothing."""
    indexed = sorted(indexed, key=lambda document: (fingerprint(document.text), document.labels, document.id))
    texts, groups = [document.text for document in indexed], groups_of(indexed)
    can_hold_out = len(np.unique(groups)) >= FOLDS
    if (asked := asked_for(options)) and not can_hold_out:
        raise InvalidInput(
            f"A {asked[0]} is set on held-out documents, which takes {FOLDS} different labelled ones.",
            asked[0],
            "Give a labelled corpus, or leave out {}.",
        )
    language = options.language or (
        identify_language(texts[:SAMPLE_TEXTS], ontology.language) if texts else ontology.language
    )
    reader = reader_of(space, language)
    with progress.step(f"Reading {len(texts):,} documents and the labels of {space.name}"):
        reading = Reading.of_pages(in_batches(reader.read, texts))
        # In English the annotator misses few labels, and partial ones help only once their worth is learned.
        wordings = Wordings.of(ontology.concepts if reader.splits_words or can_hold_out else [], reader)
    subjects = Cells.of(subject_matrix([document.labels for document in indexed], space.ids))
    with progress.step("Training the indexer"):
        links = Links.of(ontology, space.hierarchy)
        scorer, held_out = fit_scorer(links, wordings, reading, subjects, groups, options.seed)

    aim = _aim(*asked, held_out) if asked and held_out else None
    threshold = float(aim.thresholds[0]) if aim else _best_threshold(held_out)
    prints = frozenset(map(fingerprint, texts))
    is_honest = held_out is not None and prints.isdisjoint(ontology.provenance.labels)
    return Indexer(
        categories=space.ids,
        names=space.names,
        record=replace(
            record,
            settings={"language": language, "threshold": threshold, "seed": options.seed},
            metric="micro-F1",
            validation=_micro_f1(held_out, threshold) if held_out and is_honest else None,
            provenance=Provenance(prints, prints) | ontology.provenance,
        ),
        ontologies={space.name: ontology},
        aim=aim,
        space=space,
        language=language,
        scorer=scorer,
        threshold=threshold,
        document_ids=[document.id for document in indexed],
    )


def groups_of(documents: Sequence[Document]) -> NDArray[np.intp]:
    """A number for each document, which its copies and near-copies share."""
    texts = [document.text for document in documents]
    pages = list(in_batches(lambda page: Shingles.of(tokenize(page)), texts))
    return copy_groups(Shingles.joined(pages), np.array([fingerprint(text) for text in texts], np.int64))


def _best_threshold(held_out: HeldOut | None) -> float:
    """The one that gives held-out documents the highest micro-F1."""
    if held_out is None or not held_out.is_subject.any():
        return DEFAULT_THRESHOLD
    order = np.argsort(-held_out.probability, kind="stable")
    f1 = 2 * held_out.is_subject[order].cumsum() / (np.arange(1, len(order) + 1) + held_out.subjects)
    ordered, last = np.append(held_out.probability[order], 0), f1.argmax()
    logarithms = np.log([ordered[last : last + 2].mean(), DEFAULT_THRESHOLD])
    return float(np.exp(np.average(logarithms, weights=[held_out.subjects, _WEIGHT_OF_DEFAULT_THRESHOLD])))


def _micro_f1(held_out: HeldOut, threshold: float) -> float:
    passing = held_out.probability >= threshold
    return float(2 * held_out.is_subject[passing].sum() / max(passing.sum() + held_out.subjects, 1))


def _aim(measure: str, target: float, held_out: HeldOut) -> Aim:
    threshold, reached = threshold_for(
        measure, target, held_out.probability.astype(np.float64), held_out.is_subject, held_out.subjects
    )
    answered = np.unique(held_out.document[held_out.probability >= threshold])
    return Aim(measure, target, np.array([threshold]), reached, len(answered) / held_out.documents)
