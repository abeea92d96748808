"""OBO flat files, read leniently: whatever bears on neither labels nor links is passed over."""

import re
from dataclasses import dataclass, field

from superconcept.core.ontology import Concept, Ontology
from superconcept.core.options.ontology import OntologyOptions
from superconcept.formats.ontology.equivalents import share_parents
from superconcept.formats.sources import Source, note

REPLACED_BY = "http://purl.obolibrary.org/obo/IAO_0100001"  # the tag replaced_by, in OWL and OBO Graphs
_ADDRESS = re.compile(r"https?://purl\.obolibrary\.org/obo/([A-Za-z][A-Za-z0-9_]*?)_([^_/#]+)")
_LINE = re.compile(
    r"\n[ \t]*(?:\[(\w+)\]|(id|name|is_a|(?:exact_|narrow_|related_|broad_)?synonym|is_obsolete|relationship"
    r"|intersection_of|equivalent_to|alt_id|replaced_by|import)[ \t]*:(.*))"
)
_SYNONYM = re.compile(r'\s*"([^"\\]*(?:\\.[^"\\]*)*)"\s*(BROAD\b)?')
_QUALIFIER = re.compile(r"[\w:/#.-]+\s*=.*\}")
# A link with this qualifier holds only in some cases, such as in one species.
_CONDITION = re.compile(r"[{,]\s*gci_(filler|relation)\s*=")
_ESCAPE = re.compile(r"\\(.)")


def short_id(address: str) -> str:
    """``DOID:162`` for that term's address at the OBO Foundry. Any other address stays as it is."""
    return f"{found[1]}:{found[2]}" if (found := _ADDRESS.fullmatch(address)) else address


def synonym(value: str) -> tuple[str, bool] | None:
    """A synonym line's text, and whether its scope is BROAD: such a label names more than the term."""
    return (_unescaped(found[1]), bool(found[2])) if (found := _SYNONYM.match(value)) else None


@dataclass(slots=True)
class _Term:
    concept: Concept
    offset: int  # of its stanza in the file
    obsolete: bool = False
    others: list[tuple[str, str]] = field(default_factory=list)  # (tag, id) of tags that name another id


def read(source: Source, options: OntologyOptions) -> Ontology:
    text = "\n" + source.text()
    ontology = Ontology([])
    terms: list[_Term] = []
    term = None
    for found in _LINE.finditer(text):
        stanza, tag, value = found.groups()
        if stanza:
            term = _Term(Concept("", ""), found.end()) if stanza == "Term" else None
            if term:
                terms.append(term)
        elif tag == "import":
            note(ontology.notes, "import not followed", value.strip())
        elif term is None:
            continue
        elif tag == "name":
            term.concept.synonyms.append(name := _name(value))
            term.concept.name = term.concept.name or name
        elif tag.endswith("synonym"):
            if not (parsed := synonym(value)):
                raise source.error("a synonym must stand in double quotes.", text.count("\n", 0, found.end()))
            label, is_broad = parsed
            if is_broad or tag == "broad_synonym":
                note(ontology.notes, "broad synonym", label)
            else:
                term.concept.synonyms.append(label)
        elif words := _identifiers(value):
            if "{" in value and _CONDITION.search(value):
                note(ontology.notes, "conditional link", " ".join([term.concept.id, tag, *words]))
            else:
                _add_line(term, tag, words)
    for term in terms:
        if not term.concept.id:
            raise source.error("the term has no id.", text.count("\n", 0, term.offset))
    _add_terms(ontology, terms)
    return ontology


def _add_line(term: _Term, tag: str, words: list[str]) -> None:
    if tag == "id":
        term.concept.id = words[0]
    elif tag == "is_a" or (tag == "intersection_of" and len(words) == 1):
        term.concept.broader.append(words[0])
    elif tag == "is_obsolete":
        term.obsolete = words[0].lower() == "true"
    elif tag in ("alt_id", "replaced_by", "equivalent_to"):
        term.others.append((tag, words[0]))
    elif len(words) > 1:
        term.concept.related.append((words[0], words[1]))


def _add_terms(ontology: Ontology, terms: list[_Term]) -> None:
    obsolete = {term.concept.id: None for term in terms if term.obsolete}
    ontology.notes["obsolete"] = list(obsolete)
    ontology.concepts = [term.concept for term in terms if term.concept.id not in obsolete]
    ontology.former_ids = {key: [] for key in obsolete}
    equivalents = []
    for term in terms:
        key = term.concept.id
        for tag, other in term.others:
            if tag == "alt_id":
                ontology.former_ids.setdefault(other, []).append(key)
            elif tag == "equivalent_to":
                equivalents.append((key, other))
            elif key in obsolete:
                ontology.former_ids[key].append(other)
    share_parents(ontology.concepts, equivalents)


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
