"""SKOS and SKOS-XL thesauri, and RDFS and OWL class hierarchies."""

import re
from collections.abc import Iterable, Iterator
from urllib.parse import unquote

from superconcept.core.errors import listing
from superconcept.core.ontology import Concept, Ontology
from superconcept.formats.ontology.checks import RELATED
from superconcept.formats.ontology.obo import short_id
from superconcept.formats.ontology.options import set_options
from superconcept.formats.ontology.triples import BLANK, OBO, OURS, OWL, RDF, RDFS, SKOS, SKOSXL, Triples
from superconcept.formats.sources import Source, note

# In the order in which they supply the name.
_LABELS = (
    SKOS + "prefLabel",
    SKOSXL + "prefLabel",
    RDFS + "label",
    SKOS + "altLabel",
    SKOSXL + "altLabel",
    OBO + "hasExactSynonym",
    OBO + "hasSynonym",
    "http://purl.obolibrary.org/obo/IAO_0000118",  # alternative term
    "http://www.ebi.ac.uk/efo/alternative_term",
    "http://ncicb.nci.nih.gov/xml/owl/EVS/Thesaurus.owl#P90",  # full synonym
    OBO + "hasNarrowSynonym",
    OBO + "hasRelatedSynonym",
    SKOS + "hiddenLabel",
    SKOSXL + "hiddenLabel",
)
_THESAURUS = "http://purl.org/iso25964/skos-thes#"
_BROADER = (SKOS + "broader", _THESAURUS + "broaderGeneric", _THESAURUS + "broaderInstantial")
_NARROWER = (SKOS + "narrower", _THESAURUS + "narrowerGeneric", _THESAURUS + "narrowerInstantial")
_PREDICATES = {
    *_LABELS,
    *_BROADER,
    *_NARROWER,
    *(RDF + name for name in ("type", "first", "rest")),
    *(OWL + name for name in ("equivalentClass", "intersectionOf", "onProperty", "someValuesFrom")),
    *(OURS + name for name in ("id", "matched", "treeNumber", "options")),
    OWL + "deprecated",
    OWL + "imports",
    RDFS + "subClassOf",
    SKOS + "broaderTransitive",
    SKOSXL + "literalForm",
    OBO + "hasBroadSynonym",
    OBO + "shorthand",
}
_CLASSES = {OWL + "Class", RDFS + "Class", OWL + "DeprecatedClass"}
# Terms of the languages that ontologies are written in, which files often declare again.
_VOCABULARIES = (RDF, RDFS, OWL, SKOS, SKOSXL, OBO, _THESAURUS, "http://purl.org/dc/")


def read(source: Source, syntax: str, language: str | None) -> Ontology:
    triples = Triples(source, syntax, _PREDICATES)
    ontology = Ontology([])
    for texts in triples.texts[OURS + "options"].values():
        set_options(ontology, texts[0][0])
    ontology.language = language or ontology.language
    reader = _Reader(triples, ontology)
    ontology.concepts = reader.concepts()
    if not ontology.concepts:
        raise source.error("it has no skos:Concept, owl:Class or rdfs:Class in use. Check the file.")
    if not reader.labelled and reader.other_languages:
        raise source.error(
            f"no label is in the language {ontology.language!r}; it has "
            f"{listing(sorted(reader.other_languages), 30)}. Choose one with --language."
        )
    if not reader.labelled and not triples.texts[OURS + "options"]:
        for concept in ontology.concepts:
            concept.name = re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", unquote(_local_name(concept.id)))
            concept.synonyms = [concept.name]
            note(ontology.notes, "named after its IRI", concept.id)
    return ontology


def _local_name(iri: str) -> str:
    return re.split("[/#]", iri.rstrip("/#"))[-1]


