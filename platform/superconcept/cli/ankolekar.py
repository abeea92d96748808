"""reproduce ankolekar"""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from superconcept.cli.common import Corpus, Json, Seed, opened, reproduce_app, show, show_json, show_table
from superconcept.core.progress import say

if TYPE_CHECKING:
    import pandas as pd


@reproduce_app.command()
def ankolekar(
    corpus: Corpus = "reuters-lewis",
    output: Annotated[Path, typer.Option(help="The folder for tables and figures.")] = Path("ankolekar"),
    repeats: Annotated[int, typer.Option(min=1, help="Draws of each number of positive examples.")] = 10,
    seed: Seed = 0,
    as_json: Json = False,
) -> None:
    """Ontology against statistics for choosing words, on Reuters-21578."""
    with opened() as kb:
        experiment = kb.reproduce_ankolekar(corpus, output=output, repeats=repeats, seed=seed)
    say(f"Stored as experiment {experiment.id}. The tables and figures are in {output}.")
    tables = experiment.tables
    if as_json:
        show_json(id=experiment.id, **experiment.summary, **tables)
        return
    show("Table 1. The first words for cocoa, beside the paper's\n")
    show_table(tables["table_1"])
    show("\nFigures 2 to 5. The rank by which half of the ontology's words have come\n")
    show_table(tables["categories"], percent=["accuracy_of_no"])
    _show_scores("Figures 6 to 9 and 11", tables["classification"], "features")
    _show_scores("Few positive examples", tables["few_examples"], "positives")
    show("\nThe paper's claims")
    for claim, rows in tables["claims"].groupby("claim", sort=False):
        show(f"\n{claim}.")
        for row in rows.itertuples():
            show(f"  {'Holds' if row.holds else 'Does not hold'} by {row.measure} ({row.evidence})")
    show("\n" + "\n".join([*experiment.summary["notes"], experiment.summary["sentence"]]))


def _show_scores(title: str, table: "pd.DataFrame", varied: str) -> None:
    show(f"\n{title}. F1 / balanced accuracy, in percent\n")
    cells = [f"{100 * row.f1:5.1f} / {100 * row.balanced_accuracy:4.1f}" for row in table.itertuples()]
    wide = table.assign(cell=cells).pivot(
        index=["classifier", varied, "selection"], columns="category", values="cell"
    )
    show_table(
        wide.reset_index().sort_values(
            "classifier", key=lambda names: names.str.startswith("KDB"), kind="stable"
        )
    )
