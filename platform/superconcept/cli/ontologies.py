"""ontology load, list, show, export and delete"""

from pathlib import Path
from typing import Annotated, Any

import typer

from superconcept.cli.common import (
    Json,
    ontology_app,
    opened,
    show_report,
    show_result,
    use_ontology,
)
from superconcept.cli.options import with_options
from superconcept.core.errors import InvalidInput
from superconcept.core.options.ontology import OntologyLoad
from superconcept.core.outputs import refuse_overwriting
from superconcept.core.progress import say


@ontology_app.command()
@with_options("options", OntologyLoad)
def load(
    paths: Annotated[
        list[str], typer.Argument(help="Files that make one ontology, a stored name or a named data set.")
    ],
    options: dict[str, Any],
    name: Annotated[str | None, typer.Option(help="Store under this name, replacing what has it.")] = None,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Show how it would be read, and store nothing.")
    ] = False,
    as_json: Json = False,
) -> None:
    """Store an ontology, and report what was kept and what was left out."""
    with opened() as kb:
        report = (
            kb.preview_ontology(paths, **options) if dry_run else kb.load_ontology(paths, name, **options)
        )
    show_report(report, as_json)


@ontology_app.command("list")
def list_ontologies(as_json: Json = False) -> None:
    """List the stored ontologies."""
    with opened() as kb:
        show_result(kb.ontologies(), as_json)


@ontology_app.command()
def show(
    name: str,
    concept: Annotated[str | None, typer.Argument(help="An id or a name.")] = None,
    depth: Annotated[str, typer.Option(help="A number of steps, or all.")] = "all",
    as_json: Json = False,
) -> None:
    """Show an ontology's load report, or a concept's superconcepts."""
    with opened() as kb:
        name = use_ontology(kb, name)
        if concept is None:
            show_report(kb.describe_ontology(name), as_json)
        else:
            show_result(kb.superconcepts(name, concept, depth), as_json)


@ontology_app.command()
def export(
    name: str, path: Annotated[Path, typer.Argument(help="Ends in .ttl (SKOS), .yaml or .graphml.")]
) -> None:
    """Write an ontology to a file that loads again."""
    try:
        refuse_overwriting(path, [name])
    except InvalidInput as error:  # whose advice is about --output, which this command lacks
        raise InvalidInput(f"{error.message} Give another path.") from error
    with opened() as kb:
        kb.export_ontology(use_ontology(kb, name), path)
    say(f"Wrote {path}.")


@ontology_app.command()
def delete(name: str) -> None:
    """Delete an ontology. Documents and stored results stay."""
    with opened() as kb:
        kb.delete_ontology(name)
    say(f"Deleted the ontology {name}.")
