"""Who may ask, and how much they may send."""

import base64
import binascii
import re
import secrets

from fastapi import Response
from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from superconcept.service.limits import MOST_BYTES
from superconcept.service.problems import problem

_LOOPBACK = re.compile(r"(localhost|127(\.\d{1,3}){3}|\[::1\])(:\d+)?", re.IGNORECASE)
_TOO_LARGE = f"A request may hold {MOST_BYTES:,} bytes. Send the texts in several."


class Guard:
    """With a ``token``, every request but the health check must carry it.

    Without one, a request must be addressed to this machine and come from no other site's page. Otherwise a
    web page could reach the service through a name that resolves to loopback.
    """

    def __init__(self, app: ASGIApp, token: str | None) -> None:
        self._app, self._token = app, token

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
        elif refusal := self._refusal(scope["path"], Headers(scope=scope)):
            await refusal(scope, receive, send)
        else:
            await self._app(scope, _limited(receive), send)

    def _refusal(self, path: str, headers: Headers) -> Response | None:
        if self._token is None:
            host = headers.get("host", "")
            if not _LOOPBACK.fullmatch(host):
                return problem(403, "The Host header must be localhost, unless the service has a token.")
            if headers.get("origin") not in (None, f"http://{host}"):
                return problem(403, "Another site's page may not call a service that has no token.")
        elif path != "/health" and not secrets.compare_digest(_token_in(headers), self._token.encode()):
            advice = "Send the service's token in the header Authorization: Bearer TOKEN."
            return problem(401, advice, {"WWW-Authenticate": "Bearer"})
        if int(headers.get("content-length", 0)) > MOST_BYTES:
            return problem(413, _TOO_LARGE)
        return None


def _token_in(headers: Headers) -> bytes:
    """A bearer token, or the password in a URL, for clients such as Annif's that cannot set a header."""
    scheme, _, credentials = headers.get("authorization", "").encode("latin-1").partition(b" ")
    if scheme.lower() == b"basic":
        try:
            return base64.b64decode(credentials).partition(b":")[2]
        except binascii.Error:
            return b""
    return credentials.strip() if scheme.lower() == b"bearer" else b""


def _limited(receive: Receive) -> Receive:
    """A body that is sent in chunks states no length beforehand."""
    received = 0

    async def counting() -> Message:
        nonlocal received
        message = await receive()
        received += len(message.get("body", b""))
        if received > MOST_BYTES:
            raise HTTPException(413, _TOO_LARGE)
        return message

    return counting
