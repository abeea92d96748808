"""Ontologies as NetworkX graphs and as GraphML. An edge leads from a concept to a broader one."""

import io
import json
from typing import Any

import networkx as nx

from superconcept.core.errors import InvalidInput
from superconcept.core.ontology import Concept, Ontology
from superconcept.core.options.ontology import OntologyOptions
from superconcept.formats.cells import text_of, texts_of
from superconcept.formats.markup import plain_xml
from superconcept.formats.ontology import obo
from superconcept.formats.ontology.checks import RELATED
from superconcept.formats.ontology.options import OPTIONS, options_of, set_option, set_options, truth
from superconcept.formats.sources import Source, note, shown
from superconcept.formats.tables import column_key

_UPWARDS = {"", "broader", "isa", "subclassof", "parent", "hypernym"}
_DOWNWARDS = {"narrower", "child", "hyponym"}
_LISTS = ("synonyms", "tree_numbers", "related")


def to_networkx(ontology: Ontology) -> nx.DiGraph:
    """A graph whose edges are the broader links alone, so ``nx.descendants`` gives superconcepts.

    Nodes are ids, with ``name``, ``synonyms``, ``tree_numbers`` and ``related`` (pairs of a kind and an id).
    """
    graph = nx.DiGraph(**options_of(ontology))
    for concept in ontology.concepts:
        graph.add_node(concept.id, name=concept.name, **{key: list(getattr(concept, key)) for key in _LISTS})
        if not concept.synonyms:
            graph.nodes[concept.id]["matched"] = False
    graph.add_edges_from((concept.id, parent) for concept in ontology.concepts for parent in concept.broader)
    return graph


def from_networkx(graph: nx.Graph) -> Ontology:
    """An edge is a broader link unless its ``kind`` or ``relation``, or its key in a multigraph, differs."""
    if not graph.is_directed():
        raise InvalidInput("The graph is undirected. Give edges from each concept to its broader ones.")
    ontology = Ontology([])
    concepts = {node: _concept(node, data, ontology) for node, data in graph.nodes(data=True)}
    edges = graph.edges(keys=True, data=True) if graph.is_multigraph() else graph.edges(data=True)
    kinds_stated = "max_depth" in graph.graph or "superconcept" in graph.graph  # as in an export
    for start, end, *keys, data in edges:
        kind = text_of(data.get("kind", data.get("relation"))).strip()
        kind = kind or next((key for key in keys if isinstance(key, str)), "")
        kinds_stated |= bool(kind)
        if column_key(kind) in _UPWARDS:
            concepts[start].broader.append(concepts[end].id)
        elif column_key(kind) in _DOWNWARDS:
            concepts[end].broader.append(concepts[start].id)
        else:
            concepts[start].related.append((kind, concepts[end].id))
    if not kinds_stated and _is_upside_down(graph):
        raise InvalidInput(
            "The graph branches out as a tree does from its top, but edges must lead to broader concepts. "
            "Reverse it, or give its edges the kind 'narrower' (or 'broader', if they are right)."
        )
    ontology.concepts = list(concepts.values())
    for name in OPTIONS:
        set_option(ontology, name, graph.graph.get(name))
    return ontology


def _is_upside_down(graph: nx.DiGraph) -> bool:
    """Whether a graph is a forest in which a few concepts would have all the rest above them."""
    incoming = [degree for _, degree in graph.in_degree()]
    ends = sum(degree == 0 for _, degree in graph.out_degree())
    return ends >= 4 and max(incoming) == 1 and 0 < 3 * incoming.count(0) <= ends


def written(ontology: Ontology) -> str:
    """GraphML has no lists, so those are written as JSON."""
    graph = to_networkx(ontology)
    graph.graph = {"superconcept": json.dumps(graph.graph)}
    for _, data in graph.nodes(data=True):
        data.update(
            {key: json.dumps(data[key], ensure_ascii=False) for key in _LISTS}, name=str(data["name"])
        )
    with io.BytesIO() as stream:
        nx.write_graphml(graph, stream, named_key_ids=True)
        return stream.getvalue().decode()


def read_graphml(source: Source, options: OntologyOptions) -> Ontology:
    try:
        read = nx.read_graphml(io.BytesIO(plain_xml(source)), force_multigraph=True)
    except (nx.NetworkXError, ValueError, KeyError, SyntaxError) as error:
        raise source.error(f"the GraphML cannot be read ({error}). Mend it.") from error
    graph = nx.MultiDiGraph(**read.graph) if read.is_directed() else nx.MultiGraph()
    graph.add_nodes_from(read.nodes(data=True))
    # Without the edges' ids, which editors number freely and which as keys would be kinds of link.
    graph.add_edges_from(read.edges(data=True))
    for node, data in graph.nodes(data=True) if "superconcept" in graph.graph else ():
        try:
            data.update({key: json.loads(data[key]) for key in _LISTS if key in data})
        except (ValueError, TypeError, RecursionError) as error:
            raise source.error(f"the node {shown(node)} has a list that is not JSON. Mend it.") from error
    ontology = from_networkx(graph)
    set_options(ontology, graph.graph.get("superconcept", "{}"))
    return ontology


def _concept(node: Any, data: dict[str, Any], ontology: Ontology) -> Concept:
    key = str(node)
    name = text_of(data.get("name", data.get("label"))) or key
    synonyms = [name, *texts_of(data.get("synonyms"))]
    for line in data["synonym"] if isinstance(data.get("synonym"), list) else ():  # as obonet keeps them
        text, broad = obo.synonym(str(line)) or (str(line), False)
        if broad:
            note(ontology.notes, "broad synonym", text)
        else:
            synonyms.append(text)
    related = data["related"] if isinstance(data.get("related"), list) else texts_of(data.get("related"))
    return Concept(
        key,
        name,
        synonyms if truth("matched", data.get("matched", True)) else [],
        related=[_link(item) for item in related],
        tree_numbers=texts_of(data.get("tree_numbers")),
    )


def _link(item: Any) -> tuple[str, str]:
    pair = isinstance(item, list | tuple) and len(item) == 2
    return (str(item[0]), str(item[1])) if pair else (RELATED, str(item))
