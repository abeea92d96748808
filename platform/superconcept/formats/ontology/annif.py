"""Annif's vocabularies in TSV: a URI, a label and perhaps a notation, without a header."""

import re

from superconcept.core.ontology import Concept, Ontology
from superconcept.core.options.ontology import OntologyOptions
from superconcept.formats.sources import Source, note

# Tab-separated N-Triples begin alike, but go on with another IRI.
_LINE = re.compile(r"(?:<([^<>\s]+)>|((?:https?://|urn:)\S+))\t(?!<[^<>\s]+>)([^\t]*)(.*)\s*")


def is_vocabulary(source: Source) -> bool:
    return bool(_LINE.match(source.head))


def read(source: Source, options: OntologyOptions) -> Ontology:
    ontology = Ontology([])
    for number, line in enumerate(source.lines(), 1):
        if found := _LINE.fullmatch(line):
            bracketed, bare, label, rest = found.groups()
            ontology.concepts.append(Concept(bracketed or bare, label, [label]))
            if rest.strip():
                note(ontology.notes, "unused column", "after the label")
        elif line.strip():
            raise source.error("expected a <URI>, a tab and a label.", number)
    return ontology
