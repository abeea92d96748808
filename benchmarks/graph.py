"""Storing and pulling, and the Cypher library, with MeSH and the 30,000 PubMed citations."""

import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer

import superconcept as sc
from measure import Row, Timing, command, data, main, timed
from superconcept import sample
from superconcept.core.parallel import in_threads
from superconcept.graph.library import library
from superconcept.graph.store import corpora, mentions, names
from superconcept.text import VERSION
from superconcept.text.annotator.tables import annotate_page
from superconcept.workflows.annotation import WRITERS

LARGE, SMALL = "30,000 citations, MeSH", "the sample"
RECORD_PER_PAIR = """
MATCH (corpus:Corpus {name: 'pubmed'})-[:ANNOTATED]->(ontology:Ontology {name: 'mesh'})
WITH DISTINCT corpus, ontology
MATCH (corpus)<-[:IN]-(document)-[mention:MENTIONS]->()-[up:SUPERCONCEPT]->(concept)
WHERE up.distance <= 5 AND (concept)-[:IN]->(ontology)
RETURN document.id, concept.id, sum(mention.count)
"""
MENTION_MAPS = """
MATCH (:Corpus {name: 'pubmed'})<-[:IN]-(d)-[m:MENTIONS]->(c)
RETURN collect(m {.*, document: d.key, concept: c.key})
"""
MERGE_MAPS = """
UNWIND $rows AS r
MATCH (d:SuperconceptNode {key: r.document + $shift}) USING INDEX SEEK d:SuperconceptNode(key)
MATCH (c:SuperconceptNode {key: r.concept}) USING INDEX SEEK c:SuperconceptNode(key)
MERGE (d)-[m:MENTIONS]->(c)
SET m.count = r.count, m.title_count = r.title_count, m.starts = r.starts, m.ends = r.ends
"""
READY = "import superconcept as sc; sc.connect().annotator('mesh').find(['Acute myocardial infarction.'])"


def storing(kb: sc.KnowledgeBase) -> Iterator[Row]:
    yield Row("load an ontology", "Python", SMALL, timed(lambda: kb.load_ontology(sample.ONTOLOGY, "nature")))
    yield Row("load an ontology", "Python", "MeSH", timed(lambda: kb.load_ontology("mesh")))
    yield Row("load a corpus", "Python", SMALL, timed(lambda: kb.load_corpus(sample.CORPUS, "notes")))
    file = data("pubmed20n0014.xml.gz")
    yield Row("load a corpus", "Python", "30,000 citations", timed(lambda: kb.load_corpus(file, "pubmed")))
    kb.annotate("pubmed", "mesh")
    yield Row("annotate", "Python", SMALL, timed(lambda: kb.annotate("notes", "nature")))

    rows = kb.ask(MENTION_MAPS).rows[0][0]

    def on_a_copy(work) -> Timing:
        kb.load_corpus("pubmed", "copy")
        timing = timed(work)
        kb.delete_corpus("copy")
        return timing

    def merge() -> None:
        copy, original = (names.find(kb._store.database, "corpus", name).key for name in ("copy", "pubmed"))
        for start in range(0, len(rows), 10_000):
            batch = {"rows": rows[start : start + 10_000], "shift": copy - original}
            kb._store.database.in_session(
                lambda session, batch=batch: session.run(MERGE_MAPS, batch).consume()
            )

    original, mesh = (
        names.find(kb._store.database, "corpus", "pubmed"),
        names.find(kb._store.database, "ontology", "mesh"),
    )
    texts = corpora.texts(kb._store.database, original.first, original.first + original.size)
    pages = [annotate_page(kb.annotator("mesh"), page) for page in texts]

    def create() -> None:
        write = partial(
            mentions.write,
            kb._store.database,
            names.find(kb._store.database, "corpus", "copy"),
            mesh,
            VERSION,
        )
        list(in_threads(lambda page: write(page[0] - original.first, page[1]), pages, WRITERS))

    ways = merge, create, lambda: kb.annotate("copy", "mesh")
    rounds = [[on_a_copy(way) for way in ways] for _ in range(3)]
    theirs, ours, whole = (min(way, key=lambda timing: timing.seconds) for way in zip(*rounds, strict=True))
    yield Row("store mentions", "Python", LARGE, ours, "MERGE from maps", theirs, f"{len(rows):,} links")
    yield Row("annotate", "Python", LARGE, whole, note="reading, matching and storing")


