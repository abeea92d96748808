"""Help with writing an ontology."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import pandas as pd

from superconcept.core import progress
from superconcept.core.corpus import Document, fingerprint
from superconcept.core.errors import InvalidInput, listing
from superconcept.core.provenance import Provenance
from superconcept.core.split import documents_to_suggest_from
from superconcept.formats.cells import text_of
from superconcept.formats.ontology.checks import checked, language_tag
from superconcept.formats.ontology.reading import write_ontology
from superconcept.formats.sources import Source
from superconcept.formats.tables import Table, column_key, tables
from superconcept.graph.store import corpora, names, ontologies, ontology_loads, proposals
from superconcept.graph.store.names import Stored
from superconcept.taxonomy.suggest.accept import with_suggestions
from superconcept.taxonomy.suggest.coverage import coverage as coverage_curves
from superconcept.taxonomy.suggest.suggestions import SEPARATOR, Known
from superconcept.taxonomy.suggest.suggestions import suggest as suggest_phrases
from superconcept.workflows.annotation import annotator, annotator_of, hierarchy_of
from superconcept.workflows.corpora import fetch_documents
from superconcept.workflows.ontologies import describe_ontology, fetch_ontology
from superconcept.workflows.reports import OntologyReport
from superconcept.workflows.store import File, Store

_ACCEPTED = ("phrase", "parent", "synonyms", "category", "corpus")


def suggest(
    store: Store,
    corpus: str,
    ontology: str | None = None,
    category: str | None = None,
    top: int = 100,
    *,
    language: str | None = None,
) -> pd.DataFrame:
    """Words and phrases that predict a category and that the ontology lacks, from training documents.

    There are up to ``top`` rows for ``category``, or for each category, best first. Each has evidence,
    example sentences and a proposed parent. ``language`` is for when there is no ontology to state one.
    A corpus without a labelled test split has a third of its documents held back instead.

    Examples
    --------
    >>> kb.suggest("tickets", "faults", "billing")[["phrase", "parent"]]  # doctest: +SKIP
    """

    def work(stored: Stored, some: list[Stored]) -> pd.DataFrame:
        known = (
            Known(ontologies.fetch(store.database, o), hierarchy_of(store, o), annotator_of(store, o))
            for o in some
        )
        documents, held_back = documents_to_suggest_from(
            d for page in corpora.pages(store.database, stored) for d in page
        )
        if held_back and documents:
            progress.say(
                f"{corpus} has no labelled test split, so a third of it is held back to judge the edit on."
            )
        table = suggest_phrases(documents, next(known, None), category, top, language_tag(language or "en"))
        spellings = [one for own in table["synonyms"] for one in own.split(SEPARATOR) if one]
        proposals.remember(store.database, [*table["phrase"], *spellings], _provenance_of(documents))
        return table

    return store.read_with(corpus, [] if ontology is None else [ontology], work).assign(corpus=corpus)


def accept_suggestions(
    store: Store,
    ontology: str | None,
    accepted: pd.DataFrame | File,
    name: str | None = None,
    path: File | None = None,
    *,
    language: str | None = None,
    encoding: str | None = None,
) -> OntologyReport:
    """Store a copy of the ontology, or a new one for None, with a concept for each accepted suggestion.

    ``accepted`` holds the rows of ``suggest`` to keep, as a DataFrame or a CSV, TSV or xlsx file. Only
    ``phrase`` is required, and ``parent`` and ``synonyms`` may be edited. ``name`` replaces whatever had
    it; without, nothing is replaced. ``path`` also gets the result, as .yaml, .ttl or .graphml.
    """

    wanted = name if name is not None else f"{ontology[:100]}-extended" if ontology else "suggested"
    names.check_name(wanted)
    if ontology is None and path is not None and Path(path).expanduser().exists():
        raise InvalidInput(f"{path} exists. Give it as the ontology to add to it, or another path.")
    rows = list(_accepted_rows(accepted, encoding))
    start = None if ontology is None else fetch_ontology(store, ontology)
    extended = checked(with_suggestions(start, rows, language or "en"))
    extended.provenance |= _proposers(store, rows)
    if path is not None:
        write_ontology(extended, path)
    stored = ontology_loads.store(store.database, extended, wanted, None, name is not None, None)
    return describe_ontology(store, stored.name)


def _proposers(store: Store, rows: list[dict[str, str]]) -> Provenance:
    """The documents whose labels proposed the accepted phrases.

    For phrases that this database never proposed, the rows' corpus says which documents those would be.
    """
    provenance = proposals.recall(store.database, [row["phrase"] for row in rows if row.get("phrase")])
    if not provenance.labels:
        for corpus in {row["corpus"] for row in rows if row.get("corpus")}:
            if names.lookup(store.database, "corpus", corpus):
                provenance |= _provenance_of(documents_to_suggest_from(fetch_documents(store, corpus))[0])
    return provenance


def _provenance_of(documents: list[Document]) -> Provenance:
    return Provenance(labels=frozenset(fingerprint(document.text) for document in documents))


def coverage(store: Store, corpus: str, ontology: str, category: str) -> pd.DataFrame:
    """How high the ontology's words stand among the words of a category's training documents.

    One row for each ``method`` (chi2 or mi) and ``rank``, with the ``word``, whether it is
    ``in_ontology``, and how many of the ontology's words are ``covered`` down to that rank. A word is in
    the ontology if it is part of any label, and ``is_label`` if it is matched by itself.

    Examples
    --------
    >>> kb.coverage("notes", "nature", "birds")["covered"].max() > 0
    True
    """
    return coverage_curves(
        documents_to_suggest_from(fetch_documents(store, corpus))[0],
        fetch_ontology(store, ontology),
        annotator(store, ontology),
        category,
    )


def _accepted_rows(accepted: Any, encoding: str | None) -> Iterator[dict[str, str]]:

    def score(row: Sequence[str]) -> int:
        return sum(column_key(cell) in _ACCEPTED for cell in row)

    if isinstance(accepted, pd.DataFrame):
        cells = accepted.astype(object).where(accepted.notna(), None).itertuples(index=False)
        found = [Table("The table of suggestions", list(map(str, accepted.columns)), enumerate(cells))]
    elif isinstance(accepted, str | os.PathLike):
        found = tables(Source.at(accepted, encoding), score, {}, short_rows=True)
    else:
        raise InvalidInput(f"Accepted suggestions are a DataFrame or a path, not {accepted!r:.40}.")
    for table in found:
        keys = [column_key(column) for column in table.columns]
        if "phrase" not in keys:
            raise InvalidInput(
                f"{table.name} has no column named phrase; it has {listing(table.columns)}. "
                "Start from the table that suggest gives."
            )
        for _, row in table.rows:
            yield {
                key: _as_written(text_of(cell))
                for key, cell in zip(keys, row, strict=True)
                if key in _ACCEPTED
            }


def _as_written(cell: str) -> str:
    """Without the apostrophe that kept a spreadsheet from taking the text for a formula."""
    return cell[1:] if cell.startswith(("'=", "'+", "'-", "'@")) else cell
