"""Which documents a model is evaluated on."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import chain, compress

import numpy as np

from superconcept.classifiers.base import BATCH, Model
from superconcept.core.corpus import Document, fingerprint
from superconcept.core.errors import InvalidInput, listing
from superconcept.core.labels import settled
from superconcept.core.split import is_training
from superconcept.text.copies import Shingles, copy_groups
from superconcept.text.tokens import tokenize


def documents_to_score(
    model: Model, documents: Iterable[Document], empty_labels: str | None
) -> tuple[list[Document], list[str]]:
    """The labelled documents that are new to the model, with its categories as labels, and warnings."""
    everything = settled(documents)
    warnings: list[str] = []
    labelled = _labelled(everything, empty_labels, warnings)
    if model.record.release is None:
        new = _presumably_new(labelled, warnings)
    else:
        new = _new(labelled, everything, model.record.provenance.labels, warnings)
    if not new:
        raise InvalidInput(
            " ".join(["No document is left to score.", *warnings, "Give documents that are new."])
        )
    return _in_categories(model, new, warnings), warnings


def _labelled(documents: list[Document], empty_labels: str | None, warnings: list[str]) -> list[Document]:
    if empty_labels is None and (blanks := sum(document.blank for document in documents)):
        raise InvalidInput(
            f"{blanks:,} documents have an empty cell of labels, which could mean none of the categories, or "
            "not labelled yet.",
            "empty_labels",
            "Say which with {}: none or unlabelled.",
        )
    labelled = [one for one in documents if one.labelled or (one.blank and empty_labels == "none")]
    if not labelled:
        raise InvalidInput(
            "The corpus has no labelled document to score.",
            "label_column",
            "Name its labels' column with {}.",
        )
    if unlabelled := len(documents) - len(labelled):
        warnings.append(f"{unlabelled:,} documents have no label and were left out.")
    return labelled


def _presumably_new(labelled: list[Document], warnings: list[str]) -> list[Document]:
    """For a model that does not record what it learned from: the test split, which no model learns from."""
    test = [document for document in labelled if not is_training(document.split)]
    cause = "This model was saved before models recorded their training documents"
    if test:
        warnings.append(f"{cause}, so only the test split was scored.")
    else:
        warnings.append(f"{cause}. If any are among these, the scores are too high.")
    return test or labelled


def _new(
    labelled: list[Document], everything: list[Document], learned: frozenset[int], warnings: list[str]
) -> list[Document]:
    """A model keeps no texts, so a near-copy is found only if the corpus also holds the original."""
    prints = {one.text: fingerprint(one.text) for one in everything}
    originals = [text for text, own in prints.items() if own in learned]
    new = [one for one in labelled if prints[one.text] not in learned]
    if seen := len(labelled) - len(new):
        warnings.append(f"{seen:,} documents were left out, since the model has learned from their labels.")
    if not originals or not new:
        return new
    texts = [*originals, *(one.text for one in new)]
    pages = [Shingles.of(tokenize(texts[start : start + BATCH])) for start in range(0, len(texts), BATCH)]
    first_of_group = copy_groups(Shingles.joined(pages), np.array([prints[text] for text in texts]))
    is_new = first_of_group[len(originals) :] >= len(originals)
    if copies := int((~is_new).sum()):
        warnings.append(f"{copies:,} documents were left out as near-copies of training documents.")
    return list(compress(new, is_new))


def _in_categories(model: Model, documents: list[Document], warnings: list[str]) -> list[Document]:
    meanings = model.categories_for(dict.fromkeys(label for one in documents for label in one.labels))
    known = set(model.categories)
    unknown = [label for label, categories in meanings.items() if known.isdisjoint(categories)]
    if unknown and len(unknown) == len(meanings):
        raise InvalidInput(
            f"The model knows none of the corpus's labels: they are {listing(unknown)}, and its "
            f"categories are {listing(model.categories)}."
        )
    if missed := [label for label in unknown if meanings[label]]:
        warnings.append(f"The model has no category {listing(missed)}, so it always misses them.")
    if unscored := [label for label in unknown if not meanings[label]]:
        warnings.append(f"These labels name no one concept, and were not scored: {listing(unscored)}.")
    scored = []
    for document in documents:
        categories = tuple(dict.fromkeys(chain.from_iterable(meanings[label] for label in document.labels)))
        if categories or not document.labels:  # losing every label does not make it "none of the categories"
            scored.append(replace(document, labels=categories))
    return scored
