"""The six pages, and what surrounds each of them."""

import streamlit as st

from superconcept.core import progress

from . import (
    compare_page,
    cypher_page,
    data_page,
    documents_page,
    hierarchy_page,
    job_panels,
    jobs,
    session,
    workbench_page,
)
from .markup import STYLE
from .widgets import notice

_PAGES = {
    "data": data_page.show,
    "compare": compare_page.show,
    "hierarchy": hierarchy_page.show,
    "documents": documents_page.show,
    "workbench": workbench_page.show,
    "cypher": cypher_page.show,
}
# Pages have no Material icons: Streamlit would fetch them from another host, for the browser's tab.
_ICON = (
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 16 16"><path d="M3 13L8 3l5 10" fill="none" '
    'stroke="#0b7a75" stroke-width="3" stroke-linecap="round" stroke-linejoin="round"/></svg>'
)


def main() -> None:
    pages = {
        name: st.Page(show, title=name.title(), url_path=name, default=name == "data")
        for name, show in _PAGES.items()
    }
    page = st.navigation(list(pages.values()), position="hidden")
    st.set_page_config(
        page_title=f"{page.title} · superconcept", page_icon=_ICON, layout="wide", initial_sidebar_state=210
    )
    st.html(STYLE)
    session.read_address()
    job_panels.settle()
    if (going := st.session_state.pop("going", None)) and pages[going].title != page.title:
        st.switch_page(pages[going], query_params=session.address())
    session.write_address()
    try:
        with progress.listening(progress.Listener()):
            page.run()
    except Exception as error:
        notice(jobs.message_for(error), "bad")
    session.rest()
    with st.sidebar:
        with st.container(key="links", gap="xsmall"):
            for other in pages.values():
                st.page_link(other, query_params=session.address(), width="stretch")
        job_panels.show_others()
