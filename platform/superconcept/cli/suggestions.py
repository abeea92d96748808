"""ontology suggest and accept"""

import shlex
from pathlib import Path
from typing import Annotated, Any

import typer

from superconcept.cli.common import (
    Corpus,
    Encoding,
    Json,
    Language,
    ontology_app,
    opened,
    show,
    show_json,
    show_report,
    use_corpus,
    use_ontology,
)
from superconcept.cli.options import with_reading
from superconcept.core.errors import InvalidInput
from superconcept.core.outputs import refuse_overwriting
from superconcept.core.progress import say

Start = Annotated[
    str | None, typer.Option("--ontology", "-o", help="The ontology to extend; leave out to start a new one.")
]


@ontology_app.command()
@with_reading
def suggest(
    corpus: Corpus,
    reading: dict[str, Any],
    ontology: Start = None,
    category: Annotated[str | None, typer.Option(help="Suggest for this label only.")] = None,
    top: Annotated[int, typer.Option(min=1, help="The most suggestions for a category.")] = 100,
    output: Annotated[Path | None, typer.Option(help="Write a CSV file to review and accept.")] = None,
    language: Language = None,
    as_json: Json = False,
) -> None:
    """Find words and phrases that predict the labels and that an ontology lacks."""
    refuse_overwriting(output, [corpus, ontology])
    if output and output.suffix.lower() != ".csv":
        raise InvalidInput(
            f"{output} does not end in .csv. Write the suggestions as CSV; `ontology accept` then makes "
            "an ontology of them."
        )
    with opened() as kb:
        corpus = use_corpus(kb, corpus, **reading)
        ontology = ontology and use_ontology(kb, ontology, language=language)
        table = kb.suggest(corpus, ontology, category, top, language=language)
    if table.empty:
        say("No word or phrase that the ontology lacks goes with a category more often than chance allows.")
    elif output:
        from superconcept.workflows.files import write_table

        write_table(output, table.round(3))
        extending = f" --ontology {shlex.quote(ontology)}" if ontology else ""
        say(
            f"Wrote {len(table):,} suggestions to {output}. Delete the rows that you do not want, then run\n"
            f"  superconcept ontology accept {shlex.quote(str(output))}{extending} --output extended.yaml"
        )
    if as_json:
        show_json(table=table)
    elif not output:
        for name, rows in table.groupby("category", sort=False):
            show(name)
            for row in rows.itertuples():
                under = f", under {row.parent}" if row.parent else ""
                show(f"  {row.phrase}{under}: in {row.in_category:,} documents, {row.elsewhere:,} elsewhere")
                show(f"      {row.example}")


@ontology_app.command()
def accept(
    suggestions: Annotated[Path, typer.Argument(help="The rows to keep of what `suggest --output` wrote.")],
    ontology: Start = None,
    output: Annotated[Path | None, typer.Option(help="Also write .yaml, .ttl or .graphml.")] = None,
    name: Annotated[str | None, typer.Option(help="Store under this name, replacing what has it.")] = None,
    language: Language = None,
    encoding: Encoding = None,
    as_json: Json = False,
) -> None:
    """Add reviewed suggestions to a copy of an ontology, or make a new one of them."""
    with opened() as kb:
        start = ontology and use_ontology(kb, ontology, language=language)
        report = kb.accept_suggestions(start, suggestions, name, output, language=language, encoding=encoding)
    show_report(report, as_json)
    if output:
        say(f"Wrote {output}.")
