"""Ontologies into the graph."""

import hashlib
import json
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import asdict, replace
from typing import Any

from superconcept.core import progress
from superconcept.core.ontology import Concept, Hierarchy, Ontology
from superconcept.graph.database import Database, Transaction
from superconcept.graph.store import names, ontologies
from superconcept.graph.store.generalising import Plan
from superconcept.graph.store.names import Stored
from superconcept.graph.store.staging import Staging, move_name, same_content, staged

CONCEPT_PAGE = 4_000
LINK_PAGE = 20_000


def store(
    database: Database,
    ontology: Ontology,
    name: str,
    source: str | None,
    overwrite: bool,
    validate: Callable[[Hierarchy], None] | None = None,
    fetched: Mapping[str, Ontology] | None = None,
) -> Stored:
    """Store a checked ontology and have Cypher generalise it. If ``validate`` raises, nothing is stored.

    ``fetched`` holds, by digest, stored ontologies that the caller has read, which spares reading them again.
    """
    summary: dict[str, Any] = {
        **ontology.counts(),
        "language": ontology.language,
        "max_depth": ontology.max_depth,
        "settings": asdict(ontology.settings),
    }
    new = Stored("ontology", name, 0, len(ontology.concepts), _digest(ontology, summary), source, summary)
    if overwrite and not validate and (revised := _revised(database, new, ontology, fetched or {})):
        return revised
    with staged(database) as staging:
        if not same_content(names.listed(database, "ontology"), new, overwrite):
            new = replace(new, key=staging.new_owner("ontology"))
            _fill(staging, new, ontology)
            new = database.transaction(lambda tx: _summarised(tx, new), write=False)
            if validate:
                validate(ontologies.hierarchy(database, new))
        return staging.publish(new, overwrite)


def _digest(ontology: Ontology, summary: dict[str, Any]) -> str:
    """What most ontologies lack counts only where it is present, so earlier releases' digests still hold."""
    rows = [_content(concept) for concept in ontology.concepts]
    usual = ("language", "max_depth", "notes")
    further = [item for item in _properties(ontology).items() if item[1] and item[0] not in usual]
    return hashlib.sha256(json.dumps([summary, further, ontology.notes, rows]).encode()).hexdigest()


def _fill(staging: Staging, new: Stored, ontology: Ontology) -> None:
    staging.write("describe", key=new.key, properties=_properties(ontology))
    with progress.step(f"Storing {new.name}", new.size) as advance:
        for start in range(0, new.size, CONCEPT_PAGE):
            page = ontology.concepts[start : start + CONCEPT_PAGE]
            rows = [(c.id, c.name, c.synonyms, c.tree_numbers) for c in page]
            staging.write("create_concepts", owner=new.key, start=new.first + start, rows=rows)
            advance(len(page))
        for query, links in _links(new, ontology, range(new.size)):
            staging.write(query, links=links)
    with progress.step(f"Generalising {new.name}", new.size) as advance:
        for query, positions in Plan(ontology).batches(range(new.size)):
            _generalise(staging.write, query, new, positions)
            advance(len(positions))
        staging.flush()


def _properties(ontology: Ontology) -> dict[str, Any]:
    return {
        "language": ontology.language,
        "max_depth": ontology.max_depth,
        "seen_texts": sorted(ontology.provenance.texts),
        "seen_labels": sorted(ontology.provenance.labels),
        "notes": json.dumps(ontology.notes),
        "former_ids": list(ontology.former_ids),
        "successors": ["\n".join(ids) for ids in ontology.former_ids.values()],
    }


def _links(new: Stored, ontology: Ontology, positions: Iterable[int]) -> Iterator[tuple[str, list[Any]]]:
    """Batches of the links that leave some concepts, each with the query that creates it."""
    key_of = {concept.id: key for key, concept in enumerate(ontology.concepts, new.first)}
    keyed = [(new.first + position, ontology.concepts[position]) for position in positions]
    broader = [(key, key_of[parent]) for key, concept in keyed for parent in concept.broader]
    related = [(key, key_of[other], kind) for key, concept in keyed for kind, other in concept.related]
    for query, links in ("create_broader", broader), ("create_related", related):
        for start in range(0, len(links), LINK_PAGE):
            yield query, links[start : start + LINK_PAGE]


def _generalise(run: Callable[..., Any], query: str, new: Stored, positions: list[int]) -> None:
    keys = [new.first + position for position in positions]
    max_depth = int(new.summary["max_depth"])
    # One step further than is stored, to learn whether the hierarchy goes deeper.
    run(query, {"reach": str(max_depth + 1)}, owner=new.key, max_depth=max_depth, keys=keys)


def _summarised(tx: Transaction, new: Stored) -> Stored:
    found = tx.run("hierarchy_summary", key=new.key, **next(new.pages(new.size)))[0]
    return replace(new, summary=new.summary | found)


def _revised(
    database: Database, new: Stored, ontology: Ontology, fetched: Mapping[str, Ontology]
) -> Stored | None:
    """Make a small edit of a stored ontology in place, in one transaction. None calls for a whole load.

    That spares writing every concept anew, and deleting every old one.
    """
    old = names.lookup(database, "ontology", new.name)
    if not old or old.digest == new.digest or old.summary["deeper"]:
        return None
    if (old.size, old.summary["max_depth"]) != (new.size, ontology.max_depth):
        return None
    if ontologies.member_values(database, old, "id") != [concept.id for concept in ontology.concepts]:
        return None
    before = fetched.get(old.digest) or names.read_consistently(
        database, [("ontology", new.name)], lambda s: ontologies.fetch(database, s)
    )
    pairs = enumerate(zip(before.concepts, ontology.concepts, strict=False))
    changed = [position for position, (was, now) in pairs if _content(was) != _content(now)]
    affected = sorted(_at_or_below(before.concepts, changed))
    plan = Plan(ontology)
    if not (plan.fits_one_transaction(affected) and Plan(before).fits_one_transaction(affected)):
        return None
    new = replace(new, key=old.key, revision=old.revision + 1)

    def work(tx: Transaction) -> Stored | None:
        if old not in names.locked(tx, "ontology"):
            return None
        tx.run("describe", key=new.key, properties=_properties(ontology))
        tx.run("outdate_mentions", key=new.key)
        concepts = ((new.first + position, ontology.concepts[position]) for position in changed)
        tx.run("revise_concepts", rows=[(key, c.name, c.synonyms, c.tree_numbers) for key, c in concepts])
        for query, links in _links(new, ontology, changed):
            tx.run(query, links=links)
        tx.run("ungeneralise", keys=[new.first + position for position in affected])
        for query, positions in plan.batches(affected):
            _generalise(tx.run, query, new, positions)
        move_name(tx, revised := _summarised(tx, new))
        return revised

    return database.transaction(work)


def _content(concept: Concept) -> tuple[Any, ...]:
    links = sorted(concept.broader), sorted(concept.related)  # the graph does not keep their order
    return concept.id, concept.name, concept.synonyms, concept.tree_numbers, links


def _at_or_below(concepts: list[Concept], tops: list[int]) -> set[int]:
    """A new path reaches its first changed concept by old links, so these are all that can change."""
    children = defaultdict(list)
    for position, concept in enumerate(concepts):
        for parent in concept.broader:
            children[parent].append(position)
    found, waiting = set(tops), list(tops)
    while waiting:
        fresh = set(children[concepts[waiting.pop()].id]) - found
        found |= fresh
        waiting += fresh
    return found
