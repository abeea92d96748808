"""OBO flat files, read leniently: whatever bears on neither labels nor links is passed over."""

import re

from superconcept.core.ontology import Concept, Ontology
from superconcept.formats.sources import Notes, Source, note

_ADDRESS = re.compile(r"https?://purl\.obolibrary\.org/obo/([A-Za-z][A-Za-z0-9_]*?)_([^_/#]+)")
_LINE = re.compile(
    r"\n[ \t]*(?:\[(\w+)\]|(id|name|is_a|(?:exact_|narrow_|related_|broad_)?synonym|is_obsolete|relationship"
    r"|intersection_of|import)[ \t]*:(.*))"
)
_SYNONYM = re.compile(r'\s*"([^"\\]*(?:\\.[^"\\]*)*)"\s*(BROAD\b)?')
_QUALIFIER = re.compile(r"[\w:/#.-]+\s*=.*\}")
_ESCAPE = re.compile(r"\\(.)")


def short_id(address: str) -> str:
    """``DOID:162`` for that term's address at the OBO Foundry. Any other address stays as it is."""
    return f"{found[1]}:{found[2]}" if (found := _ADDRESS.fullmatch(address)) else address


def synonym(value: str) -> tuple[str, bool] | None:
    """A synonym line's text, and whether its scope is BROAD: such a label names more than the term."""
    return (_unescaped(found[1]), bool(found[2])) if (found := _SYNONYM.match(value)) else None


def read(source: Source) -> Ontology:
    text = "\n" + source.text()
    notes: Notes = {}
    terms: list[tuple[Concept, int]] = []
    obsolete = []
    term = None

    for found in _LINE.finditer(text):
        stanza, tag, value = found.groups()
        if stanza:
            term = Concept("", "") if stanza == "Term" else None
            if term:
                terms.append((term, found.end()))
        elif tag == "import":
            note(notes, "import not followed", value.strip())
        elif term is None:
            continue
        elif tag == "name":
            term.synonyms.append(name := _name(value))
            term.name = term.name or name
        elif tag.endswith("synonym"):
            if not (parsed := synonym(value)):
                raise source.error("a synonym must stand in double quotes.", text.count("\n", 0, found.end()))
            if parsed[1] or tag == "broad_synonym":
                note(notes, "broad synonym", parsed[0])
            else:
                term.synonyms.append(parsed[0])
        elif words := _identifiers(value):
            if tag == "id":
                term.id = words[0]
            elif tag == "is_obsolete":
                if words[0].lower() == "true":
                    obsolete.append(term)
            elif tag == "is_a" or (tag == "intersection_of" and len(words) == 1):
                term.broader.append(words[0])
            elif len(words) > 1:
                term.related.append((words[0], words[1]))

    for term, at in terms:
        if not term.id:
            raise source.error("the term has no id.", text.count("\n", 0, at))
    gone = {term.id for term in obsolete}
    notes["obsolete"] = [term.id for term in obsolete]
    return Ontology([term for term, _ in terms if term.id not in gone], notes=notes)


def _identifiers(value: str) -> list[str]:
    """The words before any ``{qualifier}`` or ``! comment``."""
    words = value.partition("!")[0].partition("{")[0].split()
    return [short_id(_unescaped(word)) for word in words] if "/" in value or "\\" in value else words


def _name(value: str) -> str:
    name = value.partition(" !")[0].strip()
    # Chemical names hold braces of their own, so only a trailing {key=value} is a qualifier.
    before, brace, after = name.rpartition(" {")
    return _unescaped(before if brace and _QUALIFIER.fullmatch(after) else name).strip()


def _unescaped(text: str) -> str:
    return _ESCAPE.sub(lambda m: " " if m[1] in "ntW" else m[1], text) if "\\" in text else text
