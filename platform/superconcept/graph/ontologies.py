"""Ontologies into and out of the graph."""

import hashlib
import json
from collections.abc import Callable, Iterator
from dataclasses import asdict, replace
from typing import Any

import numpy as np

from superconcept import progress
from superconcept.graph import names
from superconcept.graph.database import Database
from superconcept.graph.names import EXTRAS, Stored
from superconcept.graph.staging import Staging, same_content, staged
from superconcept.ontology import Concept, Hierarchy, MatchSettings, Ontology
from superconcept.parallel import in_threads

WRITE_PAGE = 4_000
LINK_PAGE = 20_000
READ_PAGE = 8_000


def store(
    database: Database,
    ontology: Ontology,
    name: str,
    source: str | None,
    overwrite: bool,
    vet: Callable[[Hierarchy], None] | None = None,
) -> Stored:
    """Store a checked ontology and have Cypher generalise it. If ``vet`` raises, nothing is stored."""
    concepts = ontology.concepts
    summary = {
        "concepts": len(concepts),
        "synonyms": sum(len(concept.synonyms) for concept in concepts),
        "broader": sum(len(concept.broader) for concept in concepts),
        "related": sum(len(concept.related) for concept in concepts),
        "language": ontology.language,
        "max_depth": ontology.max_depth,
        "settings": asdict(ontology.settings),
    }
    new = Stored("ontology", name, 0, len(concepts), _digest(ontology, summary), source, summary)
    with staged(database) as staging:
        if not same_content(names.listed(database, "ontology"), new, overwrite):
            new = replace(new, key=staging.new_owner("ontology"))
            _write_concepts(staging, new, ontology)
            _generalise(staging, new, ontology.max_depth)
            summary.update(database.read("hierarchy_summary", key=new.key)[0])
            if vet:
                vet(hierarchy(database, new))
        return staging.publish(new, overwrite)


def _digest(ontology: Ontology, summary: dict[str, Any]) -> str:
    rows = [(c.id, c.name, c.synonyms, c.broader, c.related, c.tree_numbers) for c in ontology.concepts]
    return hashlib.sha256(json.dumps([summary, ontology.seen, ontology.notes, rows]).encode()).hexdigest()


def _write_concepts(staging: Staging, new: Stored, ontology: Ontology) -> None:
    properties = {
        "language": ontology.language,
        "max_depth": ontology.max_depth,
        "seen": ontology.seen,
        "notes": json.dumps(ontology.notes),
    }
    staging.write("describe", key=new.key, properties=properties)
    with progress.step(f"Storing {new.name}", new.size) as advance:
        for start in range(0, new.size, WRITE_PAGE):
            page = ontology.concepts[start : start + WRITE_PAGE]
            rows = [(c.id, c.name, c.synonyms, c.tree_numbers) for c in page]
            staging.write("create_concepts", owner=new.key, start=new.first + start, rows=rows)
            advance(len(page))
        keyed = list(enumerate(ontology.concepts, new.first))
        key_of = {concept.id: key for key, concept in keyed}
        broader = [(key, key_of[parent]) for key, concept in keyed for parent in concept.broader]
        related = [(key, key_of[other], kind) for key, concept in keyed for kind, other in concept.related]
        for query, links in ("create_broader", broader), ("create_related", related):
            for start in range(0, len(links), LINK_PAGE):
                staging.write(query, links=links[start : start + LINK_PAGE])


def _generalise(staging: Staging, new: Stored, max_depth: int) -> None:
    # One step further than is stored, to learn whether the hierarchy goes deeper.
    reach = {"reach": str(int(max_depth) + 1)}
    with progress.step(f"Generalising {new.name}", new.size) as advance:
        for page in new.pages(WRITE_PAGE):
            staging.write("generalise", reach, owner=new.key, max_depth=max_depth, **page)
            advance(page["stop"] - page["start"])
        staging.flush()


def _columns(database: Database, query: str, stored: Stored, **parameters: Any) -> Iterator[dict[str, Any]]:
    def read(page: dict[str, int]) -> dict[str, Any]:
        return database.read(query, first=stored.first, **page, **parameters)[0]

    return in_threads(read, stored.pages(READ_PAGE))


def member_values(database: Database, stored: Stored, property: str) -> list[Any]:
    """A property's value for each concept or document, in order."""
    pages = _columns(database, "member_values", stored, property=property)
    return [value for page in pages for value in page["values"]]


def details(database: Database, stored: Stored) -> tuple[dict[str, list[str]], list[int]]:
    """The reader's notes, and the fingerprints of the texts that a learned taxonomy saw."""
    row = database.read("ontology_details", key=stored.key)[0]
    return json.loads(row["notes"]), row["seen"]


def fetch(database: Database, stored: Stored) -> Ontology:
    columns = [member_values(database, stored, p) for p in ("id", "name", "synonyms", "tree_numbers")]
    concepts = [
        Concept(id, name, synonyms, tree_numbers=numbers)
        for id, name, synonyms, numbers in zip(*columns, strict=True)
    ]
    for page in _columns(database, "ontology_links", stored):
        for below, above, kind in sorted(page["links"], key=lambda link: link[:2]):
            if kind is None:
                concepts[below].broader.append(concepts[above].id)
            else:
                concepts[below].related.append((kind, concepts[above].id))
    summary = stored.summary
    return Ontology(
        concepts,
        summary["language"],
        summary["max_depth"],
        MatchSettings.from_json(summary["settings"]),
        *details(database, stored),
    )


def hierarchy(database: Database, stored: Stored) -> Hierarchy:
    """The SUPERCONCEPT links that Cypher wrote when the ontology was loaded."""
    pages = [
        np.array([page["below"], page["above"], page["distance"]], dtype=np.int32)
        for page in _columns(database, "superconcept_table", stored)
    ]
    links = np.concatenate(pages, axis=1)
    below, above, distance = links[:, np.lexsort((links[1], links[0]))]
    return Hierarchy(stored.size, below.copy(), above.copy(), distance.copy())


def compiled(database: Database, stored: Stored, version: str) -> bytes | None:
    """The annotator that was compiled from this ontology by this version of the code, if there is one."""
    rows = database.read("compiled", key=stored.key + EXTRAS, version=version)
    return bytes(rows[0]["data"]) if rows else None


def keep_compiled(database: Database, stored: Stored, version: str, data: bytes) -> None:
    database.write("keep_compiled", owner=stored.key, key=stored.key + EXTRAS, version=version, data=data)
