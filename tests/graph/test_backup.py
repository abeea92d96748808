import gzip
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from threading import Event

import pytest

import superconcept as sc
from helpers import counts_of, documents_of, run_as_owner, snapshot, zoo
from oracle import ontology_of
from superconcept.core.corpus import Document
from superconcept.graph.store import restoring


@pytest.fixture
def backup(kb, tmp_path):
    documents, broader = zoo()
    kb.load_ontology(ontology_of(broader), "o")
    kb.load_corpus(documents, "c")
    kb.compare("c", "o", tune=False)
    kb.backup(tmp_path / "backup.gz")
    return tmp_path / "backup.gz"


def test_restore_gives_back_the_same_graph(kb, backup, monkeypatch):
    monkeypatch.setattr(restoring, "LINK_BATCH", 97)
    before = snapshot(kb)
    kb.delete_corpus("c")
    kb.delete_ontology("o")
    kb.delete_experiment(kb.experiments()["id"][0])

    kb.restore(backup)

    assert snapshot(kb) == before
    assert kb.annotate("c", "o") == 0


def test_restore_overwrites_other_content_only_when_asked(kb, backup):
    expected = counts_of(kb.features("c", "o", 1))
    kb.load_corpus(documents_of("newer work"), "c")
    before = snapshot(kb)

    with pytest.raises(sc.SuperconceptError, match="replace="):
        kb.restore(backup)
    assert snapshot(kb) == before

    kb.restore(backup, replace=True)
    assert counts_of(kb.features("c", "o", 1)) == expected
    assert len(kb.experiments()) == 1


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda data: data[: len(data) // 2], "not a whole"),
        (lambda data: b"id,text\n", "not a whole"),
        (lambda data: b"", "not a whole"),
        (lambda data: gzip.compress(b"".join(gzip.decompress(data).splitlines(True)[:-1])), "not a whole"),
        (
            lambda data: gzip.compress(gzip.decompress(data).replace(b'["IN"]', b'["IN`]->() //"]')),
            "not a whole",
        ),
        (
            lambda data: gzip.compress(gzip.decompress(data).replace(b'"format":2', b'"format":3')),
            "version 3.*version 2",
        ),
    ],
)
def test_damaged_backup_changes_nothing(kb, backup, damage, message):
    before = snapshot(kb)
    backup.write_bytes(damage(backup.read_bytes()))

    with pytest.raises(sc.SuperconceptError, match=message):
        kb.restore(backup)

    assert snapshot(kb) == before


def test_backup_carries_properties_and_links_that_it_does_not_know(kb, tmp_path):
    kb.load_corpus([Document("a", "x", labelled=True), Document("b", "y", ("z",), "test")], "c")
    run_as_owner(
        kb,
        "MATCH (a:Document {id: 'a'}), (b:Document {id: 'b'}) "
        "SET a.vector = $bytes, a.`checked on` = date('2020-02-29') "
        "CREATE (a)-[:LIKE {score: 0.5, flags: [true]}]->(b), (b)-[:LIKE]->(a)",
        bytes=b"\0\xff",
    )
    before = snapshot(kb)
    kb.backup(tmp_path / "backup")
    kb.delete_corpus("c")

    kb.restore(tmp_path / "backup")

    assert snapshot(kb) == before


def test_backup_ends_with_one_state_while_others_write(kb, tmp_path):
    kb.load_corpus(documents_of(*["text"] * 1_200), "c")
    done = Event()

    def label_both_ends():
        for turn in count():
            kb.label("c", {"d0": f"x{turn}", "d1199": f"x{turn}"})
            if done.is_set():
                return

    with ThreadPoolExecutor(1) as pool:
        kb.label("c", {"d0": "x", "d1199": "x"})
        writer = pool.submit(label_both_ends)
        try:
            kb.backup(tmp_path / "backup")
        finally:
            done.set()
        writer.result()

    kb.restore(tmp_path / "backup", replace=True)
    (category,) = kb.describe_corpus("c").categories
    assert [d.labels for d in kb.documents("c") if d.labels] == [(category,), (category,)]
