"""annotate and features"""

from pathlib import Path
from typing import Annotated, Any

import typer

from superconcept.cli.common import (
    Corpus,
    Json,
    OneOntology,
    Scheduler,
    app,
    opened,
    show,
    show_json,
    use_corpus,
    use_ontology,
)
from superconcept.cli.options import with_reading
from superconcept.core.outputs import refuse_overwriting


@app.command()
@with_reading
def annotate(
    corpus: Corpus,
    ontology: OneOntology,
    reading: dict[str, Any],
    scheduler: Scheduler = None,
    as_json: Json = False,
) -> None:
    """Find an ontology's concepts in a corpus, and store the mentions."""
    with opened(scheduler) as kb:
        corpus, ontology = use_corpus(kb, corpus, **reading), use_ontology(kb, ontology)
        documents = kb.annotate(corpus, ontology)
    if as_json:
        show_json(corpus=corpus, ontology=ontology, annotated=documents)
    else:
        show(f"Annotated {documents:,} documents." if documents else "The mentions are complete already.")


@app.command()
@with_reading
def features(
    corpus: Corpus,
    ontology: OneOntology,
    reading: dict[str, Any],
    output: Annotated[Path, typer.Option(help="Ends in .npz or .parquet.", show_default=False)],
    depth: Annotated[str, typer.Option(help="A number of steps, or all.")] = "0",
    scheduler: Scheduler = None,
    as_json: Json = False,
) -> None:
    """Write the matrix of documents and concepts, generalised to a depth."""
    refuse_overwriting(output, [corpus, ontology])
    with opened(scheduler) as kb:
        matrix = kb.features(use_corpus(kb, corpus, **reading), use_ontology(kb, ontology), depth)
    matrix.save(output)
    documents, concepts = matrix.counts.shape
    if as_json:
        show_json(path=str(output), documents=documents, concepts=concepts, counts=matrix.counts.nnz)
    else:
        show(f"Wrote {output}: {documents:,} documents, {concepts:,} concepts, {matrix.counts.nnz:,} counts.")
