"""Serving the dashboard to this machine alone."""

import os
import re
import signal
import socket
import threading
from contextlib import suppress
from importlib import import_module
from typing import TYPE_CHECKING, Any

from superconcept.core.errors import SuperconceptError

if TYPE_CHECKING:
    from starlette.types import ASGIApp, Message, Receive, Scope, Send

    from superconcept import KnowledgeBase

HOSTS = ["localhost", "127.0.0.1"]
_LOCAL = re.compile(rf"({'|'.join(map(re.escape, HOSTS))})(:\d+)?".encode())
# The browser itself then refuses to fetch anything from another host.
_POLICY = b"default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:; frame-ancestors 'none'"
_SLOW_IMPORTS = ("client.files", "text.annotator", "features.blocks", "formats.corpora", "formats.models")

SETTINGS: dict[str, Any] = {
    "browser.gatherUsageStats": False,
    "client.allowedOrigins": [],
    "client.disableDataExport": True,  # Streamlit's own CSV would leave formulas live
    "client.showErrorDetails": "type",
    "client.showErrorLinks": False,
    "client.toolbarMode": "minimal",
    "global.developmentMode": False,
    "logger.level": "warning",
    "runner.postScriptGC": False,  # slow after every click, with a large ontology in memory
    "secrets.files": [],
    "server.allowedHosts": HOSTS,
    "server.fileWatcherType": "none",
    "server.headless": True,
    "server.maxUploadSize": 1000,
    "theme.baseFontSize": 15,
    "theme.light.primaryColor": "#0b7a75",
    "theme.dark.primaryColor": "#2aa79f",
}


def address(port: int, in_container: bool = False) -> tuple[str, int]:
    """A container's own loopback is out of reach; its port is published on the host's instead."""
    return "0.0.0.0" if in_container else "127.0.0.1", port


def listen(where: tuple[str, int]) -> socket.socket:
    try:
        return socket.create_server(where)
    except OSError as error:
        reason = os.strerror(error.errno or 0)
        raise SuperconceptError(
            f"Port {where[1]} cannot be used ({reason}). If a dashboard is running there, open "
            f"http://localhost:{where[1]}; otherwise choose another port with --port."
        ) from error


class LocalOnly:
    """Refuses requests for another host name, and requests from another site's page.

    This comes before Streamlit's own check, which would look up the machine's public address.
    """

    def __init__(self, app: "ASGIApp") -> None:
        self.app = app

    async def __call__(self, scope: "Scope", receive: "Receive", send: "Send") -> None:
        async def send_with_policy(message: "Message") -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message.get("headers", ()), (b"content-security-policy", _POLICY)]
            await send(message)

        headers = dict(scope.get("headers", ()))
        host = headers.get(b"host", b"")
        own = b"http://" + host
        if scope["type"] == "lifespan" or (_LOCAL.fullmatch(host) and headers.get(b"origin", own) == own):
            await self.app(scope, receive, send_with_policy)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close"})
        else:
            await send({"type": "http.response.start", "status": 403})
            await send({"type": "http.response.body", "body": b"Open the dashboard as localhost."})


def serve(kb: "KnowledgeBase", listener: socket.socket) -> None:
    """Answer on ``listener`` until Ctrl-C or SIGTERM."""
    for name in [name for name in os.environ if name.startswith("STREAMLIT_")]:
        del os.environ[name]
    import streamlit as st
    import uvicorn
    from streamlit import config

    host, port = listener.getsockname()
    # Settings meant for a user's own apps could turn on statistics, or name a font on another host.
    config.get_config_files = lambda file_name: []
    config.get_config_options(True, {**SETTINGS, "server.address": host, "server.port": port})

    from . import app, session

    session.use(kb)
    threading.Thread(target=_warm_up, daemon=True).start()
    options = uvicorn.Config(
        LocalOnly(st.App(app.main)), log_level="warning", proxy_headers=False, timeout_graceful_shutdown=3
    )
    # Uvicorn raises the signal again once it has stopped. Either one then unwinds like Ctrl-C.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        print(f"The dashboard is at http://localhost:{port}. Ctrl-C stops it.", flush=True)
        uvicorn.Server(options).run([listener])


def _warm_up() -> None:
    for name in _SLOW_IMPORTS:
        import_module(f"superconcept.{name}")
