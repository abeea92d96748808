"""Whether suggestions bring back diseases that were taken out of MeSH, and how long they take.

A random fifth of the leaf diseases that OHSUMED's training documents mention at least ten times is removed.
One is brought back if the whole of MeSH reads a suggested phrase, from end to end, as that disease.
"""

import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from random import Random

from measure import Row, data, main, timed
from superconcept.core.corpus import Document
from superconcept.core.ontology import Ontology
from superconcept.formats.corpus.reading import read_corpus
from superconcept.formats.ontology.reading import read_ontology
from superconcept.taxonomy.suggest.suggestions import Known, suggest
from superconcept.text.annotator.annotator import Annotator

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from oracle import distances, hierarchy_of

SEEDS = (1, 2, 3, 4, 5)  # the method was developed on 100 to 102


def known(ontology: Ontology) -> Known:
    hierarchy = hierarchy_of(ontology)
    return Known(ontology, hierarchy, Annotator.build(ontology, hierarchy))


def common_leaf_diseases(mesh: Known, training: list[Document]) -> list[str]:
    mentions = Counter(m.concept for found in mesh.annotator.find([d.text for d in training]) for m in found)
    parents = {parent for concept in mesh.ontology.concepts for parent in concept.broader}
    diseases = (c.id for c in mesh.ontology.concepts if any(n.startswith("C") for n in c.tree_numbers))
    return [disease for disease in diseases if disease not in parents and mentions[disease] >= 10]


def without(ontology: Ontology, removed: set[str]) -> Ontology:
    kept = [concept for concept in ontology.concepts if concept.id not in removed]
    return replace(ontology, concepts=[replace(c, related=[]) for c in kept])


def brought_back(table, mesh: Known, removed: set[str]) -> dict[str, str]:
    """The id of the parent that is proposed with each removed disease's best-scored suggestion."""
    table = table.sort_values("score", ascending=False)
    ids = {concept.name: concept.id for concept in mesh.ontology.concepts}
    parents: dict[str, str] = {}
    for row, found in zip(table.itertuples(), mesh.annotator.find(table["phrase"].tolist()), strict=True):
        for concept, start, end in found:
            if concept in removed and (start, end) == (0, len(row.phrase)):
                parents.setdefault(concept, ids.get(row.parent, row.parent))
    return parents


def run() -> Iterator[Row]:
    training = [d for d in read_corpus(data("ohsumed-first-20000-docs.tar.gz")) if d.split != "test"]
    mesh = known(read_ontology(data("desc2024.xml.gz")))
    leaves, distance = common_leaf_diseases(mesh, training), distances(mesh.ontology)

    suggest(training[:100], mesh)
    yield Row("suggest", "Python", "500 abstracts, no ontology", timed(lambda: suggest(training[::12][:500])))
    timings, lost, steps = [], 0, []
    for seed in SEEDS:
        removed = set(Random(seed).sample(leaves, len(leaves) // 5))
        pruned = known(without(mesh.ontology, removed))
        timings.append(timed(lambda pruned=pruned: suggest(training, pruned, top=100)))
        parents = brought_back(timings[-1].result, mesh, removed)
        lost += len(removed)
        steps.append([distance.get(pair, 0) if pair[1] else None for pair in parents.items()])
    found = [step for draw in steps for step in draw]
    proposed = [step for step in found if step is not None]
    note = (
        f"{len(found)} of {lost} removed diseases back ({len(found) / lost:.0%}; "
        f"{', '.join(str(len(draw)) for draw in steps)} of {len(leaves) // 5}); "
        f"a parent for {len(proposed) / len(found):.0%}, of which "
        f"{sum(map(bool, proposed)) / len(proposed):.0%} a true superconcept and "
        f"{proposed.count(1) / len(proposed):.0%} a direct one"
    )
    best = min(timings, key=lambda timing: timing.seconds)
    yield Row("suggest", "Python", f"{len(training):,} abstracts, MeSH, 23 categories", best, note=note)


if __name__ == "__main__":
    main(run)
