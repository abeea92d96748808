"""Finding the concepts of a stored ontology by what people call them, under the rule of ``core.lookup``."""

from collections.abc import Iterable

from superconcept.core.errors import NotFound
from superconcept.core.lookup import ConceptIndex, fold, followed, only_one
from superconcept.core.ontology import Concept
from superconcept.graph.database import Database
from superconcept.graph.store import ontologies
from superconcept.graph.store.names import Stored


def find_concepts(database: Database, ontology: Stored, texts: Iterable[str]) -> dict[str, list[Concept]]:
    """The concept that each text names, or the successors of a former id. Unknown texts are left out.

    Cypher fetches the candidates for all texts at once, by the cheapest look-up first.
    """
    wanted = list(dict.fromkeys(texts))
    found = {concept.id: [concept] for concept in concepts_with_ids(database, ontology, wanted)}
    for text in wanted:
        if text not in found and (successors := follow_former_id(database, ontology, text)):
            found[text] = successors
    for all_labels in False, True:
        if unknown := [text for text in wanted if text not in found]:
            index = ConceptIndex(_candidates(database, ontology, unknown, all_labels))
            found |= {text: [concept] for text in unknown if (concept := index.find(text))}
    return found


def get_concept(database: Database, ontology: Stored, text: str) -> Concept:
    """The one concept that a text names."""
    if found := find_concepts(database, ontology, [text]):
        return only_one(text, found[text])
    raise unknown_concept(database, ontology, text)


def unknown_concept(database: Database, ontology: Stored, text: str) -> NotFound:
    """The error for a text that names no concept, with the nearest names."""
    names = ontologies.member_values(database, ontology, "name")
    return ConceptIndex((Concept(name, name) for name in names), title=ontology.name).unknown(text)


def concepts_with_ids(database: Database, ontology: Stored, ids: list[str]) -> list[Concept]:
    return [Concept(**row) for row in database.read("concept_by_id", ids=ids, **_keys(ontology))]


def follow_former_id(database: Database, ontology: Stored, text: str) -> list[Concept]:
    """The successors of an obsolete or alternative id, of which the user is told; none for another text."""
    for id in dict.fromkeys([text, text.strip().upper()]):
        if (ids := ontologies.successors(database, ontology, id)) is not None:
            return followed(id, concepts_with_ids(database, ontology, ids), ontology.name)
    return []


def _candidates(database: Database, ontology: Stored, texts: list[str], all_labels: bool) -> list[Concept]:
    # Cypher can lower a label's case but not fold it, so it is given each way in which a text may be stored.
    spellings = {way for text in texts for way in (text.lower(), fold(text), fold(text).replace("'", "’"))}
    rows = database.read(
        "concept_by_spelling", spellings=sorted(spellings), all_labels=all_labels, **_keys(ontology)
    )
    return [Concept(**row) for row in rows]


def _keys(ontology: Stored) -> dict[str, int]:
    return {"start": ontology.first, "stop": ontology.first + ontology.size}
