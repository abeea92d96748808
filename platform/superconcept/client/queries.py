"""Cypher: the library's queries and the user's own."""

from typing import Any

import pandas as pd

from superconcept.client.results import Results
from superconcept.corpus import Document
from superconcept.depth import Depth, resolve_depth
from superconcept.errors import SuperconceptError, listing
from superconcept.graph import answers, names
from superconcept.graph.answers import Answer
from superconcept.graph.database import cypher
from superconcept.graph.names import SPAN, Kind, Stored
from superconcept.library import library, library_query

TIMEOUT = 120.0
_KINDS: tuple[Kind, ...] = ("corpus", "ontology", "experiment")


class Queries(Results):
    def query(self, cypher: str, /, **parameters: Any) -> pd.DataFrame:
        """The rows of a read-only query. ``ask`` also gives graphs, and takes limits."""
        return self.ask(cypher, parameters).table

    def ask(
        self,
        cypher: str,
        parameters: dict[str, Any] | None = None,
        *,
        limit: int | None = None,
        timeout: float = TIMEOUT,
    ) -> Answer:
        """Run a query that reads the graph and nothing else, for at most ``timeout`` seconds."""
        if not timeout > 0:
            raise SuperconceptError(f"The time limit cannot be {timeout}. Use a number of seconds above 0.")
        return answers.ask(self._database, cypher, parameters or {}, timeout, limit, vet=True)

    def library(self) -> pd.DataFrame:
        """The library's queries."""
        rows = [(query.name, query.parameters, query.description) for query in library().values()]
        return pd.DataFrame(rows, columns=["name", "parameters", "description"])

    def run_query(self, name: str, /, **parameters: Any) -> pd.DataFrame:
        """Run a library query, annotating first if need be. A concept may be given by id or by name."""
        return self._library(name, parameters, graph=False).table

    def query_graph(self, name: str, /, **parameters: Any) -> Answer:
        """The concepts and documents that a library query takes and gives, with the links among them."""
        return self._library(name, parameters, graph=True)

    def query_script(self, name: str, /, **parameters: Any) -> str:
        """A library query with its parameters, ready for cypher-shell or Neo4j Browser."""
        query = library_query(name)
        values = query.completed(parameters)
        return query.script(
            self._prepared(
                values,
                {kind: names.find(self._database, kind, values[kind]) for kind in _KINDS if kind in values},
            )
        )

    def superconcepts(self, ontology: str, concept: str, depth: Depth = "all") -> pd.DataFrame:
        """The id, name and distance of the concepts up to ``depth`` steps above one, given by id or name."""
        return self.run_query("superconcepts", ontology=ontology, concept=concept, h=depth)

    def document(self, corpus: str, id: str) -> Document:
        return self._read("corpus", corpus, lambda stored: self._document(stored, id))

    def _document(self, corpus: Stored, id: str) -> Document:
        for row in self._database.read("document", corpus=corpus.key, span=SPAN, document=id):
            return Document(id, row["text"], tuple(sorted(row["labels"])), row["split"])
        raise SuperconceptError(f"{corpus.name} has no document with the id {id!r}.")

    def _library(self, name: str, parameters: dict[str, Any], graph: bool) -> Answer:
        query = library_query(name)
        given = query.completed(parameters)

        def work(*some: Stored) -> Answer:
            stored = {one.kind: one for one in some}
            values = self._prepared(given, stored)
            answer = answers.ask(self._database, query.text, values, TIMEOUT)
            return self._subgraph(answer.table, values, stored) if graph else answer

        return names.steadily(self._database, [(kind, given[kind]) for kind in _KINDS if kind in given], work)

    def _prepared(self, given: dict[str, Any], stored: dict[Kind, Stored]) -> dict[str, Any]:
        """The parameters with concepts as ids and the depth as a number, once all that they name exists."""
        values, corpus, ontology = dict(given), stored.get("corpus"), stored.get("ontology")
        if ontology:
            if "h" in values:
                values["h"] = resolve_depth(values["h"], ontology.summary["max_depth"])
            for name in values.keys() & {"concept", "other"}:
                values[name] = answers.concept_id(self._database, ontology, values[name])
        if corpus:
            if "document" in values:
                self._document(corpus, values["document"])
            if "category" in values and values["category"] not in (known := corpus.summary["categories"]):
                raise SuperconceptError(
                    f"{corpus.name} has no category {values['category']!r}. It has {listing(known)}."
                )
        if "run" in values:
            runs = [run.name for run in self.experiment(values["experiment"], predictions=False).runs]
            if missing := [values[name] for name in ("run", "other_run") if values[name] not in runs]:
                raise SuperconceptError(
                    f"The experiment has no run {missing[0]!r}. It has {listing(map(repr, runs))}."
                )
        if corpus and ontology:
            self._annotate(corpus, ontology)
        return values

    def _subgraph(self, table: pd.DataFrame, values: dict[str, Any], stored: dict[Kind, Stored]) -> Answer:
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
        return answers.ask(self._database, cypher("subgraph"), parameters, TIMEOUT)
