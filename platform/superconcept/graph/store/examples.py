"""What is read of the documents that illustrate a result."""

from superconcept.graph.database import Database
from superconcept.graph.store.names import SPAN, Stored


def mentions_in(
    database: Database, corpus: Stored, id: str, ontologies: list[Stored]
) -> list[tuple[int, int, str]]:
    """The start, the end and the concept's name of each stored mention in one document."""
    keys = [ontology.key for ontology in ontologies]
    rows = database.read("example_mentions", corpus=corpus.key, ontologies=keys, span=SPAN, document=id)
    return [(row["start"], row["stop"], row["name"]) for row in rows]
