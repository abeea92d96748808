"""Ontologies as tables: a row to a concept, with its id, name, synonyms and broader concepts."""

import re
from collections.abc import Sequence
from typing import Any

from superconcept.core.errors import SuperconceptError, listing
from superconcept.core.ontology import Concept, Ontology
from superconcept.formats.cells import text_of, texts_of
from superconcept.formats.ontology.checks import RELATED
from superconcept.formats.ontology.obo import short_id
from superconcept.formats.ontology.references import resolve_links
from superconcept.formats.sources import Notes, Source, note, shown
from superconcept.formats.tables import Table, column_key, tables

# The likelier name first. A list may be spread over several columns, numbered or not.
_SINGLE = {
    "id": "id conceptid classid termid code uri iri identifier",
    "name": "name preferredlabel preflabel preferredname preferredterm label conceptname concept term "
    "heading child",
    "obsolete": "obsolete isobsolete deprecated",
}
_LISTS = {
    "synonyms": "synonym altlabel alternativelabel alias aliases entryterm",
    "broader": "broader parent parentid parentname parentcode broaderid broaderterm broaderconcept isa "
    "subclassof",
    "related": "related relatedterm relatedconcept seealso",
    "tree_numbers": "treenumber",
}
_ANNIF_LINE = re.compile(r"<([^<>\s]+)>\t([^\t]*).*\s*")


def read(source: Source, language: str) -> Ontology:
    if _ANNIF_LINE.match(source.head):
        return _annif_vocabulary(source)
    notes: Notes = {}
    concepts, lines = [], []

    def score(row: Sequence[str]) -> int:
        return len(_roles(row, language))

    for table in tables(source, score, notes, short_rows=True):
        roles = _columns(table, language, notes)
        for line, row in table.rows:
            concept = _concept(row, roles)
            if not concept.id:
                raise SuperconceptError(
                    f"{table.name}, {table.unit} {line}: the row has neither an id nor a name. Fill one in."
                )
            if any(text_of(row[at]).lower() in ("true", "yes", "1") for at in roles.get("obsolete", ())):
                note(notes, "obsolete", concept.id)
            else:
                concepts.append(concept)
                lines.append(line)
    # Where every id ends in .0, a program took whole numbers for floats. Otherwise 250.0 is a code.
    if all(re.fullmatch(r"\d+\.0", concept.id) and concept.id != concept.name for concept in concepts):
        for concept in concepts:
            concept.id = concept.id.removesuffix(".0")
    resolve_links(concepts, lines, source)
    return Ontology(concepts, notes=notes)


def _roles(columns: Sequence[str], language: str) -> dict[str, list[int]]:
    """The columns of each role. ``label_fi`` is a label where the language is Finnish."""
    keys = [column_key(re.sub(rf"(?i)[\s_@(]{language}\)?$", "", column)) for column in columns]
    roles = {}
    for role, names in _SINGLE.items():
        if name := next((name for name in names.split() if name in keys), None):
            roles[role] = [at for at, key in enumerate(keys) if key == name]
    for role, names in _LISTS.items():
        pattern = re.compile(rf"({names.replace(' ', '|')})s?\d*")
        if found := [at for at, key in enumerate(keys) if pattern.fullmatch(key)]:
            roles[role] = found
    return roles


def _columns(table: Table, language: str, notes: Notes) -> dict[str, list[int]]:
    roles = _roles(table.columns, language)
    used = {at for columns in roles.values() for at in columns}
    unused = [column for at, column in enumerate(table.columns) if column and at not in used]
    if "name" not in roles:
        if "id" not in roles or unused:
            raise SuperconceptError(
                f"{table.name} has no column named 'name'; it has {listing(map(shown, table.columns), 12)}. "
                "Begin it with a header row of id, name, synonyms and broader, of which only name is needed."
            )
        roles["name"] = roles["id"]
        note(notes, "column of ids used as names", table.columns[roles["id"][0]])
    for role in _SINGLE:
        if len(roles.get(role, ())) > 1:
            raise SuperconceptError(f"{table.name} has two columns for the {role}. Rename one.")
    notes.setdefault("unused column", []).extend(unused)
    return roles


def _concept(row: Sequence[Any], roles: dict[str, list[int]]) -> Concept:
    def several(role: str) -> list[str]:
        return [text for at in roles.get(role, ()) for text in texts_of(row[at])]

    name = text_of(row[roles["name"][0]]).strip()
    key = text_of(row[roles["id"][0]]).strip() if "id" in roles else ""
    return Concept(
        short_id(key) or " ".join(name.split()),
        name,
        [name, *several("synonyms")],
        [short_id(parent) for parent in several("broader") if not parent.endswith("/owl#Thing")],
        [(RELATED, short_id(other)) for other in several("related")],
        several("tree_numbers"),
    )


def _annif_vocabulary(source: Source) -> Ontology:
    concepts = []
    for number, line in enumerate(source.lines(), 1):
        if found := _ANNIF_LINE.fullmatch(line):
            concepts.append(Concept(found[1], found[2], [found[2]]))
        elif line.strip():
            raise source.error("expected a <URI>, a tab and a label.", number)
    return Ontology(concepts)
