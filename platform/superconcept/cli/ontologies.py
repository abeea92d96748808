"""ontology load, list, show, export and delete"""

from pathlib import Path
from typing import Annotated

import typer

from superconcept.cli.common import (
    Encoding,
    Json,
    Language,
    ontology_app,
    opened,
    show_report,
    show_result,
    use_ontology,
)
from superconcept.core.progress import say


@ontology_app.command()
def load(
    path: Annotated[str, typer.Argument(help="A file, a stored name or a named data set.")],
    name: Annotated[str | None, typer.Option(help="Store under this name, replacing what has it.")] = None,
    language: Language = None,
    encoding: Encoding = None,
    max_depth: Annotated[
        int | None, typer.Option(help="How far superconcept links reach; 50 by default.")
    ] = None,
    branch: Annotated[list[str] | None, typer.Option(help="Match only in this branch. Repeatable.")] = None,
    exclude_label: Annotated[
        list[str] | None, typer.Option(help="Never match this label. Repeatable.")
    ] = None,
    exclude_concept: Annotated[
        list[str] | None, typer.Option(help="Never match this concept. Repeatable.")
    ] = None,
    window: Annotated[int | None, typer.Option(help="The longest match, in words.")] = None,
    noun_phrases: Annotated[
        bool | None, typer.Option(help="Match only what spaCy tags as a noun phrase.")
    ] = None,
    stem_fallback: Annotated[
        bool | None, typer.Option(help="Try Porter stems where nothing matches.")
    ] = None,
    spacy_model: Annotated[str | None, typer.Option(help="The model for --noun-phrases.")] = None,
    as_json: Json = False,
) -> None:
    """Store an ontology, and report what was kept and what was left out."""
    with opened() as kb:
        report = kb.load_ontology(
            path,
            name,
            language=language,
            encoding=encoding,
            max_depth=max_depth,
            branches=branch,
            exclude_labels=exclude_label,
            exclude_concepts=exclude_concept,
            window=window,
            noun_phrases=noun_phrases,
            stem_fallback=stem_fallback,
            spacy_model=spacy_model,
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
    with opened() as kb:
        kb.export_ontology(use_ontology(kb, name), path)
    say(f"Wrote {path}.")


@ontology_app.command()
def delete(name: str) -> None:
    """Delete an ontology. Documents and stored results stay."""
    with opened() as kb:
        kb.delete_ontology(name)
    say(f"Deleted the ontology {name}.")
