"""The pieces that pages are made of. Labels are fixed strings; users' text goes through ``tag``."""

import re
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from numbers import Integral, Real
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import pandas as pd
import streamlit as st

from superconcept.workflows.files import csv_text

from . import session
from .markup import Html, clickable, shortened, tag

PAGE = 20
_CELL = 400  # characters


def heading(title: str, purpose: str) -> None:
    st.header(title, anchor=False)
    st.caption(purpose)


def title(text: str, detail: str = "") -> None:
    st.html(tag("div", tag("div.sc-title", text, role="heading"), tag("div.sc-quiet", detail)))


def quiet(text: str) -> None:
    st.html(tag("div.sc-quiet", text))


def notice(text: str, tone: str = "plain") -> None:
    st.html(tag(f"div.sc-notice.{tone}", text))


def choose(label: str, name: str, options: Sequence[str], shown: Callable[[str], str] = str) -> str:
    """A drop-down list that is tied to the visitor's place. Streamlit shows its options as plain text.

    It also tells them apart by that text alone, so no two may be ``shown`` alike.
    """
    place, key = session.place(), f"choose {name}"
    if place.get(name) not in options:
        place[name] = options[0]
    st.session_state[key] = place[name]

    def changed() -> None:
        place[name] = st.session_state[key]

    st.selectbox(label, options, format_func=shown, key=key, on_change=changed)
    return place[name]


def open_tab(key: str, views: Mapping[str, Callable[[], object]]) -> None:
    """Tabs, of which only the open one is computed."""
    for tab, view in zip(st.tabs(list(views), key=key, on_change="rerun"), views.values(), strict=True):
        if tab.open:
            with tab:
                view()


def percent(value: float) -> str:
    return f"{100 * value:.1f}"


def points(value: float) -> str:
    return f"{100 * value:+z.1f}"


def _text(value: Any) -> str:
    if isinstance(value, list | tuple):
        return "; ".join(map(_text, value))
    if isinstance(value, dict):
        return "{" + ", ".join(f"{name}: {_text(item)}" for name, item in value.items()) + "}"
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, Real) and not isinstance(value, Integral):
        return f"{value:.4g}" if abs(float(value)) < 1000 else f"{value:,.1f}"
    return f"{value:,}" if isinstance(value, Integral) and abs(int(value)) > 9999 else str(value)


def table(
    frame: pd.DataFrame,
    key: str,
    formats: Mapping[str, Callable[[Any], str]] | None = None,
    *,
    picks: Sequence[str] | None = None,
    on_pick: Callable[[str], None] | None = None,
    chosen: str | None = None,
) -> None:
    """A short table. With ``picks``, one for each row, its rows can be clicked."""
    aligns = [".number" * (kind.kind in "fiu") for kind in frame.dtypes]

    def cells(row: tuple[Any, ...]) -> Iterator[Html]:
        for value, column, align in zip(row, frame.columns, aligns, strict=True):
            text = "" if value is None else (formats or {}).get(column, _text)(value)
            yield tag(f"td{align}", value if isinstance(value, Html) else shortened(text, _CELL))

    values = frame.astype(object).where(frame.notna(), None).itertuples(index=False, name=None)
    each: Sequence[str | None] = [None] * len(frame) if picks is None else picks
    rows = [
        tag("tr" + ".chosen" * (pick is not None and pick == chosen), *cells(row), pick=pick)
        for row, pick in zip(values, each, strict=True)
    ]
    head = tag("tr", *(tag(f"th{align}", name) for name, align in zip(frame.columns, aligns, strict=True)))
    clickable(tag("table.sc-table", tag("thead", head), tag("tbody", *rows)), key, on_pick)


def paged(
    key: str,
    subject: Hashable,
    fetch: Callable[[int, int], pd.DataFrame],
    show: Callable[[pd.DataFrame], object],
    size: int = PAGE,
    empty: str = "There are no rows.",
) -> None:
    """One page of ``fetch(skip, limit)``, with buttons for the others. A new ``subject`` starts over."""
    state = f"{key} page"
    before, skip = st.session_state.get(state, (None, 0))
    skip = skip if before == subject else 0
    rows = fetch(skip, size + 1)
    if len(rows):
        show(rows[:size])
    else:
        quiet(empty)
    if skip or len(rows) > size:

        def turn(to: int) -> None:
            st.session_state[state] = subject, to

        with st.container(horizontal=True, vertical_alignment="center"):
            st.button("Previous", f"{key} previous", on_click=turn, args=[skip - size], disabled=not skip)
            st.button("Next", f"{key} next", on_click=turn, args=[skip + size], disabled=len(rows) <= size)
            st.caption(f"Rows {skip + 1:,} to {skip + len(rows[:size]):,}")


def rows_of(frame: pd.DataFrame) -> Callable[[int, int], pd.DataFrame]:
    return lambda skip, limit: frame[skip : skip + limit]


def rows_from(query: str, **parameters: Any) -> Callable[[int, int], pd.DataFrame]:
    return lambda skip, limit: session.kb().run_query(query, **parameters, skip=skip, limit=limit)


def long_table(
    frame: pd.DataFrame,
    key: str,
    subject: Hashable,
    formats: Mapping[str, Callable[[Any], str]] | None = None,
) -> None:
    paged(key, subject, rows_of(frame), lambda rows: table(rows, key, formats), 25)


def download(label: str, name: str, content: Callable[[], bytes | str]) -> None:
    """A button whose file is made only when it is clicked."""
    name = re.sub(r"[^\w.-]+", "_", name).lstrip(".")
    st.download_button(
        label, content, name, key=f"{label} {name}", on_click="ignore", icon=":material/download:"
    )


def download_table(label: str, name: str, frame: Callable[[], pd.DataFrame]) -> None:
    download(label, f"{name}.csv", lambda: csv_text(frame()))


def download_written(label: str, name: str, write: Callable[[Path], object]) -> None:
    def content() -> bytes:
        with TemporaryDirectory() as folder:
            write(path := Path(folder) / f"file.{name.rpartition('.')[2]}")
            return path.read_bytes()

    download(label, name, content)


def download_ontology(name: str) -> None:
    for label, suffix in ("YAML", "yaml"), ("SKOS Turtle", "ttl"), ("GraphML", "graphml"):
        download_written(label, f"{name}.{suffix}", lambda path: session.kb().export_ontology(name, path))


def delete_button(label: str, what: str, delete: Callable[[], None]) -> None:
    """``what`` must name one thing, so that a confirmation never passes on to whatever is shown next."""
    with st.popover(label, icon=":material/delete:", key=f"{label} {what}"):
        quiet(f"Delete {what} for good?")
        st.button("Yes, delete", f"delete {label} {what}", on_click=delete, type="primary")
