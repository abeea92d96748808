"""Flags, derived from the options' declarations."""

import inspect
from collections.abc import Callable
from functools import wraps
from typing import Annotated, Any

import typer

from superconcept.core.options.corpus import CorpusOptions
from superconcept.core.options.declaring import Option, Options, declared

Decorator = Callable[[Callable[..., None]], Callable[..., None]]
_FLAGS: dict[str, tuple[str, ...]] = {}


def with_options(name: str, group: type[Options]) -> Decorator:
    """A decorator that gives a command a group's flags, and passes it those in use as the dict ``name``.

    A flag that two groups of one command share is given once, and reaches both.
    """
    options = declared(group)

    def decorate(command: Callable[..., None]) -> Callable[..., None]:
        own = {p.name: p for p in inspect.signature(command).parameters.values() if p.name != name}

        @wraps(command)
        def grouped(**values: Any) -> None:
            given = {option: values[option] for option in options if values[option] is not None}
            command(**{key: values[key] for key in own}, **{name: given})

        added = [_parameter(option) for option in options.values() if option.name not in own]
        parameters = [p.replace(kind=p.KEYWORD_ONLY) for p in (*own.values(), *added)]
        grouped.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
        grouped.__annotations__ = {p.name: p.annotation for p in parameters}
        return grouped

    return decorate


def _parameter(option: Option) -> inspect.Parameter:
    _FLAGS[option.name] = option.flags
    kinds: dict[type, Any] = {list: list[str], object: str}
    shown = False if option.default in (None, (), False) else str(option.default)
    help = option.help + (" Repeatable." if option.type is list else "")
    flag = typer.Option(*option.flags, help=help, show_default=shown)
    annotation = Annotated[kinds.get(option.type, option.type) | None, flag]  # type: ignore[valid-type]
    return inspect.Parameter(option.name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=annotation)


def flag_of(option: str) -> str:
    """What the command line calls an option."""
    return (_FLAGS.get(option) or ("--" + option.replace("_", "-"),))[0]


with_reading = with_options("reading", CorpusOptions)