class _Reader:
    def __init__(self, triples: Triples, ontology: Ontology) -> None:
        self.triples, self.notes = triples, ontology.notes
        self.language = ontology.language.lower()
        self.primary = self.language.partition("-")[0]
        self.label_predicates = [p for p in _LABELS if triples.texts[p] or triples.links[p]]
        self.labelled = False
        self.other_languages: set[str] = set()
        self.ids = {node: texts[0][0] for node, texts in triples.texts[OURS + "id"].items()}

    def concepts(self) -> list[Concept]:
        links = self.triples.links
        for imported in links[OWL + "imports"].values():
            self.notes.setdefault("import not followed", []).extend(imported)
        obsolete = self._obsolete()
        self.notes["obsolete"] = [self._id(node) for node in obsolete]
        concepts = {node: self._concept(node) for node in self._nodes() if node not in obsolete}
        for predicate in _NARROWER:
            for parent, children in links[predicate].items():
                for child in children:
                    if child in concepts:
                        concepts[child].broader.append(self._id(parent))
        # A file that gives direct links adds the transitive ones only as a convenience.
        if not any(concept.broader for concept in concepts.values()):
            for node, parents in links[SKOS + "broaderTransitive"].items():
                if node in concepts:
                    concepts[node].broader = [self._id(parent) for parent in parents]
        return list(concepts.values())

    def _id(self, node: str) -> str:
        if (found := self.ids.get(node)) is None:
            # The parser names blank nodes at random, and an id must be the same on every load.
            found = self.ids[node] = f"{BLANK}{len(self.ids)}" if node.startswith(BLANK) else short_id(node)
        return found

    def _obsolete(self) -> dict[str, None]:
        links, flags = self.triples.links, self.triples.texts[OWL + "deprecated"]
        nodes = [node for node, texts in flags.items() if texts[0][0].strip().lower() in ("true", "1")]
        nodes += [node for node, types in links[RDF + "type"].items() if OWL + "DeprecatedClass" in types]
        nodes += [
            node for node, above in links[RDFS + "subClassOf"].items() if OBO + "ObsoleteClass" in above
        ]
        return dict.fromkeys(node for node in nodes if not self._is_other_thing(node))

    def _is_other_thing(self, node: str) -> bool:
        """Whether a node is typed as a scheme, a collection, a property or the like, and as no concept."""
        types = self.triples.objects(node, RDF + "type")
        if SKOS + "Concept" in types or not _CLASSES.isdisjoint(types):
            return False
        return any(t.startswith(_VOCABULARIES) and not t.endswith(("Individual", "#Thing")) for t in types)

    def _nodes(self) -> list[str]:
        """The nodes that are concepts, in the order of the file."""
        links, types = self.triples.links, self.triples.links[RDF + "type"]
        kinds = self._below([SKOS + "Concept"])
        concepts = {node for node, its in types.items() if not kinds.isdisjoint(its)}
        # SKOS makes a concept of whatever has one of its labels or links, and of whatever is narrower.
        implied = [*self.triples.texts[SKOS + "prefLabel"], *links[SKOSXL + "prefLabel"]]
        implied += [node for predicate in (*_BROADER, *_NARROWER) for node in links[predicate]]
        narrower = [node for p in _NARROWER for children in links[p].values() for node in children]
        classes = {node for node, its in types.items() if not _CLASSES.isdisjoint(its)}
        classes.update(links[RDFS + "subClassOf"], links[OWL + "equivalentClass"])
        concepts.update(n for n in {*implied, *narrower} - concepts - classes if not self._is_other_thing(n))
        # A class that only says what sort of thing the concepts are is not one of them.
        sorts = kinds | self._below(name for name in (SKOS + "Collection", SKOS + "ConceptScheme"))
        if len(concepts) >= len(classes):
            sorts.update(kind for node in concepts for kind in types.get(node, ()))
        concepts.update(node for node in classes - sorts if not node.startswith((BLANK, *_VOCABULARIES)))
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

    def _concept(self, node: str) -> Concept:
        triples, labels = self.triples, self._labels(node)
        self.labelled |= bool(labels)
        concept = Concept(self._id(node), labels[0] if labels else "", labels)
        if triples.values(node, OURS + "matched") in (["false"], ["0"]):
            concept.synonyms = []
        for label in self._in_language(triples.texts[OBO + "hasBroadSynonym"].get(node, [])):
            note(self.notes, "broad synonym", label)
        concept.tree_numbers = triples.values(node, OURS + "treeNumber")
        concept.broader = [self._id(parent) for p in _BROADER for parent in triples.objects(node, p)]
        for predicate, other in triples.related.get(node, ()):
            kind = RELATED if predicate.startswith(SKOS) else unquote(predicate.rpartition(":")[2])
            concept.related.append((kind, self._id(other)))
        self._add_class_links(node, concept)
        return concept

    def _labels(self, node: str) -> list[str]:
        texts, labels = self.triples.texts, []
        for predicate in self.label_predicates:
            found = texts[predicate].get(node, [])
            for label in self.triples.objects(node, predicate):  # a resource of SKOS-XL or early oboInOwl
                found = found + (
                    texts[SKOSXL + "literalForm"].get(label) or texts[RDFS + "label"].get(label, [])
                )
            if found:
                labels += self._in_language(found)
        return labels

    def _in_language(self, texts: list[tuple[str, str]]) -> list[str]:
        """The texts with the very tag asked for, then those of its other regions and those with none."""
        exact, others = [], []
        for text, tag in texts:
            if (tag := tag.lower()) == self.language:
                exact.append(text)
            elif (primary := tag.partition("-")[0]) in (self.primary, "", "und", "mul", "zxx"):
                others.append(text)
            else:
                self.other_languages.add(primary)
        return exact + others

    def _add_class_links(self, node: str, concept: Concept) -> None:
        """Named superclasses and members of intersections are broader; existential restrictions related."""
        objects = self.triples.objects
        waiting = list(objects(node, RDFS + "subClassOf"))
        for same in objects(node, OWL + "equivalentClass"):
            if same.startswith(BLANK):
                waiting.append(same)
            else:
                concept.related.append(("equivalent", self._id(same)))
        visited: set[str] = set()
        waiting += self._members(node, visited)
        for above in waiting:  # grows as intersections are opened
            if not above.startswith(BLANK):
                if not above.startswith(_VOCABULARIES):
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
        names = self.triples.values(relation, OBO + "shorthand") or self._labels(relation)
        return " ".join(names[0].split()) if names and names[0].strip() else _local_name(short_id(relation))
