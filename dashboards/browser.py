"""The two things that the dashboard has the browser do: fetch a file, and turn to another page.

``st.switch_page`` would write the new address in two steps, and Back would then lead to the first of them.
"""

from functools import cache
from typing import Any, Literal
from uuid import uuid4

import streamlit as st

_SCRIPT = """
export default function ({ data }) {
  if (!data.id || window.lastOrder === data.id) return;
  window.lastOrder = data.id;
  if (data.verb === "fetch") {
    Object.assign(document.createElement("a"), { href: data.url, download: "" }).click();
  } else {
    history.pushState({}, "", data.url);
    dispatchEvent(new PopStateEvent("popstate"));
  }
}
"""


@cache
def _component() -> Any:
    return st.components.v2.component(
        "orders", html='<div class="sc-unseen"></div>', js=_SCRIPT, isolate_styles=False
    )


def order(verb: Literal["fetch", "turn to"], url: str) -> None:
    st.session_state["order"] = {"id": uuid4().hex, "verb": verb, "url": url}


def deliver() -> None:
    """Send the latest order. The browser carries out each only once."""
    _component()(key="orders", data=st.session_state.get("order", {"id": None}))
