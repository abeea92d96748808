"""Data: load documents and an ontology, name the categories, and start the work."""

from functools import partial

import streamlit as st

from superconcept.core.errors import InvalidInput
from superconcept.core.options.classification import ComparisonOptions

from . import actions, downloads, fields, job_panels, session, setups, uploads, widgets
from .uploads import Kind
from .widgets import notice, quiet

_ABOUT = {
    "corpus": (
        "1. Documents",
        "A table with a column of texts and perhaps one of labels (CSV, Excel, JSON Lines), a bibliography, "
        "PubMed XML, or an archive with a folder for each category.",
    ),
    "ontology": (
        "2. Ontology",
        "SKOS, OWL, OBO, MeSH XML, YAML, or a table of concepts and their parents. A verdict needs one, "
        "but labelling and a model do not.",
    ),
}
_METHODS = {
    "topical": "Topical: words that share documents",
    "agglomerative": "Agglomerative: shared syntactic contexts (English)",
    "bisecting": "Bisecting k-means: shared syntactic contexts (English)",
}
_NOT_IN_SETTINGS = ("categories", "multi_label", "embeddings", "scheduler")  # the first three are the setup's


def show() -> None:
    widgets.heading("Data", "Start here: from your texts to a verdict on an ontology, and to a model.")
    kb = session.kb()
    stored = {kind: list(kb.versions(kind)) for kind in ("corpus", "ontology")}
    with st.container(horizontal=True, vertical_alignment="center"):
        if not any(stored.values()):
            st.caption("No files at hand?", width="content")
            actions.sample_buttons("compare")
    left, right = st.columns(2, border=True)
    with left, st.container(key="corpus_box"):
        corpus = _source("corpus", stored["corpus"])
    with right, st.container(key="ontology_box"):
        ontology = _source("ontology", stored["ontology"])
    with st.container(border=True), widgets.reporting():
        st.subheader("3. Ask", anchor=False)
        others = [name for name in stored["ontology"] if name != ontology]
        fields.tabs(
            {
                "Classification": lambda: _classification(corpus, ontology, others),
                "Clustering": lambda: _clustering(corpus, ontology),
                "Learn a taxonomy": lambda: _taxonomy(corpus),
                "Features": lambda: _features(corpus, ontology),
                "Papers": _papers,
            }
        )


def _source(kind: Kind, stored: list[str]) -> str | None:
    """Upload or pick one of the two inputs. Gives its name, unless another is on its way or has failed."""
    title, formats = _ABOUT[kind]
    st.subheader(title, anchor=False)
    st.caption(formats)
    uploads.uploader(kind)
    name = None
    with st.container(), widgets.reporting():
        is_occupied = job_panels.occupied(kind)
        if uploads.is_waiting(kind):
            uploads.review(kind)
        elif not is_occupied and (stored or session.value(kind)):
            name = _stored(kind, stored)
    with st.expander("Public data sets and samples" if kind == "corpus" else "Public ontologies"):
        st.caption("They are downloaded from their publishers unless they are in SUPERCONCEPT_DATA.")
        with st.container(horizontal=True):
            for data_set in session.kb().data_sets(kind):
                fields.button(f"Load {data_set}", partial(_load_data_set, kind, data_set))
            if kind == "corpus" and stored:
                actions.sample_buttons("compare")
    return name


def _stored(kind: Kind, stored: list[str]) -> str | None:
    kb = session.kb()
    name = fields.choose(f"Stored {kind}", kind, stored, none="(none)" if kind == "ontology" else None)
    if not name:
        return None
    if kind == "ontology":
        notice(str(kb.describe_ontology(name)), "good")
    else:
        report = kb.describe_corpus(name)
        notice(str(report), "good" if report.categories else "plain")
    if messages := job_panels.messages_about(kind):
        quiet(" ".join(messages))
    with st.container(horizontal=True):
        if kind == "ontology":
            downloads.offer_ontology(name)
        widgets.delete_button(f"Delete {kind}", name, partial(_delete, kind, name))
    return name


def _load_data_set(kind: Kind, name: str) -> None:
    job_panels.launch(kind, f"Loading {name}", lambda: {kind: uploads.loader(kind)(name).name})


