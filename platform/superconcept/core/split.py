"""Which documents may shape an ontology or a model, and which are kept to score it on."""

from collections.abc import Iterable

from superconcept.core.corpus import Document, fingerprint

HELD_BACK_ONE_IN = 3


def is_training(split: str | None) -> bool:
    """The training documents are all those outside the test split."""
    return split != "test"


def documents_to_suggest_from(documents: Iterable[Document]) -> tuple[list[Document], bool]:
    """The labelled training documents whose labels may propose words, and whether some were held back.

    Words chosen by the labels seem to help on the documents that they came from, even if the labels are
    random. So where no labelled test document could judge them, a third of the others is held back. The
    text alone decides which, so copies stay together and added documents move nothing.
    """
    labelled = [document for document in documents if document.labelled]
    training = [document for document in labelled if is_training(document.split)]
    if len(training) < len(labelled):
        return training, False
    return [d for d in training if fingerprint(d.text) % HELD_BACK_ONE_IN], True
