"""Ontologies in and out: which format a file has, and which module deals with it."""

import os
import re
import sys
from dataclasses import replace
from typing import Any

from superconcept.core.errors import SuperconceptError
from superconcept.core.ontology import Ontology
from superconcept.formats.markup import root_name
from superconcept.formats.ontology import mesh, obo
from superconcept.formats.ontology.checks import checked, language_tag
from superconcept.formats.sources import Source, suffix_of

_ROOTS = {"DescriptorRecordSet": "mesh", "DescriptorRecord": "mesh", "RDF": "rdfxml", "graphml": "graphml"}
_SUFFIXES = {
    **dict.fromkeys([".yaml", ".yml"], "yaml"),
    **dict.fromkeys([".csv", ".tsv", ".tab"], "table"),
    **dict.fromkeys([".ttl", ".nt", ".n3", ".trig"], "turtle"),
    ".nq": "nquads",
    ".jsonld": "jsonld",
    ".obo": "obo",
}
_OPENINGS = {
    "ascii": r"\A\*NEWRECORD\s*$",
    "obo": r"^(format-version:|\[Term\])",
    "jsonld": r'(?s)\A[\[{].*"@(context|id|graph)"',
    "turtle": r"(?i)^[ \t]*(@?prefix\s+[\w.-]*:\s*<|@?base\s+<"
    r"|(<[^\s<>]*>|_:\S+)\s+(<[^\s<>]*:[^\s<>]*>|a)\s)",
    "owl": r"^(Prefix|Ontology)(\(|: +[\w-]*:? *<)",
    "yaml": r"""^(---|- +\S|["']?concepts["']?:)|\A[\[{]""",
}


def read_ontology(source: Any, *, language: str | None = None, encoding: str | None = None) -> Ontology:
    """The checked ontology in a file, a NetworkX graph or an ``Ontology``.

    ``language`` picks among labels in several languages, and tells the annotator how words inflect.
    None means the language that the source states, and otherwise English.
    """
    language = language_tag(language) if language else None
    networkx = sys.modules.get("networkx")
    if isinstance(source, str | os.PathLike):
        file = Source.at(source, encoding)
        try:
            return _finished(_read(file, language), language)
        except SuperconceptError as error:
            if str(error).startswith(file.name):
                raise
            raise file.error(str(error)) from error
    if networkx and isinstance(source, networkx.Graph):
        from superconcept.formats.ontology.networks import from_networkx

        return _finished(from_networkx(source), language)
    if isinstance(source, Ontology):
        return _finished(source, language)
    raise SuperconceptError(f"An ontology is a path or a NetworkX graph, not a {type(source).__name__}.")


def write_ontology(ontology: Ontology, path: str | os.PathLike[str]) -> None:
    """Export as SKOS Turtle, YAML or GraphML, by the suffix. Reading the file gives an equal ontology."""
    from superconcept.core.outputs import replacing

    suffix = suffix_of(os.fspath(path))
    if suffix == ".ttl":
        from superconcept.formats.export.skos import written
    elif suffix in (".yaml", ".yml"):
        from superconcept.formats.ontology.yaml_format import written
    elif suffix == ".graphml":
        from superconcept.formats.ontology.networks import written
    else:
        raise SuperconceptError(f"The name {path} says no format. End it in .ttl (SKOS), .yaml or .graphml.")
    content = written(checked(ontology)).encode()
    with replacing(path) as stream:
        stream.write(content)


def _finished(ontology: Ontology, language: str | None) -> Ontology:
    return checked(replace(ontology, language=language or ontology.language))


def _read(source: Source, language: str | None) -> Ontology:
    kind = _format(source)
    if kind in ("turtle", "nquads", "rdfxml", "jsonld"):
        from superconcept.formats.ontology import rdf

        return rdf.read(source, kind, language)
    if kind == "yaml":
        from superconcept.formats.ontology import yaml_format

        return yaml_format.read(source)
    if kind == "graphml":
        from superconcept.formats.ontology import networks

        return networks.read_graphml(source)
    if kind == "table":
        from superconcept.formats.ontology import concept_tables

        return concept_tables.read(source, language or "en")
    if kind == "owl":
        raise source.error("this syntax of OWL is not read. Save the ontology as RDF/XML or Turtle.")
    readers = {"mesh": mesh.read_xml, "ascii": mesh.read_ascii, "trees": mesh.read_trees, "obo": obo.read}
    return readers[kind](source)


def _format(source: Source) -> str:
    from superconcept.formats.sheets import is_workbook

    if is_workbook(source):
        return "table"
    if source.magic.startswith(b"PK\3\4") or source.magic[257:262] == b"ustar":
        raise source.error("this is an archive. Unpack it and load the ontology's own file.")
    root = root_name(source)
    if root in _ROOTS:
        return _ROOTS[root]
    source.require_text()
    if source.suffix in _SUFFIXES:
        return _SUFFIXES[source.suffix]
    if root == "Ontology":
        return "rdfxml" if "rdf:about" in source.head else "owl"
    if mesh.TREE_LINE.fullmatch(source.head.splitlines()[0]):
        return "trees"
    for kind, opening in _OPENINGS.items():
        if re.search(opening, source.head, re.MULTILINE):
            return kind
    if root and "rdf-syntax-ns#" in source.head:
        return "rdfxml"
    if not root and source.suffix in ("", ".txt"):
        return "table"
    raise source.error(
        f"{f'XML that begins with <{root}>' if root else 'this'} is in no format that is read. "
        "Load MeSH descriptors, SKOS, RDFS, OWL, OBO, YAML, GraphML, or a CSV, TSV or xlsx table."
    )
