"""The YAML format that people write by hand: a list of concepts, a mapping of them, or a tree of names."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from functools import lru_cache
from typing import Any

import yaml

from superconcept.core.errors import InvalidInput, SuperconceptError, listing
from superconcept.core.ontology import Concept, Ontology
from superconcept.core.options.ontology import OntologyOptions
from superconcept.formats import limits
from superconcept.formats.ontology.checks import RELATED
from superconcept.formats.ontology.options import (
    OPTIONS,
    RECORDS,
    SETTINGS,
    one_text,
    options_of,
    set_option,
    truth,
)
from superconcept.formats.ontology.references import Directory, resolve_links
from superconcept.formats.ontology.yaml_nodes import Items, Map, Nothing, load
from superconcept.formats.sources import Source, shown

_FIELDS = ("id", "name", "synonyms", "broader", "narrower", "related", "tree_numbers", "matched")
_REMARKS = ("comment", "definition", "description")  # for the reader of the file
_SPELLINGS = {field: field for field in (*_FIELDS, *_REMARKS)} | {
    "synonym": "synonyms",
    "parent": "broader",
    "parents": "broader",
    "children": "narrower",
    "tree_number": "tree_numbers",
}
# Words that are as likely to name a concept in a tree as to be a key.
_EVERYDAY = {"parent", "parents", "children", *_REMARKS}


def read(source: Source, options: OntologyOptions) -> Ontology:
    reader = _Reader(source)
    for at, document in enumerate(documents := load(source)):
        reader.document(document, documents.lines[at])
    return reader.finished()


def written(ontology: Ontology) -> str:
    options = options_of(ontology)
    records = {key: options.pop(key) for key in RECORDS if key in options}
    return yaml.dump(
        options | {"concepts": [_Entry(_fields_of(concept)) for concept in ontology.concepts]} | records,
        Dumper=_Dumper,
        allow_unicode=True,
        default_flow_style=None,
        sort_keys=False,
        width=110,
    )


class _Entry(dict[str, Any]):
    """A concept's fields, written one to a line."""


class _Dumper(getattr(yaml, "CSafeDumper", yaml.SafeDumper)):  # type: ignore[misc]
    def ignore_aliases(self, data: Any) -> bool:
        return True


_Dumper.add_representer(_Entry, lambda d, entry: d.represent_mapping("tag:yaml.org,2002:map", entry, False))


def _fields_of(concept: Concept) -> Iterator[tuple[str, Any]]:
    unlabelled = not concept.synonyms and concept.name == concept.id
    if unlabelled or concept.id != concept.name:
        yield "id", str(concept.id)
    if not unlabelled:
        yield "name", str(concept.name)
        if not concept.synonyms:
            yield "matched", False
    related = [str(other) if kind == RELATED else {str(kind): str(other)} for kind, other in concept.related]
    lists = {
        "synonyms": concept.synonyms[1:],
        "broader": concept.broader,
        "tree_numbers": concept.tree_numbers,
    }
    yield from ((field, [str(value) for value in values]) for field, values in lists.items() if values)
    if related:
        yield "related", related


def _spelling(key: str) -> str:
    return re.sub(r"[\s-]+", "_", key.strip().lower())


@lru_cache(maxsize=256)
def _field(key: str) -> str | None:
    return _SPELLINGS.get(_spelling(key))


def _holds_fields(mapping: Map) -> bool:
    """Whether a mapping under a name describes that concept, rather than listing the concepts below it."""
    for key, value in mapping.items():
        if _field(key) and _spelling(key) not in _EVERYDAY:
            return True
        if isinstance(value, Nothing | Map):
            continue
        if isinstance(value, str) or _field(key) or get_close_matches(_spelling(key), _FIELDS, 1, 0.8):
            return True
    return False


