"""Serving the dashboard to this machine alone."""

import os
import re
import secrets
import signal
import socket
import threading
from contextlib import suppress
from importlib import import_module
from typing import TYPE_CHECKING, Any

from superconcept.core.errors import Unavailable

if TYPE_CHECKING:
    from starlette.types import ASGIApp, Message, Receive, Scope, Send

    from superconcept import KnowledgeBase

HOSTS = ["localhost", "127.0.0.1"]
_LOCAL = re.compile(rf"({'|'.join(map(re.escape, HOSTS))})(:\d+)?".encode())
# The browser itself then refuses to fetch anything from another host.
_POLICY = b"default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:; frame-ancestors 'none'"
SLOW_IMPORTS = ("workflows.previews", "workflows.training", "classifiers.saving")

SETTINGS: dict[str, Any] = {
    "browser.gatherUsageStats": False,
    "client.allowedOrigins": [],
    "client.disableDataExport": True,  # Streamlit's own CSV would leave formulas live
    "client.showErrorDetails": "type",
    "client.showErrorLinks": False,
    "client.toolbarMode": "minimal",
    "global.developmentMode": False,
    "logger.level": "warning",
    "runner.fastReruns": False,  # or two runs of one tab could change its state at once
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
        raise Unavailable(
            f"Port {where[1]} cannot be used ({reason}). If a dashboard is running there, open "
            f"http://localhost:{where[1]}.",
            "port",
            "Otherwise choose another port with {}.",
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


class NamesBrowsers:
    """Gives each browser a random name in a cookie, so that its jobs and drafts are its own."""

    def __init__(self, app: "ASGIApp", cookie: str) -> None:
        self.app, self.cookie = app, cookie

    async def __call__(self, scope: "Scope", receive: "Receive", send: "Send") -> None:
        async def send_with_cookie(message: "Message") -> None:
            if message["type"] == "http.response.start":
                cookie = f"{self.cookie}={secrets.token_hex(16)}; Path=/; HttpOnly; SameSite=Lax"
                message["headers"] = [*message.get("headers", ()), (b"set-cookie", cookie.encode())]
            await send(message)

        has_name = f"{self.cookie}=".encode() in dict(scope.get("headers", ())).get(b"cookie", b"")
        await self.app(scope, receive, send if has_name else send_with_cookie)


def serve(kb: "KnowledgeBase", listener: socket.socket) -> None:
    """Answer on ``listener`` until Ctrl-C or SIGTERM."""
    for name in [name for name in os.environ if name.startswith("STREAMLIT_")]:
        del os.environ[name]
    import streamlit as st
    import uvicorn
    from streamlit import config

    host, port = listener.getsockname()
    # Settings meant for a user's own apps could turn on statistics, or name a font on another host.
    # Streamlit has no public way to pass them over, which is why pyproject.toml bounds its version.
    config.get_config_files = lambda file_name: []
    config.get_config_options(True, {**SETTINGS, "server.address": host, "server.port": port})

    from . import app, downloads, session

    session.use(kb)
    threading.Thread(target=_warm_up, daemon=True).start()
    site = LocalOnly(NamesBrowsers(st.App(app.main, routes=[downloads.ROUTE]), session.COOKIE))
    options = uvicorn.Config(site, log_level="warning", proxy_headers=False, timeout_graceful_shutdown=3)
    # Uvicorn raises the signal again once it has stopped. Either one then unwinds like Ctrl-C.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        print(f"The dashboard is at http://localhost:{port}. Ctrl-C stops it.", flush=True)
        uvicorn.Server(options).run([listener])


def _warm_up() -> None:
    for name in SLOW_IMPORTS:
        import_module(f"superconcept.{name}")