def _delete(kind: Kind, name: str) -> None:
    def work() -> dict[str, None]:
        (session.kb().delete_corpus if kind == "corpus" else session.kb().delete_ontology)(name)
        return {kind: None}

    job_panels.launch(kind, f"Deleting {name}", work)


def _classification(corpus: str | None, ontology: str | None, others: list[str]) -> None:
    st.caption(
        "The comparison sets words alone against words and concepts. Both are tuned on training documents, "
        "and scored on others."
    )
    if not corpus:
        quiet("Store documents first.")
        return
    has_labels = bool(session.kb().describe_corpus(corpus).categories)
    with st.expander("Categories without labels, and embeddings", expanded=not has_labels):
        setup = setups.edit(corpus)
    with st.expander("Settings of the comparison"):
        further = fields.choose_several("Further ontologies", "further", others) if others else []
        settings = fields.form(ComparisonOptions, without=_NOT_IN_SETTINGS, across=4)

    def compare() -> None:
        if not ontology:
            raise InvalidInput("A comparison needs an ontology. Store one, or learn a taxonomy.")
        names = [ontology, *further]
        title = f"Comparing words with {' and '.join(names)} on {corpus}"
        actions.run_experiment(title, session.kb().compare, corpus, names, **setup.options(), **settings())

    with st.container(horizontal=True):
        fields.button("Run the comparison", compare, type="primary" if has_labels else "secondary")
        fields.button(
            "Label documents", partial(session.go, "label"), type="secondary" if has_labels else "primary"
        )
        fields.button("Make a model", partial(session.go, "model"))


def _clustering(corpus: str | None, ontology: str | None) -> None:
    st.caption("Groups similar documents, by words and by words and concepts. Labels are not needed.")
    with st.container(horizontal=True, vertical_alignment="bottom"):
        typed = fields.text("Clusters", "clusters", placeholder="one for each category", width=260)

        def cluster() -> None:
            names, count = [ontology] if ontology else [], fields.number("Clusters", typed)
            actions.run_experiment(f"Clustering {corpus}", session.kb().cluster, corpus, names, count)

        fields.button("Run the clustering", cluster, type="primary", disabled=not corpus)


def _taxonomy(corpus: str | None) -> None:
    st.caption("No ontology? Learn one from the documents' text. It is stored and compared like any other.")
    with st.container(horizontal=True, vertical_alignment="bottom"):
        method = fields.choose("Method", "method", _METHODS, _METHODS.__getitem__, width=420)
        terms = fields.text("Most terms", "terms", placeholder="automatic", width=180)
        language = fields.text("Language", "taxonomy_language", "en", width=100)

        def learn() -> None:
            count = fields.number("Most terms", terms)
            work = partial(session.kb().learn_taxonomy, corpus, method=method, terms=count, language=language)
            title = f"Learning a taxonomy from {corpus}"
            job_panels.launch("ontology", title, lambda: {"ontology": work().name}, (method, count, language))

        fields.button("Learn", learn, type="primary", disabled=not corpus)


def _features(corpus: str | None, ontology: str | None) -> None:
    st.caption(
        "Counts of documents by concepts, each mention also counted for the concepts up to a depth above."
    )
    if not corpus or not ontology:
        quiet("Store documents and an ontology first.")
        return
    if not job_panels.annotated(corpus, ontology):
        return
    kb = session.kb()
    usual = min(3, kb.describe_ontology(ontology).depth)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        depth = fields.text("Depth", "depth", str(usual), width=160).strip()
        for label, suffix in ("SciPy .npz", "npz"), ("Parquet", "parquet"):
            name = f"{corpus}-{ontology}-depth-{depth}.{suffix}"
            downloads.offer(label, name, lambda path: kb.features(corpus, ontology, depth).save(path))


def _papers() -> None:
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
        title = "Reproducing Bloehdorn, Cimiano and Hotho"
        action = partial(actions.run_experiment, title, session.kb().reproduce_bloehdorn)
        fields.button("Reproduce Bloehdorn", action, type="primary")
