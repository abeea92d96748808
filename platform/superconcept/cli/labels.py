"""label"""

from typing import Annotated, Any

import typer

from superconcept.cli.common import Json, app, opened, show_report
from superconcept.cli.options import with_options
from superconcept.core.options.labels import LabelFileOptions


@app.command()
@with_options("reading", LabelFileOptions)
def label(
    corpus: Annotated[str, typer.Argument(help="A stored corpus.", show_default=False)],
    file: Annotated[str, typer.Argument(help="A table or JSON Lines of ids and labels.", show_default=False)],
    reading: dict[str, Any],
    as_json: Json = False,
) -> None:
    """Change the labels of stored documents. [] is none of the categories, and null takes labels away."""
    with opened() as kb:
        show_report(kb.label(corpus, file, **reading), as_json)
