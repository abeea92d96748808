"""Listening, and answering until stopped."""

import os
import signal
import socket
from collections.abc import Sequence
from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, ip_address
from pathlib import Path

import uvicorn

from superconcept.core.errors import InvalidInput, Unavailable, listing
from superconcept.core.terminal import printable
from superconcept.service.app import create_app
from superconcept.service.projects import Projects

TOKEN_VARIABLE = "SUPERCONCEPT_TOKEN"  # a flag's value would show in the list of processes
SHORTEST_TOKEN = 16


def checked_address(host: str, token: str | None) -> IPv4Address | IPv6Address:
    """The address to listen on. Any but loopback needs a token."""
    try:
        address = ip_address("127.0.0.1" if host == "localhost" else host)
    except ValueError as error:
        raise InvalidInput(f"{host} is no IP address.", "host", "Give {} one of this machine's.") from error
    wanted = f"a secret of at least {SHORTEST_TOKEN} ASCII characters, without spaces"
    if token is None and not address.is_loopback:
        raise InvalidInput(
            f"Others could reach {host}, so it needs a token. Set {TOKEN_VARIABLE} to {wanted}."
        )
    if token is not None and not (len(token) >= SHORTEST_TOKEN and all("!" <= one <= "~" for one in token)):
        raise InvalidInput(f"{TOKEN_VARIABLE} must be {wanted}.")
    return address


def serve(models: Sequence[Path], host: str, port: int) -> None:
    """Answer until Ctrl-C or SIGTERM."""
    token = os.environ.get(TOKEN_VARIABLE) or None
    address = checked_address(host, token)
    with _listener(address, port) as listener, suppress(KeyboardInterrupt):
        # Uvicorn raises the signal again once it has stopped. Either one then unwinds like Ctrl-C.
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        projects = Projects.from_files(models)
        projects.warm_up()
        settings = uvicorn.Config(
            create_app(projects, token),
            log_level="warning",
            access_log=False,
            proxy_headers=False,
            ws="none",
            timeout_graceful_shutdown=5,
        )
        name = f"[{address}]" if address.version == 6 else address
        url = f"http://{name}:{listener.getsockname()[1]}"
        print(printable(f"Serving {listing(projects.models)} at {url}. Ctrl-C stops it."), flush=True)
        uvicorn.Server(settings).run([listener])


def _listener(address: IPv4Address | IPv6Address, port: int) -> socket.socket:
    family = socket.AF_INET6 if address.version == 6 else socket.AF_INET
    try:
        listener = socket.create_server((str(address), port), family=family)
    except OSError as error:
        cause = f"Port {port} of {address} cannot be used ({os.strerror(error.errno or 0)})."
        raise Unavailable(cause, "port", "Choose another with {}.") from error
    # Connections inherit this. Without it, an answer's body waits 40 ms for its header to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
