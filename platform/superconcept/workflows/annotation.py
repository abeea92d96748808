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
    from superconcept.text.annotator.annotator import Annotator

WRITERS = 4  # threads that store pages of mentions, so that the server need not wait for the annotator


def is_annotated(store: Store, corpus: str, ontology: str) -> bool:
    """Whether the mentions are stored, so that whatever needs them answers at once."""

    def work(documents: Stored, stored: list[Stored]) -> bool:
        return mentions.are_complete(store.database, documents, stored[0], VERSION)

    return store.read_with(corpus, [ontology], work)


def annotator(store: Store, ontology: str) -> "Annotator":
    """An object that finds the ontology's concepts in any text, with the settings that were stored with it.

    Parameters
    ----------
    ontology : the name of a stored ontology.

    Examples
    --------
    >>> [[mention]] = kb.annotator("mesh").find(["No evidence of metastasis."])
    >>> mention.concept, mention.start, mention.end, mention.negated
    ('D009362', 15, 25, True)
    """
    return store.read("ontology", ontology, partial(annotator_of, store))


def annotate(store: Store, corpus: str, ontology: str, *, scheduler: str | None = None) -> int:
    """Store the MENTIONS links that are missing or outdated. Whatever needs them does this by itself.

    Parameters
    ----------
    corpus, ontology : their stored names.
    scheduler : the address of a Dask scheduler whose workers do the matching.

    Returns
    -------
    How many documents were annotated: 0 if all were already.

    Examples
    --------
    >>> kb.annotate("abstracts", "mesh")
    7400
    """
    clearing.sweep(store.database)
    with parallel.on_cluster(scheduler):
        return store.read_with(
            corpus, [ontology], lambda documents, stored: complete_mentions(store, documents, stored[0])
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
