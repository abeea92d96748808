"""ontology learn, collapse and score"""

from typing import Annotated, Any

import typer

from superconcept.cli.common import (
    Json,
    Seed,
    ontology_app,
    opened,
    show_report,
    show_result,
    use_corpus,
    use_ontology,
)
from superconcept.cli.options import with_options, with_reading
from superconcept.core.options.learning import LearningOptions

Name = Annotated[str | None, typer.Option(help="Store under this name, replacing only a learned taxonomy.")]
Taxonomy = Annotated[str, typer.Argument(help="A stored name or a file.", show_default=False)]


@ontology_app.command()
@with_reading
@with_options("options", LearningOptions)
def learn(
    corpora: Annotated[
        list[str], typer.Argument(help="Files, stored names or named data sets.", show_default=False)
    ],
    reading: dict[str, Any],
    options: dict[str, Any],
    name: Name = None,
    as_json: Json = False,
) -> None:
    """Learn a taxonomy from text, with or without labels, and store it like any ontology."""
    with opened() as kb:
        if "within" in options:
            options["within"] = use_ontology(kb, options["within"])
        report = kb.learn_taxonomy([use_corpus(kb, corpus, **reading) for corpus in corpora], name, **options)
    show_report(report, as_json)


@ontology_app.command()
def collapse(
    taxonomy: Taxonomy,
    name: Name = None,
    depth: Annotated[int, typer.Option(help="The most levels of groups to keep.")] = 3,
    width: Annotated[int, typer.Option(help="How many groups to aim for under each.")] = 12,
    as_json: Json = False,
) -> None:
    """Store a copy of a learned taxonomy that is shallow enough to browse."""
    with opened() as kb:
        show_report(kb.collapse_taxonomy(use_ontology(kb, taxonomy), name, depth=depth, width=width), as_json)


@ontology_app.command()
def score(
    taxonomy: Taxonomy,
    reference: Annotated[str, typer.Option(help="The ontology to agree with.", show_default=False)],
    seed: Seed = 0,
    as_json: Json = False,
) -> None:
    """Score a taxonomy against a reference, in percent, beside a shuffled control."""
    with opened() as kb:
        table = kb.score_taxonomy(use_ontology(kb, taxonomy), use_ontology(kb, reference), seed=seed)
    show_result(table, as_json, percent=["score", "shuffled", "shuffled_sd"])
