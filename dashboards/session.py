"""The knowledge base, and the state of a visitor's tab.

The *view* is all that the visitor has chosen or typed, as texts by name, and the address holds it. The names
in ``SHARED`` follow the visitor from page to page, and any other belongs to one page. What is too long or too
private for an address is kept for the browser instead, by ``private``.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, TypeVar
from urllib.parse import urlencode
from uuid import uuid4

import streamlit as st

from . import browser

if TYPE_CHECKING:
    from superconcept import KnowledgeBase

Kept = TypeVar("Kept")

HOME = "data"
COOKIE = "superconcept_browser"
SLOTS = ("corpus", "ontology", "experiment")  # the names whose next value a job can be making
SHARED = (*SLOTS, *(f"{slot}_job" for slot in SLOTS), "concept", "document", "h")
# What means nothing any more once another thing is chosen.
_DEPENDENTS = {
    "corpus": ("document", "category", "split", "number", "test_corpus"),
    "ontology": ("concept", "beside", "newer"),
    "experiment": ("run", "other_run", "cluster", "figure"),
}

_kb: "KnowledgeBase"
_private: dict[tuple[str, Hashable], Any] = {}


@dataclass
class Tab:
    """One tab of a browser, from one reload to the next."""

    browser: str
    page: str = ""
    shared: dict[str, str] = field(default_factory=dict)
    by_page: dict[str, dict[str, str]] = field(default_factory=lambda: defaultdict(dict))
    location: tuple[str, dict[str, str]] | None = None  # the page and the address, as last read or written
    going: str | None = None  # the page to turn to
    has_acted: bool = False  # whether something done on the page caused this run
    has_moved: bool = False  # whether that changed the view
    complaint: str = ""  # why it failed

    def values(self, name: str, page: str | None = None) -> dict[str, str]:
        return self.shared if name in SHARED else self.by_page[page or self.page]


def use(opened: "KnowledgeBase") -> None:
    global _kb
    _kb = opened


def kb() -> "KnowledgeBase":
    return _kb


def of_tab(name: str, make: Callable[[], Kept]) -> Kept:
    """Something that lasts until the tab is reloaded."""
    if name not in st.session_state:
        st.session_state[name] = make()
    return st.session_state[name]


def tab() -> Tab:
    return of_tab("tab", lambda: Tab(st.context.cookies.get(COOKIE) or uuid4().hex))


def private(name: Hashable, make: Callable[[], Kept]) -> Kept:
    """Something of this browser's alone, which outlasts a reload."""
    key = tab().browser, name
    if key not in _private:
        _private[key] = make()
    return _private[key]


def value(name: str) -> str | None:
    return tab().values(name).get(name)


def assume(name: str, default: str) -> None:
    """Note what a page shows where nothing was chosen. It reaches the address with the next move."""
    tab().values(name).setdefault(name, default)


def go(page: str | None = None, /, **changes: str | None) -> None:
    """Change the view, and the page if one is named. None forgets a choice."""
    own = tab()
    for name in changes.keys() & _DEPENDENTS.keys():
        if changes[name] != own.shared.get(name):
            for values in (own.shared, *own.by_page.values()):
                for dependent in _DEPENDENTS[name]:
                    values.pop(dependent, None)
    for name, new in changes.items():
        if new is None:
            own.values(name, page).pop(name, None)
        else:
            own.values(name, page)[name] = new
    own.going = page or own.going
    own.has_moved = True


def address(page: str) -> dict[str, str]:
    return {**tab().shared, **tab().by_page[page]}


def url(page: str) -> str:
    return f"/{'' if page == HOME else page}?{urlencode(address(page))}"


def read_address(page: str) -> bool:
    """Adopt the address on arrival, and after Back or Forward. Says whether it did.

    A click can overtake the last writing of the address, so one that comes with an action is passed over.
    """
    own, given = tab(), st.query_params.to_dict()
    is_new = own.location != (page, given) and not own.has_acted
    own.page, own.has_acted = page, False
    if is_new:
        own.location = page, given
        own.shared = {name: text for name, text in given.items() if name in SHARED}
        own.by_page[page] = {name: text for name, text in given.items() if name not in SHARED}
    return is_new


def write_address() -> bool:
    """Put the view into the address, and say whether that turns to another page.

    Each writing adds to the browser's history, so one that no move caused would trap its Back button.
    """
    own = tab()
    page = own.going or own.page
    location = page, address(page)
    is_due = own.has_moved and location != own.location
    own.going, own.has_moved = None, False
    if not is_due:
        return False
    own.location = location
    if page == own.page:
        st.query_params.from_dict(location[1])
    else:
        browser.order("turn to", url(page))
    return page != own.page
