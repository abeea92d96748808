"""MeSH as NLM publishes it: descriptors as XML, ASCII or the tree file; supplementary records as XML."""

import re
from collections.abc import Iterator
from typing import Any

from superconcept.core.ontology import Concept, Ontology
from superconcept.core.options.ontology import OntologyOptions
from superconcept.formats.markup import elements, root_name
from superconcept.formats.ontology.checks import RELATED
from superconcept.formats.sources import Source

ROOTS = ("DescriptorRecordSet", "DescriptorRecord", "SupplementalRecordSet", "SupplementalRecord")
ACTION = "pharmacological action"  # the kind of the related link from a supplementary record
_TREE_LINE = re.compile(r"(.+);([A-Z]\d\d(?:\.\d+)*)\s*")
_TERMS = "ConceptList/Concept/TermList/Term/String"
_REFERRED_TO = "DescriptorReferredTo/DescriptorUI"


def read_xml(source: Source, options: OntologyOptions) -> Ontology:
    supplementary = (root_name(source) or "").startswith("Supplemental")
    return Ontology(list(_supplementary_records(source) if supplementary else _descriptors(source)))


def _descriptors(source: Source) -> Iterator[Concept]:
    numbers = _texts_at("TreeNumberList/TreeNumber")
    see_also = _texts_at(f"SeeRelatedList/SeeRelatedDescriptor/{_REFERRED_TO}")
    for record, concept in _records(source, "DescriptorRecord", "DescriptorUI", "DescriptorName"):
        concept.related = [(RELATED, other.strip()) for other in see_also(record)]
        concept.tree_numbers = [number.strip() for number in numbers(record)]
        yield concept


def _supplementary_records(source: Source) -> Iterator[Concept]:
    """A record has no tree numbers. It is under the headings that it is mapped to, which may be starred."""
    headings = _texts_at(f"HeadingMappedToList/HeadingMappedTo/{_REFERRED_TO}")
    actions = _texts_at(f"PharmacologicalActionList/PharmacologicalAction/{_REFERRED_TO}")
    tag = "SupplementalRecord"
    for record, concept in _records(source, tag, f"{tag}UI", f"{tag}Name"):
        concept.broader = [heading.strip().lstrip("*") for heading in headings(record)]
        concept.related = [(ACTION, action.strip()) for action in actions(record)]
        yield concept


def _records(source: Source, tag: str, id_tag: str, name_tag: str) -> Iterator[tuple[Any, Concept]]:
    """Each record, and a concept with its id and terms."""
    ids, names, terms = _texts_at(id_tag), _texts_at(f"{name_tag}/String"), _texts_at(_TERMS)
    for record in elements(source, tag, keep_spaces=False):
        key, name = "".join(ids(record)).strip(), "".join(names(record))
        if not key:
            raise source.error(f"the record has no {id_tag}.", record.sourceline)
        yield record, Concept(key, name, [name, *terms(record)])


def _texts_at(path: str) -> Any:
    """The path starts at the record, which also nests the ids and names of others and of qualifiers."""
    from lxml import etree

    return etree.XPath(f"{path}/text()", smart_strings=False, regexp=False)


def read_ascii(source: Source, options: OntologyOptions) -> Ontology:
    concepts: list[Concept] = []
    starts = []
    for number, line in enumerate(source.lines(), 1):
        field, _, value = line.strip().partition(" = ")
        if field == "*NEWRECORD":
            concepts.append(Concept("", ""))
            starts.append(number)
        elif not concepts:
            continue
        elif field == "MH":
            concepts[-1].name = value
            concepts[-1].synonyms.append(value)
        elif field in ("ENTRY", "PRINT ENTRY"):
            concepts[-1].synonyms.append(value.partition("|")[0])
        elif field == "MN":
            concepts[-1].tree_numbers.append(value)
        elif field == "FX":
            concepts[-1].related.append((RELATED, value))
        elif field == "UI":
            concepts[-1].id = value
    by_heading = {concept.name: concept.id for concept in concepts}
    for concept, start in zip(concepts, starts, strict=True):
        if not (concept.id and concept.name):
            raise source.error("the record lacks MH or UI. Load a whole file of descriptors.", start)
        concept.related = [(kind, by_heading.get(heading, heading)) for kind, heading in concept.related]
    return Ontology(concepts)


def opens_as_trees(source: Source) -> bool:
    return bool(_TREE_LINE.fullmatch(source.head.splitlines()[0]))


def read_trees(source: Source, options: OntologyOptions) -> Ontology:
    """A tree file has no descriptor ids and no entry terms, so a heading is its own id and only label."""
    concepts: dict[str, Concept] = {}
    for number, line in enumerate(source.lines(), 1):
        if found := _TREE_LINE.fullmatch(line):
            heading = found[1].strip()
            concepts.setdefault(heading, Concept(heading, heading, [heading])).tree_numbers.append(found[2])
        elif line.strip():
            raise source.error("expected a heading and its tree number, as in Breast;A01.236.", number)
    return Ontology(list(concepts.values()))
