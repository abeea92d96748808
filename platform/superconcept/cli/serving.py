"""serve"""

from pathlib import Path
from typing import Annotated

import typer

from superconcept.cli.common import app


@app.command()
def serve(
    models: Annotated[
        list[Path], typer.Argument(help="Files that train or index wrote.", show_default=False)
    ],
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 5000,
    host: Annotated[
        str, typer.Option(help="The address to listen on. Any but loopback needs SUPERCONCEPT_TOKEN.")
    ] = "127.0.0.1",
) -> None:
    """Predict, explain and annotate over HTTP, also for Annif's clients. It needs no database.

    A model's project id is its file's stem. /openapi.json describes the routes.
    """
    from superconcept.service import server

    server.serve(models, host, port)
