"""The JSON in which the IPTC publishes its NewsCodes, such as Media Topics."""

from superconcept.core.ontology import Concept, Ontology
from superconcept.core.options.ontology import OntologyOptions
from superconcept.formats.ontology.checks import RELATED
from superconcept.formats.ontology.json_values import Object, document, items, member, text
from superconcept.formats.ontology.languages import (
    OTHER_LANGUAGE,
    choose_language,
    in_language,
    other_languages,
)
from superconcept.formats.sources import Source, note


def read(source: Source, options: OntologyOptions) -> Ontology:
    entries = items(document(source), "conceptSet")
    tags = {tag for entry in entries for tag in member(entry, "prefLabel")}
    language = choose_language(options.language, tags)
    ontology = Ontology([], language, notes={OTHER_LANGUAGE: other_languages(language, tags)})
    uri_of = {text(entry, "qcode"): text(entry, "uri") for entry in entries}

    def linked(entry: Object, key: str) -> list[str]:
        """A link gives a URI, or a short code such as ``medtop:20000002``."""
        return [uri_of.get(other, other) for other in items(entry, key, str)]

    children = []
    for number, entry in enumerate(entries, 1):
        if not (uri := text(entry, "uri")):
            raise source.error(f"concept {number} has no uri.")
        if entry.get("retired"):
            note(ontology.notes, "obsolete", uri)
            ontology.former_ids[uri] = []
            continue
        names = member(entry, "prefLabel")
        labels = in_language(language, [(text(names, tag), tag) for tag in names])
        related = [(RELATED, other) for other in linked(entry, "related")]
        name = labels[0] if labels else ""
        ontology.concepts.append(Concept(uri, name, labels, linked(entry, "broader"), related))
        children += [(child, uri) for child in linked(entry, "narrower")]
    by_uri = {concept.id: concept for concept in ontology.concepts}
    for child, parent in children:
        if child in by_uri:
            by_uri[child].broader.append(parent)
    return ontology
