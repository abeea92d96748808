"""The groups of commands, the options that they share, and how results are printed."""

import json
import os
import shutil
import sys
import textwrap
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from itertools import zip_longest
from typing import TYPE_CHECKING, Annotated, Any

import typer

import superconcept
from superconcept.core.errors import InvalidInput, SuperconceptError
from superconcept.core.paths import StoredName
from superconcept.core.progress import say
from superconcept.core.terminal import printable

if TYPE_CHECKING:
    import pandas as pd

    from superconcept import KnowledgeBase

GAP, NARROWEST = "  ", 8  # between columns, and the least that one is wrapped to


def _group(help: str) -> typer.Typer:
    return typer.Typer(
        help=help,
        no_args_is_help=True,
        add_completion=False,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
    )


app = _group("Find out whether an ontology improves your text classifier or clustering. Start with `demo`.")
ontology_app = _group("Load, inspect, export, learn and extend ontologies.")
corpus_app = _group("Load, list and delete corpora.")
experiment_app = _group("List, show and delete stored results.")
reproduce_app = _group("Rerun a paper's experiments.")
db_app = _group("Manage the local Neo4j server, and back up or restore.")
app.add_typer(ontology_app, name="ontology")
app.add_typer(corpus_app, name="corpus")
app.add_typer(experiment_app, name="experiment")
app.add_typer(reproduce_app, name="reproduce")
app.add_typer(db_app, name="db")

_SOURCES = "A file, a stored name or a named data set."
Corpus = Annotated[str, typer.Argument(help=_SOURCES, show_default=False)]
OneOntology = Annotated[str, typer.Option("--ontology", "-o", help=_SOURCES, show_default=False)]
Ontologies = Annotated[list[str], typer.Option("--ontology", "-o", help=_SOURCES + " Repeat for several.")]
Json = Annotated[bool, typer.Option("--json", help="Print the result as one JSON object.")]
Scheduler = Annotated[str | None, typer.Option(metavar="ADDRESS", help="Work on this Dask cluster.")]
Seed = Annotated[int, typer.Option(min=0, help="Fixes every random choice.")]
Encoding = Annotated[str | None, typer.Option(help="The text files' encoding, if it is not UTF-8.")]
Language = Annotated[str | None, typer.Option(help="The labels' language, such as de. English by default.")]
Column = Annotated[str | None, typer.Option(metavar="NAME", help="For a column of an unusual name.")]


@contextmanager
def opened(scheduler: str | None = None) -> Iterator["KnowledgeBase"]:
    from superconcept.core.parallel import on_cluster

    with superconcept.connect() as kb, on_cluster(scheduler):
        yield kb


def use_corpus(kb: "KnowledgeBase", source: str | list[str], **options: str | None) -> str:
    """The stored name for an argument, loading it if need be. Nothing is replaced."""
    if isinstance(source, str) and not os.path.exists(source):  # noqa: PTH110 (Path's test raises on a long name)
        options.pop("empty_labels", None)  # of what is stored already, the job itself settles empty cells
    return _announced(kb.corpora(), source, kb.load_corpus(source, **options))


def use_ontology(kb: "KnowledgeBase", source: str, **options: Any) -> str:
    try:
        return _announced(kb.ontologies(), source, kb.load_ontology(source, **options))
    except SuperconceptError as error:
        if error.option != "encoding":
            raise
        # One encoding for two files could misread the other in silence.
        raise InvalidInput(
            error.message, "encoding", "Load it first, with `ontology load` and {}."
        ) from error


def _announced(before: "pd.DataFrame", source: str | list[str], report: Any) -> str:
    if report.name not in set(before["name"]):
        say(f"Stored as {report}")
    elif report.name != source:
        say(f"Using the stored {report.name}, which has the same content.")
    return StoredName(report.name)


def show(text: object = "") -> None:
    print(printable(str(text)))


def show_json(**result: Any) -> None:
    """One object. Tables become lists of rows, and reports objects."""

    def plain(value: Any) -> Any:
        if hasattr(value, "to_json"):
            return json.loads(
                value.to_json(orient="records", date_format="iso", double_precision=15, default_handler=str)
            )
        return value.tolist() if hasattr(value, "tolist") else vars(value)

    print(json.dumps(result, default=plain, indent=2))


def show_table(table: "pd.DataFrame", percent: Collection[str] = ()) -> None:
    """Aligned columns. Those in ``percent`` are fractions of 1, shown in hundredths.

    In a terminal that is too narrow, the widest columns are wrapped.
    """
    plain = table.astype(object).where(table.notna(), None)
    columns = [
        [_cell(name, False), *(_cell(value, name in percent) for value in values)]
        for name, values in plain.items()
    ]
    aligners = [str.rjust if kind.kind in "fiu" else str.ljust for kind in table.dtypes]
    widths = _fitted([max(map(len, column)) for column in columns])
    for number, row in enumerate(zip(*columns, strict=True)):
        cells = [
            [cell] if len(cell) <= width else textwrap.wrap(cell, width)
            for cell, width in zip(row, widths, strict=True)
        ]
        for line in zip_longest(*cells, fillvalue=""):
            print(
                GAP.join(
                    align(text, width) for align, text, width in zip(aligners, line, widths, strict=True)
                ).rstrip()
            )
        if number == 0:
            print("-" * len(GAP.join(" " * width for width in widths)))


def _fitted(widths: list[int]) -> list[int]:
    if not sys.stdout.isatty():
        return widths
    room = shutil.get_terminal_size().columns - len(GAP) * (len(widths) - 1)
    fitting = (
        most for most in range(room, NARROWEST, -1) if sum(min(width, most) for width in widths) <= room
    )
    widest = next(fitting, NARROWEST)
    return [min(width, widest) for width in widths]


def _cell(value: Any, percent: bool) -> str:
    if isinstance(value, float):
        return f"{100 * value:z.1f}" if percent else f"{value:.6g}"
    text = ", ".join(map(str, value)) if isinstance(value, list) else "" if value is None else str(value)
    return printable(" ".join(text.split()))


def show_result(table: "pd.DataFrame", as_json: bool, percent: Collection[str] = ()) -> None:
    if as_json:
        show_json(table=table)
    else:
        show_table(table, percent)


def show_report(report: object, as_json: bool) -> None:
    if as_json:
        show_json(**vars(report))
    else:
        show(report)
