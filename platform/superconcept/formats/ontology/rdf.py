"""SKOS and SKOS-XL thesauri, and RDFS and OWL class hierarchies."""

import re
from collections.abc import Iterable, Iterator, Sequence
from urllib.parse import unquote

from superconcept.core.errors import InvalidInput
from superconcept.core.ontology import Concept, Ontology
from superconcept.core.options.ontology import OntologyOptions
from superconcept.formats.ontology.camel_case import spaced
from superconcept.formats.ontology.checks import RELATED
from superconcept.formats.ontology.equivalents import share_parents
from superconcept.formats.ontology.languages import (
    OTHER_LANGUAGE,
    choose_language,
    in_language,
    other_languages,
)
from superconcept.formats.ontology.obo import short_id
from superconcept.formats.ontology.options import set_options
from superconcept.formats.ontology.rdf_terms import (
    BLANK,
    BROADER,
    CLASSES,
    LABELS,
    NARROWER,
    OBO,
    OURS,
    OWL,
    PREDECESSOR,
    RDF,
    RDFS,
    SKOS,
    SKOSXL,
    SUCCESSOR,
    VOCABULARIES,
)
from superconcept.formats.ontology.transitive import add_unimplied_links
from superconcept.formats.ontology.triples import Texts, Triples
from superconcept.formats.sources import Source, note


def read(sources: Sequence[Source], options: OntologyOptions) -> Ontology:
    """Several files are one graph, so one may hold the labels and another the links."""
    return _Reader(Triples(sources)).ontology(options.language)


def _local_name(iri: str) -> str:
    return re.split("[/#]", iri.rstrip("/#"))[-1]