def pulling(kb: sc.KnowledgeBase) -> Iterator[Row]:
    def pull(corpus: str, ontology: str):
        with sc.connect() as new:
            return new.features(corpus, ontology, 5)

    def records() -> int:
        return kb._store.database.in_session(
            lambda session: sum(record[2] for record in session.run(RECORD_PER_PAIR))
        )

    yield Row("features at depth 5", "Python", SMALL, timed(lambda: pull("notes", "nature"), 3))
    ours, theirs = timed(lambda: pull("pubmed", "mesh"), 5), timed(records)
    assert ours.result.counts.sum() == theirs.result
    yield Row("features at depth 5", "Python", LARGE, ours, "a record a pair", theirs, "in a new client")
    yield Row("annotator ready", "Python", "MeSH", command(program=("-c", READY)), note="in a new process")

    from superconcept.formats.datasets import read_named_corpus

    abstracts = [document.text for document in read_named_corpus("ohsumed")]
    for texts in abstracts[:200], abstracts:
        ours = timed(lambda texts=texts: kb.vectorizer("mesh").fit_transform(texts), 3)
        theirs = timed(lambda texts=texts: TfidfVectorizer().fit_transform(texts), 3)
        size = f"{len(texts):,} abstracts, MeSH"
        yield Row(
            "vectorizer, terms and concepts", "Python", size, ours, "TfidfVectorizer, words alone", theirs
        )


def querying(kb: sc.KnowledgeBase) -> Iterator[Row]:
    """Each query's slowest case among the two largest top concepts, a middling one and a leaf."""
    longest = max(kb.documents("pubmed"), key=lambda document: len(document.text)).id
    cases = [
        {"concept": "D056890", "other": "D056890", "h": "all", "category": "Humans"},  # Eukaryota
        {"concept": "D000602", "other": "D000602", "h": "all"},  # Amino Acids, Peptides, and Proteins
        {"concept": "D009203", "other": "D002318", "h": 2},  # Myocardial Infarction
        {"concept": "D006801", "other": "D056890", "h": 5},  # Humans
    ]
    common = {
        "limit": 100,
        "corpus": "pubmed",
        "ontology": "mesh",
        "document": longest,
        "category": "Liver",
        "text": "heart",
    }
    common |= {"experiment": kb.compare("notes", "nature").id, "run": "words", "other_run": "chosen"}
    for name, query in library().items():
        given = [{key: v for key, v in (common | case).items() if key in query.parameters} for case in cases]
        timings = [timed(lambda name=name, own=own: kb.run_query(name, **own), 3).seconds for own in given]
        note = f"slowest of 4 cases; median {np.median(timings):.3f} s"
        yield Row(
            name,
            "Cypher",
            SMALL if "experiment" in query.parameters else LARGE,
            Timing(max(timings), 0),
            note=note,
        )


def copying(kb: sc.KnowledgeBase) -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "backup"
        yield Row("backup", "Python", LARGE, timed(lambda: kb.backup(file)))
        kb.delete_corpus("pubmed")
        kb.delete_ontology("mesh")
        yield Row("restore", "Python", LARGE, timed(lambda: kb.restore(file)))


def run() -> Iterator[Row]:
    with sc.connect() as kb:
        for part in storing, pulling, querying, copying:
            yield from part(kb)


if __name__ == "__main__":
    main(run)
