"""Labelling stored documents."""

from typing import Any

from superconcept.core.corpus import Document
from superconcept.core.errors import InvalidInput, listing
from superconcept.core.labels import LabelTally
from superconcept.core.options.declaring import takes
from superconcept.core.options.labels import LabelFileOptions
from superconcept.formats.corpus.label_tables import read_labels
from superconcept.graph.database import Transaction
from superconcept.graph.store import names
from superconcept.graph.store.labels import relabel, tally_to_join
from superconcept.workflows.reports import LabelReport
from superconcept.workflows.store import Store


@takes(LabelFileOptions)
def label(store: Store, corpus: str, labels: Any, **options: Any) -> LabelReport:
    """Change the labels of stored documents, all or none. Nothing is annotated or embedded again.

    Parameters
    ----------
    corpus : the name of a stored corpus.
    labels : the new labels by document id. ``[]`` is "none of the categories", and None takes the labels
        away. A DataFrame, a table or JSON Lines with ids and labels serves too. There, an empty cell is
        "none" in a corpus of one category, and is passed over where documents have one label each.

    Returns
    -------
    The corpus's report, with the number of documents that ``changed``. Categories are created as they are
    needed, and one that loses its last document goes.

    Examples
    --------
    >>> kb.label("tickets", {"t17": ["billing"], "t18": [], "t19": None}).changed  # doctest: +SKIP
    3
    """
    documents = read_labels(labels, LabelFileOptions.of(options))

    def work(tx: Transaction) -> LabelReport:
        stored = names.find_locked(tx, "corpus", corpus)
        tally = tally_to_join(stored)
        tally.add(documents)
        stored, changed = relabel(tx, stored, _decided(tally, documents))
        merged = tally.merged()
        notes = {"label merged": (len(merged), merged)} if merged else {}
        return LabelReport(stored.name, **{**stored.summary, "notes": notes}, changed=changed)

    return store.database.transaction(work)


def _decided(tally: LabelTally, documents: list[Document]) -> list[Document]:
    """The rows that say something. A cell that was merely left empty takes no label away."""
    settled = tally.settle(documents)
    if ambiguous := [document.id for document in settled if document.blank]:
        raise InvalidInput(
            f"The label cell is empty for {listing(ambiguous)}. That could mean none of the categories, or "
            "not labelled yet. No label was changed.",
            "empty_labels",
            "Say which with {}: none or unlabelled.",
        )
    return [new for given, new in zip(documents, settled, strict=True) if new.labelled or not given.blank]
