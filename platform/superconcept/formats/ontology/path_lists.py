"""Text files with a path on each line, as shops publish their taxonomies: ``12 - A > B > C``."""

import re
from collections.abc import Collection

from superconcept.core.ontology import Concept, Ontology
from superconcept.core.options.ontology import OntologyOptions
from superconcept.formats.ontology.concept_columns import known_columns
from superconcept.formats.ontology.paths import SEPARATOR, are_paths, concepts_of, split_path
from superconcept.formats.sources import Source, note, shown

_NUMBERED = re.compile(r"([^\s>]+)(?:\s+[-–—:]\s+|\t)(.+)")  # Google has "-" after the id, and Shopify ":"
_CELLS = re.compile(r'^"|[,;\t]"|\t.*\t|\w[,;|][^\W\d]')  # signs of a table: prose has a space after a comma


def is_path_list(source: Source) -> bool:
    if source.suffix not in ("", ".txt", ".csv", ".tsv") or f" {SEPARATOR} " not in source.head:
        return False
    lines = [line for line in map(str.strip, source.head.splitlines()) if line and not line.startswith("#")]
    if not lines or source.head[0] in "<{[@" or known_columns(re.split("[,;|\t]", lines[0])):
        return False
    if 2 * sum(1 for line in lines if _CELLS.search(line)) > len(lines):
        return False
    return len(lines) == 1 or are_paths([path for _, path in _ids_and_paths(lines)], SEPARATOR)


def read(source: Source, options: OntologyOptions) -> Ontology:
    ontology = Ontology([])
    lines = {}
    for number, line in enumerate(map(str.strip, source.lines()), 1):
        if line.startswith("#"):
            note(ontology.notes, "comment", line[:80])
        elif line:
            lines[number] = line
    entries = []
    for number, (key, text) in zip(lines, _ids_and_paths(lines.values()), strict=True):
        if path := split_path(text, options.path_separator or SEPARATOR):
            entries.append((path, Concept(key, "")))
        else:
            raise source.error(f"{shown(text)} is no path. Write names, as in Animals > Birds.", number)
    ontology.concepts = concepts_of(entries)
    return ontology


def _ids_and_paths(lines: Collection[str]) -> list[tuple[str, str]]:
    """Lines begin with ids if most seem to, and few with the same: "Books - Used > Art" has none."""
    matches = {line: _NUMBERED.fullmatch(line) for line in lines}
    ids = [found[1] for found in matches.values() if found]
    are_distinct = 2 * len(set(ids)) > len(ids) + 1 or all(map(str.isdecimal, ids))
    has_ids = 2 * len(ids) > len(matches) and are_distinct
    return [(found[1], found[2]) if has_ids and (found := matches[line]) else ("", line) for line in lines]
