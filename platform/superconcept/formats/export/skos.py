"""Ontologies out as SKOS in Turtle. What SKOS cannot say goes under the prefix ``sc``."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from urllib.parse import quote

import pyoxigraph as ox

from superconcept.core.ontology import Concept, Ontology
from superconcept.formats.ontology.checks import RELATED
from superconcept.formats.ontology.options import options_of
from superconcept.formats.ontology.rdf_terms import OURS, RDF, SKOS

_SCHEME = ox.NamedNode(OURS + "scheme")
Statement = tuple[str, ox.NamedNode | ox.Literal]


def written(ontology: Ontology) -> str:
    turtle = ox.serialize(_triples(ontology), format=ox.RdfFormat.TURTLE, prefixes={"skos": SKOS, "sc": OURS})
    return (turtle or b"").decode()


def _triples(ontology: Ontology) -> Iterator[ox.Triple]:
    yield ox.Triple(_SCHEME, ox.NamedNode(RDF + "type"), ox.NamedNode(SKOS + "ConceptScheme"))
    yield ox.Triple(_SCHEME, ox.NamedNode(OURS + "options"), ox.Literal(json.dumps(options_of(ontology))))
    nodes = {concept.id: _node(concept.id) for concept in ontology.concepts}
    for concept in ontology.concepts:
        for predicate, value in _statements(concept, nodes, ontology.language):
            yield ox.Triple(nodes[concept.id], ox.NamedNode(predicate), value)


def _statements(concept: Concept, nodes: dict[str, ox.NamedNode], language: str) -> Iterator[Statement]:
    yield RDF + "type", ox.NamedNode(SKOS + "Concept")
    yield SKOS + ("inScheme" if concept.broader else "topConceptOf"), _SCHEME
    yield OURS + "id", ox.Literal(concept.id)
    if concept.synonyms or concept.name != concept.id:
        yield SKOS + "prefLabel", _label(concept.name, language)
        if not concept.synonyms:
            yield OURS + "matched", ox.Literal(False)
    for synonym in concept.synonyms[1:]:
        yield SKOS + "altLabel", _label(synonym, language)
    for parent in concept.broader:
        yield SKOS + "broader", nodes[parent]
    for kind, other in concept.related:
        yield SKOS + "related" if kind == RELATED else f"{OURS}related:{quote(kind, safe='')}", nodes[other]
    for number in concept.tree_numbers:
        yield OURS + "treeNumber", ox.Literal(number)


def _label(text: str, language: str) -> ox.Literal:
    try:
        return ox.Literal(text, language=language)
    except ValueError:  # subtags that no standard orders that way
        return ox.Literal(text, language=language.partition("-")[0])


def _node(key: str) -> ox.NamedNode:
    """An id that is a web address is the concept's IRI. Any other gets an IRI of ours."""
    if re.match("https?://", key):
        with suppress(ValueError):
            return ox.NamedNode(key)
    return ox.NamedNode(f"{OURS}concept:{quote(key, safe='')}")
