"""MeSH descriptors as NLM publishes them: XML, ASCII and the tree file."""

import re

from superconcept.core.ontology import Concept, Ontology
from superconcept.formats.markup import elements
from superconcept.formats.ontology.checks import RELATED
from superconcept.formats.sources import Source

TREE_LINE = re.compile(r"(.+);([A-Z]\d\d(?:\.\d+)*)\s*")


def read_xml(source: Source) -> Ontology:
    from lxml import etree

    # Full paths, since a record also nests the ids and names of other descriptors and of qualifiers.
    ids, names, terms, numbers, see_also = (
        etree.XPath(f"{path}/text()", smart_strings=False, regexp=False)
        for path in (
            "DescriptorUI",
            "DescriptorName/String",
            "ConceptList/Concept/TermList/Term/String",
            "TreeNumberList/TreeNumber",
            "SeeRelatedList/SeeRelatedDescriptor/DescriptorReferredTo/DescriptorUI",
        )
    )
    concepts = []
    for record in elements(source, "DescriptorRecord", keep_spaces=False):
        key, name = "".join(ids(record)).strip(), "".join(names(record))
        if not key:
            raise source.error("the record has no DescriptorUI.", record.sourceline)
        related = [(RELATED, other.strip()) for other in see_also(record)]
        places = [number.strip() for number in numbers(record)]
        concepts.append(Concept(key, name, [name, *terms(record)], [], related, places))
    return Ontology(concepts)


def read_ascii(source: Source) -> Ontology:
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


def read_trees(source: Source) -> Ontology:
    """A tree file has no descriptor ids and no entry terms, so a heading is its own id and only label."""
    concepts: dict[str, Concept] = {}
    for number, line in enumerate(source.lines(), 1):
        if found := TREE_LINE.fullmatch(line):
            heading = found[1].strip()
            concepts.setdefault(heading, Concept(heading, heading, [heading])).tree_numbers.append(found[2])
        elif line.strip():
            raise source.error("expected a heading and its tree number, as in Breast;A01.236.", number)
    return Ontology(list(concepts.values()))
