"""Searching and exporting mentions, with MeSH and the 30,000 PubMed citations, once and ten times over."""

import tempfile
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import chain
from pathlib import Path

import numpy as np
import pandas as pd

import superconcept as sc
from measure import Row, command, data, main, timed
from superconcept import sample

PAGE = 20
# Eukaryota and the proteins are the two top concepts with the most documents.
BROAD = 'Eukaryota AND "Amino Acids, Peptides, and Proteins" AND NOT Neoplasms'
SEARCHES = {
    "three top concepts": BROAD,
    "three top concepts by OR": 'Eukaryota OR "Amino Acids, Peptides, and Proteins" OR Neoplasms',
    "three narrow concepts": "heart attack AND (Hypertension OR Diabetes Mellitus)",
    "a concept and words": 'Neoplasms AND text:"in vitro"',
    "words alone": 'text:"in vitro"',
}


def by_matrix(kb: sc.KnowledgeBase, corpus: str) -> int:
    """The number of hits of ``BROAD`` as one gets it without a search: from the matrix of all concepts."""
    features = kb.features(corpus, "mesh", "all")
    columns = [features.concept_ids.index(id) for id in ("D056890", "D000602", "D009369")]
    organism, protein, neoplasm = (features.counts[:, columns].toarray() > 0).T
    return int(np.sum(organism & protein & ~neoplasm))


def searching(kb: sc.KnowledgeBase, corpus: str, size: str) -> Iterator[Row]:
    for name, query in SEARCHES.items():
        ours = timed(partial(kb.search, corpus, "mesh", query, limit=PAGE), 3)
        total = ours.result.attrs["total"]
        row = Row(f"search, {name}", "Python", size, ours, note=f"first {PAGE} of {total:,} hits")
        if query == BROAD:
            row.peer, row.theirs = "filtering the feature matrix", timed(partial(by_matrix, kb, corpus))
            assert row.theirs.result == total
        yield row
    ours = timed(partial(kb.search, corpus, "mesh", BROAD))
    yield Row("search, every hit", "Python", size, ours, note=f"{len(ours.result):,} snippets")
    ours = command("search", corpus, BROAD, "--ontology", "mesh", "--limit", PAGE)
    yield Row("search, three top concepts", "command line", size, ours)


def exporting(corpus: str, size: str) -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        for suffix in "parquet", "csv":
            path = Path(folder) / f"mentions.{suffix}"
            ours = command("mentions", corpus, "--ontology", "mesh", "--output", path)
            count = len(pd.read_parquet(path.with_suffix(".parquet"), columns=["start"]))
            yield Row(f"mentions to .{suffix}", "command line", size, ours, note=f"{count:,} mentions")


def run() -> Iterator[Row]:
    with sc.connect() as kb:
        kb.load_ontology(sample.ONTOLOGY, "nature")
        kb.load_corpus(sample.CORPUS, "notes")
        yield Row("search", "Python", "the sample", timed(partial(kb.search, "notes", "nature", "bird"), 3))

        kb.load_ontology("mesh")
        kb.load_corpus(data("pubmed20n0014.xml.gz"), "pubmed")
        citations = kb.documents("pubmed")
        for times in 1, 10:
            if times > 1:
                copies = (replace(d, id=f"{d.id}-{copy}") for copy in range(1, times) for d in citations)
                kb.load_corpus(chain(citations, copies), "pubmed")
            kb.annotate("pubmed", "mesh")
            size = f"{times * len(citations):,} citations, MeSH"
            yield from searching(kb, "pubmed", size)
            yield from exporting("pubmed", size)


if __name__ == "__main__":
    main(run)
