"""Running read-only Cypher, and its answer as a table or a graph."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import TYPE_CHECKING, Any

import neo4j
import pandas as pd
from neo4j.graph import Node, Path, Relationship

from superconcept.core.errors import InvalidInput, SuperconceptError, Unavailable
from superconcept.graph.database import Database

if TYPE_CHECKING:
    import networkx

_PRIVATE_LABELS = {"SuperconceptNode", "SuperconceptOwner"}
# A read transaction stops writes, but not these, which reach files, other hosts or other users' work.
_REFUSED_STEPS = re.compile(r"LoadCSV|Terminate|ProcedureCall")
_SAFE_PROCEDURES = re.compile(
    r"db\.(labels|relationshipTypes|propertyKeys|schema\.\w+|index\.\w+\.query\w+)\("
)
_PLUGIN_FUNCTIONS = re.compile(r"\b(apoc|gds|genai|ai)\.[\w.]+\(", re.IGNORECASE)


@dataclass(frozen=True)
class Answer:
    """``truncated`` says that the query had more rows than were asked for."""

    columns: list[str]
    rows: list[tuple[Any, ...]]
    truncated: bool = False

    @property
    def table(self) -> pd.DataFrame:
        """Nodes and links stand as dictionaries of their properties, and paths as lists of those."""
        return pd.DataFrame([[_plain(value) for value in row] for row in self.rows], columns=self.columns)

    def to_networkx(self) -> "networkx.MultiDiGraph":
        """The nodes, links and paths in the answer. Nodes have ``labels`` and edges a ``type``."""
        import networkx

        graph = networkx.MultiDiGraph()
        for entity in _entities(self.rows):
            if isinstance(entity, Node):
                graph.add_node(entity.element_id)
                graph.nodes[entity.element_id].update(entity, labels=sorted(entity.labels - _PRIVATE_LABELS))
            else:
                ends = [node.element_id for node in entity.nodes if node is not None]
                graph.add_edges_from([(*ends, entity.element_id, {**entity, "type": entity.type})])
        return graph

    def to_py2neo(self) -> Any:
        """The same as a py2neo ``Subgraph``, not bound to a database, or None if there are no nodes."""
        try:
            import py2neo
        except ImportError as error:
            raise Unavailable('py2neo is an optional extra: pip install ".[py2neo]".') from error
        graph = self.to_networkx()
        nodes = {key: py2neo.Node(*own.pop("labels"), **own) for key, own in graph.nodes(data=True)}
        links = [
            py2neo.Relationship(nodes[a], own.pop("type"), nodes[b], **own)
            for a, b, own in graph.edges(data=True)
        ]
        return py2neo.Subgraph(nodes.values(), links) if nodes else None


def _plain(value: Any) -> Any:
    if isinstance(value, Path):
        return [_plain(node) for node in value.nodes]
    if isinstance(value, Node | Relationship | dict):
        return {name: _plain(item) for name, item in value.items()}
    if isinstance(value, list):
        return [_plain(item) for item in value]
    return value.to_native() if hasattr(value, "to_native") else value


def _entities(value: Any) -> Iterator[Node | Relationship]:
    if isinstance(value, Node):
        yield value
    elif isinstance(value, Relationship):
        yield from _entities(value.nodes)
        yield value
    elif isinstance(value, Path):
        yield from _entities(value.nodes + value.relationships)
    elif isinstance(value, list | tuple | dict):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _entities(item)


def ask(
    database: Database,
    cypher: str,
    parameters: dict[str, Any],
    timeout: float,
    limit: int | None = None,
    *,
    validate: bool = False,
    convert: Callable[[Sequence[Any]], tuple[Any, ...]] = tuple,
) -> Answer:
    """Run a query once, in a read transaction.

    With ``validate``, it may read nothing but the graph. ``convert`` turns each record into a row.
    """

    def work(session: neo4j.Session) -> Answer:
        if validate:
            explained = session.run(neo4j.Query(f"EXPLAIN {cypher}", timeout=timeout), parameters)
            _require_only_reading(explained.consume())
        result = session.run(neo4j.Query(cypher, timeout=timeout), parameters)
        rows = [convert(record) for record in islice(result, None if limit is None else limit + 1)]
        return Answer(list(result.keys()), rows[:limit], limit is not None and len(rows) > limit)

    try:
        return database.in_session(work, default_access_mode=neo4j.READ_ACCESS)
    except (TypeError, ValueError, OverflowError) as error:
        raise InvalidInput(f"The query or one of its parameters cannot be sent: {error}.") from error
    except SuperconceptError as error:
        if "TimedOut" in str(getattr(error.__cause__, "code", "")):
            raise InvalidInput(f"The query was stopped at its time limit of {timeout:g} s.") from error
        raise


def _require_only_reading(summary: neo4j.ResultSummary) -> None:
    def steps(plan: dict[str, Any]) -> Iterator[tuple[str, str]]:
        yield plan["operatorType"], str(plan.get("args", {}).get("Details", ""))
        for child in plan.get("children", ()):
            yield from steps(child)

    if summary.query_type != "r" or not summary.plan:
        raise InvalidInput(
            "This query would change or administer the database, and only reading is allowed here. "
            "`superconcept db credentials` lets your own tools in."
        )
    for step, details in steps(summary.plan):
        safe = step.startswith("ProcedureCall") and _SAFE_PROCEDURES.match(details)
        if (_REFUSED_STEPS.match(step) and not safe) or _PLUGIN_FUNCTIONS.search(details):
            raise InvalidInput(
                "LOAD CSV, TERMINATE, plug-ins and most procedures are not allowed here, since they reach "
                "beyond the graph. `superconcept db credentials` lets your own tools in."
            )
