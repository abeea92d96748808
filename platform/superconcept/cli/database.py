"""db start, stop, status, credentials, backup and restore"""

from pathlib import Path
from typing import Annotated

import typer

from superconcept.cli.common import Json, db_app, opened, show, show_json


@db_app.command()
def start(as_json: Json = False) -> None:
    """Start the local server. Other commands do this by themselves."""
    with opened():
        status(as_json)


@db_app.command()
def stop() -> None:
    """Stop the local server. What it has stored stays."""
    from superconcept.workflows import server

    show("Stopped Neo4j." if server.stop() else "Neo4j was not running.")


@db_app.command()
def status(as_json: Json = False) -> None:
    """Say whether the local server is running, and where its data lies."""
    from superconcept.workflows import server

    state = server.status()
    if as_json:
        show_json(**state)
        return
    running = f"is running at {state['uri']} (process {state['pid']})" if state["running"] else "is stopped"
    show(f"The local Neo4j {running}. Its home is {state['home']}.")
    if state["own_server"]:
        show(f"NEO4J_URI is set, so commands use {state['own_server']} instead.")


@db_app.command()
def credentials(as_json: Json = False) -> None:
    """Print the address and password, for your own Cypher tools."""
    from superconcept.workflows import server

    given = vars(server.start())
    if as_json:
        show_json(**given)
    else:
        show("\n".join(f"NEO4J_{name.upper()}={value}" for name, value in given.items() if value))


@db_app.command()
def backup(path: Path, as_json: Json = False) -> None:
    """Write every ontology, corpus, mention and result to one file."""
    with opened() as kb:
        _show_totals(f"Wrote {path}", kb.backup(path), as_json)


@db_app.command()
def restore(
    path: Path,
    replace: Annotated[
        bool, typer.Option("--replace", help="Overwrite other content under its names.")
    ] = False,
    as_json: Json = False,
) -> None:
    """Add a backup's contents to the database, all or none."""
    with opened() as kb:
        _show_totals(f"Restored {path}", kb.restore(path, replace=replace), as_json)


def _show_totals(done: str, totals: dict[str, int], as_json: bool) -> None:
    if as_json:
        show_json(**totals)
    else:
        show(f"{done}: {totals['nodes']:,} nodes and {totals['links']:,} links.")
