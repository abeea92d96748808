"""The pages, and what surrounds each of them."""

import streamlit as st

from superconcept.core import progress

from . import (
    browser,
    compare_page,
    cypher_page,
    data_page,
    documents_page,
    fields,
    hierarchy_page,
    job_panels,
    label_page,
    model_page,
    releases_page,
    search_page,
    session,
    widgets,
    workbench_page,
)
from .markup import STYLE, clickable, tag

_GROUPS = {
    "From files to a model": {
        "data": data_page.show,
        "label": label_page.show,
        "compare": compare_page.show,
        "model": model_page.show,
    },
    "Explore": {
        "search": search_page.show,
        "documents": documents_page.show,
        "hierarchy": hierarchy_page.show,
        "cypher": cypher_page.show,
    },
    "Maintain an ontology": {"workbench": workbench_page.show, "releases": releases_page.show},
}
# Pages have no Material icons: Streamlit would fetch them from another host, for the browser's tab.
_ICON = (
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 16 16"><path d="M3 13L8 3l5 10" fill="none" '
    'stroke="#0b7a75" stroke-width="3" stroke-linecap="round" stroke-linejoin="round"/></svg>'
)


def main() -> None:
    pages = {
        name: st.Page(show, title=name.title(), url_path=name, default=name == session.HOME)
        for group in _GROUPS.values()
        for name, show in group.items()
    }
    page = st.navigation(list(pages.values()), position="hidden")
    st.set_page_config(
        page_title=f"{page.title} · superconcept", page_icon=_ICON, layout="wide", initial_sidebar_state=210
    )
    st.html(STYLE)
    fields.collect()
    job_panels.settle(has_arrived=session.read_address(page.title.lower()))
    is_leaving = session.write_address()
    with st.sidebar:
        _menu()
    browser.deliver()
    if is_leaving:
        return
    with widgets.reporting(), progress.listening(progress.Listener()):
        page.run()
    fields.finish()
    with st.sidebar:
        job_panels.show_others()
    if complaint := session.tab().complaint:
        st.html(tag("div.sc-complaint", complaint, role="alert"))
        session.tab().complaint = ""


def _menu() -> None:
    """Streamlit's own links would carry the view as it was before the visitor's last typing."""
    items = []
    for heading, group in _GROUPS.items():
        items.append(tag("div", heading))
        for name in group:
            selector = "a.chosen" if name == session.tab().page else "a"
            items.append(tag(selector, name.title(), href=session.url(name), pick=name))
    clickable(tag("nav.sc-menu", *items), "menu", session.go)
