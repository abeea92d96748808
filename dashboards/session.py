"""The knowledge base, and where a visitor is: the chosen corpus, ontology, result, concept and document.

The place follows the visitor from page to page and stands in the address, so reloads and links keep it.
"""

from typing import TYPE_CHECKING

import streamlit as st

if TYPE_CHECKING:
    from superconcept import KnowledgeBase

_IN_ADDRESS = ("corpus", "ontology", "experiment", "concept", "document", "h")
_kb: "KnowledgeBase"


def use(opened: "KnowledgeBase") -> None:
    global _kb
    _kb = opened


def kb() -> "KnowledgeBase":
    return _kb


def place() -> dict[str, str]:
    return st.session_state.setdefault("place", {})


def go(page: str | None = None, **where: str) -> None:
    """Change the place, and the page if one is named. For callbacks; an empty value forgets a choice."""
    place().update(where)
    if page:
        st.session_state["going"] = page


def address() -> dict[str, str]:
    return {name: value for name in _IN_ADDRESS if (value := place().get(name))}


def read_address() -> None:
    """Adopt what has changed in the address: on arrival, and after the browser's Back."""
    known = st.session_state.get("address", {})
    given = st.session_state["address"] = st.query_params.to_dict()
    changed = {name: given.get(name, "") for name in _IN_ADDRESS if given.get(name) != known.get(name)}
    place().update(changed)
    if changed:
        rest()


def rest() -> None:
    """Note the place, so that a visitor's move can be told from a page's filling in defaults."""
    st.session_state["resting"] = address()


def write_address() -> None:
    """Each writing adds to the browser's history, so one that no move caused would trap its Back button."""
    if address() not in (st.session_state.get("resting", {}), st.query_params.to_dict()):
        st.query_params.from_dict(address())
        st.session_state["address"] = address()
