"""Loading, listing, exporting and deleting ontologies."""

from dataclasses import replace
from typing import TYPE_CHECKING, Any

import pandas as pd

from superconcept.core import progress
from superconcept.core.ontology import Hierarchy, MatchSettings, Ontology
from superconcept.graph.store import names, ontologies, ontology_loads, staging
from superconcept.graph.store.names import SPAN, Stored
from superconcept.workflows.reports import OntologyReport
from superconcept.workflows.sources import Lookup
from superconcept.workflows.store import File, Names, Store, as_list

if TYPE_CHECKING:
    pass
if TYPE_CHECKING:
    import networkx


def concept_names(store: Store, ontology: str, ids: list[str]) -> dict[str, str]:
    """The name for each of the ids that the ontology has."""

    def work(stored: Stored) -> dict[str, str]:
        rows = store.database.read("concept_names", ontology=stored.key, span=SPAN, ids=ids)
        return {row["id"]: row["name"] for row in rows}

    return store.read("ontology", ontology, work)


def load_ontology(
    store: Store,
    source: Any,
    name: str | None = None,
    *,
    language: str | None = None,
    encoding: str | None = None,
    max_depth: int | None = None,
    branches: Names | None = None,
    exclude_labels: Names | None = None,
    exclude_concepts: Names | None = None,
    window: int | None = None,
    noun_phrases: bool | None = None,
    stem_fallback: bool | None = None,
    spacy_model: str | None = None,
) -> OntologyReport:
    """Store a file, a stored ontology, a named data set or a NetworkX graph, and report on it.

    With ``name``, whatever had that name is replaced, whole or not at all. Without, nothing is: stored
    data with the same content is reused, and new content takes a free name, which the report gives.
    The options from ``branches`` on are the annotator's, and are stored with the ontology.
    """
    lists = {"branches": branches, "exclude_labels": exclude_labels, "exclude_concepts": exclude_concepts}
    given = {"window": window, "noun_phrases": noun_phrases, "stem_fallback": stem_fallback}
    settings: dict[str, Any] = {option: tuple(as_list(v)) for option, v in lists.items() if v is not None}
    settings |= {option: v for option, v in {**given, "spacy_model": spacy_model}.items() if v is not None}
    options = {"language": language, "encoding": encoding, "max_depth": max_depth, **settings}
    found = Lookup(store.database, "ontology", source, name, options)
    stored = found.reusable
    if stored is None:
        from superconcept.formats.ontology.checks import checked

        with progress.step(f"Reading {found.name}"):
            ontology = _ontology_from(store, found, language, encoding)
        if settings or max_depth is not None:
            depth = ontology.max_depth if max_depth is None else max_depth
            ontology = checked(
                replace(ontology, max_depth=depth, settings=replace(ontology.settings, **settings))
            )

        def vet(hierarchy: Hierarchy) -> None:
            from superconcept.text.annotator.annotator import Annotator

            Annotator.build(ontology, hierarchy)

        check = None if ontology.settings == MatchSettings() else vet
        stored = ontology_loads.store(
            store.database, ontology, found.name, found.stamp, name is not None, check
        )
    return describe_ontology(store, stored.name)


def _ontology_from(store: Store, found: Lookup, language: str | None, encoding: str | None) -> Ontology:
    from superconcept.formats import datasets
    from superconcept.formats.ontology.reading import read_ontology

    if found.data_set:
        return datasets.read_named_ontology(found.data_set, language=language)
    source = fetch_ontology(store, found.stored.name) if found.stored else found.source
    return read_ontology(source, language=language, encoding=encoding)


def describe_ontology(store: Store, name: str) -> OntologyReport:
    """The report of a stored ontology's load."""

    def work(stored: Stored) -> OntologyReport:
        return OntologyReport(name, **stored.summary, notes=ontologies.details(store.database, stored)[0])

    return store.read("ontology", name, work)


def list_ontologies(store: Store) -> pd.DataFrame:
    columns = ["name", "concepts", "synonyms", "broader", "depth", "language"]
    rows = [{"name": s.name, **s.summary} for s in names.listed(store.database, "ontology")]
    return pd.DataFrame(rows, columns=columns)


def fetch_ontology(store: Store, name: str) -> Ontology:
    """A stored ontology as plain data."""
    return store.read("ontology", name, lambda stored: ontologies.fetch(store.database, stored))


def export_ontology(store: Store, name: str, path: File) -> None:
    """Write SKOS Turtle (.ttl), YAML or GraphML. Loading the file gives the same features."""
    from superconcept.formats.ontology.reading import write_ontology

    write_ontology(fetch_ontology(store, name), path)


def to_networkx(store: Store, ontology: str) -> "networkx.Graph":
    """The ontology as a graph whose edges run from each concept to its parents."""
    from superconcept.formats.ontology.networks import to_networkx

    return to_networkx(fetch_ontology(store, ontology))


def delete_ontology(store: Store, name: str) -> None:
    """Delete an ontology and the mentions of it. Documents and stored results stay."""
    staging.delete(store.database, "ontology", name)
