"""The server, for commands that do not need to open the database."""

from typing import Any

from superconcept.graph.server.local import Credentials, LocalServer, own_server


def start() -> Credentials:
    """The credentials of the user's own server, or of the local one, which is started if need be."""
    return own_server() or LocalServer().start()


def stop() -> bool:
    """Stop the local server, and say whether it was running. A user's own server is never stopped."""
    return LocalServer().stop()


def status() -> dict[str, Any]:
    local, own = LocalServer(), own_server()
    process = local.process()
    return {
        "running": process is not None,
        "uri": local.uri() if process else None,
        "pid": process.pid if process else None,
        "home": str(local.home),
        "own_server": own.uri if own else None,
    }
