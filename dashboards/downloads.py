"""Downloads. A file is made when its button is pressed, from what is on screen, and has its own address.

Streamlit's download button would serve the values of the run before, and lose its file at the next one.
"""

import re
import secrets
import threading
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import pandas as pd
import streamlit as st
from starlette.requests import Request
from starlette.responses import FileResponse, PlainTextResponse, Response
from starlette.routing import Route

from superconcept.workflows.files import write_table

from . import browser, fields, session

KEPT = 12  # files; the browser asks for each as soon as it is made

_files: dict[str, tuple[TemporaryDirectory, Path]] = {}
_lock = threading.Lock()


def _send(request: Request) -> Response:
    if not (found := _files.get(request.path_params["token"])):
        return PlainTextResponse("This file is no longer kept. Press its button again.", 404)
    return FileResponse(found[1], filename=found[1].name, media_type="application/octet-stream")


ROUTE = Route("/download/{token}", _send)


def offer(label: str, name: str, write: Callable[[Path], object], **looks: Any) -> None:
    """A button that has ``write`` make the file."""

    def make() -> None:
        folder, token = TemporaryDirectory(), secrets.token_urlsafe()
        stem, _, suffix = re.sub(r"[^\w.-]+", "_", name).lstrip(".").rpartition(".")
        path = Path(folder.name, f"{stem[:60]}.{suffix}")  # 60 characters are at most 240 bytes
        with st.spinner("Making the file"):
            write(path)
        with _lock:
            _files[token] = folder, path
            for old in list(_files)[:-KEPT]:
                _files.pop(old)[0].cleanup()
        browser.order("fetch", f"/download/{token}")

    fields.button(label, make, "download", icon=":material/download:", **looks)


def offer_table(label: str, name: str, frame: Callable[[], pd.DataFrame]) -> None:
    offer(label, f"{name}.csv", lambda path: write_table(path, frame()))


def offer_ontology(name: str) -> None:
    for label, suffix in ("YAML", "yaml"), ("SKOS Turtle", "ttl"), ("GraphML", "graphml"):
        offer(label, f"{name}.{suffix}", lambda path: session.kb().export_ontology(name, path))
