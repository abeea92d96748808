"""Which column of a table of concepts holds what: by an option, or else by its name."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from superconcept.core.errors import InvalidInput, listing
from superconcept.core.options.ontology import OntologyOptions
from superconcept.formats.ontology.languages import choose_language, in_language
from superconcept.formats.sources import shown
from superconcept.formats.tables import column_key

# One column for each of these roles, the likelier name first.
_SINGLE = {
    "id": "id conceptid classid termid uniqueid categoryid concepturi newscodeuri code uri iri identifier",
    "name": "name preferredlabel preflabel preferredname preferredterm label conceptname conceptlabel "
    "categoryname concept term heading child",
    "path": "path fullpath categorypath fullname breadcrumb breadcrumbs hierarchy taxonomy category",
    "obsolete": "obsolete isobsolete deprecated retired",
    "retired_on": "retireddate dateretired",
    "status": "status",
}
# Any number of columns for each of these, in the singular or the plural, numbered or not.
LIST_ROLES = {
    "synonyms": "synonym altlabel alternativelabel alternatelabel hiddenlabel alias aliases entryterm",
    "broader": "broader parent parentid parentname parentcode parenturi parentcategory broaderid broaderuri "
    "broaderterm broaderconcept isa subclassof subtypeof",
    "related": "related relatedterm relatedconcept seealso",
    "tree_numbers": "treenumber",
    "successors": "replacedby isreplacedby",
}
_OPTION_OF = {
    "id": "id_column",
    "name": "name_column",
    "synonyms": "synonym_columns",
    "broader": "broader_columns",
}
_ROLE_OF = {name: role for role, names in (_SINGLE | LIST_ROLES).items() for name in names.split()}
_WITH_LANGUAGE = re.compile(r"(?i)(.+?)[\s_@(\[]+([a-z]{2}(?:[-_][a-z]{2,4})?)[)\]]?")
_LEVEL = re.compile(r"(?:level|tier|lvl|l|category|cat)(\d{1,2})(\D*)")
_SUBCATEGORY = re.compile(r"((?:sub)*)category()")
_LEVEL_IDS = ("id", "code", "uri")
_TEXTS = {"text", "abstract", "body", "content", "document", "sentence", "review"}


@dataclass
class Columns:
    """The positions of the columns of each role, and of each level's names and ids from the top down."""

    roles: dict[str, list[int]] = field(default_factory=dict)
    levels: list[tuple[int, int | None]] = field(default_factory=list)
    language: str | None = None  # if the columns' names say it

    def __getitem__(self, role: str) -> list[int]:
        return self.roles.get(role, [])

    def used(self) -> set[int]:
        in_levels = {at for level in self.levels for at in level if at is not None}
        return in_levels.union(*self.roles.values())


def known_columns(names: Sequence[str]) -> int:
    """How many of a row's cells are usual names of columns."""
    roles = {parsed[0] for name in names if (parsed := _parse(name))} - {"status"}
    return len(roles) + len(_levels(names))


def asked_for(options: OntologyOptions) -> dict[str, list[str]]:
    """The columns that each option names. An empty name says that there is no such column."""
    given = options.given()
    wanted = {option: given[option] for option in given if option.endswith(("_column", "_columns"))}
    return {
        option: [str(name) for name in (names if isinstance(names, tuple) else [names]) if name != ""]
        for option, names in wanted.items()
    }


def find_columns(names: Sequence[str], options: OntologyOptions) -> Columns:
    asked = {
        option: [_position(names, name, option) for name in wanted]
        for option, wanted in asked_for(options).items()
    }
    taken = {at for positions in asked.values() for at in positions}
    free = ["" if at in taken else name for at, name in enumerate(names)]
    columns = _by_name(free, options.language, names_are_given="name_column" in asked)
    for role, option in _OPTION_OF.items():
        if option in asked:
            columns.roles[role] = asked[option]
    if "level_columns" in asked:
        columns.levels = [(at, None) for at in asked["level_columns"]]
    elif not columns["broader"]:
        columns.levels = _levels(free)
    if (columns["broader"] and columns["name"]) or columns.levels:
        columns.roles.pop("path", None)
    return columns


def holds_texts(names: Sequence[str]) -> bool:
    return any(column_key(name) in _TEXTS for name in names)


def _position(names: Sequence[str], wanted: str, option: str) -> int:
    keys = [column_key(name) for name in names]
    if wanted in names:
        return names.index(wanted)
    if column_key(wanted) and column_key(wanted) in keys:
        return keys.index(column_key(wanted))
    if wanted.isdecimal() and 1 <= int(wanted) <= len(names):
        return int(wanted) - 1
    raise InvalidInput(
        f"there is no column {shown(wanted)}; it has {listing(map(shown, names), 12)}.",
        option,
        "Give {} one of those, or a position from 1.",
    )


@lru_cache(maxsize=1024)
def _parse(column: str) -> tuple[str, str, str] | None:
    """A column's role, its usual name and its language tag: name, label and fi for ``label_fi``."""
    key = column_key(column)
    if key in _ROLE_OF:
        return _ROLE_OF[key], key, ""
    singular = re.sub(r"s?\d*$", "", key, count=1)
    if _ROLE_OF.get(singular) in LIST_ROLES:
        return _ROLE_OF[singular], singular, ""
    if tagged := _WITH_LANGUAGE.fullmatch(column.strip()):
        parsed = _parse(tagged[1])
        if parsed and parsed[0] in ("name", "synonyms", "broader", "related"):
            return parsed[0], parsed[1], tagged[2].replace("_", "-")
    return None


def _by_name(names: Sequence[str], language: str | None, names_are_given: bool) -> Columns:
    parsed = {at: found for at, name in enumerate(names) if (found := _parse(name))}
    tags = {tag for role, _, tag in parsed.values() if role == "name" and not names_are_given}
    chosen = choose_language(language, tags)
    columns = Columns(language=chosen if any(tags) else None)
    for at in in_language(chosen, [(at, tag) for at, (_, _, tag) in parsed.items()]):
        columns.roles.setdefault(parsed[at][0], []).append(at)
    for role, usual in _SINGLE.items():
        if not columns[role]:
            continue
        likeliest = min((parsed[at][1] for at in columns[role]), key=usual.split().index)
        first, *others = (at for at in columns[role] if parsed[at][1] == likeliest)
        if any(parsed[at] == parsed[first] for at in others):
            raise InvalidInput(f"it has two columns for the {role}. Rename one.")
        columns.roles[role] = [first]
        columns.roles.setdefault("synonyms", []).extend(others)  # the names in other regions
    return columns


def _levels(names: Sequence[str]) -> list[tuple[int, int | None]]:
    """``Level 1``, ``Tier 2`` or ``Subcategory``, each with any column of ids, as ``Level 1 code``."""
    by_depth: dict[int, dict[str, int]] = {}
    for at, key in enumerate(map(column_key, names)):
        if found := _LEVEL.fullmatch(key):
            by_depth.setdefault(int(found[1]), {}).setdefault(found[2], at)
        elif found := _SUBCATEGORY.fullmatch(key):
            by_depth.setdefault(found[1].count("sub"), {}).setdefault("", at)
    levels = []
    for _, by_ending in sorted(by_depth.items()):
        ids = [at for ending, at in by_ending.items() if ending in _LEVEL_IDS]
        named = [at for ending, at in by_ending.items() if not ending or _ROLE_OF.get(ending) == "name"]
        others = [at for at in by_ending.values() if at not in ids]
        name = (named or others or ids)[0]
        levels.append((name, ids[0] if ids and ids[0] != name else None))
    return levels if len(levels) > 1 else []
