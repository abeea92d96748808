"""Annif's vocabularies in TSV: a URI, a label and perhaps a notation, without a header."""

import re

from superconcept.core.ontology import Concept, Ontology
from superconcept.core.options.ontology import OntologyOptions
from superconcept.formats.sources import Source, note

_URI = re.compile(r"<[^<>\s]+>|(?:https?://|urn:)\S+")
# Tab-separated N-Triples begin alike, but go on with another IRI.
_OPENING = re.compile(rf'"?({_URI.pattern})"? *\t(?! *<[^<>\s]+>)')


def is_vocabulary(source: Source) -> bool:
    return source.suffix not in (".ttl", ".n3", ".trig") and bool(_OPENING.match(source.head))


def read(source: Source, options: OntologyOptions) -> Ontology:
    ontology = Ontology([])
    for number, line in enumerate(source.lines(), 1):
        if not line.strip():
            continue
        uri, *rest = _cells(line)
        if not rest or not _URI.fullmatch(uri):
            raise source.error("expected a <URI>, a tab and a label.", number)
        ontology.concepts.append(Concept(uri.strip("<>"), rest[0], [rest[0]]))
        if any(rest[1:]):
            note(ontology.notes, "unused column", "after the label")
    return ontology


def _cells(line: str) -> list[str]:
    """Annif leaves a quote as part of the label. A spreadsheet that quotes the URI quotes every cell."""
    cells = [cell.strip() for cell in line.split("\t")]
    return [cell[1:-1].replace('""', '"') for cell in cells] if line.startswith('"') else cells
