"""Loading, listing, exporting and deleting ontologies."""

from dataclasses import dataclass, field, replace
from functools import partial
from typing import TYPE_CHECKING, Any

import pandas as pd

from superconcept.core import progress
from superconcept.core.errors import listing
from superconcept.core.ontology import Concept, Hierarchy, MatchSettings, Ontology
from superconcept.core.options.declaring import declared, takes
from superconcept.core.options.ontology import OntologyLoad, OntologySettings
from superconcept.graph.store import names, ontologies, ontology_loads, staging
from superconcept.graph.store.names import SPAN, Stored
from superconcept.taxonomy.diff import changes_between, count_changes
from superconcept.workflows.reports import OntologyReport
from superconcept.workflows.sources import Lookup
from superconcept.workflows.store import File, Store

if TYPE_CHECKING:
    import networkx

PREVIEWED_CONCEPTS = 8


@dataclass(frozen=True)
class OntologyPreview:
    """How an ontology would be read: each file's format, the counts, the first concepts and the notes."""

    formats: dict[str, str]
    concepts: int
    synonyms: int
    broader: int
    related: int
    language: str
    first: list[dict[str, Any]] = field(repr=False)  # id, name, synonyms and the parents' names
    notes: dict[str, list[str]] = field(repr=False)

    def __str__(self) -> str:
        lines = [f"{file} is read as {format}." for file, format in self.formats.items()]
        lines.append(
            f"{self.concepts:,} concepts, {self.synonyms:,} labels ({self.language}), "
            f"{self.broader:,} broader and {self.related:,} related links."
        )
        lines += [f"  {reason} ({len(items):,}): {listing(items, 4)}" for reason, items in self.notes.items()]
        lines.append("The first concepts:")
        for concept in self.first:
            lines.append(f"  {concept['name']} (id {concept['id']})")
            lists = {role: concept[role] for role in ("synonyms", "broader") if concept[role]}
            lines += [f"    {role}: {listing(map(repr, values), 5)}" for role, values in lists.items()]
        return "\n".join([*lines, "Nothing was stored."])


@takes(OntologyLoad)
def load_ontology(store: Store, source: Any, name: str | None = None, **options: Any) -> OntologyReport:
    """Store an ontology, and report what was kept and what was left out.

    Parameters
    ----------
    source : a file, a list of files that make one ontology, a stored name, a named data set, a NetworkX
        graph or an ``Ontology``.
    name : whatever has this name is replaced, whole or not at all, and the changes are counted. Without it
        nothing is replaced: the same content is reused, and new content takes a free name.

    Returns
    -------
    The report, whose ``name`` is the stored name.

    Examples
    --------
    >>> kb.load_ontology(["desc2024.xml", "supp2024.xml"], name="mesh-all").concepts
    354068
    """
    given = OntologyLoad.of(options).given()
    found = Lookup(store.database, "ontology", source, name, given)
    if found.reusable:
        return describe_ontology(store, found.reusable.name)
    ontology = _read(store, found, given)
    replaced = {}
    if any(other.name == name for other in found.others):
        replaced = store.read(
            "ontology", found.name, lambda s: {s.digest: ontologies.fetch(store.database, s)}
        )
    validate = None if ontology.settings == MatchSettings() else partial(_validate_settings, ontology)
    stored = ontology_loads.store(
        store.database, ontology, found.name, found.stamp, name is not None, validate, replaced
    )
    for old in replaced.values():
        if changes := changes_between(old, ontology):
            progress.say(f"Replaced {stored.name}: {count_changes(change.change for change in changes)}.")
    return describe_ontology(store, stored.name)


@takes(OntologyLoad)
def preview_ontology(store: Store, source: Any, **options: Any) -> OntologyPreview:
    """Read an ontology as ``load_ontology`` would, and store nothing.

    Returns
    -------
    The format of each file, the counts, the ``notes`` and the ``first`` concepts.

    Examples
    --------
    >>> print(kb.preview_ontology("topics.xlsx", name_column="Topic"))
    """
    from superconcept.formats.ontology.reading import format_names

    given = OntologyLoad.of(options).given()
    found = Lookup(store.database, "ontology", source, None, given)
    ontology = _read(store, found, given)
    is_from_files = found.stamp and not found.data_set
    name_of = {concept.id: concept.name for concept in ontology.concepts}

    def shown(concept: Concept) -> dict[str, Any]:
        parents = [name_of[parent] for parent in concept.broader]
        return {"id": concept.id, "name": concept.name, "synonyms": concept.synonyms[1:], "broader": parents}

    return OntologyPreview(
        format_names(found.source, **_for_reading(given)) if is_from_files else {},
        **ontology.counts(),
        language=ontology.language,
        first=[shown(concept) for concept in ontology.concepts[:PREVIEWED_CONCEPTS]],
        notes=ontology.notes,
    )


def _read(store: Store, found: Lookup, options: dict[str, Any]) -> Ontology:
    from superconcept.formats import datasets
    from superconcept.formats.ontology.reading import read_ontology

    with progress.step(f"Reading {found.name}"):
        source = found.source
        if found.data_set:
            progress.say(datasets.terms_of_use(found.data_set))
            source = datasets.files(found.data_set)
        elif found.stored:
            source = fetch_ontology(store, found.stored.name)
        ontology = read_ontology(source, **_for_reading(options))
    settings = {option: value for option, value in options.items() if option in declared(OntologySettings)}
    max_depth = settings.pop("max_depth", ontology.max_depth)
    return replace(ontology, max_depth=max_depth, settings=replace(ontology.settings, **settings))


def _for_reading(options: dict[str, Any]) -> dict[str, Any]:
    return {option: value for option, value in options.items() if option not in declared(OntologySettings)}


def _validate_settings(ontology: Ontology, hierarchy: Hierarchy) -> None:
    """Raises if the settings name a branch or a concept that the ontology lacks."""
    from superconcept.text.annotator.annotator import Annotator

    Annotator.build(ontology, hierarchy)


def concept_names(store: Store, ontology: str, ids: list[str]) -> dict[str, str]:
    """The name for each of the ids that the ontology has."""

    def work(stored: Stored) -> dict[str, str]:
        rows = store.database.read("concept_names", ontology=stored.key, span=SPAN, ids=ids)
        return {row["id"]: row["name"] for row in rows}

    return store.read("ontology", ontology, work)


def describe_ontology(store: Store, name: str) -> OntologyReport:
    """The report of a stored ontology's load."""

    def work(stored: Stored) -> OntologyReport:
        return OntologyReport(name, **stored.summary, notes=ontologies.details(store.database, stored)[0])

    return store.read("ontology", name, work)


def list_ontologies(store: Store) -> pd.DataFrame:
    """The stored ontologies, a row each: name, concepts, synonyms, broader, depth and language."""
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
