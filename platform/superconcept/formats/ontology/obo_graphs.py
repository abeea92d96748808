"""OBO Graphs JSON, the third form in which the OBO Foundry's ontologies are published."""

from collections.abc import Iterator

from superconcept.core.ontology import Concept, Ontology
from superconcept.core.options.ontology import OntologyOptions
from superconcept.formats.ontology.equivalents import share_parents
from superconcept.formats.ontology.json_values import Object, document, items, member, text
from superconcept.formats.ontology.obo import REPLACED_BY, short_id
from superconcept.formats.sources import Source, note

_IS_A = ("is_a", "subClassOf", "rdfs:subClassOf")
_ALTERNATIVE_ID = "hasAlternativeId"


def read(source: Source, options: OntologyOptions) -> Ontology:
    graphs = items(document(source), "graphs")

    def every(key: str) -> list[Object]:
        return [item for graph in graphs for item in items(graph, key)]

    ontology = Ontology([])
    nodes, edges = every("nodes"), every("edges")
    # A node's type is optional. Without one it may as well be a subset or a type of synonym.
    in_hierarchy = {text(e, end) for e in edges if text(e, "pred") in _IS_A for end in ("sub", "obj")}
    for number, node in enumerate(nodes, 1):
        if not (address := text(node, "id")):
            raise source.error(f"node {number} has no id.")
        if text(node, "type") == "CLASS" or (not node.get("type") and address in in_hierarchy):
            _add_class(ontology, short_id(address), node)
        else:
            note(ontology.notes, "not a class", short_id(address))

    by_id = {concept.id: concept for concept in ontology.concepts}
    kinds = {text(node, "id"): _kind(node) for node in nodes if node.get("type") == "PROPERTY"}
    for start, relation, end in _links(edges, every("logicalDefinitionAxioms")):
        if concept := by_id.get(short_id(start)):
            if relation in _IS_A:
                concept.broader.append(short_id(end))
            else:
                concept.related.append((kinds.get(relation) or short_id(relation), short_id(end)))
    groups = [[short_id(key) for key in items(same, "nodeIds", str)] for same in every("equivalentNodesSets")]
    share_parents(ontology.concepts, [(group[0], other) for group in groups for other in group[1:]])
    return ontology


def _add_class(ontology: Ontology, key: str, node: Object) -> None:
    meta = member(node, "meta")
    for alternative in _values(meta, _ALTERNATIVE_ID):
        ontology.former_ids.setdefault(short_id(alternative), []).append(key)
    if meta.get("deprecated") in (True, "true"):
        note(ontology.notes, "obsolete", key)
        ontology.former_ids.setdefault(key, []).extend(map(short_id, _values(meta, REPLACED_BY)))
        return
    name = text(node, "lbl")
    labels = [name] if name else []
    for synonym in items(meta, "synonyms"):
        if text(synonym, "pred").endswith("hasBroadSynonym"):
            note(ontology.notes, "broad synonym", text(synonym, "val"))
        else:
            labels.append(text(synonym, "val"))
    ontology.concepts.append(Concept(key, name, labels))


def _values(meta: Object, predicate: str) -> list[str]:
    pairs = items(meta, "basicPropertyValues")
    return [text(pair, "val") for pair in pairs if text(pair, "pred").endswith(predicate)]


def _kind(relation: Object) -> str:
    """What the OBO file calls a relation, or else its label."""
    return next(iter(_values(member(relation, "meta"), "#shorthand")), text(relation, "lbl"))


def _links(edges: list[Object], definitions: list[Object]) -> Iterator[tuple[str, str, str]]:
    for edge in edges:
        yield text(edge, "sub"), text(edge, "pred"), text(edge, "obj")
    for definition in definitions:
        defined = text(definition, "definedClassId")
        for genus in items(definition, "genusIds", str):
            yield defined, "is_a", genus
        for restriction in items(definition, "restrictions"):
            yield defined, text(restriction, "propertyId"), text(restriction, "fillerId")
