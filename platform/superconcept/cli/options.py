"""Groups of options that several commands share."""

import inspect
from collections.abc import Callable
from functools import wraps
from typing import Annotated, Any

import typer

from superconcept.cli.common import Language, Scheduler, Seed
from superconcept.core.options.corpus import CorpusOptions
from superconcept.core.options.declaring import Option, Options, declared

Decorator = Callable[[Callable[..., None]], Callable[..., None]]
_FLAGS: dict[str, tuple[str, ...]] = {}
_TUNED = " Tuned if not given."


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


def with_options(name: str, group: type[Options]) -> Decorator:
    """A decorator that gives a command a group's flags, and passes it those in use as the dict ``name``."""
    return _with_parameters(name, {option.name: _parameter(option) for option in declared(group).values()})


def _parameter(option: Option) -> inspect.Parameter:
    _FLAGS[option.name] = option.flags
    kinds: dict[type, Any] = {list: list[str], object: str}
    has_default = option.default not in (None, (), False)
    flag = typer.Option(*option.flags, help=option.help, show_default=has_default and str(option.default))
    annotation = Annotated[kinds.get(option.type, option.type) | None, flag]  # type: ignore[valid-type]
    return inspect.Parameter(option.name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=annotation)


def flag_of(option: str) -> str:
    """What the command line calls an option."""
    return (_FLAGS.get(option) or ("--" + option.replace("_", "-"),))[0]


def _with_parameters(name: str, options: dict[str, inspect.Parameter]) -> Decorator:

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


with_reading = with_options("reading", CorpusOptions)
with_tuning = _with_parameters("tuning", dict(inspect.signature(_tuning).parameters))
