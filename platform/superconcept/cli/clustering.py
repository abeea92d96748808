"""cluster"""

from pathlib import Path
from typing import Annotated, Any

import typer

from superconcept.cli.common import (
    Corpus,
    Json,
    Language,
    Ontologies,
    Scheduler,
    Seed,
    app,
    opened,
    show,
    show_json,
    show_table,
    use_corpus,
    use_ontology,
)
from superconcept.cli.options import with_reading
from superconcept.core.outputs import refuse_overwriting
from superconcept.core.progress import say


@app.command()
@with_reading
def cluster(
    corpus: Corpus,
    reading: dict[str, Any],
    ontology: Ontologies = [],  # noqa: B006 (Typer makes a new list)
    k: Annotated[
        int | None, typer.Option("--k", "-k", help="How many clusters; by default, one for each category.")
    ] = None,
    vectors: Annotated[str, typer.Option(help="hybrid, concepts or terms.")] = "hybrid",
    depth: Annotated[str, typer.Option(help="A number of steps, or all.")] = "all",
    titles: Annotated[
        bool | None, typer.Option(help="Favour what titles mention; by default, if they summarise the text.")
    ] = None,
    repeats: Annotated[int, typer.Option(help="Clusterings to average over.")] = 20,
    output: Annotated[
        Path | None, typer.Option(help="Write each document's cluster to this CSV file.")
    ] = None,
    language: Language = None,
    seed: Seed = 0,
    scheduler: Scheduler = None,
    as_json: Json = False,
) -> None:
    """Cluster documents with and without concepts, and describe the clusters. Labels are optional."""
    options: dict[str, Any] = {"vectors": vectors, "depth": depth, "titles": titles, "repeats": repeats}
    refuse_overwriting(output, [corpus, *ontology])
    with opened(scheduler) as kb:
        names = [use_ontology(kb, source, language=language) for source in ontology]
        corpus = use_corpus(kb, corpus, **reading)
        result = kb.cluster(corpus, names, k, language=language, seed=seed, **options)
    say(f"Stored as experiment {result.id}.")
    if output:
        result.save(output)
        say(f"Wrote {output}.")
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
