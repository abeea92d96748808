"""``format-1-labels.backup`` was written by the last release with format 1, from model-written documents.

It holds the corpora ``topics`` (three categories; 3 of 60 documents unlabelled), ``screening`` (one category;
20 of 30 without it) and ``replaced`` (loaded anew after its result), the ontologies below, and four results.
"""

import gzip
import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import superconcept as sc
from helpers import run_as_owner, snapshot
from superconcept.core.corpus import Document, fingerprint
from superconcept.core.provenance import Provenance
from superconcept.graph.store import schema
from superconcept.workflows.results import experiment_has_texts

BACKUP = Path(__file__).parents[1] / "released" / "format-1-labels.backup"


@pytest.fixture
def old_database(kb):
    """The backup's nodes and links exactly as format 1 had them."""
    _, *pages, _ = map(json.loads, gzip.decompress(BACKUP.read_bytes()).splitlines())
    for part, shape, rows in pages:
        if part == "links":
            ends = "MATCH (a:SuperconceptNode {key: row[0]}), (b:SuperconceptNode {key: row[1]})"
            create = f"{ends} CREATE (a)-[link:{shape[0]}]->(b) SET link = row[2]"
        elif "SuperconceptCache" in shape:
            continue
        else:
            create = f"CREATE (node:{':'.join(shape)}) SET node = row[0]"
        run_as_owner(kb, f"UNWIND $rows AS row {create}", rows=rows)
    run_as_owner(kb, "MATCH (database:SuperconceptDatabase) SET database.format = 1")
    yield
    sc.connect().close()


def assert_opened_whole(kb):
    topics, screening = kb.documents("topics"), kb.documents("screening")
    assert [d.id for d in topics if not d.labelled] == ["t57", "t58", "t59"]
    assert all(d.labelled for d in screening)
    assert kb.describe_corpus("screening").remarks == {"none": 20}

    texts = frozenset(fingerprint(d.text) for d in topics)
    suggested_from = frozenset(text for text in texts if text % 3)
    assert {name: kb.ontology(name).provenance for name in kb.ontologies()["name"]} == {
        "birds": Provenance(),
        "learned": Provenance(texts),
        "collapsed": Provenance(texts),
        "extended": Provenance(labels=suggested_from),
        "learned-extended": Provenance(texts, suggested_from),
        "learned-phrases": Provenance(texts, suggested_from),  # accepted without the corpus column
    }

    results = kb.experiments()
    assert sorted((row.corpus, experiment_has_texts(kb._store, row.id)) for row in results.itertuples()) == [
        ("replaced", False),
        ("screening", True),
        ("topics", True),
        ("topics", True),
    ]
    assert all(kb.comparison(id).verdict for id in results[results["kind"] == "compare"]["id"])
    assert kb.query("MATCH (:Document)-[m:MENTIONS]->() RETURN count(m) AS n")["n"][0] > 0


def test_backup_of_format_1_opens_whole(kb):
    kb.restore(BACKUP)

    assert_opened_whole(kb)


def test_database_of_format_1_opens_whole_when_several_open_it_at_once(kb, old_database):
    with ThreadPoolExecutor(3) as pool:
        list(pool.map(lambda _: sc.connect().close(), range(3)))

    assert_opened_whole(kb)
    assert kb.restore(BACKUP)["nodes"]  # the same content, so nothing clashes


def test_interrupted_migration_leaves_no_trace(kb, old_database):
    before = snapshot(kb)

    def interrupted(tx):
        schema._migrate(tx)
        raise InterruptedError

    with pytest.raises(InterruptedError):
        kb._store.database.transaction(interrupted)

    assert snapshot(kb) == before


def test_upgraded_corpus_is_recognised_when_its_file_is_loaded_again(kb):
    kb.restore(BACKUP)

    for name in "topics", "screening":
        rows = [Document(d.id, d.text, d.labels, blank=not d.labels) for d in kb.documents(name)]
        assert kb.load_corpus(rows).name == name
