"""The pieces that pages show. Labels are fixed strings; users' text goes through ``tag``."""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from numbers import Integral, Real
from typing import Any
from zlib import crc32

import pandas as pd
import streamlit as st

from superconcept.reports.wording import GLOSSARY, shortened

from . import fields, session
from .markup import Html, clickable, tag
from .words import message_for

Formats = Mapping[str, Callable[[Any], str]]
Fetch = Callable[[int, int], pd.DataFrame]

PAGE = 20
TONES = {"helps": "good", "hurts": "bad"}  # of the notice for each outcome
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


@contextmanager
def reporting() -> Iterator[None]:
    """An error ends only this part of the page, and is shown in its place."""
    try:
        yield
    except Exception as error:
        notice(message_for(error), "bad")


def figures(values: Mapping[str, str]) -> None:
    """A row of large numbers, each under its name."""
    for column, (name, value) in zip(st.columns(len(values), border=True), values.items(), strict=True):
        column.html(tag("div", tag("div.sc-quiet", name), tag("div.sc-figure", value)))


def chart(spec: dict[str, Any]) -> None:
    st.vega_lite_chart(spec=spec, width="stretch")


def glossary() -> None:
    with st.expander("What the words mean"):
        st.markdown("\n".join(f"- **{term}.** {meaning}" for term, meaning in GLOSSARY.items()))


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
    formats: Formats | None = None,
    *,
    picks: Sequence[str] | None = None,
    on_pick: Callable[[str], None] | None = None,
    chosen: str | None = None,
) -> None:
    """A short table. With ``picks``, one for each row, its rows can be clicked."""
    aligns = [".number" if kind.kind in "fiu" else "" for kind in frame.dtypes]

    def cells(row: tuple[Any, ...]) -> Iterator[Html]:
        for value, column, align in zip(row, frame.columns, aligns, strict=True):
            text = "" if value is None else (formats or {}).get(column, _text)(value)
            yield tag(f"td{align}", value if isinstance(value, Html) else shortened(text, _CELL))

    values = frame.astype(object).where(frame.notna(), None).itertuples(index=False, name=None)
    each: Sequence[str | None] = [None] * len(frame) if picks is None else picks
    rows = [
        tag("tr.chosen" if pick is not None and pick == chosen else "tr", *cells(row), pick=pick)
        for row, pick in zip(values, each, strict=True)
    ]
    head = tag("tr", *(tag(f"th{align}", name) for name, align in zip(frame.columns, aligns, strict=True)))
    clickable(tag("table.sc-table", tag("thead", head), tag("tbody", *rows)), key, on_pick)


def paged(
    key: str,
    subject: Hashable,
    fetch: Fetch,
    show: Callable[[pd.DataFrame], object],
    size: int = PAGE,
    empty: str = "There are no rows.",
) -> None:
    """One page of ``fetch(skip, limit)``, with buttons for the others.

    The view holds the first row's number with a hash of the ``subject``, so a new subject starts over.
    """
    name, mark = f"{key}_from", f"{crc32(ascii(subject).encode()):x}"
    given, _, given_mark = (session.value(name) or "").partition(".")
    skip = int(given[:9]) if given_mark == mark and given.isdecimal() else 0
    rows = fetch(skip, size + 1)
    if skip and rows.empty:  # the rows have become fewer
        skip, rows = 0, fetch(0, size + 1)
    if len(rows):
        show(rows[:size])
    else:
        quiet(empty)

    def turn(to: int) -> None:
        session.go(**{name: f"{to}.{mark}" if to > 0 else None})

    if skip or len(rows) > size:
        with st.container(horizontal=True, vertical_alignment="center"):
            for label, to, is_end in (
                ("Previous", skip - size, not skip),
                ("Next", skip + size, len(rows) <= size),
            ):
                st.button(
                    label, f"{key} {label}", on_click=fields.act, args=[partial(turn, to)], disabled=is_end
                )
            st.caption(f"{skip + 1:,} to {skip + len(rows[:size]):,}")


def rows_of(frame: pd.DataFrame) -> Fetch:
    return lambda skip, limit: frame[skip : skip + limit]


def rows_from(query: str, **parameters: Any) -> Fetch:
    return lambda skip, limit: session.kb().run_query(query, **parameters, skip=skip, limit=limit)


def long_table(frame: pd.DataFrame, key: str, subject: Hashable, formats: Formats | None = None) -> None:
    paged(key, subject, rows_of(frame), lambda rows: table(rows, key, formats), 25)


def delete_button(label: str, what: str, delete: Callable[[], None]) -> None:
    """``what`` must name one thing, so that a confirmation never passes on to whatever is shown next."""
    with st.popover(label, icon=":material/delete:", key=f"{label} {what}"):
        quiet(f"Delete {what} for good?")
        fields.button("Yes, delete", delete, f"{label} {what}", type="primary")
