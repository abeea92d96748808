"""cluster"""

from pathlib import Path
from typing import Annotated, Any

import typer

from superconcept.cli.common import (
    Corpus,
    Json,
    Ontologies,
    app,
    opened,
    show,
    show_json,
    show_table,
    use_corpus,
    use_ontology,
)
from superconcept.cli.options import with_options, with_reading
from superconcept.cli.reports import Report, check_report, write_report
from superconcept.core.options.clustering import ClusterOptions
from superconcept.core.outputs import refuse_overwriting
from superconcept.core.progress import say


@app.command()
@with_reading
@with_options("options", ClusterOptions)
def cluster(
    corpus: Corpus,
    reading: dict[str, Any],
    options: dict[str, Any],
    ontology: Ontologies = [],  # noqa: B006 (Typer makes a new list)
    output: Annotated[
        Path | None, typer.Option(help="Write each document's cluster to this table, such as a .csv.")
    ] = None,
    report: Report = None,
    as_json: Json = False,
) -> None:
    """Cluster documents with and without concepts, and describe the clusters. Labels are optional."""
    refuse_overwriting(output, [corpus, *ontology])
    check_report(report, [corpus, *ontology], [output])
    if output:
        from superconcept.workflows.files import table_writer

        table_writer(output)  # a wrong suffix is an error before the work
    with opened() as kb:
        names = [use_ontology(kb, source, language=options.get("language")) for source in ontology]
        corpus = use_corpus(kb, corpus, **reading)
        result = kb.cluster(corpus, names, **options)
    say(f"Stored as experiment {result.id}.")
    if output:
        result.save(output)
        say(f"Wrote {output}.")
    write_report(report, result)
    if as_json:
        show_json(**vars(result))
        return
    listed = {
        column: result.clusters[column].str.join("; ") for column in ["concepts"] if column in result.clusters
    }
    show_table(result.clusters.assign(**listed), percent=["label_share"])
    show()
    table = result.table.set_index("name").T.rename_axis(columns=None)
    cells = table.apply(lambda row: row.map(("{:.3f}" if "entropy" in row.name else "{:.1%}").format), axis=1)
    show_table(cells.reset_index(names="measure", allow_duplicates=True))
    show(f"\n{result.verdict}")
