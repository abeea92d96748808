"""The Cypher library: the queries in ``cypher/``, each with its contract on top."""

import json
import re
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any

from superconcept.core.errors import InvalidInput, NotFound, listing

ALL_ROWS = 1_000_000_000  # LIMIT takes only a number; no answer that fits in memory reaches this one
DEFAULTS = {"h": 2, "skip": 0, "limit": ALL_ROWS}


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
        values = DEFAULTS | {name: value for name, value in given.items() if value is not None}
        unknown = sorted(given.keys() - set(self.parameters))
        missing = [name for name in self.parameters if name not in values]
        if unknown or missing:
            fault = f"does not take {listing(unknown)}" if unknown else f"needs {listing(missing)}"
            raise InvalidInput(f"{self.name} {fault}. Its parameters are {listing(self.parameters)}.")
        return {name: _checked(name, values[name]) for name in self.parameters}

    def script(self, values: dict[str, Any]) -> str:
        """The query with its parameters, of which those not given are left blank."""
        known = DEFAULTS | values
        return script_of(self.text, {name: known.get(name, "") for name in self.parameters})


def _checked(name: str, value: Any) -> Any:
    if name not in ("skip", "limit"):
        return value if name == "h" else str(value)
    if not re.fullmatch(r"[0-9]{1,15}", str(value)):
        raise InvalidInput(f"{name} cannot be {value!r}. Use a whole number from 0.")
    return int(str(value))


def script_of(cypher: str, parameters: dict[str, Any]) -> str:
    """A query with its parameters, to paste into cypher-shell or Neo4j Browser."""
    return f":param {_literal(parameters)};\n{cypher.rstrip()};"


def _literal(value: Any) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{name}: {_literal(item)}" for name, item in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(_literal, value)) + "]"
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
    raise NotFound(f"The library has no query {name!r}. It has {listing(library(), 30)}.")
