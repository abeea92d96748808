"""Cypher: the library's queries and the user's own."""

from contextlib import suppress
from typing import Any

import pandas as pd

from superconcept.core.depth import Depth, resolve_depth
from superconcept.core.errors import InvalidInput, NotFound, listing
from superconcept.graph import answers
from superconcept.graph.answers import Answer
from superconcept.graph.database import cypher
from superconcept.graph.library import library, library_query
from superconcept.graph.search_concepts import follow_former_id, get_concept
from superconcept.graph.store import names
from superconcept.graph.store.names import SPAN, Kind, Stored
from superconcept.workflows.annotation import complete_mentions
from superconcept.workflows.corpora import document_of
from superconcept.workflows.results import fetch_experiment
from superconcept.workflows.store import Store

TIMEOUT = 120.0  # seconds: long enough for any library query, and ends one that has run away
_KINDS: tuple[Kind, ...] = ("corpus", "ontology", "experiment")


def query(store: Store, cypher: str, /, **parameters: Any) -> pd.DataFrame:
    """The rows of a read-only query, with keywords as its parameters. ``ask`` also gives graphs.

    Examples
    --------
    >>> kb.query("MATCH (c:Concept {name: $name}) RETURN c.synonyms", name="badger")
    """
    return ask(store, cypher, parameters).table


def ask(
    store: Store,
    cypher: str,
    parameters: dict[str, Any] | None = None,
    *,
    limit: int | None = None,
    timeout: float = TIMEOUT,
) -> Answer:
    """Run a query that reads the graph and nothing else.

    Parameters
    ----------
    cypher, parameters : the query and the values of its ``$names``.
    limit : the most rows; all by default.
    timeout : the most seconds.

    Returns
    -------
    An ``Answer`` with ``table``, ``truncated``, ``to_networkx()`` and ``to_py2neo()``.

    Examples
    --------
    >>> kb.ask("MATCH p = (:Concept {id: 'otter'})-[:BROADER*]->() RETURN p", limit=10).to_networkx()
    """
    if not timeout > 0:
        raise InvalidInput(f"The time limit cannot be {timeout}.", "timeout", "Give {} seconds above 0.")
    return answers.ask(store.database, cypher, parameters or {}, timeout, limit, validate=True)


def list_queries(store: Store) -> pd.DataFrame:
    """The ``name``, ``parameters`` and ``description`` of each query that ``run_query`` takes."""
    rows = [(query.name, query.parameters, query.description) for query in library().values()]
    return pd.DataFrame(rows, columns=["name", "parameters", "description"])


def run_query(store: Store, name: str, /, **parameters: Any) -> pd.DataFrame:
    """The rows of a library query: all of them, unless ``skip`` or ``limit`` is given.

    The corpus is annotated first if need be.

    Parameters
    ----------
    name : one of those that ``library()`` lists.
    parameters : the query's own. A concept is an id, a former id, a name, a tree number or a synonym, in any
        letter case. ``h`` is a number of steps or ``"all"``, and 2 by default.

    Examples
    --------
    >>> kb.run_query("documents_under", corpus="notes", ontology="nature", concept="duck", h=1)
    """
    return _library(store, name, parameters, graph=False).table


def query_graph(store: Store, name: str, /, **parameters: Any) -> Answer:
    """The concepts and documents that a library query takes and gives, with the links among them."""
    return _library(store, name, parameters, graph=True)


def query_script(store: Store, name: str, /, **parameters: Any) -> str:
    """A library query with its parameters, ready for cypher-shell or Neo4j Browser."""
    query = library_query(name)
    values = query.completed(parameters)
    stored = {kind: names.find(store.database, kind, values[kind]) for kind in _KINDS if kind in values}
    return query.script(_prepared(store, values, stored))


def superconcepts(store: Store, ontology: str, concept: str, depth: Depth = "all") -> pd.DataFrame:
    """The id, name and distance of the concepts up to ``depth`` steps above one, given by id or name."""
    return run_query(store, "superconcepts", ontology=ontology, concept=concept, h=depth)


def require_category(corpus: Stored, category: str) -> None:
    if category not in (known := corpus.summary["categories"]):
        raise NotFound(f"{corpus.name} has no category {category!r}. It has {listing(known) or 'none'}.")


def _library(store: Store, name: str, parameters: dict[str, Any], graph: bool) -> Answer:
    query = library_query(name)
    given = query.completed(parameters)

    def work(*inputs: Stored) -> Answer:
        stored = {one.kind: one for one in inputs}
        values = _prepared(store, given, stored)
        answer = answers.ask(store.database, query.text, values, TIMEOUT)
        return _subgraph(store, answer.table, values, stored) if graph else answer

    return names.read_consistently(
        store.database, [(kind, given[kind]) for kind in _KINDS if kind in given], work
    )


def _prepared(store: Store, given: dict[str, Any], stored: dict[Kind, Stored]) -> dict[str, Any]:
    """The parameters with concepts as ids and the depth as a number, once all that they name exists."""
    values, corpus, ontology = dict(given), stored.get("corpus"), stored.get("ontology")
    if ontology:
        if "h" in values:
            values["h"] = resolve_depth(values["h"], ontology.summary["max_depth"])
        for name in values.keys() & {"concept", "other"}:
            values[name] = get_concept(store.database, ontology, values[name]).id
        if "text" in values:
            with suppress(NotFound):  # an id without a successor finds nothing, like any other text
                if successors := follow_former_id(store.database, ontology, values["text"]):
                    values["text"] = successors[0].id
    if corpus:
        if "document" in values:
            document_of(store, corpus, values["document"])
        if "category" in values:
            require_category(corpus, values["category"])
    if "run" in values:
        runs = [run.name for run in fetch_experiment(store, values["experiment"], predictions=False).runs]
        if missing := [values[name] for name in ("run", "other_run") if values[name] not in runs]:
            raise NotFound(f"The experiment has no run {missing[0]!r}. It has {listing(map(repr, runs))}.")
    if corpus and ontology:
        complete_mentions(store, corpus, ontology)
    return values


def _subgraph(
    store: Store, table: pd.DataFrame, values: dict[str, Any], stored: dict[Kind, Stored]
) -> Answer:
    """By the library's convention, ``id`` and ``ids`` hold concepts, and ``document`` a document."""
    concepts = [*table.get("id", ()), *(id for ids in table.get("ids", ()) for id in ids)]
    parameters = {
        "concepts": [*concepts, *(values[name] for name in ("concept", "other") if name in values)],
        "documents": [
            *table.get("document", ()),
            *([values["document"]] if "document" in values else ()),
        ],
        "span": SPAN,
        **{str(kind): stored[kind].key if kind in stored else None for kind in _KINDS},
    }
    return answers.ask(store.database, cypher("subgraph"), parameters, TIMEOUT)
