"""What an ontology's synonyms and its hierarchy each add to an indexer."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from superconcept.classifiers.base import Record
from superconcept.core.corpus import Document, fingerprint
from superconcept.core.errors import InvalidInput
from superconcept.core.ontology import Hierarchy, Ontology
from superconcept.core.options.indexing import IndexingOptions
from superconcept.core.split import HELD_BACK_ONE_IN, is_training
from superconcept.evaluation.measures import micro_f1
from superconcept.evaluation.scoring import LEAST_SCORED
from superconcept.evaluation.significance import paired_gain
from superconcept.features.space import ConceptSpace
from superconcept.indexing.training import fit, groups_of, indexed_documents

COLUMNS = ["part", "with", "without", "gain", "low", "high", "p", "documents"]


def ablate(
    space: ConceptSpace, ontology: Ontology, documents: Sequence[Document], options: IndexingOptions
) -> pd.DataFrame:
    """A row for each part: micro-F1 with and without it on the same documents, and the gain's interval."""
    indexed, _ = indexed_documents(documents, space, ontology, options.empty_labels)
    training, scored = _divide(indexed, ontology)

    def predictions(own_space: ConceptSpace, own_ontology: Ontology) -> list[list[str]]:
        return fit(own_space, own_ontology, training, options, Record()).predict(d.text for d in scored)

    truth, whole, table = [list(document.labels) for document in scored], predictions(space, ontology), []
    for part, reduced_space, reduced in _reductions(space, ontology):
        sides = truth, predictions(reduced_space, reduced), whole
        true, without, with_part = _indicators(sides)
        gain = paired_gain(true, without, with_part, seed=options.seed)
        f1 = micro_f1(true, with_part), micro_f1(true, without)
        table.append((part, *f1, gain.value, gain.low, gain.high, gain.p, len(scored)))
    return pd.DataFrame(table, columns=COLUMNS)


def _indicators(sides: Sequence[list[list[str]]]) -> list[np.ndarray]:
    """A table for each side, in which a document's own concepts take the first columns.

    Micro-F1 is the same as with a column for every concept, and a large ontology costs no memory.
    """
    concepts = [sorted(set().union(*own)) for own in zip(*sides, strict=True)]
    tables = [np.zeros((len(concepts), max(1, *map(len, concepts))), bool) for _ in sides]
    for table, side in zip(tables, sides, strict=True):
        for row, (all_ids, ids) in enumerate(zip(concepts, side, strict=True)):
            table[row, : len(all_ids)] = [id in ids for id in all_ids]
    return tables


def _divide(indexed: list[Document], ontology: Ontology) -> tuple[list[Document], list[Document]]:
    """The documents to train on, and those to score: the test split, or else a third of all.

    Near-copies of training documents are not scored, nor of those whose labels shaped the ontology.
    """
    prints = [fingerprint(document.text) for document in indexed]
    in_test = np.array([not is_training(document.split) for document in indexed], bool)
    if not in_test.any():
        in_test = np.array([own % HELD_BACK_ONE_IN == 0 for own in prints], bool)
    groups = groups_of(indexed)
    seen = ~in_test | np.array([own in ontology.provenance.labels for own in prints], bool)
    scored = [indexed[row] for row in np.flatnonzero(~np.isin(groups, groups[seen]))]
    if len(scored) < LEAST_SCORED:
        raise InvalidInput(
            f"An ablation needs at least {LEAST_SCORED} labelled documents to score that are no copies of "
            f"training documents, and there are {len(scored)}."
        )
    return [indexed[row] for row in np.flatnonzero(~in_test)], scored


def _reductions(space: ConceptSpace, ontology: Ontology) -> Iterator[tuple[str, ConceptSpace, Ontology]]:
    """The ontology with only its concepts' names, and then with no broader or related links."""
    named = replace(ontology, concepts=[replace(c, synonyms=c.synonyms[:1]) for c in ontology.concepts])
    yield "synonyms", ConceptSpace.of(space.name, named, space.hierarchy), named
    flat = replace(ontology, concepts=[replace(c, broader=[], related=[]) for c in ontology.concepts])
    positions = np.arange(len(flat.concepts), dtype=np.int32)
    hierarchy = Hierarchy(len(positions), positions, positions, np.zeros_like(positions))
    yield "hierarchy", ConceptSpace.of(space.name, flat, hierarchy, space.annotator), flat
