"""HTML in which whatever is not a tag is escaped. Users' text reaches a page this way, never as Markdown."""

import json
from collections.abc import Callable, Mapping
from functools import cache, partial
from html import escape
from typing import Any

import streamlit as st

from superconcept.core.corpus import title_length
from superconcept.reports.charts import BAD, GOOD, GREY

from . import fields

Spans = Mapping[tuple[int, int], dict[str, Any]]

MOST_SHOWN = 50_000  # characters of a document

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
.sc-complaint {{ position: fixed; z-index: 999999; bottom: 1.5rem; left: 25%; right: 25%; color: white;
  background: #a8431a; padding: .9rem 1.2rem; border-radius: .5rem; box-shadow: 0 2px 12px #0006 }}
.sc-menu a {{ display: block; padding: .22rem .5rem; border-radius: .4rem; color: inherit;
  text-decoration: none }}
.sc-menu a:hover, .sc-menu a.chosen {{ background: {GREY}30 }}
.sc-menu a.chosen {{ font-weight: 600 }}
.sc-menu div {{ opacity: .62; font-size: .82rem; padding: .7rem .5rem .15rem }}
.sc-keys {{ display: flex; flex-wrap: wrap; gap: .4rem; max-height: 22rem; overflow-y: auto }}
.sc-key {{ font: inherit; color: inherit; background: none; border: 1px solid {GREY}80; border-radius: .5rem;
  padding: .35rem .7rem; margin-right: .2rem; text-align: left }}
.sc-key:hover, .sc-key.chosen {{ border-color: {GOOD}; background: {GOOD}2e }}
.sc-key kbd {{ opacity: .72; background: {GREY}30; border-radius: .25rem; padding: 0 .35rem;
  margin-right: .45rem }}
.sc-figure {{ font-size: 1.7rem; font-weight: 600 }}
.sc-hit {{ padding: .55rem .6rem; border-bottom: 1px solid {GREY}40; overflow-wrap: anywhere }}
.sc-hit:hover {{ background: {GOOD}10 }}
.sc-hit mark {{ color: inherit; background: {GOOD}40; border-radius: .25rem; padding: 0 .12rem }}
.sc-swatch {{ display: inline-block; width: 1.1em; height: .8em; border-radius: .2rem;
  margin: 0 .3rem 0 1rem }}
[data-testid=stGraphVizChart] {{ overflow-x: auto; text-align: center }}
[data-testid=stGraphVizChart] svg {{ max-width: 100%; height: auto }}
.node.pickable {{ cursor: pointer }}
.node.pickable:hover path {{ stroke-width: 3 }}
.stElementContainer:has(.sc-unseen) {{ position: absolute }}
</style>"""

# A tag with data-key is also picked by that key, unless the visitor is typing.
_SCRIPT = """
export default function ({ data, parentElement, setTriggerValue }) {
  const root = parentElement.querySelector("div.sc-scroll");
  if (root.shown !== data) root.innerHTML = root.shown = data;
  const pick = (target, event) => {
    if (!target || event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
    event.preventDefault();
    setTriggerValue("picked", { value: JSON.parse(target.dataset.pick) });
  };
  root.onclick = (event) => pick(event.target.closest("[data-pick]"), event);
  root.onkeydown = (event) => event.key === "Enter" && root.onclick(event);
  root.listening?.abort();
  root.listening = new AbortController();
  const shortcut = (event) => event.target.closest("input, textarea") ||
    pick([...root.querySelectorAll("[data-key]")].find((one) => one.dataset.key === event.key), event);
  document.addEventListener("keydown", shortcut, { signal: root.listening.signal });
  return () => root.listening.abort();
}
"""


class Html(str):
    """Markup that ``tag`` has made, and so does not escape again."""


def tag(selector: str, /, *children: object, pick: Any = None, **attributes: object) -> Html:
    """``tag("div.note", text)``. In ``clickable``, a click on it reports ``pick``, as JSON holds it."""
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


def clickable(html: Html, key: str, on_pick: Callable[[Any], object] | None = None) -> None:
    """Show HTML, and call ``on_pick`` when one of its tags with a ``pick`` is clicked."""
    _component()(key=key, data=str(html), on_picked_change=partial(report_pick, key, on_pick))


def report_pick(key: str, on_pick: Callable[[Any], object] | None) -> None:
    if on_pick and (click := st.session_state[key].get("picked")):
        fields.act(partial(on_pick, click["value"]))


def key_button(text: str, pick: Any, key: str | None = None, is_chosen: bool = False) -> Html:
    """A button for ``clickable`` that may show a user's text, and may answer to a key."""
    selector = "button.sc-key.chosen" if is_chosen else "button.sc-key"
    if key is None:
        return tag(selector, text, pick=pick)
    return tag(selector, tag("kbd", key, aria_hidden="true"), text, pick=pick, data_key=key)


def marked(text: str, spans: Spans, start: int, stop: int) -> list[str]:
    """Part of a text, with each span in a ``mark`` that has the given attributes. Overlaps are left out."""
    pieces, done = [], start
    for (first, last), attributes in sorted(spans.items()):
        if done <= first and last <= stop:
            pieces += [text[done:first], tag("mark", text[first:last], **attributes)]
            done = last
    return [*pieces, text[done:stop]]


def document_text(text: str, spans: Spans | None = None, **attributes: Any) -> Html:
    """A document, or its start if it is very long, with its title in bold and the ``spans`` marked."""
    shown = text[:MOST_SHOWN]
    cut = title_length(shown)
    title, body = marked(shown, spans or {}, 0, cut), marked(shown, spans or {}, cut, len(shown))
    if len(shown) < len(text):
        body.append(tag("div.sc-quiet", f"These are the first {len(shown):,} of {len(text):,} characters."))
    return tag("div.sc-text", tag("strong", *title), *body, **attributes)
