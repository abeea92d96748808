"""The Cypher library: the queries in ``cypher/``, each with its contract on top."""

import json
import re
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any

from superconcept.core.errors import SuperconceptError, listing

DEFAULTS = {"h": 2, "skip": 0, "limit": 100}


@dataclass(frozen=True)
class LibraryQuery:
    name: str
    text: str

    @property
    def description(self) -> str:
        return self.text.partition("\n")[0].removeprefix("// ")

    @property
    def parameters(self) -> list[str]:
        return re.findall(r"\$(\w+)", self.text.partition("// Takes:")[2].partition("\n")[0])

    def completed(self, given: dict[str, Any]) -> dict[str, Any]:
        """The given parameters with the defaults, or an error for one that is missing or unknown."""
        values = {name: given.get(name, DEFAULTS.get(name)) for name in self.parameters}
        unknown, missing = (
            given.keys() - values.keys(),
            [name for name, value in values.items() if value is None],
        )
        if unknown or missing:
            fault = f"does not take {listing(sorted(unknown))}" if unknown else f"needs {listing(missing)}"
            raise SuperconceptError(f"{self.name} {fault}. Its parameters are {listing(self.parameters)}.")
        for name in values.keys() & {"skip", "limit"}:
            if not re.fullmatch(r"[0-9]{1,15}", str(values[name])):
                raise SuperconceptError(f"{name} cannot be {values[name]!r}. Use a whole number from 0.")
            values[name] = int(str(values[name]))
        return {name: value if name in DEFAULTS else str(value) for name, value in values.items()}

    def script(self, values: dict[str, Any]) -> str:
        """The query with its parameters, to paste into cypher-shell or Neo4j Browser."""
        pairs = ", ".join(
            f"{name}: {_literal(values.get(name, DEFAULTS.get(name, '')))}" for name in self.parameters
        )
        return f":param {{{pairs}}};\n{self.text.rstrip()};"


def _literal(value: Any) -> str:
    # Cypher expands \uXXXX before it reads a string; JSON never writes a quote or a backslash that way.
    return json.dumps(value)


@cache
def library() -> dict[str, LibraryQuery]:
    found = [file for file in files("superconcept.cypher").iterdir() if file.name.endswith(".cypher")]
    queries = [
        LibraryQuery(file.name.removesuffix(".cypher"), file.read_text(encoding="utf-8")) for file in found
    ]
    return {query.name: query for query in sorted(queries, key=lambda query: query.name)}


def library_query(name: str) -> LibraryQuery:
    if query := library().get(name.replace("-", "_")):
        return query
    raise SuperconceptError(f"The library has no query {name!r}. It has {listing(library(), 30)}.")
