"""The statements of RDF files that bear on labels and links, by predicate and subject."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

import pyoxigraph as ox

from superconcept.formats import limits
from superconcept.formats.markup import has_doctype, plain_xml, root_name
from superconcept.formats.ontology.rdf_terms import RDFS, READ, VOCABULARIES, is_annotation, is_related
from superconcept.formats.sources import BLOCK, Source

Texts = list[tuple[str, str]]  # literals, each with its language tag

_SYNTAXES = {
    "turtle": ("Turtle", ox.RdfFormat.TRIG),  # which contains Turtle and N-Triples
    "nquads": ("N-Quads", ox.RdfFormat.N_QUADS),
    "rdfxml": ("RDF/XML", ox.RdfFormat.RDF_XML),
    "jsonld": ("JSON-LD", ox.RdfFormat.JSON_LD),
}
_BASE = "file:///"  # for relative IRIs; fixed, so that ids do not depend on where the file lies
_PADDED = re.compile(rf"{_BASE}\s+(\w[\w+.-]*:.*)", re.DOTALL)
_DECLARED = re.compile(r"<\?xml[^>]*encoding\s*=\s*[\"'](?!utf-8)", re.IGNORECASE)
# Triple terms are all that the parser reads by recursion. They nest in the last place only, so end together.
_TOO_DEEP = re.compile(rb"\)>>(?:\s*\)>>){%d}" % limits.NESTING)
_SAMPLED_SUBJECTS = 100  # enough to tell whether an unread property describes concepts


class Triples:
    """``links`` and ``texts`` map predicate to subject to objects, in the order of the files.

    Blank nodes begin with ``BLANK``. A statement with a sub-property of a property that is read is filed
    under that property.
    """

    def __init__(self, sources: Sequence[Source]) -> None:
        self._collect(sources, {})
        # A sub-property may be declared after its use, so it takes a second pass. Few files need one.
        if counts_as := {own: read for own in self.unread if (read := self._read_superproperty(own))}:
            self._collect(sources, counts_as)

    def objects(self, subject: str, predicate: str) -> list[str]:
        return self.links[predicate].get(subject, [])

    def values(self, subject: str, predicate: str) -> list[str]:
        return [text for text, _ in self.texts[predicate].get(subject, ())]

    def pairs(self, *predicates: str) -> Iterator[tuple[str, str]]:
        """The subject and the object of each link with one of these predicates."""
        for predicate in predicates:
            for subject, objects in self.links[predicate].items():
                yield from ((subject, other) for other in objects)

    def _collect(self, sources: Sequence[Source], counts_as: dict[str, str]) -> None:
        self.links: dict[str, dict[str, list[str]]] = defaultdict(dict)
        self.texts: dict[str, dict[str, Texts]] = defaultdict(dict)
        self.related: dict[str, list[tuple[str, str]]] = {}  # subject -> (predicate, object)
        self.subjects: dict[str, None] = {}
        self.unread: dict[str, set[str]] = {}  # predicate -> some of its subjects
        for source in sources:
            for quad in _quads(source, _syntax(source)):
                predicate = quad.predicate.value
                if predicate in READ:
                    self._add(predicate, quad)
                elif (sample := self.unread.get(predicate)) is not None:
                    if len(sample) < _SAMPLED_SUBJECTS:
                        sample.add(_node(quad.subject))
                elif predicate in counts_as or is_related(predicate):
                    self._add(counts_as.get(predicate, predicate), quad)
                else:
                    self.unread[predicate] = {_node(quad.subject)}

    def _add(self, predicate: str, quad: Any) -> None:
        subject, value = _node(quad.subject), quad.object
        self.subjects[subject] = None
        if type(value) is ox.Literal:
            self.texts[predicate].setdefault(subject, []).append((value.value, value.language or ""))
        elif type(value) is ox.Triple:
            return
        elif predicate in READ:
            self.links[predicate].setdefault(subject, []).append(_node(value))
        else:
            self.related.setdefault(subject, []).append((predicate, _node(value)))

    def unread_about(self, nodes: set[str]) -> list[str]:
        """The properties of these nodes that were not read, and that might have been labels or links."""
        about = [predicate for predicate, subjects in self.unread.items() if not nodes.isdisjoint(subjects)]
        return [predicate for predicate in about if not is_annotation(predicate)]

    def _read_superproperty(self, predicate: str) -> str | None:
        """The nearest property above this one that is read. The standard ones keep their own meaning."""
        if predicate.startswith(VOCABULARIES):
            return None
        reached = [predicate]
        for own in reached:  # grows as it goes up
            if own in READ or is_related(own):
                return own
            reached += [above for above in self.objects(own, RDFS + "subPropertyOf") if above not in reached]
        return None


def _node(term: Any) -> str:
    """A node's IRI, without the white space that editors leave in attributes, or a blank node's label."""
    if type(term) is not ox.NamedNode:
        return str(term)
    iri: str = term.value
    if iri.startswith(_BASE) and (padded := _PADDED.match(iri)):  # which the parser took for a relative IRI
        iri = padded[1]
    return iri.rstrip()


def _syntax(source: Source) -> str:
    if root_name(source) and "xmlns" in source.head:  # N-Triples may begin as XML does, with <a:b>
        return "rdfxml"
    if source.suffix == ".jsonld" or re.match(r'(\[\s*)?\{\s*"', source.head):
        return "jsonld"
    return "nquads" if source.suffix == ".nq" else "turtle"


def _quads(source: Source, syntax: str) -> Iterator[Any]:
    name, form = _SYNTAXES[syntax]
    options: dict[str, Any] = {"format": form, "base_iri": _BASE, "lenient": True, "rename_blank_nodes": True}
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
