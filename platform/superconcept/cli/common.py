"""The groups of commands, the options that they share, and how results are printed."""

import json
import sys
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated, Any

import typer

import superconcept
from superconcept.progress import say
from superconcept.terminal import printable

if TYPE_CHECKING:
    import pandas as pd

    from superconcept import KnowledgeBase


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
    from superconcept.parallel import on_cluster

    with superconcept.connect() as kb, on_cluster(scheduler):
        yield kb


def use_corpus(kb: "KnowledgeBase", source: str | list[str], **options: str | None) -> str:
    """The stored name for an argument, loading it if need be. Nothing is replaced."""
    return _announced(kb.corpora(), source, kb.load_corpus(source, **options))


def use_ontology(kb: "KnowledgeBase", source: str, **options: Any) -> str:
    return _announced(kb.ontologies(), source, kb.load_ontology(source, **options))


def _announced(before: "pd.DataFrame", source: str | list[str], report: Any) -> str:
    if report.name not in set(before["name"]):
        say(f"Stored as {report}")
    elif report.name != source:
        say(f"Using the stored {report.name}, which has the same content.")
    return str(report.name)


def show(text: object = "") -> None:
    print(printable(str(text)))


def show_json(**result: Any) -> None:
    """One object. Tables become lists of rows, and reports objects."""

    def plain(value: Any) -> Any:
        if hasattr(value, "to_json"):
            return json.loads(value.to_json(orient="records", double_precision=15, default_handler=str))
        return value.tolist() if hasattr(value, "tolist") else vars(value)

    print(json.dumps(result, default=plain, indent=2))


def show_table(table: "pd.DataFrame", percent: Collection[str] = ()) -> None:
    """Aligned columns. Those in ``percent`` are fractions of 1, shown in hundredths."""
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    def cell(value: Any, column: str) -> Text:
        if value is None or (isinstance(value, float) and value != value):
            return Text("")
        if isinstance(value, float):
            return Text(f"{100 * value:.1f}" if column in percent else f"{value:.6g}")
        return Text(printable(", ".join(map(str, value)) if isinstance(value, list) else str(value)))

    drawn = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for column, kind in table.dtypes.items():
        drawn.add_column(
            Text(printable(str(column))), justify="right" if kind.kind in "fiu" else "left", overflow="fold"
        )
    for row in table.astype(object).where(table.notna(), None).itertuples(index=False):
        drawn.add_row(*map(cell, row, table.columns))
    Console(width=None if sys.stdout.isatty() else 10_000).print(drawn)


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