class _Reader:
    def __init__(self, triples: Triples) -> None:
        self.triples = triples
        self.notes: dict[str, list[str]] = {}
        self.language = ""
        statements = ((triples.texts[predicate], triples.links[predicate]) for predicate in LABELS)
        self.label_statements = [pair for pair in statements if any(pair)]
        self.ids = {node: texts[0][0] for node, texts in triples.texts[OURS + "id"].items()}

    def ontology(self, language: str | None) -> Ontology:
        nodes = self._nodes()
        obsolete = self._obsolete(set(nodes))
        nodes = [node for node in nodes if node not in obsolete]
        if not nodes:
            raise InvalidInput("it has no skos:Concept, owl:Class or rdfs:Class in use. Check the file.")
        exported = [texts[0][0] for texts in self.triples.texts[OURS + "options"].values()]
        # The options say the language, and their meaning depends on the ids.
        ontology = Ontology([Concept(self._id(node), "") for node in nodes], notes=self.notes)
        for packed in exported:
            set_options(ontology, packed)
        labels = {node: self._tagged_labels(node) for node in nodes}
        tags = {tag for tagged in labels.values() for texts in tagged for _, tag in texts}
        ontology.language = self.language = choose_language(language, tags, ontology.language)

        concepts = {node: self._concept(node, self._labels(labels[node])) for node in nodes}
        ontology.concepts = list(concepts.values())
        self._add_inferred_links(concepts)
        self._add_former_ids(ontology.former_ids, obsolete, concepts)
        if not tags and not exported:
            self._name_after_iris(ontology.concepts)
        self.notes["obsolete"] = [self._id(node) for node in obsolete]
        self.notes["import not followed"] = [other for _, other in self.triples.pairs(OWL + "imports")]
        self.notes["unused property"] = self.triples.unread_about(set(nodes))
        self.notes[OTHER_LANGUAGE] = other_languages(self.language, tags)
        return ontology

    def _name_after_iris(self, concepts: list[Concept]) -> None:
        for concept in concepts:
            concept.name = spaced(unquote(_local_name(concept.id))).replace("_", " ")
            concept.synonyms = [concept.name]
            note(self.notes, "named after its IRI", concept.id)

    def _add_inferred_links(self, concepts: dict[str, Concept]) -> None:
        """The broader links that are not stated as such, or not by the narrower concept."""
        pairs = self.triples.pairs
        for parent, child in pairs(*NARROWER):
            if child in concepts:
                concepts[child].broader.append(self._id(parent))
        for child, parent in self._upwards(SKOS + "broadMatch", SKOS + "narrowMatch"):
            if child in concepts and parent in concepts:
                concepts[child].broader.append(self._id(parent))
            else:
                note(
                    self.notes,
                    "mapping to another vocabulary",
                    self._id(parent if child in concepts else child),
                )
        transitive = self._upwards(SKOS + "broaderTransitive", SKOS + "narrowerTransitive")
        add_unimplied_links(concepts.values(), [(self._id(a), self._id(b)) for a, b in transitive])
        same = [pair for pair in pairs(OWL + "equivalentClass") if not any(n.startswith(BLANK) for n in pair)]
        share_parents(list(concepts.values()), [(self._id(one), self._id(other)) for one, other in same])

    def _upwards(self, up: str, down: str) -> list[tuple[str, str]]:
        """Pairs of a lower and a higher node, from a property and its inverse."""
        return [*self.triples.pairs(up), *((below, above) for above, below in self.triples.pairs(down))]

    def _add_former_ids(
        self, former_ids: dict[str, list[str]], obsolete: Iterable[str], concepts: Iterable[str]
    ) -> None:
        for node in obsolete:
            former_ids.setdefault(self._id(node), []).extend(self._named_ids(node, SUCCESSOR))
        for node in (*concepts, *obsolete):
            for former in self._named_ids(node, PREDECESSOR):
                former_ids.setdefault(former, []).append(self._id(node))

    def _named_ids(self, node: str, predicates: Sequence[str]) -> list[str]:
        """The ids that some properties give, as IRIs or as text such as ``GO:0005575``."""
        linked = [self._id(other) for p in predicates for other in self.triples.objects(node, p)]
        written = [text.strip() for p in predicates for text in self.triples.values(node, p)]
        return linked + [short_id(text) for text in written if text]

    def _id(self, node: str) -> str:
        if (found := self.ids.get(node)) is None:
            # The parser names blank nodes at random, and an id must be the same on every load.
            found = self.ids[node] = f"{BLANK}{len(self.ids)}" if node.startswith(BLANK) else short_id(node)
        return found

    def _obsolete(self, concepts: set[str]) -> dict[str, None]:
        pairs, flags = self.triples.pairs, self.triples.texts[OWL + "deprecated"]
        nodes = [node for node, texts in flags.items() if texts[0][0].strip().lower() in ("true", "1")]
        nodes += [node for node, kind in pairs(RDF + "type") if kind == OWL + "DeprecatedClass"]
        nodes += [node for node, above in pairs(RDFS + "subClassOf") if above == OBO + "ObsoleteClass"]
        nodes += [
            node for node, successor in pairs(*SUCCESSOR) if successor in concepts and successor != node
        ]
        return dict.fromkeys(node for node in nodes if not self._is_other_thing(node))

    def _is_other_thing(self, node: str) -> bool:
        """Whether a node is typed as a scheme, a collection, a property or the like, and as no concept."""
        types = self.triples.objects(node, RDF + "type")
        if SKOS + "Concept" in types or not CLASSES.isdisjoint(types):
            return False
        return any(t.startswith(VOCABULARIES) and not t.endswith(("Individual", "#Thing")) for t in types)

    def _nodes(self) -> list[str]:
        """The nodes that are concepts, in the order of the file."""
        links, types = self.triples.links, self.triples.links[RDF + "type"]
        kinds = self._below([SKOS + "Concept"])
        concepts = {node for node, its in types.items() if not kinds.isdisjoint(its)}
        # SKOS makes a concept of whatever has one of its labels or links, and of whatever is narrower.
        implied = [*self.triples.texts[SKOS + "prefLabel"], *links[SKOSXL + "prefLabel"]]
        implied += [node for predicate in (*BROADER, *NARROWER) for node in links[predicate]]
        narrower = [node for p in NARROWER for children in links[p].values() for node in children]
        classes = {node for node, its in types.items() if not CLASSES.isdisjoint(its)}
        classes.update(links[RDFS + "subClassOf"], links[OWL + "equivalentClass"])
        concepts.update(n for n in {*implied, *narrower} - concepts - classes if not self._is_other_thing(n))
        # A class that only says what sort of thing the concepts are is not one of them.
        sorts = kinds | self._below(name for name in (SKOS + "Collection", SKOS + "ConceptScheme"))
        if len(concepts) >= len(classes):
            sorts.update(kind for node in concepts for kind in types.get(node, ()))
        concepts.update(node for node in classes - sorts if not node.startswith((BLANK, *VOCABULARIES)))
        return [node for node in dict.fromkeys([*self.triples.subjects, *narrower]) if node in concepts]

    def _below(self, tops: Iterable[str]) -> set[str]:
        """These classes and all their subclasses."""
        children: dict[str, list[str]] = {}
        for child, parents in self.triples.links[RDFS + "subClassOf"].items():
            for parent in parents:
                children.setdefault(parent, []).append(child)
        found, waiting = set(), list(tops)
        while waiting:
            found.add(node := waiting.pop())
            waiting += children.pop(node, ())
        return found

    def _concept(self, node: str, labels: list[str]) -> Concept:
        triples = self.triples
        concept = Concept(self._id(node), labels[0] if labels else "", labels)
        if triples.values(node, OURS + "matched") in (["false"], ["0"]):
            concept.synonyms = []
        if broad := triples.texts[OBO + "hasBroadSynonym"].get(node):
            self.notes.setdefault("broad synonym", []).extend(in_language(self.language, broad))
        concept.tree_numbers = triples.values(node, OURS + "treeNumber")
        concept.broader = [self._id(parent) for p in BROADER for parent in triples.objects(node, p)]
        for predicate, other in triples.related.get(node, ()):
            kind = RELATED if predicate.startswith(SKOS) else unquote(predicate.rpartition(":")[2])
            concept.related.append((kind, self._id(other)))
        self._add_class_links(node, concept)
        return concept

    def _labels(self, tagged: Sequence[Texts]) -> list[str]:
        return [label for texts in tagged for label in in_language(self.language, texts)]

    def _tagged_labels(self, node: str) -> list[Texts]:
        """A node's labels in every language, for each property that gives it some."""
        texts, tagged = self.triples.texts, []
        for literals, resources in self.label_statements:
            found = literals.get(node, [])
            for label in resources.get(node, ()):  # of SKOS-XL or early oboInOwl
                found = found + (
                    texts[SKOSXL + "literalForm"].get(label) or texts[RDFS + "label"].get(label, [])
                )
            if found:
                tagged.append(found)
        return tagged

    def _add_class_links(self, node: str, concept: Concept) -> None:
        """Named superclasses and members of intersections are broader; existential restrictions related."""
        objects = self.triples.objects
        waiting = list(objects(node, RDFS + "subClassOf"))
        waiting += [same for same in objects(node, OWL + "equivalentClass") if same.startswith(BLANK)]
        visited: set[str] = set()
        waiting += self._members(node, visited)
        for above in waiting:  # grows as intersections are opened
            if not above.startswith(BLANK):
                if not above.startswith(VOCABULARIES):
                    concept.broader.append(self._id(above))
                continue
            waiting += self._members(above, visited)
            for relation in objects(above, OWL + "onProperty"):
                for other in objects(above, OWL + "someValuesFrom"):
                    if not (other.startswith((BLANK, "http://www.w3.org/")) or relation.startswith(BLANK)):
                        concept.related.append((self._kind(relation), self._id(other)))

    def _members(self, node: str, visited: set[str]) -> Iterator[str]:
        """The members of the intersection that a node is, if it is one."""
        cells = self.triples.objects(node, OWL + "intersectionOf")
        while cells and cells[0] not in visited:
            visited.add(cells[0])
            yield from self.triples.objects(cells[0], RDF + "first")
            cells = self.triples.objects(cells[0], RDF + "rest")

    def _kind(self, relation: str) -> str:
        names = self.triples.values(relation, OBO + "shorthand") or self._labels(
            self._tagged_labels(relation)
        )
        return " ".join(names[0].split()) if names and names[0].strip() else _local_name(short_id(relation))
