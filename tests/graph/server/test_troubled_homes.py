"""A home whose disk fills, that is moved, or that cannot be written."""

import os
import shutil
import subprocess

import pytest

import superconcept as sc
from helpers import documents_of, run_as_owner
from superconcept.core.errors import Unavailable
from superconcept.graph.server import processes
from superconcept.graph.server.local import LocalServer

NOTES = documents_of(*(f"note {number}" for number in range(4_000)))


def mount(*arguments):
    return subprocess.run(["env", "mount", *arguments], capture_output=True).returncode == 0


@pytest.fixture(scope="module")
def small_disk(tmp_path_factory):
    folder = tmp_path_factory.mktemp("disk")
    if not mount("-t", "tmpfs", "-o", "size=40m", "tmpfs", folder):
        pytest.skip("needs the right to mount a small file system")
    yield folder
    LocalServer(folder / "home").stop()
    subprocess.run(["umount", folder], check=True)


@pytest.fixture
def small_kb(small_disk, monkeypatch):
    """A knowledge base on the small disk, which holds the corpus "precious"."""
    monkeypatch.setenv("SUPERCONCEPT_HOME", str(small_disk / "home"))
    with sc.connect() as kb:
        kb.load_corpus(documents_of("keep me"), "precious")
        yield kb
    (small_disk / "filler").unlink(missing_ok=True)


def fill(disk, leaving):
    (disk / "filler").write_bytes(bytes(shutil.disk_usage(disk).free - leaving))


def texts(kb, corpus):
    return [document.text for document in kb.documents(corpus)]


def test_load_stops_before_the_disk_is_full(small_kb, small_disk):
    process = LocalServer().process()
    fill(small_disk, leaving=6_000_000)
    with pytest.raises(Unavailable, match=r"too full: 5\.\d MB of space is free"):
        small_kb.load_corpus(NOTES, "precious")

    small_kb.load_corpus(documents_of("this still fits"), "small")
    assert texts(small_kb, "precious") == ["keep me"]
    (small_disk / "filler").unlink()
    small_kb.load_corpus(NOTES, "notes")
    assert len(texts(small_kb, "notes")) == len(NOTES)
    assert LocalServer().process() == process


def test_data_survives_a_disk_that_fills_under_a_write(small_kb, small_disk):
    fill(small_disk, leaving=100_000)
    with pytest.raises(Unavailable, match="too full"):  # the user's own Cypher gets past the reserve
        run_as_owner(small_kb, "UNWIND range(1, 20000) AS n CREATE (:Own {n: n})")

    (small_disk / "filler").unlink()
    assert not LocalServer().stop()  # it was ended before it could append to its log
    assert texts(small_kb, "precious") == ["keep me"]


def test_torn_log_is_repaired(small_kb, capsys):
    server = LocalServer()
    processes.kill(server.process())
    log = server.folder / "data" / "transactions" / "neo4j" / "neostore.transaction.db.0"
    with log.open("ab") as stream:
        stream.write(b"\x7f" * 200_000)
    torn = log.read_bytes()

    assert texts(small_kb, "precious") == ["keep me"]
    assert "Repairing the database" in capsys.readouterr().err
    assert (server.folder / "torn-transactions" / "neo4j" / log.name).read_bytes() == torn
    small_kb.load_corpus(documents_of("new"), "later")
    assert texts(small_kb, "later") == ["new"]


def test_home_moved_under_a_running_server_keeps_its_data(tmp_path, monkeypatch):
    before, after, copy = (tmp_path / name for name in ("Jörg's home", "after", "copy"))
    monkeypatch.setenv("SUPERCONCEPT_HOME", str(before))
    try:
        with sc.connect() as kb:
            kb.load_corpus(documents_of("keep me"), "precious")
            first = LocalServer().process()
            shutil.copytree(before, copy)
            assert not LocalServer(copy).stop()

            before.rename(after)
            assert LocalServer(before).process() == LocalServer(after).process() == first
            with pytest.raises(Unavailable, match="has been moved"):
                kb.load_corpus(documents_of("text"), "other")

        monkeypatch.setenv("SUPERCONCEPT_HOME", str(after))
        with sc.connect() as kb:
            assert texts(kb, "precious") == ["keep me"]
        assert not processes.is_alive(first)
        assert not before.exists()

        after.rename(before)
        assert LocalServer(before).stop()
        assert not LocalServer(after).process()
    finally:
        for home in before, after:
            LocalServer(home).stop()


@pytest.fixture
def read_only_home(tmp_path):
    folder = tmp_path / "neo4j"
    folder.mkdir(mode=0o500)
    if not os.access(folder, os.W_OK):
        yield tmp_path
    elif mount("-t", "tmpfs", "-o", "ro", "tmpfs", folder):  # root writes whatever the permissions
        yield tmp_path
        subprocess.run(["umount", folder], check=True)
    else:
        pytest.skip("needs permissions that hold, or the right to mount")


def test_read_only_home_is_explained(read_only_home):
    server = LocalServer(read_only_home)
    with pytest.raises(Unavailable, match=r"Cannot keep the database in .* set SUPERCONCEPT_HOME"):
        server.start()
    assert not server.stop()
