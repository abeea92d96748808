"""What is said about a corpus's categories before it has labels. Each change is written at once.

It lies beside the corpus's kept models, and is deleted with them.
"""

import json
import threading
from dataclasses import asdict, dataclass, field, replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import streamlit as st

from superconcept.core import paths
from superconcept.core.outputs import replacing
from superconcept.formats.category_tables import read_categories

from . import fields
from .words import field_label

_EXAMPLE = "billing = invoice; refund\ndelivery = a parcel is late or lost\nother"
_lock = threading.Lock()


@dataclass(frozen=True)
class Setup:
    """A corpus's categories, how its model is made, and how the Label page's checks of it went."""

    categories: str = ""  # as typed: one on each line, with what describes it after an equals sign
    multi_label: bool = False
    embeddings: bool = False
    checks: dict[str, dict[str, bool]] = field(default_factory=dict)  # by the texts' version, then by id

    def described(self) -> dict[str, list[str]]:
        """Each category's concepts and descriptions."""
        categories: dict[str, list[str]] = {}
        for line in self.categories.splitlines():
            name, _, values = line.partition("=")
            if name.strip():
                own = categories.setdefault(name.strip(), [])
                own += filter(None, map(str.strip, values.split(";")))
        return categories

    def options(self) -> dict[str, Any]:
        """For ``train`` and ``compare``."""
        given = {
            "categories": self.described(),
            "multi_label": self.multi_label,
            "embeddings": self.embeddings,
        }
        return {name: value for name, value in given.items() if value}


def _path(corpus: str) -> Path:
    return paths.kept_models(corpus) / "setup.json"


def read(corpus: str) -> Setup:
    path = _path(corpus)
    return Setup(**json.loads(path.read_bytes())) if path.exists() else Setup()


def keep(corpus: str, name: str, value: Any) -> None:
    path = _path(corpus)
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with _lock, replacing(path) as file:
        file.write(json.dumps(asdict(replace(read(corpus), **{name: value}))).encode())


def keep_categories_from(corpus: str, file: Path) -> None:
    lines = [f"{name} = {'; '.join(own)}" if own else name for name, own in read_categories(file).items()]
    keep(corpus, "categories", "\n".join(" ".join(line.split()) for line in lines))


def _take_file(corpus: str, key: str) -> None:
    if upload := st.session_state[key]:
        st.session_state["category files"] = st.session_state.get("category files", 0) + 1
        with TemporaryDirectory() as folder:
            (path := Path(folder, Path(upload.name).name)).write_bytes(upload.getvalue())
            keep_categories_from(corpus, path)


def edit(corpus: str) -> Setup:
    """The fields of a corpus's setup."""
    setup = read(corpus)

    def bound(name: str) -> dict[str, Any]:
        key, initial = fields.bind((corpus, name), getattr(setup, name), partial(keep, corpus, name))
        return {"label": field_label(name), "value": initial, "key": key}

    left, right = st.columns([3, 2])
    with left:
        st.text_area(**bound("categories"), placeholder=_EXAMPLE, height=170)
        st.caption(
            "One on each line. After “=” you may tie it to concepts of the ontology, or describe it; "
            "part several by semicolons."
        )
    with right, st.container(key="categories_box"):
        key = f"category file {st.session_state.get('category files', 0)}"
        take = partial(_take_file, corpus, key)
        st.file_uploader("Or take them from a file", key=key, on_change=fields.act, args=[take])
        st.checkbox(**bound("multi_label"))
        st.checkbox(
            **bound("embeddings"),
            help="Adds what sentences mean to the words that they hold, which helps most where labels are "
            "few. A small model is downloaded once.",
        )
    return setup
