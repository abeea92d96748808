"""MeSH with or without its supplementary records, and its hierarchy, without a server."""

import gzip
import sys
from pathlib import Path

import numpy as np

from measure import data
from superconcept.core.ontology import Concept, Hierarchy, Ontology
from superconcept.formats.ontology.reading import read_ontology

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from oracle import hierarchy_of


def read_descriptors() -> tuple[Ontology, Hierarchy]:
    mesh = read_ontology(data("desc2024.xml.gz"))
    return mesh, hierarchy_of(mesh)


def with_records(mesh: Ontology, hierarchy: Hierarchy) -> tuple[Ontology, Hierarchy]:
    """Each record is one step below the descriptors that it is mapped to."""
    position = {concept.id: index for index, concept in enumerate(mesh.concepts)}
    records = []
    with gzip.open(data("mesh-supp-2024.tsv.gz"), "rt", encoding="utf-8") as lines:
        for line in lines:
            id, name, *synonyms, headings = line.rstrip("\n").split("\t")
            labels = [name, *filter(None, " ".join(synonyms).split("|"))]
            records.append(Concept(id, name, labels, [h for h in headings.split(",") if h in position]))

    links_at = np.searchsorted(hierarchy.below, np.arange(hierarchy.size + 1)).tolist()
    links = list(zip(hierarchy.above.tolist(), hierarchy.distance.tolist(), strict=True))
    below, above, distance = (
        column.tolist() for column in (hierarchy.below, hierarchy.above, hierarchy.distance)
    )
    for index, record in enumerate(records, start=hierarchy.size):
        steps_to = {index: 0}
        for heading in map(position.__getitem__, record.broader):
            for ancestor, steps in links[links_at[heading] : links_at[heading + 1]]:
                steps_to[ancestor] = min(steps + 1, steps_to.get(ancestor, steps + 1))
        below += [index] * len(steps_to)
        above += steps_to
        distance += steps_to.values()
    concepts = mesh.concepts + records
    return Ontology(concepts), Hierarchy(len(concepts), *np.array([below, above, distance], dtype=np.int32))
