import socket
import stat
import subprocess
import threading

import psutil
import pytest

import superconcept as sc
from helpers import documents_of, python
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
    with pytest.raises(
        sc.SuperconceptError, match=r"refused the password.*Docker keeps the password of its first start"
    ):
        sc.connect()


def test_unreachable_server_and_bad_address_are_named():
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        for scheme in "bolt", "neo4j":
            with pytest.raises(sc.SuperconceptError, match="does not answer"):
                sc.connect(f"{scheme}://127.0.0.1:{closed.getsockname()[1]}")
    with pytest.raises(sc.SuperconceptError, match="not a usable address"):
        sc.connect("localhost")


def relay_as_bolt_5_1(listener, port):
    """Pass one connection on to a real server, offering it only the protocol of Neo4j 5.5 and 5.6."""
    with listener.accept()[0] as client, socket.create_connection(("127.0.0.1", port)) as server:
        preamble = client.recv(20, socket.MSG_WAITALL)[:4]
        server.sendall(preamble + bytes([0, 0, 1, 5]) + bytes(12))
        client.sendall(server.recv(4, socket.MSG_WAITALL))
        client.recv(1)


def test_server_older_than_5_7_is_named_as_that(home):
    server = LocalServer(home)
    password = server.start().password
    with socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=relay_as_bolt_5_1, args=(listener, server.port()), daemon=True).start()
        with pytest.raises(sc.SuperconceptError, match=r"needs Neo4j 5\.7 or later"):
            sc.connect(f"bolt://127.0.0.1:{listener.getsockname()[1]}", password=password)
