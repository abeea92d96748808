"""Reading ontologies and corpora, beside the tools that people would otherwise read them with.

Ours is the whole job: the format recognised, the content checked, and concepts or documents made.
"""

import csv
import gzip
import tarfile
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from xml.etree import ElementTree

from measure import Row, data, main, timed
from superconcept.formats.corpus.reading import read_corpus
from superconcept.formats.ontology.reading import read_ontology


def with_rdflib(path: Path, syntax: str) -> None:
    import rdflib

    with gzip.open(path) as stream:
        rdflib.Graph().parse(data=stream.read(), format=syntax)


def with_obonet(path: Path) -> None:
    import obonet

    obonet.read_obo(path)


def with_element_tree(path: Path, record: str, fields: tuple[str, ...]) -> None:
    found = []
    with gzip.open(path) as stream:
        for _, element in ElementTree.iterparse(stream):
            if element.tag == record:
                found.append([["".join(part.itertext()) for part in element.iterfind(f)] for f in fields])
                element.clear()


def with_tarfile(path: Path) -> None:
    with tarfile.open(path) as archive:
        for member in archive:
            if stream := archive.extractfile(member):
                stream.read().decode()


def with_pandas(path: Path) -> None:
    import pandas as pd

    pd.read_csv(path, dtype=str) if path.suffix == ".csv" else pd.read_json(path, lines=True, dtype=False)


def concepts(path: Path) -> str:
    return f"{len(read_ontology(path).concepts):,} concepts"


def documents(path: Path) -> str:
    return f"{sum(1 for _ in read_corpus(path)):,} documents"


def run() -> Iterator[Row]:
    article = (
        "*/PMID",
        "*/Article/ArticleTitle",
        "*/Article/Abstract/*",
        "*/MeshHeadingList/*/DescriptorName",
    )
    descriptor = (
        "DescriptorUI",
        "DescriptorName/String",
        "TreeNumberList/*",
        "ConceptList/*/TermList/*/String",
    )
    citations = partial(with_element_tree, record="PubmedArticle", fields=article)
    descriptors = partial(with_element_tree, record="DescriptorRecord", fields=descriptor)
    turtle, rdf_xml = partial(with_rdflib, syntax="turtle"), partial(with_rdflib, syntax="xml")
    abstracts = data("ohsumed-unlabelled.jsonl.gz")
    with tempfile.TemporaryDirectory() as folder:
        table = Path(folder) / "abstracts.csv"
        with table.open("w", encoding="utf-8", newline="") as stream:
            writer = csv.writer(stream)
            writer.writerow(["id", "text"])
            writer.writerows((document.id, document.text) for document in read_corpus(abstracts))
        cases = [
            ("CSV", table, documents, "pandas", with_pandas),
            ("JSON Lines", abstracts, documents, "pandas", with_pandas),
            ("PubMed XML", data("pubmed20n0014.xml.gz"), documents, "ElementTree", citations),
            ("an archive", data("ohsumed-first-20000-docs.tar.gz"), documents, "tarfile", with_tarfile),
            ("OBO", data("formats/DO_cancer_slim.obo.gz"), concepts, "obonet", with_obonet),
            ("OBO", data("hp.obo.gz"), concepts, "obonet", with_obonet),
            ("OWL", data("formats/DO_cancer_slim.owl.gz"), concepts, "rdflib", rdf_xml),
            ("SKOS", data("stw-skos.ttl.gz"), concepts, "rdflib", turtle),
            ("MeSH XML", data("desc2024.xml.gz"), concepts, "ElementTree", descriptors),
        ]
        # Ours run before any peer, whose memory would otherwise count as ours.
        timings = [timed(partial(read, path), repeats=3) for _, path, read, _, _ in cases]
        for (kind, path, _, peer, read), ours in zip(cases, timings, strict=True):
            theirs = timed(partial(read, path), repeats=3)
            yield Row(f"Read {kind}", "Python", f"{path.name}, {ours.result}", ours, peer, theirs)


if __name__ == "__main__":
    main(run)
