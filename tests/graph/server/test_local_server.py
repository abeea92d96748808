import hashlib
import socket
import stat
import subprocess
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import psutil
import pytest

import superconcept as sc
from helpers import documents_of, python
from superconcept.core import paths
from superconcept.graph.server.jars import Release, classpath
from superconcept.graph.server.local import LocalServer

FIRST_RUN = """
import sys, superconcept as sc
with sc.connect() as kb:
    kb.load_corpus([sc.Document("1", "text")], sys.argv[1])
"""


def test_server_survives_a_race_a_taken_port_and_a_kill(tmp_path, monkeypatch):
    monkeypatch.setenv("SUPERCONCEPT_HOME", str(tmp_path / "a home"))
    server = LocalServer()
    try:
        racers = [python(FIRST_RUN, name, stderr=subprocess.PIPE) for name in "ab"]
        messages = "".join(racer.communicate()[1] for racer in racers)
        assert [racer.returncode for racer in racers] == [0, 0], messages
        assert messages.count("stays running") == 1

        listening = [s.laddr.ip for s in server.process().net_connections() if s.status == psutil.CONN_LISTEN]
        assert [address.removeprefix("::ffff:") for address in listening] == ["127.0.0.1"]
        assert stat.S_IMODE(server.home.stat().st_mode) == 0o700
        assert server.start().password not in " ".join(server.process().cmdline())

        with sc.connect() as kb:
            process, port = server.process(), server.port()
            process.kill()
            psutil.wait_procs([process], timeout=10)
            with socket.create_server(("127.0.0.1", port)):
                assert list(kb.corpora()["name"]) == ["a", "b"]
                assert server.port() != port
    finally:
        assert server.stop()
    assert not server.stop()


def test_own_server_is_used_instead(kb, home, tmp_path, monkeypatch):
    kb.load_corpus(documents_of("text"), "c")
    given = LocalServer(home).start()
    monkeypatch.setenv("SUPERCONCEPT_HOME", str(tmp_path / "unused"))
    monkeypatch.setenv("NEO4J_URI", given.uri)
    monkeypatch.setenv("NEO4J_PASSWORD", given.password)

    with sc.connect() as other:
        assert list(other.corpora()["name"]) == ["c"]
    assert not (tmp_path / "unused").exists()

    monkeypatch.setenv("NEO4J_PASSWORD", "wrong")
    with pytest.raises(sc.SuperconceptError, match="refused the password"):
        sc.connect()


def test_unreachable_server_and_bad_address_are_named():
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        for scheme in "bolt", "neo4j":
            with pytest.raises(sc.SuperconceptError, match="does not answer"):
                sc.connect(f"{scheme}://127.0.0.1:{closed.getsockname()[1]}")
    with pytest.raises(sc.SuperconceptError, match="not a usable address"):
        sc.connect("localhost")


@pytest.fixture
def repository(tmp_path, monkeypatch):
    """A release of one jar, the file that a loopback repository serves for it, and an empty cache."""
    monkeypatch.setattr(paths, "cache", lambda: tmp_path / "cache")
    served = tmp_path / "served" / "org" / "one" / "1" / "one-1.jar"
    served.parent.mkdir(parents=True)
    table = tmp_path / "jars.tsv"
    table.write_text(
        f"group\tartifact\tversion\tclassifier\tsha256\norg\tone\t1\t\t{hashlib.sha256(b'whole').hexdigest()}\n"
    )
    with ThreadingHTTPServer(
        ("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path / "served")
    ) as http:
        threading.Thread(target=http.serve_forever, daemon=True).start()
        yield Release("1", "Main", table, repository=f"http://127.0.0.1:{http.server_port}"), served
        http.shutdown()


def test_broken_download_is_never_used_and_is_mended(repository, tmp_path):
    release, served = repository
    with pytest.raises(sc.SuperconceptError, match="could not be downloaded"):
        classpath(release)
    served.write_bytes(b"who")
    with pytest.raises(sc.SuperconceptError, match="wrong checksum"):
        classpath(release)
    assert not list((tmp_path / "cache").rglob("*.jar"))

    served.write_bytes(b"whole")
    classpath(release)[0].write_bytes(b"damaged on disk")
    assert classpath(release)[0].read_bytes() == b"whole"
