"""Searching a corpus by concepts and words."""

import re
from collections.abc import Callable
from typing import Any

import pandas as pd

from superconcept.core import progress
from superconcept.core.depth import resolve_depth
from superconcept.core.errors import NotFound
from superconcept.core.ontology import Concept
from superconcept.core.options.declaring import takes
from superconcept.core.options.search import SearchOptions
from superconcept.core.search_syntax import occurrences, parse
from superconcept.graph.library import script_of
from superconcept.graph.search import Search, plan_search, run_search
from superconcept.graph.search_concepts import concepts_with_ids, find_concepts, unknown_concept
from superconcept.graph.store.names import Stored
from superconcept.workflows.annotation import annotator_of, complete_mentions
from superconcept.workflows.queries import TIMEOUT, require_category
from superconcept.workflows.store import Result, Store

COLUMNS = ["id", "title", "score", "snippet", "start", "end", "highlights"]


@takes(SearchOptions)
def search(store: Store, corpus: str, ontology: str, query: str, **options: Any) -> pd.DataFrame:
    """The documents that satisfy a query, best first. The corpus is annotated first if need be.

    Parameters
    ----------
    corpus, ontology : stored names.
    query : concepts joined by ``AND``, ``OR``, ``NOT`` and brackets. A concept stands for all that lies below
        it, and is named, in quotes or not, by its id, a tree number or any wording that the annotator finds.
        Words in a document are written ``text:"some words"``.

    Returns
    -------
    A row for each hit: ``id``, ``title``, ``score`` and ``snippet``, which is the document's text from
    ``start`` to ``end``. ``highlights`` has the (start, end) of the matches inside it, also counted in the
    document's text. ``attrs["total"]`` is the number of all hits, whatever ``skip`` and ``limit`` are.

    Examples
    --------
    >>> hits = kb.search("notes", "nature", "bird AND NOT duck", limit=10)
    >>> hits.attrs["total"], hits["snippet"][0]
    """

    def run(planned: Search) -> pd.DataFrame:
        hits, total = run_search(store.database, planned, TIMEOUT)
        table = pd.DataFrame([(hit.id, hit.title, hit.score, *hit.snippet) for hit in hits], columns=COLUMNS)
        table.attrs["total"] = total
        return table

    return _with_plan(store, corpus, ontology, query, SearchOptions.of(options), run)


@takes(SearchOptions)
def search_script(store: Store, corpus: str, ontology: str, query: str, **options: Any) -> str:
    """The Cypher that ``search`` runs for the same arguments, ready for cypher-shell or Neo4j Browser.

    Examples
    --------
    >>> print(kb.search_script("notes", "nature", "bird AND NOT duck"))
    """
    given = SearchOptions.of(options)
    return _with_plan(
        store, corpus, ontology, query, given, lambda own: script_of(own.cypher, own.parameters)
    )


def _with_plan(
    store: Store,
    corpus: str,
    ontology: str,
    query: str,
    options: SearchOptions,
    use: Callable[[Search], Result],
) -> Result:
    expression = parse(query)
    wordings = [term.wording for term, _ in occurrences(expression) if not term.is_text]

    def work(documents: Stored, found: list[Stored]) -> Result:
        (stored,) = found
        for category in options.category:
            require_category(documents, str(category))
        depth = resolve_depth(options.depth, stored.summary["max_depth"])
        planned = plan_search(
            documents.name, stored.name, expression, _concept_ids(store, stored, wordings), depth, options
        )
        complete_mentions(store, documents, stored)
        return use(planned)

    return store.read_with(corpus, [ontology], work)


def _concept_ids(store: Store, ontology: Stored, wordings: list[str]) -> dict[str, list[str]]:
    found = find_concepts(store.database, ontology, wordings)
    for wording in wordings:
        if wording not in found:
            found[wording] = [_annotated_concept(store, ontology, wording)]
    return {wording: [concept.id for concept in concepts] for wording, concepts in found.items()}


def _annotated_concept(store: Store, ontology: Stored, wording: str) -> Concept:
    """The concept that the annotator finds in a wording. It must cover every word, or some would be lost."""
    (mentions,) = annotator_of(store, ontology).find([wording])
    for id, start, end in mentions:
        if not re.search(r"\w", wording[:start] + wording[end:]):
            (concept,) = concepts_with_ids(store.database, ontology, [id])
            progress.say(f"{wording!r} is taken to mean {concept.name} ({concept.id}).")
            return concept
    advice = [unknown_concept(store.database, ontology, wording).message]
    if parts := concepts_with_ids(store.database, ontology, [mention.concept for mention in mentions]):
        names = " AND ".join(f'"{concept.name}"' for concept in parts)
        advice.append(f"The concepts in it are {names}; AND, OR and NOT are written in capitals.")
    advice.append('Words in a document are searched with text:"...".')
    raise NotFound(" ".join(advice))
