"""dashboard"""

from typing import Annotated

import typer

from superconcept.cli.common import app, opened


@app.command()
def dashboard(
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 8501,
    in_container: Annotated[bool, typer.Option("--in-container", hidden=True)] = False,
) -> None:
    """Explore in the browser: load files, compare, and see why."""
    from superconcept.dashboards import server

    with server.listen(server.address(port, in_container)) as listener, opened() as kb:
        server.serve(kb, listener)
