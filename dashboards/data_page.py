"""Data: load documents and an ontology, and start the work."""

from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Literal

import streamlit as st

from superconcept.core.errors import SuperconceptError

from . import actions, job_panels, jobs, session, widgets
from .widgets import choose, notice, quiet

Kind = Literal["corpus", "ontology"]

_ABOUT = {
    "corpus": (
        "1. Documents",
        "A table with a column of texts and one of labels (CSV, Excel, JSON Lines), PubMed XML, "
        "or an archive with a folder for each category.",
    ),
    "ontology": (
        "2. Ontology",
        "SKOS, OWL, OBO, MeSH XML, YAML, GraphML, or a table of concepts and their parents.",
    ),
}
_OPTIONS = {
    "corpus": {
        **{f"{name}_column": f"{name.title()} column" for name in ("text", "label", "title", "id", "split")},
        "encoding": "Encoding",
    },
    "ontology": {"language": "Language of the labels", "encoding": "Encoding"},
}
_EXAMPLES = {"encoding": "UTF-8; or cp1252, …", "language": "en; or de, fr, …"}
_METHODS = {
    "topical": "Topical: words that share documents",
    "agglomerative": "Agglomerative: shared syntactic contexts (English)",
    "bisecting": "Bisecting k-means: shared syntactic contexts (English)",
}


def show() -> None:
    widgets.heading("Data", "Does an ontology improve your text classifier? Give it two files and find out.")
    kb = session.kb()
    corpora, ontologies = list(kb.versions("corpus")), list(kb.versions("ontology"))
    with st.container():
        if not corpora and not ontologies:
            with st.container(horizontal=True, vertical_alignment="center"):
                actions.sample_button("compare", primary=False)
                st.caption("No files at hand? This gives a verdict in a few seconds.")
    left, right = st.columns(2, border=True)
    with left, st.container(key="corpus_box"):
        corpus = _source("corpus", corpora)
    with right, st.container(key="ontology_box"):
        ontology = _source("ontology", ontologies)
    with st.container(border=True):
        st.subheader("3. Ask", anchor=False)
        others = [name for name in ontologies if name != ontology]
        widgets.open_tab(
            "task",
            {
                "Classification": lambda: _classification(corpus, ontology, others),
                "Clustering": lambda: _clustering(corpus, ontology),
                "Learn a taxonomy": lambda: _taxonomy(corpus),
                "Features": lambda: _features(corpus, ontology),
                "Papers": _papers,
            },
        )


def _source(kind: Kind, stored: list[str]) -> str | None:
    """Upload or pick one of the two inputs. Gives its name, unless another is on its way or has failed."""
    title, formats = _ABOUT[kind]
    st.subheader(title, anchor=False)
    st.caption(formats)
    st.file_uploader(
        f"Upload the {kind}",
        accept_multiple_files=kind == "corpus",
        key=_uploader(kind),
        on_change=_take_upload,
        args=[kind],
        label_visibility="collapsed",
    )
    loads = jobs.listed(kind)
    with st.container():
        waiting = job_panels.show_group(kind)
    _options(kind, failed=any(job.error is not None for job in loads))
    if not stored or waiting:
        return None
    kb = session.kb()
    name = choose(f"Stored {kind}", kind, stored)
    notice(str(kb.describe_corpus(name) if kind == "corpus" else kb.describe_ontology(name)), "good")
    for job in loads[-1:]:
        if job.result == name and job.messages:
            quiet(" ".join(job.messages))
    with st.container(horizontal=True):
        if kind == "ontology":
            widgets.download_ontology(name)
        delete = kb.delete_corpus if kind == "corpus" else kb.delete_ontology
        widgets.delete_button(
            f"Delete {kind}", name, lambda: _launch(kind, f"Deleting {name}", lambda: delete(name))
        )
    return name


def _options(kind: Kind, failed: bool) -> None:
    with st.expander("Options and public data sets", expanded=failed):
        columns = st.columns(2)
        for index, (option, label) in enumerate(_OPTIONS[kind].items()):
            example = _EXAMPLES.get(option, "found by its name")
            columns[index % 2].text_input(label, key=f"{kind}_{option}", placeholder=example)
        left, right = st.columns(2, vertical_alignment="bottom")
        left.text_input("Store as", key=f"{kind}_name", placeholder="the file's name, or a free one")
        right.checkbox("Replace what has that name", key=f"{kind}_replace")
        uploaded = st.session_state.get(f"{kind}_upload")
        st.button(
            "Load the upload again",
            f"{kind}_again",
            on_click=_load_upload,
            args=[kind],
            disabled=not uploaded,
        )
        st.caption(
            "Public data sets are downloaded from their publishers unless they are in SUPERCONCEPT_DATA."
        )
        with st.container(horizontal=True):
            for name in session.kb().data_sets(kind):
                st.button(f"Load {name}", on_click=_load_data_set, args=[kind, name])


def _launch(kind: Kind, title: str, work: Callable[[], str | None], subject: object = None) -> None:
    for job in jobs.listed(kind):
        if not job.running:
            jobs.forget(job.key)
    job_panels.launch((kind, title, subject), title, work, lambda name: {kind: name or ""})


def _loader(kind: Kind) -> Callable[..., Any]:
    return session.kb().load_corpus if kind == "corpus" else session.kb().load_ontology


def _load_data_set(kind: Kind, name: str) -> None:
    _launch(kind, f"Loading {name}", lambda: _loader(kind)(name).name)


