"""The table of ontology formats: how each is recognised, read and written."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pkgutil import resolve_name
from typing import Any

from superconcept.core.errors import InvalidInput
from superconcept.core.ontology import Ontology
from superconcept.core.options.declaring import choice
from superconcept.core.options.ontology import OntologyOptions
from superconcept.formats.markup import root_name
from superconcept.formats.ontology import (
    annif,
    concept_tables,
    iptc,
    lookalikes,
    mesh,
    obo,
    obo_graphs,
    path_lists,
)
from superconcept.formats.ontology.combining import combine
from superconcept.formats.ontology.concept_columns import asked_for
from superconcept.formats.sheets import is_workbook
from superconcept.formats.sources import Source, suffix_of

Test = Callable[[Source], object]
Reader = Callable[[Sequence[Source], OntologyOptions], Ontology]
Writer = Callable[[Ontology], str]


@dataclass(frozen=True)
class Format:
    """A format of ontologies. A file is known by its ``signature``, else its suffix, else its ``opening``.

    ``read`` gets all the files of this format in one load, and gives an unchecked ontology.
    """

    name: str
    read: Reader
    signature: Test | None = None  # content that leaves no doubt, whatever the file is called
    suffixes: tuple[str, ...] = ()
    opening: Test | None = None  # content that is typical
    options: tuple[str, ...] = ()  # which it takes, beyond the language and the encoding
    is_tabular: bool = False  # whether it is read as a plain table once columns are named
    write: Writer | None = None
    written_suffixes: tuple[str, ...] = ()


def one_by_one(read: Callable[[Source, OntologyOptions], Ontology]) -> Reader:
    """A ``Format.read`` for files that each make sense alone."""
    return lambda sources, options: combine([read(source, options) for source in sources], options)


def _deferred(name: str) -> Callable[..., Any]:
    """A function whose module is slow to import, and so is imported at the first call."""
    return lambda *arguments: resolve_name(f"superconcept.formats.{name}")(*arguments)


def _root(*names: str) -> Test:
    return lambda source: root_name(source) in names


def _head(pattern: str) -> Test:
    return lambda source: re.search(pattern, source.head, re.MULTILINE)


_TURTLE = r"(?i)^[ \t]*(@?prefix\s+[\w.-]*:\s*<|@?base\s+<|(<[^\s<>]*>|_:\S+)\s+(<[^\s<>]*:[^\s<>]*>|a)\s)"
_JSON_LD = r'(?s)\A[\[{].*"@(context|id|graph)"'

FORMATS = [
    Format("mesh-xml", one_by_one(mesh.read_xml), _root(*mesh.ROOTS)),
    Format("mesh-ascii", one_by_one(mesh.read_ascii), opening=_head(r"\A\*NEWRECORD\s*$")),
    Format("mesh-trees", one_by_one(mesh.read_trees), opening=mesh.opens_as_trees),
    Format("obo", one_by_one(obo.read), suffixes=(".obo",), opening=_head(r"^(format-version:|\[Term\])")),
    Format("obo-graphs", one_by_one(obo_graphs.read), _head(r'(?s)\A\{.*?"graphs"\s*:\s*\[')),
    Format("iptc", one_by_one(iptc.read), _head(r'(?s)\A\{.*?"(conceptSet|prefSchemeAlias)"\s*:')),
    Format(
        "rdf",
        _deferred("ontology.rdf:read"),
        _root("RDF"),
        (".ttl", ".nt", ".n3", ".trig", ".nq", ".jsonld"),
        lambda source: lookalikes.is_rdf_xml(source) or _head(_TURTLE)(source) or _head(_JSON_LD)(source),
        write=_deferred("export.skos:written"),
        written_suffixes=(".ttl",),
    ),
    Format(
        "graphml",
        one_by_one(_deferred("ontology.networks:read_graphml")),
        _root("graphml"),
        write=_deferred("ontology.networks:written"),
        written_suffixes=(".graphml",),
    ),
    Format(
        "yaml",
        one_by_one(_deferred("ontology.yaml_format:read")),
        suffixes=(".yaml", ".yml"),
        opening=_head(r"""^(---|- +\S|["']?concepts["']?:)|\A[\[{]"""),
        write=_deferred("ontology.yaml_format:written"),
        written_suffixes=(".yaml", ".yml"),
    ),
    Format(
        "paths",
        one_by_one(path_lists.read),
        path_lists.is_path_list,
        options=("path_separator",),
        is_tabular=True,
    ),
    Format("annif", one_by_one(annif.read), annif.is_vocabulary, is_tabular=True),
    Format(
        "table",
        concept_tables.read,
        is_workbook,
        (".csv", ".tsv", ".tab"),
        lambda source: source.suffix in ("", ".txt") and not root_name(source),
        concept_tables.OPTIONS,
    ),
]


def format_of(source: Source, options: OntologyOptions) -> Format:
    """The format that the options name, or else the one that the file is recognised to have."""
    by_name = {format.name: format for format in FORMATS}
    if options.format:
        return by_name[choice("format", options.format, by_name)]
    for format in FORMATS:
        if format.signature and format.signature(source):
            return by_name["table"] if format.is_tabular and asked_for(options) else format
    lookalikes.refuse(source)
    source.require_text()
    by_suffix = [format for format in FORMATS if source.suffix in format.suffixes]
    by_opening = (format for format in FORMATS if format.opening and format.opening(source))
    if found := by_suffix[0] if by_suffix else next(by_opening, None):
        return found
    what = f"XML that begins with <{root}>" if (root := root_name(source)) else "this"
    raise InvalidInput(
        f"{source.name}: {what} is in no format that is read. "
        "Load MeSH, SKOS, RDFS, OWL, OBO, YAML, GraphML, a list of paths, or a CSV, TSV or xlsx table.",
        "format",
        "If it is one of those, say which with {}.",
    )


def writer_for(path: str) -> Writer:
    for format in FORMATS:
        if format.write and suffix_of(path) in format.written_suffixes:
            return format.write
    raise InvalidInput(f"The name {path} says no format. End it in .ttl (SKOS), .yaml or .graphml.")
