"""Learning taxonomies from corpora, collapsing them and scoring them."""

import os
from collections.abc import Sequence
from typing import Any

import pandas as pd

from superconcept.core import parallel, paths, progress
from superconcept.core.errors import InvalidInput
from superconcept.core.ontology import Ontology
from superconcept.core.options.declaring import takes
from superconcept.core.options.learning import LearningOptions
from superconcept.formats.ontology.checks import checked, language_tag
from superconcept.formats.parse_cache import tagged
from superconcept.graph.store import names, ontologies, ontology_loads
from superconcept.graph.store.names import Stored
from superconcept.taxonomy.learn.collapse import collapse
from superconcept.taxonomy.learn.learning import learn, texts_to_learn_from
from superconcept.taxonomy.learn.outline import has_groups
from superconcept.taxonomy.learn.recipes import recipe_for
from superconcept.taxonomy.learn.scoring import score
from superconcept.text.identification import SAMPLE_TEXTS, identify_language
from superconcept.text.syntax.contexts import Contexts, count_contexts
from superconcept.workflows.annotation import annotator, annotator_of, hierarchy_of
from superconcept.workflows.corpora import fetch_documents, load_corpus
from superconcept.workflows.ontologies import describe_ontology, fetch_ontology, load_ontology
from superconcept.workflows.reports import OntologyReport
from superconcept.workflows.store import Store


@takes(LearningOptions)
def learn_taxonomy(store: Store, corpora: Any, name: str | None = None, **options: Any) -> OntologyReport:
    """Learn a hierarchy of terms from one corpus or several, and store it like any ontology.

    Labels are never read. The method ``topical`` needs no parser. ``name`` replaces only an earlier learned
    taxonomy.

    Examples
    --------
    >>> kb.learn_taxonomy("notes", "learned").name
    'learned'
    """
    given = LearningOptions.of(options)
    recipe = recipe_for(given.method, given.terms, given.within, given.linkage, given.seed)
    language = given.language and language_tag(given.language)
    _require_replaceable(store, name)
    sources = [corpora] if isinstance(corpora, str | os.PathLike | pd.DataFrame) else list(corpora)
    if not sources:
        raise InvalidInput("Name at least one corpus to learn from.")
    stored = dict.fromkeys(load_corpus(store, source).name for source in sources)
    texts = texts_to_learn_from(
        (d for corpus in stored for d in fetch_documents(store, corpus)), given.include_test
    )
    language = language or identify_language(texts[:SAMPLE_TEXTS], "en")
    matcher = annotator(store, load_ontology(store, recipe.within).name) if recipe.within else None
    with parallel.on_cluster(given.scheduler):
        taxonomy = learn(texts, recipe, lambda: contexts_of(texts, given.spacy_model), language, matcher)
    progress.say(f"Learned from {len(texts):,} documents, read as the language {language}.")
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


def contexts_of(texts: Sequence[str], spacy_model: str | None) -> Contexts:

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
        raise InvalidInput(
            f"The stored ontology {name} was not learned, so it is not replaced. "
            "Choose another name, or delete it first."
        )


def _store_taxonomy(store: Store, taxonomy: Ontology, name: str | None, otherwise: str) -> OntologyReport:

    _require_replaceable(store, name)
    stored = ontology_loads.store(
        store.database, checked(taxonomy), name or otherwise, None, name is not None
    )
    return describe_ontology(store, stored.name)