def _uploader(kind: Kind) -> str:
    return f"{kind}_uploader_{st.session_state.get(f'{kind}_uploads', 0)}"


def _take_upload(kind: Kind) -> None:
    """Load the files and empty the uploader, so that a corrected file is not added to the faulty one."""
    state = st.session_state
    if files := state[_uploader(kind)]:
        state[f"{kind}_upload"] = files if isinstance(files, list) else [files]
        state[f"{kind}_uploads"] = state.get(f"{kind}_uploads", 0) + 1
        _load_upload(kind)


def _load_upload(kind: Kind) -> None:
    state = st.session_state
    uploads = state[f"{kind}_upload"]
    options = {option: text for option in _OPTIONS[kind] if (text := state[f"{kind}_{option}"].strip())}
    name, replace = state[f"{kind}_name"].strip() or None, state[f"{kind}_replace"]
    if replace:
        state[f"{kind}_replace"] = False  # a tick holds for one load

    def work() -> str:
        if name in session.kb().versions(kind) and not replace:
            raise SuperconceptError(
                f"The name {name} is taken. Choose another, or tick the box to replace it."
            )
        with TemporaryDirectory() as folder:
            files = [Path(folder, str(index), Path(one.name).name) for index, one in enumerate(uploads)]
            for file, upload in zip(files, uploads, strict=True):
                file.parent.mkdir()
                file.write_bytes(upload.getvalue())
            try:
                return str(_loader(kind)(files, name, **options).name)
            except SuperconceptError as error:
                message = str(error)
                for file in files:
                    message = message.replace(str(file), file.name)
                raise SuperconceptError(message) from error

    subject = repr(([one.file_id for one in uploads], name, options))
    _launch(kind, f"Loading {', '.join(one.name for one in uploads)}", work, subject)


def _classification(corpus: str | None, ontology: str | None, others: list[str]) -> None:
    st.caption(
        "Words alone against words and concepts, both tuned on training documents and scored on others."
    )
    row = st.container(horizontal=True)
    with row:
        button = st.container(width="content")
        with st.popover("Settings"):
            options = {
                "classifier": st.selectbox("Classifier", ["svm", "logistic", "ridge", "naive-bayes"]),
                "top_categories": st.number_input(
                    "Only the commonest categories", 2, value=None, placeholder="all"
                ),
                "tune": st.checkbox("Tune weights as well as depth (slower)", True),
            }
            names = [ontology or "", *st.multiselect("Further ontologies", others)]
    with button:
        title = f"Comparing words with {' and '.join(names)} on {corpus}"
        actions.experiment_button(
            "Run the comparison", title, corpus and ontology, session.kb().compare, corpus, names, **options
        )


def _clustering(corpus: str | None, ontology: str | None) -> None:
    st.caption(
        "k-means on words, and on words and concepts. Labels only score the result, and are not needed."
    )
    with st.container(horizontal=True, vertical_alignment="bottom"):
        k = st.number_input("Clusters", 2, 5000, None, placeholder="one for each category", width=260)
        names = [ontology] if ontology else []
        actions.experiment_button(
            "Run the clustering", f"Clustering {corpus}", corpus, session.kb().cluster, corpus, names, k
        )


def _taxonomy(corpus: str | None) -> None:
    st.caption("No ontology? Learn one from the documents' text. It is stored and compared like any other.")
    kb = session.kb()
    with st.container(horizontal=True, vertical_alignment="bottom"):
        method = st.selectbox("Method", _METHODS, format_func=_METHODS.__getitem__, width=420)
        terms = st.number_input("Most terms", 10, 100_000, None, 1000, placeholder="automatic", width=180)
        language = st.text_input("Language", "en", width=100)

        def learn() -> str:
            return kb.learn_taxonomy(corpus, method=method, terms=terms, language=language).name

        arguments = "ontology", f"Learning a taxonomy from {corpus}", learn, (method, terms, language)
        st.button("Learn", type="primary", disabled=not corpus, on_click=_launch, args=arguments)


def _features(corpus: str | None, ontology: str | None) -> None:
    st.caption(
        "Counts of documents by concepts, each mention also credited to its superconcepts up to a depth."
    )
    if not corpus or not ontology or not job_panels.annotated(corpus, ontology):
        return
    kb = session.kb()
    deepest = kb.describe_ontology(ontology).depth
    with st.container(horizontal=True, vertical_alignment="bottom"):
        depth = st.number_input("Depth", 0, deepest, min(3, deepest), width=160)
        for label, suffix in ("SciPy .npz", "npz"), ("Parquet", "parquet"):
            name = f"{corpus}-{ontology}-depth-{depth}.{suffix}"
            widgets.download_written(
                label, name, lambda path: kb.features(corpus, ontology, depth).save(path)
            )


def _papers() -> None:
    kb = session.kb()
    left, right = st.columns(2)
    with left:
        st.caption(
            "Ankolekar, Seo and Sycara: an ontology against statistics for choosing words. "
            "Uses Reuters-21578, and stores four category ontologies."
        )
        actions.ankolekar_button()
    with right:
        st.caption(
            "Bloehdorn, Cimiano and Hotho: learned taxonomies against MeSH. "
            "Needs OHSUMED's or PubMed's citations in SUPERCONCEPT_DATA, and takes a few minutes."
        )
        actions.experiment_button(
            "Reproduce Bloehdorn", "Reproducing Bloehdorn, Cimiano and Hotho", True, kb.reproduce_bloehdorn
        )