class _Reader:
    def __init__(self, source: Source) -> None:
        self.source = source
        self.ontology = Ontology([])
        self.lines: list[int] = []
        self.bare: set[int] = set()  # positions of names that may only refer to a concept defined elsewhere

    def document(self, top: Any, line: int) -> None:
        if isinstance(top, Nothing):
            return
        if isinstance(top, str):
            raise self.source.error(
                "expected concepts: and under it a list of entries such as - name: cocoa."
            )
        keys = {_spelling(key): key for key in top} if isinstance(top, Map) else {}
        if "concepts" not in keys:
            for word, key in keys.items():
                setting = word in OPTIONS and type(top[key]) is str
                if setting or get_close_matches(word, ["concepts"], 1, 0.85):
                    raise self.source.error("list the concepts under the key concepts.", top.lines[key])
            self._concepts(top, None, line, 0)
            return
        for key, value in sorted(top.items(), key=lambda item: _spelling(item[0]) != "concepts"):
            word = _spelling(key)
            if word == "concepts":
                self._concepts(value, None, top.lines[key], 0)
            elif word in OPTIONS or word in SETTINGS:
                self._option(word, value, top.lines[key])
            elif word not in ("name", "version", *_REMARKS):
                raise self._unknown(key, ("concepts", *OPTIONS), top.lines[key])

    def finished(self) -> Ontology:
        concepts = self.ontology.concepts
        defined = [concept for at, concept in enumerate(concepts) if at not in self.bare]
        directory = Directory(defined)
        for at in sorted(self.bare):
            with self._at(self.lines[at]):
                if found := directory.find(concepts[at].id):
                    concepts[at] = Concept(found, "", broader=concepts[at].broader)
        resolve_links(concepts, [f"{self.source.name}, line {line}" for line in self.lines])
        return self.ontology

    def _option(self, name: str, value: Any, line: int) -> None:
        if name == "annotator" and isinstance(value, Map):
            for key, setting in value.items():
                if _spelling(key) not in SETTINGS:
                    raise self._unknown(key, SETTINGS, value.lines[key])
                self._option(_spelling(key), setting, value.lines[key])
        elif not isinstance(value, Nothing):
            with self._at(line):
                set_option(self.ontology, name, value)

    def _concepts(self, node: Any, parent: Concept | None, line: int, depth: int) -> None:
        """Read whatever may stand where concepts are expected."""
        if depth > limits.NESTING:
            raise self.source.error(f"it is nested more than {limits.NESTING} deep.", line)
        if isinstance(node, Map):
            for name, value in node.items():
                self._named(name, value, parent, node.lines[name], depth)
        elif isinstance(node, Items):
            for item, start in zip(node, node.lines.values(), strict=True):
                if isinstance(item, Map) and any(_field(key) in ("id", "name") for key in item):
                    self._entry(item, "", parent, start, depth)
                elif isinstance(item, Items):
                    raise self.source.error("expected a concept but found a list within a list.", start)
                else:
                    self._concepts(str(item) if isinstance(item, str) else item, parent, start, depth)
        elif node and not isinstance(node, Nothing):
            key, colon, _ = node.partition(":")
            if colon and _field(key):
                raise self.source.error(f"put an ordinary space after {key}: to make it a key.", line)
            if parent:
                self.bare.add(len(self.lines))
            self._add(Concept(node, node, [node]), parent, line)

    def _named(self, name: str, value: Any, parent: Concept | None, line: int, depth: int) -> None:
        if _field(name) and _spelling(name) not in _EVERYDAY and not isinstance(value, Nothing | Map):
            raise self.source.error(f"{name} belongs to no concept. Begin each entry with - name:.", line)
        if isinstance(value, Map) and _holds_fields(value):
            self._entry(value, name, parent, line, depth)
        elif type(value) is str:
            raise self.source.error(
                f"it is not clear what {shown(value)} is to {shown(name)}. Write an entry with name and "
                "then synonyms, broader or narrower, or put a name with a colon in quotes.",
                line,
            )
        else:
            self._add(concept := Concept(name, name, [name]), parent, line)
            self._concepts(value, concept, line, depth + 1)

    def _entry(self, entry: Map, title: str, parent: Concept | None, line: int, depth: int) -> None:
        given: dict[str, str] = {}
        for key in entry:
            if not (field := _field(key)):
                raise self._unknown(key, _FIELDS, entry.lines[key])
            if given.setdefault(field, key) != key:
                raise self.source.error(f"{key} repeats {given[field]}. Keep one.", entry.lines[key])
        concept, matched = Concept("", ""), True
        for field, key in given.items():
            value = entry[key]
            if isinstance(value, Nothing) and field != "name":
                continue
            with self._at(entry.lines[key]):
                if field in ("id", "name"):
                    setattr(concept, field, one_text(field, value))
                elif field in ("synonyms", "broader", "tree_numbers"):
                    setattr(concept, field, _texts(field, value))
                elif field == "related":
                    concept.related = _related(value)
                elif field == "matched":
                    matched = truth(field, value)
        concept.id = concept.id or title or concept.name
        concept.name = concept.name or title
        concept.synonyms = [concept.name, *concept.synonyms] if matched else []
        self._add(concept, parent, line)
        if "narrower" in given:
            self._concepts(entry[given["narrower"]], concept, entry.lines[given["narrower"]], depth + 1)

    def _add(self, concept: Concept, parent: Concept | None, line: int) -> None:
        if not concept.id.strip():
            raise self.source.error("the concept has neither a name nor an id. Give it one.", line)
        if parent:
            concept.broader.insert(0, parent.id)
        self.ontology.concepts.append(concept)
        self.lines.append(line)

    def _unknown(self, key: str, known: Iterable[str], line: int) -> SuperconceptError:
        close = get_close_matches(_spelling(key), list(known), 1)
        advice = f"Did you mean {close[0]}?" if close else f"The keys here are {listing(known, 20)}."
        return self.source.error(f"the key {shown(key)} is not known. {advice}", line)

    @contextmanager
    def _at(self, line: int) -> Iterator[None]:
        try:
            yield
        except InvalidInput as error:
            raise error.at(f"{self.source.name}, line {line}") from error


def _texts(field: str, value: Any) -> list[str]:
    return [one_text(field, item) for item in (value if isinstance(value, Items) else [value]) if item != ""]


def _related(value: Any) -> list[tuple[str, str]]:
    """Links from names, and from mappings of a kind to names."""
    links = []
    for item in value if isinstance(value, Items) else [value]:
        for kind, others in item.items() if isinstance(item, Map) else [(RELATED, item)]:
            links += [(kind, other) for other in _texts("related", others)]
    return links
