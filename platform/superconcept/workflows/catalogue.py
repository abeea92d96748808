"""What is stored, and which data sets have names."""

from typing import TYPE_CHECKING

from superconcept.graph.store import names
from superconcept.graph.store.names import Kind
from superconcept.workflows.store import Store

if TYPE_CHECKING:
    pass


def versions(store: Store, kind: Kind) -> dict[str, str]:
    """Each stored name, with a string that changes whenever its content does."""
    return {stored.name: stored.digest for stored in names.listed(store.database, kind)}


def data_sets(store: Store, kind: Kind) -> tuple[str, ...]:
    """The names of the public corpora or ontologies."""
    from superconcept.formats import datasets

    return datasets.CORPORA if kind == "corpus" else datasets.ONTOLOGIES
