"""Groups of options that several commands share."""

import inspect
from collections.abc import Callable
from functools import wraps
from typing import Annotated, Any

import typer

from superconcept.cli.common import Column, Encoding, Language, Scheduler, Seed

_TUNED = " Tuned if not given."


def _reading(
    encoding: Encoding = None,
    id_column: Column = None,
    title_column: Column = None,
    text_column: Column = None,
    label_column: Column = None,
    split_column: Column = None,
) -> None: ...


def _tuning(
    depths: Annotated[
        list[str] | None,
        typer.Option("--depth", "--depths", help="A depth to try: a number or all. Repeat, or 0,2,all."),
    ] = None,
    classifier: Annotated[str, typer.Option(help="svm, logistic, ridge or naive-bayes.")] = "svm",
    tune: Annotated[bool, typer.Option(help="With --no-tune, only the depth is chosen.")] = True,
    features: Annotated[str | None, typer.Option(help="both, terms or concepts.")] = None,
    weighting: Annotated[str | None, typer.Option(help="tfidf, count or binary.")] = None,
    title_weight: Annotated[float | None, typer.Option(help="How often a title counts." + _TUNED)] = None,
    concept_weight: Annotated[float | None, typer.Option(help="Terms have 1." + _TUNED)] = None,
    decay: Annotated[float | None, typer.Option(help="What is left of a mention a step up." + _TUNED)] = None,
    branches: Annotated[
        list[str] | None, typer.Option("--branch", help="Use only this branch. Repeatable.")
    ] = None,
    prune: Annotated[
        bool | None, typer.Option("--prune", help="Drop superconcepts that repeat a child.")
    ] = None,
    relevance: Annotated[
        float | None, typer.Option(help="0 to 1: favour features that go with labels." + _TUNED)
    ] = None,
    selection: Annotated[str | None, typer.Option(help="mi or chi2: keep the k best of each block.")] = None,
    k: Annotated[int | None, typer.Option("--k", help="For --selection; 1000 by default.")] = None,
    C: Annotated[float | None, typer.Option("--C", help="Higher regularises less." + _TUNED)] = None,
    balance: Annotated[float | None, typer.Option(help="0 to 1: favour rare categories." + _TUNED)] = None,
    top_categories: Annotated[
        int | None, typer.Option(help="Keep only the most frequent categories.")
    ] = None,
    language: Language = None,
    seed: Seed = 0,
    scheduler: Scheduler = None,
) -> None: ...


def _group(name: str, template: Callable[..., None]) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """A decorator that gives a command the template's options, and passes it those in use as a dict."""
    options = inspect.signature(template).parameters

    def decorate(command: Callable[..., None]) -> Callable[..., None]:
        @wraps(command)
        def grouped(**values: Any) -> None:
            given = {option: value for option in options if (value := values.pop(option)) is not None}
            if "depths" in given:
                given["depths"] = [depth for some in given["depths"] for depth in some.split(",")]
            command(**values, **{name: given})

        own = [p for p in inspect.signature(command).parameters.values() if p.name != name]
        parameters = [p.replace(kind=p.KEYWORD_ONLY) for p in (*own, *options.values())]
        grouped.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
        grouped.__annotations__ = {p.name: p.annotation for p in parameters}
        return grouped

    return decorate


with_reading = _group("reading", _reading)
with_tuning = _group("tuning", _tuning)
