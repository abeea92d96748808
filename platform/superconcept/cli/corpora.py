"""corpus load, list and delete"""

from typing import Annotated, Any

import typer

from superconcept.cli.common import Json, corpus_app, opened, show_report, show_result
from superconcept.cli.options import with_reading
from superconcept.core.errors import SuperconceptError
from superconcept.core.progress import say


@corpus_app.command()
@with_reading
def load(
    paths: Annotated[list[str], typer.Argument(help="Files, a folder, a stored name or a named data set.")],
    reading: dict[str, Any],
    name: Annotated[str | None, typer.Option(help="Store under this name, replacing what has it.")] = None,
    add: Annotated[bool, typer.Option("--add", help="Add the documents to the corpus of that name.")] = False,
    as_json: Json = False,
) -> None:
    """Store a corpus, or add documents to one."""
    if add and name is None:
        raise SuperconceptError("--add needs the corpus to add to. Give its name with --name.")
    with opened() as kb:
        report = (
            kb.add_documents(name, paths, **reading)
            if add and name
            else kb.load_corpus(paths, name, **reading)
        )
    show_report(report, as_json)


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
