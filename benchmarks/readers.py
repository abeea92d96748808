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
from random import Random
from xml.etree import ElementTree

import corpus_samples as samples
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


def with_rispy(path: Path) -> None:
    import rispy

    kind = rispy.RisParser if path.suffix == ".ris" else rispy.WokParser
    rispy.load(path, encoding="utf-8", implementation=kind)


def with_bibtexparser(path: Path) -> None:
    import bibtexparser
    from bibtexparser.middlewares import LatexDecodingMiddleware

    bibtexparser.parse_file(str(path), append_middleware=[LatexDecodingMiddleware()])


def with_read_parquet(path: Path) -> None:
    import pandas as pd

    pd.read_parquet(path)


def with_open(path: Path) -> None:
    for file in path.iterdir() if path.is_dir() else [path]:
        file.read_text(encoding="utf-8").splitlines()


def concepts(path: Path) -> str:
    return f"{len(read_ontology(path).concepts):,} concepts"


def documents(path: Path) -> str:
    return f"{sum(1 for _ in read_corpus(path)):,} documents"


def run() -> Iterator[Row]:
    yield from published_files()
    yield from written_files()


def written_files(size: int = 5_000) -> Iterator[Row]:
    """OHSUMED's abstracts in the other formats, and how the time grows from a tenth of them to all."""
    cases = [
        ("RIS", "c.ris", samples.ris, "rispy", with_rispy),
        ("Web of Science", "c.ciw", samples.web_of_science, "rispy", with_rispy),
        ("BibTeX", "c.bib", samples.bibtex, "bibtexparser", with_bibtexparser),
        ("fastText's lines", "c.txt", samples.fasttext, "open", with_open),
        ("Annif's JSON Lines", "c.jsonl", samples.annif_json, "pandas", with_pandas),
        ("texts with subject files", "texts", samples.subject_files, "open", with_open),
        ("a 0/1 column for each label", "flags.csv", samples.flag_columns, "pandas", with_pandas),
        ("0/1 vectors", "vectors.csv", samples.vectors, "pandas", with_pandas),
        ("labels divided by #", "hash.csv", samples.hash_labels, "pandas", with_pandas),
        ("partitioned Parquet", "partitions", samples.partitions, "pandas", with_read_parquet),
    ]
    abstracts = list(read_corpus(data("ohsumed-first-20000-docs.tar.gz")))
    Random(0).shuffle(abstracts)
    for kind, name, write, peer, read in cases:
        with tempfile.TemporaryDirectory() as folder:
            path, tenth = Path(folder) / name, Path(folder) / f"tenth-{name}"
            write(path, abstracts[:size])
            write(tenth, abstracts[: size // 10])
            small, ours = (timed(partial(documents, one), repeats=3) for one in (tenth, path))
            growth = f"ten times the records take {ours.seconds / small.seconds:.1f} times as long"
            theirs = timed(partial(read, path), repeats=2)
            yield Row(f"Read {kind}", "Python", ours.result, ours, peer, theirs, growth)


def published_files() -> Iterator[Row]:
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
