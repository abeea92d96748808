"""HTML in which whatever is not a tag is escaped. Users' text reaches a page this way, never as Markdown."""

import json
from collections.abc import Callable
from functools import cache
from html import escape
from typing import Any

import streamlit as st

GOOD, BAD, GREY = "#14998f", "#d9622b", "#8a9099"

STYLE = f"""<style>
[data-testid=stMainBlockContainer] {{ padding: 2.6rem 3rem 4rem; max-width: 1400px }}
[data-testid=stSidebarHeader]::before {{
  content: "superconcept"; color: {GOOD}; font-size: 1.3rem; font-weight: 700; padding-left: .5rem }}
[data-testid=stHeader] {{ background: none }}
.sc-quiet {{ opacity: .72; font-size: .92rem; overflow-wrap: anywhere }}
.sc-title {{ font-size: 1.25rem; font-weight: 600; overflow-wrap: anywhere }}
.sc-notice, .sc-job {{
  padding: .75rem 1rem; border-radius: .5rem; background: {GREY}1c; overflow-wrap: anywhere }}
.sc-notice {{ white-space: pre-wrap; border-left: 4px solid {GREY} }}
.sc-notice.good {{ border-color: {GOOD}; background: {GOOD}1c }}
.sc-notice.bad {{ border-color: {BAD}; background: {BAD}1c }}
.sc-notice.verdict {{ font-size: 1.2rem; padding: 1rem 1.2rem }}
.sc-job progress {{ display: block; width: 100%; margin: .3rem 0; accent-color: {GOOD} }}
.sc-scroll {{ overflow-x: auto }}
.sc-table {{ border-collapse: collapse; width: 100%; font-size: .93rem }}
.sc-table th {{ font-weight: 600; opacity: .72; vertical-align: bottom }}
.sc-table th, .sc-table td {{ padding: .32rem .6rem; border-bottom: 1px solid {GREY}40; text-align: left }}
.sc-table td {{ vertical-align: top; overflow-wrap: break-word; max-width: 42rem }}
.sc-table .number {{ text-align: right; font-variant-numeric: tabular-nums }}
.sc-table td.number {{ white-space: nowrap }}
.sc-table tr[data-pick]:hover, .sc-table tr.chosen {{ background: {GOOD}1c }}
.sc-table tr[data-pick] td:first-child {{ color: {GOOD}; font-weight: 600 }}
[data-pick] {{ cursor: pointer }}
.sc-text {{
  white-space: pre-wrap; line-height: 1.75; overflow-wrap: anywhere; max-height: 34rem; overflow-y: auto }}
.sc-text mark {{ color: inherit; background: {GOOD}2e; border-radius: .25rem; padding: .08rem .12rem }}
.sc-text mark:hover {{ background: {GOOD}66 }}
.sc-bar {{ display: inline-block; height: .6rem; border-radius: .2rem; margin-right: .4rem }}
.sc-word {{ background: {GOOD}2e; border-radius: .25rem; padding: 0 .25rem }}
.sc-drawing {{ display: block; margin: auto; width: 100%; font-size: 13px }}
.sc-drawing text {{ fill: currentColor; text-anchor: middle; dominant-baseline: central }}
.sc-drawing .detail {{ font-size: 11px; opacity: .72 }}
.sc-drawing .link {{ fill: none; stroke: {GREY} }}
.sc-drawing .panel {{ fill: {GREY}1c }}
.sc-drawing .node rect {{ fill: var(--st-background-color, white); stroke: {GREY} }}
.sc-drawing .reached rect {{ stroke: {GOOD}; stroke-width: 1.6 }}
.sc-drawing .node[data-pick]:hover rect {{ stroke: {GOOD}; stroke-width: 3 }}
.sc-drawing .node.focus rect {{ fill: #0b7a75; stroke: #0b7a75 }}
.sc-drawing .focus text {{ fill: white; font-weight: 600; opacity: 1 }}
</style>"""

_SCRIPT = """
export default function ({ data, parentElement, setTriggerValue }) {
  const root = parentElement.querySelector("div.sc-scroll");
  if (root.shown !== data) root.innerHTML = root.shown = data;
  root.onclick = root.onkeydown = (event) => {
    const target = event.target.closest("[data-pick]");
    if (target && (event.type === "click" || event.key === "Enter"))
      setTriggerValue("picked", { value: JSON.parse(target.dataset.pick) });
  };
}
"""


class Html(str):
    """Markup that ``tag`` has made, and so does not escape again."""


def tag(selector: str, /, *children: object, pick: str | None = None, **attributes: object) -> Html:
    """``tag("div.note", text)``. In ``clickable``, a click on it reports ``pick``."""
    name, *classes = selector.split(".")
    if classes:
        attributes["class"] = " ".join(classes)
    if pick is not None:
        attributes |= {"data-pick": json.dumps(pick), "tabindex": 0}
    written = "".join(f' {key.replace("_", "-")}="{escape(str(value))}"' for key, value in attributes.items())
    inside = "".join(child if isinstance(child, Html) else escape(str(child)) for child in children)
    # Streamlit dedents what it is given, which would change a text's indented lines.
    return Html(f"<{name}{written}>{inside}</{name}>".replace("\n", "&#10;"))


@cache
def _component() -> Any:
    return st.components.v2.component(
        "clickable", html='<div class="sc-scroll"></div>', js=_SCRIPT, isolate_styles=False
    )


def clickable(html: Html, key: str, on_pick: Callable[[str], None] | None = None) -> None:
    """Show HTML or SVG, and call ``on_pick`` when one of its tags with a ``pick`` is clicked."""

    def picked() -> None:
        if on_pick and (click := st.session_state[key].get("picked")):
            on_pick(click["value"])

    _component()(key=key, data=str(html), on_picked_change=picked)


def shortened(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1].rstrip() + "…"
