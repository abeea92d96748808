"""Ontologies as tables: a row to a concept, with its parents, its path, or a column for each level."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from superconcept.core.errors import InvalidInput, listing
from superconcept.core.ontology import Concept, Ontology
from superconcept.core.options.declaring import declared
from superconcept.core.options.ontology import OntologyOptions
from superconcept.formats.cells import text_of, texts_of
from superconcept.formats.ontology.checks import RELATED
from superconcept.formats.ontology.concept_columns import (
    LIST_ROLES,
    Columns,
    asked_for,
    find_columns,
    holds_texts,
    known_columns,
)
from superconcept.formats.ontology.lookalikes import DOCUMENTS
from superconcept.formats.ontology.obo import short_id
from superconcept.formats.ontology.paths import SEPARATOR, Level, Path, are_paths, concepts_of, split_path
from superconcept.formats.ontology.references import resolve_links
from superconcept.formats.sources import Notes, Source, note, shown
from superconcept.formats.tables import Dialect, Table, column_key, tables

OPTIONS = tuple(declared(OntologyOptions))
_YES = ("true", "yes", "y", "x", "1", "1.0")
_RETIRED = ("obsolete", "deprecated", "retired")


@dataclass(slots=True)
class _Entry:
    """What one row says."""

    place: str
    concept: Concept
    successors: list[str] | None  # None unless the row is obsolete
    path: Path = ()


def read(sources: Sequence[Source], options: OntologyOptions) -> Ontology:
    """Links may lead from one file or sheet to another, and one of several may hold nothing but links."""
    ontology = Ontology([])
    found = [table for source in sources for table in _tables(source, options, ontology.notes)]
    entries = []
    for table in found:
        try:
            columns = _columns(table, options, ontology.notes, is_alone=len(found) == 1)
        except InvalidInput as error:
            raise error.at(table.name) from None
        ontology.language = columns.language or ontology.language
        entries += _entries(table, columns, options, ontology.notes)
    _fill(ontology, entries)
    return ontology


def _tables(source: Source, options: OntologyOptions, notes: Notes) -> list[Table]:
    wanted = [name for names in asked_for(options).values() for name in names]
    named = {column_key(name) for name in wanted if not name.isdecimal()}

    def score(row: Sequence[str]) -> int:
        return known_columns(row) + 2 * sum(column_key(cell) in named for cell in row)

    dialect = Dialect(options.delimiter, header=options.header is not False)
    if options.header is None and wanted and not named:
        # Columns that go by position alone have no header, unless the table plainly begins with one.
        titles: Notes = {}
        known = score(tables(source, score, titles, short_rows=True, dialect=dialect)[0].columns)
        if known < (2 if titles else 1):
            dialect = replace(dialect, header=False)
            note(notes, "first row read as a concept", source.name)
    return tables(source, score, notes, short_rows=True, dialect=dialect)


def _columns(table: Table, options: OntologyOptions, notes: Notes, is_alone: bool) -> Columns:
    columns = find_columns(table.columns, options)
    used = columns.used()
    unused = [name for at, name in enumerate(table.columns) if name and at not in used]
    notes.setdefault("unused column", []).extend(unused)
    names_are_labels = all(column_key(table.columns[at]) == "label" for at in columns["name"])
    if holds_texts(unused) and names_are_labels and not (_has_links(columns) or asked_for(options)):
        raise _not_concepts(table)
    if columns["name"] or columns["path"] or columns.levels:
        return columns
    if columns["id"] and columns["broader"] and not is_alone:
        return columns
    if not columns["id"] or unused:
        raise _no_names(table)
    columns.roles["name"] = columns["id"]
    note(notes, "column of ids used as names", table.columns[columns["id"][0]])
    return columns


def _has_links(columns: Columns) -> bool:
    """Whether it has a column that no table of documents has. Those may well have levels or a path."""
    return any(columns[role] for role in ("synonyms", "broader", "related"))


def _no_names(table: Table) -> InvalidInput:
    return InvalidInput(
        f"there is no column named 'name'; it has {listing(map(shown, table.columns), 12)}. "
        "A header row may have id, name, synonyms and broader, of which only name is needed.",
        "name_column",
        "Or give the column of names, or its position, with {}.",
    )


def _not_concepts(table: Table) -> InvalidInput:
    return InvalidInput(
        f"this looks like a table of documents ({listing(map(shown, table.columns))}), not of concepts. "
        f"{DOCUMENTS}",
        "name_column",
        "If it does list concepts, give the column of their names with {}.",
    )


def _entries(table: Table, columns: Columns, options: OntologyOptions, notes: Notes) -> list[_Entry]:
    entries, rows = [], []
    for number, row in table.rows:
        place = f"{table.name}, {table.unit} {number}"
        entries.append(_entry(place, row, columns, options.separator))
        if columns.levels or columns["path"]:
            rows.append([text_of(cell).strip() for cell in row])
    separator = SEPARATOR if options.path_separator is None else options.path_separator
    if columns.levels:
        _place(entries, rows, _paths_in_levels(rows, columns))
    elif columns["path"]:
        paths = [split_path(row[columns["path"][0]], separator) if separator else () for row in rows]
        _place_by_paths(entries, rows, paths, table, columns, notes)
    if separator and not (columns["broader"] or any(entry.path for entry in entries)):
        _split_names(entries, separator, is_asked=bool(options.path_separator))
    if not (_has_links(columns) or asked_for(options)) and _repeat_like_labels(entries, table, columns):
        raise _not_concepts(table).at(table.name)
    return entries


def _entry(place: str, row: Sequence[Any], columns: Columns, separator: str | None) -> _Entry:
    one: dict[str, str] = {}
    several: dict[str, list[str]] = {}
    for role, positions in columns.roles.items():
        if role in LIST_ROLES:
            several[role] = [value for at in positions for value in _values(row[at], separator)]
        elif positions:
            one[role] = text_of(row[positions[0]]).strip()
    name, synonyms = one.get("name", ""), several.get("synonyms", [])
    concept = Concept(
        short_id(one.get("id", "").removesuffix(" (retired)")),  # as the IPTC marks them
        name,
        [name, *synonyms] if name else synonyms,
        [short_id(parent) for parent in several.get("broader", ()) if not parent.endswith("/owl#Thing")],
        [(RELATED, short_id(other)) for other in several.get("related", ())],
        several.get("tree_numbers", []),
    )
    is_flagged = one.get("obsolete", "").lower() in _YES or one.get("status", "").lower() in _RETIRED
    if is_flagged or one.get("retired_on"):
        return _Entry(place, concept, [short_id(other) for other in several.get("successors", ())])
    return _Entry(place, concept, None)


def _values(cell: Any, separator: str | None) -> list[str]:
    return texts_of(text_of(cell).split(separator) if separator else cell)


def _paths_in_levels(rows: list[list[str]], columns: Columns) -> list[Path]:
    """An empty level to the left of a filled one is as in the row above, as in an outline."""
    paths: list[Path] = []
    current: dict[int, Level] = {}
    for row in rows:
        levels = [
            Level(" ".join(row[at].split()), "" if ids is None else row[ids]) for at, ids in columns.levels
        ]
        filled = {depth: level for depth, level in enumerate(levels) if level.name}
        if filled:
            current = {depth: level for depth, level in current.items() if depth < min(filled)} | filled
        paths.append(tuple(current.values()) if filled else ())
    return paths


def _place_by_paths(
    entries: list[_Entry],
    rows: list[list[str]],
    paths: list[Path],
    table: Table,
    columns: Columns,
    notes: Notes,
) -> None:
    """A column such as ``category`` holds paths only if some have several levels."""
    if any(len(path) > 1 for path in paths):
        _place(entries, rows, paths)
    elif columns["name"]:
        note(notes, "unused column", table.columns[columns["path"][0]])
    else:
        raise _no_names(table).at(table.name)


def _place(entries: list[_Entry], rows: list[list[str]], paths: list[Path]) -> None:
    """Give each entry its path. Beside a name, a path ends either at that concept or at its parent."""
    ends_at_concept = _end_at_concepts([entry.concept.name for entry in entries], rows, paths)
    for entry, path in zip(entries, paths, strict=True):
        name = entry.concept.name
        is_own = path and (ends_at_concept or path[-1].name == name)
        entry.path = path if is_own or not name else (*path, Level(name))


def _end_at_concepts(names: list[str], rows: list[list[str]], paths: list[Path]) -> bool:
    """They do if a path's last level mostly recurs in its row, or is a code that no other row ends in."""
    ends = [
        (path[-1].name, name, row)
        for name, row, path in zip(names, rows, paths, strict=True)
        if name and path
    ]
    recurring = sum(end == name or row.count(end) > 1 for end, name, row in ends)
    codes = {end for end, _, _ in ends if any(map(str.isdigit, end))}
    return 2 * recurring > len(ends) or len(codes) == len(ends)


