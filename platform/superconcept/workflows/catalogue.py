"""What is stored, and which data sets have names."""

from superconcept.core.split import is_training
from superconcept.graph.store import corpora, names
from superconcept.graph.store.names import Kind
from superconcept.workflows.store import Store


def versions(store: Store, kind: Kind) -> dict[str, str]:
    """Each stored name, with a string that changes whenever its content does."""
    return {stored.name: stored.digest for stored in names.listed(store.database, kind)}


def text_version(store: Store, corpus: str) -> str:
    """A string that changes with a corpus's ids and texts, but not with its labels."""
    return names.find(store.database, "corpus", corpus).text_digest


def unlabelled(store: Store, corpus: str) -> list[str]:
    """The ids of a corpus's documents that are not labelled yet, outside the test split."""
    facts = store.read("corpus", corpus, lambda stored: corpora.facts(store.database, stored))
    return [one.id for one in facts if not one.labelled and is_training(one.split)]


def data_sets(store: Store, kind: Kind) -> tuple[str, ...]:
    """The names of the public corpora or ontologies."""
    from superconcept.formats import datasets

    return datasets.CORPORA if kind == "corpus" else datasets.ONTOLOGIES
