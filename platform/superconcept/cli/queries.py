"""cypher"""

import json
from typing import Annotated, Any

import typer

from superconcept.cli.common import Json, app, opened, show, show_json, show_result, use_corpus, use_ontology
from superconcept.core.errors import InvalidInput
from superconcept.core.progress import say
from superconcept.graph.library import library, library_query


@app.command()
def cypher(
    query: Annotated[
        str | None, typer.Argument(help="A library query's name, or Cypher of your own.")
    ] = None,
    parameters: Annotated[list[str] | None, typer.Argument(metavar="[NAME=VALUE]...")] = None,
    script: Annotated[
        bool, typer.Option("--print", help="Print it for cypher-shell or Neo4j Browser.")
    ] = False,
    rows: Annotated[int, typer.Option(min=1, help="The most rows of your own query.")] = 10_000,
    timeout: Annotated[float, typer.Option(help="The most seconds for your own query.")] = 120,
    as_json: Json = False,
) -> None:
    """List the library's queries, run one by name, or run your own read-only Cypher."""
    values = _parsed(parameters or [])
    if query is None:
        _list(as_json)
    elif len(query.split()) > 1 or "(" in query:
        with opened() as kb:
            answer = kb.ask(
                query, {name: _typed(v) for name, v in values.items()}, limit=rows, timeout=timeout
            )
        show_result(answer.table, as_json)
        if answer.truncated:
            say(f"These are the first {rows:,} rows. --rows gives more.")
    elif script and not values:
        show(library_query(query).script({}))
    else:
        library_query(query).completed(values)
        with opened() as kb:
            for kind, use in ("corpus", use_corpus), ("ontology", use_ontology):
                if kind in values:
                    values[kind] = use(kb, values[kind])
            if script:
                show(kb.query_script(query, **values))
            else:
                show_result(kb.run_query(query, **values), as_json)


def _list(as_json: bool) -> None:
    queries = library().values()
    if as_json:
        show_json(
            table=[
                {"name": q.name, "parameters": q.parameters, "description": q.description} for q in queries
            ]
        )
        return
    for query in queries:
        show(f"{query.name} {' '.join(f'{name}=' for name in query.parameters)}\n    {query.description}")


def _parsed(parameters: list[str]) -> dict[str, str]:
    if bare := [parameter for parameter in parameters if "=" not in parameter]:
        raise InvalidInput(f"{bare[0]!r} is not a parameter. Write NAME=VALUE, and put a query in quotes.")
    return dict(parameter.split("=", 1) for parameter in parameters)


def _typed(value: str) -> Any:
    """A JSON number, list or string is read as such, and anything else is text."""
    try:
        return json.loads(value)
    except ValueError:
        return value