def _split_names(entries: list[_Entry], separator: str, is_asked: bool) -> None:
    """The names may themselves be paths."""
    names = [entry.concept.name for entry in entries]
    if is_asked or (any(separator in name for name in names) and are_paths(names, separator)):
        for entry in entries:
            if path := split_path(entry.concept.name, separator):
                entry.path, entry.concept.name = path, ""
                del entry.concept.synonyms[0]


def _repeat_like_labels(entries: list[_Entry], table: Table, columns: Columns) -> bool:
    """Whether a few names recur beside a column that is not understood, as documents' labels do."""
    names = {entry.concept.name for entry in entries if not entry.path}
    has_other_columns = len(columns.used()) < sum(map(bool, table.columns))
    is_label = any(column_key(table.columns[at]) == "label" for at in columns["name"])
    return is_label and has_other_columns and 0 < 2 * len(names) <= len(entries)


def _fill(ontology: Ontology, entries: list[_Entry]) -> None:
    for entry in entries:
        if not entry.path:
            entry.concept.id = entry.concept.id or " ".join(entry.concept.name.split())
            if not entry.concept.id:
                raise InvalidInput(f"{entry.place}: the row has neither an id nor a name. Fill one in.")
    # Where every id ends in .0, a program took whole numbers for floats. Otherwise 250.0 is a code.
    with_ids = [entry.concept for entry in entries if entry.concept.id]
    if all(re.fullmatch(r"\d+\.0", concept.id) and concept.id != concept.name for concept in with_ids):
        for concept in with_ids:
            concept.id = concept.id.removesuffix(".0")
    concepts = concepts_of([(entry.path, entry.concept) for entry in entries if entry.path])
    concepts += [entry.concept for entry in entries if not entry.path]
    obsolete = {id(entry.concept) for entry in entries if entry.successors is not None}
    ontology.concepts = [concept for concept in concepts if id(concept) not in obsolete]
    places = {id(entry.concept): entry.place for entry in entries}
    resolve_links(ontology.concepts, [places.get(id(concept), "") for concept in ontology.concepts])
    for entry in entries:
        if entry.successors is not None:
            note(ontology.notes, "obsolete", entry.concept.id)
            ontology.former_ids.setdefault(entry.concept.id, []).extend(entry.successors)
