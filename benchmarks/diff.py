"""The diff of two releases of HPO, alone and on OHSUMED, checked against the two concept matrices."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

import superconcept as sc
from measure import Row, data, main, timed


def differing_documents(kb: sc.KnowledgeBase, corpus: str) -> set[str]:
    """The rows that differ between the two releases' matrices, once their columns are matched by id."""
    old, new = (kb.features(corpus, release, "all") for release in ("old", "new"))
    ids = pd.Index(sorted({*old.concept_ids, *new.concept_ids}))
    matrices = []
    for features in old, new:
        cells = features.counts.tocoo()
        columns = ids.get_indexer(features.concept_ids)[cells.col]
        matrices.append(csr_array((cells.data, (cells.row, columns)), shape=(cells.shape[0], len(ids))))
    return {old.document_ids[row] for row in np.unique((matrices[0] != matrices[1]).nonzero()[0])}


def run() -> Iterator[Row]:
    with sc.connect() as kb:
        kb.load_ontology(data("hp-2024-03-06.obo.gz"), "old")
        kb.load_ontology(data("hp.obo.gz"), "new")
        alone = timed(lambda: kb.diff("old", "new"), repeats=2)
        yield Row("Diff two releases", "Python", "HPO", alone, note=f"{len(alone.result.changes):,} changes")

        corpus = kb.load_corpus(data("ohsumed-first-20000-docs.tar.gz")).name
        for release in "old", "new":
            kb.annotate(corpus, release)
    with sc.connect() as kb:  # afresh, so that no mention is in memory
        ours = timed(lambda: kb.diff("old", "new", corpus))
        affected = set(ours.result.documents["document"])
        disagreeing = affected ^ differing_documents(kb, corpus)
    note = f"{len(affected):,} documents differ; the two concept matrices disagree on {len(disagreeing):,}"
    yield Row("Diff two releases", "Python", "HPO on OHSUMED, annotated", ours, note=note)


if __name__ == "__main__":
    main(run)
