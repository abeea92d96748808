"""The flag --report, which several commands have."""

from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

import typer

from superconcept.core.errors import InvalidInput
from superconcept.core.outputs import refuse_overwriting
from superconcept.core.progress import say
from superconcept.reports.reportable import Reportable

Report = Annotated[Path | None, typer.Option(metavar="FILE", help="Also write a report, as one HTML file.")]


def check_report(
    path: Path | None, inputs: Iterable[object] = (), outputs: Iterable[Path | None] = ()
) -> None:
    """Before the work starts, refuse a path that is a folder, an input or another output."""
    if path is None:
        return
    remedy = "Give {} another path."
    if path.is_dir():
        raise InvalidInput(f"{path} is a folder.", "report", remedy)
    if any(other and other.resolve() == path.resolve() for other in outputs):
        raise InvalidInput(f"{path} would be written twice.", "report", remedy)
    try:
        refuse_overwriting(path, inputs)
    except InvalidInput as error:
        raise InvalidInput(error.message, "report", remedy) from error


def write_report(path: Path | None, result: Reportable) -> None:
    if path is not None:
        result.report(path)
        say(f"Wrote {path}.")
