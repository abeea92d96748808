"""Ontologies out of the graph."""

import json
from collections.abc import Iterator
from typing import Any

import numpy as np

from superconcept.core.ontology import Concept, Hierarchy, MatchSettings, Ontology
from superconcept.core.parallel import in_threads
from superconcept.core.provenance import Provenance
from superconcept.graph.database import Database
from superconcept.graph.store.names import EXTRAS, Stored

READ_PAGE = 8_000


def _columns(database: Database, query: str, stored: Stored, **parameters: Any) -> Iterator[dict[str, Any]]:
    def read(page: dict[str, int]) -> dict[str, Any]:
        return database.read(query, first=stored.first, **page, **parameters)[0]

    return in_threads(read, stored.pages(READ_PAGE))


def member_values(database: Database, stored: Stored, property: str) -> list[Any]:
    """A property's value for each concept or document, in order."""
    pages = _columns(database, "member_values", stored, property=property)
    return [value for page in pages for value in page["values"]]


def details(database: Database, stored: Stored) -> tuple[dict[str, list[str]], Provenance]:
    """The reader's notes, and the documents that shaped the ontology."""
    row = database.read("ontology_details", key=stored.key)[0]
    return json.loads(row["notes"]), Provenance(frozenset(row["texts"]), frozenset(row["labels"]))


def former_ids(database: Database, stored: Stored) -> dict[str, list[str]]:
    """Each obsolete or alternative id, with its successors' ids."""
    row = database.read("former_ids", key=stored.key)[0]
    return {id: _lines(successors) for id, successors in zip(row["ids"], row["successors"], strict=True)}


def successors(database: Database, stored: Stored, id: str) -> list[str] | None:
    """The ids that took an obsolete or alternative id's place, which may be none. None for any other id."""
    rows = database.read("successors", key=stored.key, id=id)
    return _lines(rows[0]["successors"]) if rows else None


def _lines(text: str) -> list[str]:
    """A property holds no list of lists, and an id no line break."""
    return text.split("\n") if text else []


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
        former_ids(database, stored),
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
    database.write(
        "keep_compiled",
        owner=stored.key,
        revision=stored.revision,
        key=stored.key + EXTRAS,
        version=version,
        data=data,
    )
