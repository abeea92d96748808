"""Ontologies in and out of files."""

import os
import sys
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from superconcept.core.errors import InvalidInput, SuperconceptError, listing
from superconcept.core.ontology import Ontology
from superconcept.core.options.ontology import OntologyOptions
from superconcept.core.outputs import replacing
from superconcept.formats.ontology.checks import checked, language_tag
from superconcept.formats.ontology.combining import combine
from superconcept.formats.ontology.registry import Format, format_of, writer_for
from superconcept.formats.sources import Source

_FOR_EVERY_FORMAT = {"language", "encoding", "format"}


def read_ontology(source: Any, **options: Any) -> Ontology:
    """The checked ontology in a file, a list of files, a NetworkX graph or an ``Ontology``.

    The options are those of ``OntologyOptions``. Links may lead from one of several files to another.
    """
    chosen = OntologyOptions.of(options)
    if chosen.language:
        chosen = replace(chosen, language=language_tag(chosen.language))
    networkx = sys.modules.get("networkx")
    if networkx and isinstance(source, networkx.Graph):
        from superconcept.formats.ontology.networks import from_networkx

        source = from_networkx(source)
    if isinstance(source, Ontology):
        _refuse_unused_options(chosen, [])
        return _finished(source, chosen)
    files = _files(source, chosen)
    try:
        return _finished(_read(files, chosen), chosen)
    except SuperconceptError as error:
        if error.message.startswith(tuple(file.name for file in files)):
            raise
        raise error.at(listing(file.name for file in files)) from error


def format_names(source: Any, **options: Any) -> dict[str, str]:
    """The format that each of some files would be read in, by the file's name."""
    chosen = OntologyOptions.of(options)
    return {file.name: format_of(file, chosen).name for file in _files(source, chosen)}


def write_ontology(ontology: Ontology, path: str | os.PathLike[str]) -> None:
    """Export as SKOS Turtle, YAML or GraphML, by the suffix. Reading the file gives an equal ontology."""
    content = writer_for(os.fspath(path))(checked(ontology)).encode()
    with replacing(path) as stream:
        stream.write(content)


def _files(source: Any, options: OntologyOptions) -> list[Source]:
    paths = source if isinstance(source, list | tuple) else [source]
    if not paths or not all(isinstance(path, str | os.PathLike) for path in paths):
        raise InvalidInput(f"An ontology is a path, a list of paths or a NetworkX graph, not {source!r:.60}.")
    return [Source.at(path, options.encoding) for path in dict.fromkeys(paths)]


def _read(files: Sequence[Source], options: OntologyOptions) -> Ontology:
    by_format: dict[Format, list[Source]] = {}
    for file in files:
        by_format.setdefault(format_of(file, options), []).append(file)
    _refuse_unused_options(options, list(by_format))
    return combine([format.read(sources, options) for format, sources in by_format.items()], options)


def _refuse_unused_options(options: OntologyOptions, formats: Sequence[Format]) -> None:
    used = _FOR_EVERY_FORMAT.union(*(format.options for format in formats))
    for option in options.given():
        if option not in used:
            read_as = listing(format.name for format in formats) or "data in memory"
            raise InvalidInput(f"This is read as {read_as}.", option, "Leave out {}, which does not apply.")


def _finished(ontology: Ontology, options: OntologyOptions) -> Ontology:
    return checked(replace(ontology, language=options.language or ontology.language))
