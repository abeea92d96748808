import gzip

import pytest

import superconcept as sc
from helpers import counts_of, documents_of, snapshot, zoo
from oracle import ontology_of


@pytest.fixture
def backup(kb, tmp_path):
    documents, broader = zoo()
    kb.load_ontology(ontology_of(broader), "o")
    kb.load_corpus(documents, "c")
    kb.compare("c", "o", tune=False)
    kb.backup(tmp_path / "backup.gz")
    return tmp_path / "backup.gz"


def test_restore_gives_back_the_same_graph(kb, backup):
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

    with pytest.raises(sc.SuperconceptError, match="--replace"):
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
            lambda data: gzip.compress(gzip.decompress(data).replace(b'"format":1', b'"format":3')),
            "version 3.*version 1",
        ),
    ],
)
def test_damaged_backup_changes_nothing(kb, backup, damage, message):
    before = snapshot(kb)
    backup.write_bytes(damage(backup.read_bytes()))

    with pytest.raises(sc.SuperconceptError, match=message):
        kb.restore(backup)

    assert snapshot(kb) == before
