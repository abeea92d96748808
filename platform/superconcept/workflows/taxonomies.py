"""Learning taxonomies from corpora, collapsing them and scoring them."""

import os
from collections.abc import Sequence
from typing import Any

import pandas as pd

from superconcept.core import parallel, paths, progress
from superconcept.core.errors import SuperconceptError
from superconcept.core.ontology import Ontology
from superconcept.formats.ontology.checks import checked, language_tag
from superconcept.formats.parse_cache import tagged
from superconcept.graph.store import names, ontologies, ontology_loads
from superconcept.graph.store.names import Stored
from superconcept.taxonomy.learn.collapse import collapse
from superconcept.taxonomy.learn.learning import learn, texts_to_learn_from
from superconcept.taxonomy.learn.outline import has_groups
from superconcept.taxonomy.learn.recipes import recipe_for
from superconcept.taxonomy.learn.scoring import score
from superconcept.text.syntax.contexts import Contexts, count_contexts
from superconcept.workflows.annotation import annotator, annotator_of, hierarchy_of
from superconcept.workflows.corpora import fetch_documents, load_corpus
from superconcept.workflows.ontologies import describe_ontology, fetch_ontology, load_ontology
from superconcept.workflows.reports import OntologyReport
from superconcept.workflows.store import Store


def learn_taxonomy(
    store: Store,
    corpora: Any,
    name: str | None = None,
    *,
    method: str = "topical",
    terms: int | None = None,
    within: str | None = None,
    linkage: str | None = None,
    language: str = "en",
    include_test: bool = False,
    spacy_model: str | None = None,
    seed: int = 0,
    scheduler: str | None = None,
) -> OntologyReport:
    """Learn a hierarchy of terms from one corpus or several, and store it like any ontology.

    Labels are never read, and test documents only with ``include_test``. ``method`` is ``topical``,
    which needs no parser, or the paper's ``agglomerative`` (with a ``linkage``), ``bisecting``,
    ``agglo-7000``, ``bisec-7000`` or ``bisec-14000``. ``terms`` is the most terms to take, and ``within``
    an ontology that must hold them. ``name`` replaces only an earlier learned taxonomy.
    """

    recipe, language = recipe_for(method, terms, within, linkage, seed), language_tag(language)
    _require_replaceable(store, name)
    sources = [corpora] if isinstance(corpora, str | os.PathLike | pd.DataFrame) else list(corpora)
    if not sources:
        raise SuperconceptError("Name at least one corpus to learn from.")
    stored = dict.fromkeys(load_corpus(store, source).name for source in sources)
    texts = texts_to_learn_from(
        (d for corpus in stored for d in fetch_documents(store, corpus)), include_test
    )
    matcher = annotator(store, load_ontology(store, recipe.within).name) if recipe.within else None
    with parallel.on_cluster(scheduler):
        taxonomy = learn(texts, recipe, lambda: contexts_of(store, texts, spacy_model), language, matcher)
    progress.say(f"Learned from {len(texts):,} documents.")
    return _store_taxonomy(store, taxonomy, name, "learned")


def collapse_taxonomy(
    store: Store, taxonomy: str, name: str | None = None, *, depth: int = 3, width: int = 12
) -> OntologyReport:
    """Store a copy with every term, and at most ``depth`` levels of about ``width`` groups each."""

    _require_replaceable(store, name)
    collapsed = collapse(fetch_ontology(store, taxonomy), depth, width)
    return _store_taxonomy(store, collapsed, name, f"{taxonomy[:80]}-collapsed")


def score_taxonomy(store: Store, taxonomy: str, reference: str, *, seed: int = 0) -> pd.DataFrame:
    """How close each term's neighbours are in a reference ontology, beside a shuffled control.

    The columns are ``measure``, ``score``, ``shuffled``, ``shuffled_sd`` and ``terms`` (those shared).
    """

    def work(own: Stored, other: Stored) -> pd.DataFrame:
        learned = ontologies.fetch(store.database, own), hierarchy_of(store, own)
        return score(*learned, annotator_of(store, other), hierarchy_of(store, other), seed)

    return names.read_consistently(store.database, [("ontology", taxonomy), ("ontology", reference)], work)


def contexts_of(store: Store, texts: Sequence[str], spacy_model: str | None) -> Contexts:

    with progress.step("Counting syntactic contexts"):
        return count_contexts(tagged(paths.home() / "parsed.sqlite", texts, spacy_model))


def _require_replaceable(store: Store, name: str | None) -> None:
    if name is None:
        return
    names.check_name(name)
    taken = names.lookup(store.database, "ontology", name)
    # An ontology that took suggestions has seen texts too, but has no groups.
    if taken and not (
        ontologies.details(store.database, taken)[1].texts
        and has_groups(ontologies.member_values(store.database, taken, "id"))
    ):
        raise SuperconceptError(
            f"The stored ontology {name} was not learned, so it is not replaced. "
            "Choose another name, or delete it first."
        )


def _store_taxonomy(store: Store, taxonomy: Ontology, name: str | None, otherwise: str) -> OntologyReport:

    _require_replaceable(store, name)
    stored = ontology_loads.store(
        store.database, checked(taxonomy), name or otherwise, None, name is not None
    )
    return describe_ontology(store, stored.name)
