"""corpus load, list and delete"""

from dataclasses import asdict
from typing import Annotated, Any

import typer

from superconcept.cli.common import Json, corpus_app, opened, show, show_json, show_report, show_result
from superconcept.cli.options import flag_of, with_reading
from superconcept.core.errors import InvalidInput
from superconcept.core.progress import say


@corpus_app.command()
@with_reading
def load(
    paths: Annotated[list[str], typer.Argument(help="Files, a folder, a stored name or a named data set.")],
    reading: dict[str, Any],
    name: Annotated[str | None, typer.Option(help="Store under this name, replacing what has it.")] = None,
    add: Annotated[bool, typer.Option("--add", help="Add the documents to the corpus of that name.")] = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Show how it is read; store nothing.")] = False,
    as_json: Json = False,
) -> None:
    """Store a corpus, or add documents to one."""
    if add and name is None:
        raise InvalidInput("There is no corpus to add to.", "name", "Give its name with {}.")
    if dry_run:
        _show_preview(paths, reading, as_json)
        return
    with opened() as kb:
        report = (
            kb.add_documents(name, paths, **reading)
            if add and name
            else kb.load_corpus(paths, name, **reading)
        )
    show_report(report, as_json)


def _show_preview(paths: list[str], reading: dict[str, Any], as_json: bool) -> None:
    """Show what was understood, and then fail as the load would."""
    from superconcept.workflows import previews

    if previews.is_name(paths):
        with opened() as kb:
            preview = kb.preview_corpus(paths, **reading)
    else:
        preview = previews.preview_files(paths, **reading)
    if as_json:
        first_documents = [asdict(document) for document in preview.first_documents]
        error = preview.error and preview.error.worded(flag_of)
        show_json(**vars(preview) | {"first_documents": first_documents, "error": error})
    elif findings := preview.findings():
        show(findings)
    if preview.error:
        raise preview.error


@corpus_app.command("list")
def list_corpora(as_json: Json = False) -> None:
    """List the stored corpora."""
    with opened() as kb:
        show_result(kb.corpora(), as_json)


@corpus_app.command()
def delete(name: str) -> None:
    """Delete a corpus. Stored results stay."""
    with opened() as kb:
        kb.delete_corpus(name)
    say(f"Deleted the corpus {name}.")
