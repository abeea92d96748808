"""Finding concepts in stored corpora, and storing the mentions."""

from functools import partial
from typing import TYPE_CHECKING

from superconcept.core import parallel, progress
from superconcept.core.mentions import MentionTable
from superconcept.core.ontology import Hierarchy
from superconcept.graph.store import clearing, corpora, mentions, ontologies
from superconcept.graph.store.names import Stored
from superconcept.text import VERSION
from superconcept.workflows.stamps import stamp
from superconcept.workflows.store import Store

if TYPE_CHECKING:
    pass
if TYPE_CHECKING:
    from superconcept.text.annotator.annotator import Annotator

WRITERS = 4


def is_annotated(store: Store, corpus: str, ontology: str) -> bool:
    """Whether the mentions are stored, so that whatever needs them answers at once."""

    def work(documents: Stored, some: list[Stored]) -> bool:
        return mentions.are_complete(store.database, documents, some[0], VERSION)

    return store.read_with(corpus, [ontology], work)


def annotator(store: Store, ontology: str) -> "Annotator":
    """Finds the ontology's concepts in any text, with the settings that were stored with it."""
    return store.read("ontology", ontology, partial(annotator_of, store))


def annotate(store: Store, corpus: str, ontology: str, *, scheduler: str | None = None) -> int:
    """Store the mentions that are missing, and return how many documents that took."""
    clearing.sweep(store.database)
    with parallel.on_cluster(scheduler):
        return store.read_with(
            corpus, [ontology], lambda documents, some: complete_mentions(store, documents, some[0])
        )


def hierarchy_of(store: Store, ontology: Stored) -> Hierarchy:
    return store.remembered("hierarchy", ontology, lambda: ontologies.hierarchy(store.database, ontology))


def annotator_of(store: Store, ontology: Stored) -> "Annotator":
    from superconcept.text.annotator.annotator import Annotator

    def make() -> Annotator:
        version = stamp(ontology.digest)
        if compiled := ontologies.compiled(store.database, ontology, version):
            return Annotator.from_bytes(compiled)
        with progress.step(f"Compiling the labels of {ontology.name}"):
            annotator = Annotator.build(
                ontologies.fetch(store.database, ontology), hierarchy_of(store, ontology)
            )
            ontologies.keep_compiled(store.database, ontology, version, annotator.to_bytes())
        return annotator

    return store.remembered("annotator", ontology, make)


def complete_mentions(store: Store, corpus: Stored, ontology: Stored) -> int:
    def write(page: tuple[int, MentionTable]) -> int:
        mentions.write(store.database, corpus, ontology, VERSION, page[0] - corpus.first, page[1])
        return page[1].documents

    done = 0
    # Another writer's pages may be cut differently from ours, which leaves gaps for a further round.
    while gaps := mentions.pending(store.database, corpus, ontology, VERSION):
        from superconcept.text.annotator.tables import annotate_page

        keys = [(corpus.first + start, corpus.first + stop) for start, stop in gaps]
        texts = (page for start, stop in keys for page in corpora.texts(store.database, start, stop))
        found = parallel.spread(annotate_page, annotator_of(store, ontology), texts)
        total = sum(stop - start for start, stop in gaps)
        with progress.step(f"Annotating {corpus.name} with {ontology.name}", total) as advance:
            for documents in parallel.in_threads(write, found, WRITERS):
                advance(documents)
        done += total
    return done
