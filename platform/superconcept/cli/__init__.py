"""The command line. Commands call the client and import it when they run, so that ``--help`` is quick."""

import io
import sys

import typer

from superconcept.cli.options import flag_of
from superconcept.core.errors import SuperconceptError
from superconcept.core.terminal import printable


def main() -> None:
    # Importing a module adds its commands, and --help lists them in this order.
    # isort: off
    from superconcept.cli import comparisons, models, evaluation, serving, few_labels, labels  # noqa: F401
    from superconcept.cli import indexing, clustering, search, features, queries, dashboard  # noqa: F401
    from superconcept.cli import ontologies, diff, taxonomies, suggestions, corpora, results  # noqa: F401
    from superconcept.cli import bloehdorn, ankolekar, database  # noqa: F401
    from superconcept.cli.common import app
    # isort: on

    if isinstance(sys.stdout, io.TextIOWrapper):  # whatever the locale, users' text must come out whole
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        sys.exit(
            app(
                few_labels.with_default_embedder(sys.argv[1:]),
                prog_name="superconcept",
                standalone_mode=False,
            )
        )
    except typer.Abort:
        sys.exit(130)
    except (SuperconceptError, ModuleNotFoundError, OSError, typer.TyperException) as error:
        message = _message(error)
        if (context := getattr(error, "ctx", None)) and "Usage:" not in message:
            message += f" See `{context.command_path} --help`."
        print(printable(message), file=sys.stderr)
        sys.exit(1)


def _message(error: Exception) -> str:
    if isinstance(error, SuperconceptError):
        return error.worded(flag_of)
    if isinstance(error, ModuleNotFoundError):  # in the light install
        return f"This needs the library {error.name}. Install it, or superconcept with all its dependencies."
    return error.format_message() if isinstance(error, typer.TyperException) else str(error)
