"""ontology diff"""

from pathlib import Path
from typing import Annotated, Any

import typer

from superconcept.cli.common import Json, ontology_app, opened, show_report, use_corpus, use_ontology
from superconcept.cli.options import with_reading
from superconcept.cli.reports import Report, check_report, write_report
from superconcept.core.errors import InvalidInput
from superconcept.core.outputs import refuse_overwriting
from superconcept.core.progress import say

Release = Annotated[str, typer.Argument(help="A file, a stored name or a named data set.")]


@ontology_app.command()
@with_reading
def diff(
    old: Release,
    new: Release,
    reading: dict[str, Any],
    corpus: Annotated[str | None, typer.Option(help="See which of its documents change.")] = None,
    model: Annotated[Path | None, typer.Option(help="See which predictions for the corpus change.")] = None,
    depth: Annotated[str, typer.Option(help="How far up a mention counts: a number, or all.")] = "all",
    output: Annotated[Path | None, typer.Option(help="Write every change to this table.")] = None,
    documents: Annotated[Path | None, typer.Option(help="Write the documents' changes to this.")] = None,
    predictions: Annotated[Path | None, typer.Option(help="Write the changed predictions to this.")] = None,
    report: Report = None,
    as_json: Json = False,
) -> None:
    """Show what a new release of an ontology changes: in itself, in a corpus and in predictions."""
    from superconcept.workflows.files import table_writer, write_table

    if documents and not corpus:
        raise InvalidInput("There are no documents to write.", "corpus", "Give them with {}.")
    if predictions and not model:
        raise InvalidInput("There are no predictions to write.", "model", "Give a model with {}.")
    paths = {"changes": output, "documents": documents, "predictions": predictions}
    outputs = {table: path for table, path in paths.items() if path}
    if len({path.resolve() for path in outputs.values()}) < len(outputs):
        raise InvalidInput("Two tables would be written to one file. Give each its own.")
    for path in outputs.values():
        refuse_overwriting(path, [old, new, corpus, model])
        table_writer(path)
    check_report(report, [old, new, corpus, model], outputs.values())
    with opened() as kb:
        releases = use_ontology(kb, old), use_ontology(kb, new)
        result = kb.diff(*releases, corpus and use_corpus(kb, corpus, **reading), model, depth=depth)
    show_report(result, as_json)
    for table, path in outputs.items():
        write_table(path, getattr(result, table))
        say(f"Wrote {path}.")
    write_report(report, result)
