"""search and mentions"""

from pathlib import Path
from typing import Annotated, Any

import typer

from superconcept.cli.common import (
    Corpus,
    Json,
    OneOntology,
    app,
    opened,
    show,
    show_json,
    show_result,
    use_corpus,
    use_ontology,
)
from superconcept.cli.options import with_options, with_reading
from superconcept.core.options.search import MentionOptions, SearchOptions
from superconcept.core.outputs import refuse_overwriting
from superconcept.core.progress import say
from superconcept.core.search_syntax import parse

_TABLES = ".csv, .tsv, .jsonl or .parquet"


@app.command()
@with_reading
@with_options("options", SearchOptions)
def search(
    corpus: Corpus,
    query: Annotated[
        str, typer.Argument(help="Such as 'bird AND NOT (duck OR text:\"at night\")'.", show_default=False)
    ],
    ontology: OneOntology,
    reading: dict[str, Any],
    options: dict[str, Any],
    output: Annotated[Path | None, typer.Option(help=f"Write the hits to a {_TABLES} file.")] = None,
    script: Annotated[
        bool, typer.Option("--print", help="Print the Cypher, for cypher-shell or Neo4j Browser.")
    ] = False,
    as_json: Json = False,
) -> None:
    """Find documents by concepts, with all that lies below them, and by words."""
    from superconcept.workflows.files import table_writer, write_table

    parse(query)  # mistakes are refused before anything is loaded
    SearchOptions.of(options)
    if output:
        table_writer(output)
        refuse_overwriting(output, [corpus, ontology])
    with opened() as kb:
        names = use_corpus(kb, corpus, **reading), use_ontology(kb, ontology)
        if script:
            show(kb.search_script(*names, query, **options))
            return
        hits = kb.search(*names, query, **options)
    total = hits.attrs["total"]
    if output:
        _report_written(output, write_table(output, hits), "hits", as_json, total=total)
    elif as_json:
        show_json(total=total, table=hits)
    else:
        for hit in hits.itertuples():
            show(f"{hit.id}  {hit.score:.2f}  {hit.title}".rstrip())
            show(f"    {' '.join(hit.snippet.split())}")
        say(f"Hits: {total:,}." if len(hits) == total else f"Hits: {len(hits):,} shown of {total:,}.")


@app.command()
@with_reading
@with_options("options", MentionOptions)
def mentions(
    corpus: Corpus,
    ontology: OneOntology,
    reading: dict[str, Any],
    options: dict[str, Any],
    output: Annotated[Path | None, typer.Option(help=f"Stream them to a .pubtator, {_TABLES} file.")] = None,
    as_json: Json = False,
) -> None:
    """List or export every mention of a concept, with its place in the text."""
    from superconcept.workflows.mentions import check_mention_format

    if output:
        check_mention_format(output)
        refuse_overwriting(output, [corpus, ontology])
    with opened() as kb:
        names = use_corpus(kb, corpus, **reading), use_ontology(kb, ontology)
        if output:
            _report_written(output, kb.export_mentions(*names, output, **options), "mentions", as_json)
        else:
            show_result(kb.mentions(*names, **options), as_json)


def _report_written(output: Path, count: int, what: str, as_json: bool, **more: int) -> None:
    if as_json:
        show_json(path=str(output), **{what: count}, **more)
    else:
        show(f"Wrote {output}: {count:,} {what}.")
