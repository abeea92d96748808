"""reproduce bloehdorn"""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from superconcept.cli.common import Json, Scheduler, Seed, opened, reproduce_app, show, show_json, show_table
from superconcept.core.progress import say

if TYPE_CHECKING:
    import pandas as pd


@reproduce_app.command()
def bloehdorn(
    files: Annotated[
        list[str] | None,
        typer.Argument(help="PubMed XML files, or ohsumed.87 and the later years, or a stored corpus."),
    ] = None,
    judgements: Annotated[
        list[Path] | None, typer.Option(help="OHSUMED's or TREC's relevance judgements. Repeatable.")
    ] = None,
    mesh: Annotated[str, typer.Option(help="MeSH: a file, a stored name or the named data set.")] = "mesh",
    clustering_corpus: Annotated[str, typer.Option(help="For Table 2, without judgements.")] = "ohsumed-23",
    noun_phrases: Annotated[
        bool, typer.Option(help="Match only noun phrases, as the paper does. Slow.")
    ] = False,
    spacy_model: Annotated[str | None, typer.Option(help="An English model of spaCy's.")] = None,
    seed: Seed = 0,
    scheduler: Scheduler = None,
    as_json: Json = False,
) -> None:
    """Learned taxonomies against MeSH, for boosting and clustering. Resumes if it is interrupted."""
    with opened(scheduler) as kb:
        experiment = kb.reproduce_bloehdorn(
            files or (),
            judgements=judgements or (),
            mesh=mesh,
            clustering_corpus=clustering_corpus,
            noun_phrases=noun_phrases,
            spacy_model=spacy_model,
            seed=seed,
        )
    say(f"Stored as experiment {experiment.id}.")
    if as_json:
        show_json(id=experiment.id, **experiment.summary, **experiment.tables)
        return
    _show("Table 1. Classification", experiment.tables["table_1"], "F1")
    _show("Table 2. Clustering", experiment.tables["table_2"], "purity")
    show("\n".join([*experiment.summary["notes"], experiment.summary["sentence"]]))


def _show(title: str, table: "pd.DataFrame", tested: str) -> None:
    from superconcept.papers.bloehdorn.tables import beside_the_paper

    for average, rows in table.groupby("average"):
        show(f"{title}, {average}-averaged. The paper's figures are in brackets; the gain is in {tested}.\n")
        show_table(beside_the_paper(rows))
        show()
