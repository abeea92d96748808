"""The statements of an RDF file that bear on labels and links, by predicate and subject."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from typing import Any

import pyoxigraph as ox

from superconcept.formats import limits
from superconcept.formats.markup import has_doctype, plain_xml
from superconcept.formats.sources import BLOCK, Source

RDF = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
RDFS = "http://www.w3.org/2000/01/rdf-schema#"
OWL = "http://www.w3.org/2002/07/owl#"
SKOS = "http://www.w3.org/2004/02/skos/core#"
SKOSXL = "http://www.w3.org/2008/05/skos-xl#"
OBO = "http://www.geneontology.org/formats/oboInOwl#"
OURS = "urn:superconcept:"  # what an export carries beyond SKOS
BLANK = "_:"

_SYNTAXES = {
    "turtle": ("Turtle", ox.RdfFormat.TRIG),  # which contains Turtle and N-Triples
    "nquads": ("N-Quads", ox.RdfFormat.N_QUADS),
    "rdfxml": ("RDF/XML", ox.RdfFormat.RDF_XML),
    "jsonld": ("JSON-LD", ox.RdfFormat.JSON_LD),
}
_BASE = "file:///"  # for relative IRIs; fixed, so that ids do not depend on where the file lies
_DECLARED = re.compile(r"<\?xml[^>]*encoding\s*=\s*[\"'](?!utf-8)", re.IGNORECASE)
# Triple terms are all that the parser reads by recursion. They nest in the last place only, so end together.
_TOO_DEEP = re.compile(rb"\)>>(?:\s*\)>>){%d}" % limits.NESTING)


class Triples:
    """``links`` and ``texts`` map predicate to subject to objects, in the order of the file.

    A text is a pair of the literal and its language tag. Blank nodes begin with ``BLANK``.
    """

    def __init__(self, source: Source, syntax: str, predicates: set[str]) -> None:
        self.links: dict[str, dict[str, list[str]]] = defaultdict(dict)
        self.texts: dict[str, dict[str, list[tuple[str, str]]]] = defaultdict(dict)
        self.related: dict[str, list[tuple[str, str]]] = {}  # subject -> (predicate, object)
        self.subjects: dict[str, None] = {}
        named, literal, blank = ox.NamedNode, ox.Literal, ox.BlankNode
        for quad in _quads(source, syntax):
            predicate = quad.predicate.value
            wanted = predicate in predicates
            if not (wanted or predicate == SKOS + "related" or predicate.startswith(OURS + "related:")):
                continue
            node, value = quad.subject, quad.object
            subject = node.value if type(node) is named else str(node)
            self.subjects[subject] = None
            if type(value) is literal:
                self.texts[predicate].setdefault(subject, []).append((value.value, value.language or ""))
            elif type(value) in (named, blank):
                other = value.value if type(value) is named else str(value)
                if wanted:
                    self.links[predicate].setdefault(subject, []).append(other)
                else:
                    self.related.setdefault(subject, []).append((predicate, other))

    def objects(self, subject: str, predicate: str) -> list[str]:
        return self.links[predicate].get(subject, [])

    def values(self, subject: str, predicate: str) -> list[str]:
        return [text for text, _ in self.texts[predicate].get(subject, ())]


def _quads(source: Source, syntax: str) -> Iterator[Any]:
    name, form = _SYNTAXES[syntax]
    options: dict[str, Any] = {"format": form, "base_iri": _BASE, "lenient": True}
    if syntax in ("turtle", "nquads") and _nests_too_deep(source):
        raise source.error(f"its triple terms are nested more than {limits.NESTING} deep.")
    try:
        if syntax == "rdfxml" and _needs_expanding(source):
            yield from ox.parse(plain_xml(source), **options)
        elif syntax == "jsonld":
            yield from ox.parse(_json_ld(source), **options)
        elif source.encoding:
            yield from ox.parse(source.text(), **options)
        else:
            with source.binary() as stream:
                stream.read(3 if source.magic.startswith(b"\xef\xbb\xbf") else 0)
                yield from ox.parse(stream, **options)
    except (SyntaxError, MemoryError) as error:
        if syntax != "rdfxml":
            sum(1 for _ in source.lines())  # raises a more exact error if the bytes are not text
        cause = re.sub(r"^Parser error [^:]*: ", "", getattr(error, "msg", None) or str(error))[:200]
        advice = "Nothing is fetched, so put the context in the file." if "remote" in cause else "Mend it."
        line = getattr(error, "lineno", None)
        raise source.error(f"the {name} cannot be read ({cause}). {advice}", line) from error


def _nests_too_deep(source: Source) -> bool:
    with source.binary() as stream:
        return any(map(_TOO_DEEP.search, iter(partial(stream.read, BLOCK), b"")))


def _needs_expanding(source: Source) -> bool:
    """Whether XML may have entities, which the RDF parser would not bound, or an encoding it lacks."""
    # The check is needed in any case: the RDF parser takes a file that is cut short for a whole one.
    return bool(source.encoding or _DECLARED.match(source.head) or "\0" in source.head or has_doctype(source))


def _json_ld(source: Source) -> str:
    from superconcept.formats.json_records import parsed

    parsed(text := source.text(), source)  # bounds the nesting
    return text
