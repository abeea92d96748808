import asyncio
import signal
import socket
from http.client import HTTPConnection
from importlib.util import find_spec
from urllib.parse import urlsplit

import psutil
import pytest
from superconcept.dashboards import server


def status(address, **headers):
    connection = HTTPConnection("127.0.0.1", urlsplit(address).port)
    connection.request("GET", "/_stcore/health", headers=headers)
    return connection.getresponse().status


def test_only_loopback_is_listened_on(dashboard):
    process, address = dashboard
    sockets = psutil.Process(process.pid).net_connections()

    listening = [tuple(one.laddr) for one in sockets if one.status == psutil.CONN_LISTEN]

    assert listening == [("127.0.0.1", urlsplit(address).port)]


def test_other_host_names_and_other_sites_are_refused(dashboard):
    _, address = dashboard

    assert status(address) == status(address, Host="localhost:9000") == 200
    assert status(address, Host="localhost.example") == 403
    assert status(address, Origin="http://localhost:1") == 403


def test_another_sites_websocket_never_reaches_streamlit():
    sent = []

    async def record(message, *_):
        sent.append(message["type"])

    scope = {"type": "websocket", "headers": [(b"host", b"localhost:8501"), (b"origin", b"http://a.example")]}
    asyncio.run(server.LocalOnly(record)(scope, None, record))

    assert sent == ["websocket.close"]


def test_container_listens_on_every_interface_but_allows_only_local_names():
    assert server.address(8501, in_container=True) == ("0.0.0.0", 8501)
    assert server.address(8501) == ("127.0.0.1", 8501)
    assert server.SETTINGS["server.allowedHosts"] == ["localhost", "127.0.0.1"]


def test_taken_port_gets_a_message(cli):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        code, _, message = cli("dashboard", "--port", port := taken.getsockname()[1])

    assert code == 1
    assert f"Port {port} cannot be used" in message and "--port" in message


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM])
def test_signal_ends_it_cleanly(launch, ending):
    with launch() as (process, address):
        assert status(address) == 200
        children = psutil.Process(process.pid).children(recursive=True)

        process.send_signal(ending)

        assert process.wait(60) == 0
        assert not [child for child in children if child.is_running()]


def test_modules_that_are_imported_ahead_exist():
    assert all(find_spec(f"superconcept.{name}") for name in server.SLOW_IMPORTS)
