"""How an option is declared, checked and documented."""

import inspect
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, fields
from math import inf, isfinite
from numbers import Integral, Real
from typing import Any, Self, TypeVar

from superconcept.core.errors import InvalidInput, listing

Function = TypeVar("Function", bound=Callable[..., Any])


@dataclass(frozen=True)
class Option:
    """One option. None stands for "not given", and always becomes the default.

    ``type`` is bool, int, float, str, list (of texts) or object (anything in Python, text elsewhere).
    ``least`` and ``most`` are bounds that may be reached, and ``above`` one that may not.
    """

    name: str
    type: type
    default: Any
    help: str
    flags: tuple[str, ...] = ()  # on the command line; by default the name with dashes
    choices: tuple[str, ...] = ()
    least: float = -inf
    above: float = -inf
    most: float = inf

    def checked(self, value: Any) -> Any:
        """The value in its usual form, or an error that says what is allowed."""
        if value is None:
            return self.default
        if self.choices:
            return choice(self.name, value, self.choices)
        if self.type in (int, float):
            return self._number(value)
        if self.type is list:
            several = isinstance(value, Iterable) and not isinstance(value, str)
            return tuple(dict.fromkeys(value)) if several else (value,)
        if self.type is bool and value in (True, False):
            return bool(value)
        if not isinstance(value, self.type):
            raise self._wrong(value, "True or False" if self.type is bool else "text")
        return value

    def _number(self, value: Any) -> Any:
        is_number = isinstance(value, Integral if self.type is int else Real) and isfinite(value)
        if is_number and self.least <= value <= self.most and value > self.above:
            return self.type(value)
        bounds = {"from": self.least, "above": self.above, "up to": self.most}
        words = [f"{word} {bound:,}" for word, bound in bounds.items() if isfinite(bound)]
        raise self._wrong(value, " ".join(["a whole number" if self.type is int else "a number", *words]))

    def _wrong(self, value: Any, wanted: str) -> InvalidInput:
        return InvalidInput(f"{self.name} cannot be {value!r:.60}.", self.name, f"Give {{}} {wanted}.")


def choice(name: str, value: object, choices: Iterable[str]) -> str:
    """The choice that a value spells, whatever its letter case and punctuation."""

    def bare(text: object) -> str:
        return "".join(filter(str.isalnum, str(text).lower()))

    spellings = {bare(known): known for known in choices}
    if bare(value) not in spellings:
        raise InvalidInput(f"{name} cannot be {value!r:.60}. Choose from {listing(spellings.values(), 20)}.")
    return spellings[bare(value)]


def option(kind: type, default: Any, help: str, **rules: Any) -> Any:
    """A field of an ``Options`` dataclass. ``rules`` are the further fields of ``Option``."""
    return field(default=default, metadata={"type": kind, "help": help, **rules})


@dataclass(frozen=True)
class Options:
    """A group of options. A subclass is a frozen dataclass whose fields are made by ``option``."""

    def __post_init__(self) -> None:
        for name, one in declared(type(self)).items():
            object.__setattr__(self, name, one.checked(getattr(self, name)))

    @classmethod
    def of(cls, values: Mapping[str, Any]) -> Self:
        """The group from a user's keywords. An unknown one is an error."""
        if unknown := values.keys() - declared(cls).keys():
            known = listing(declared(cls), 40)
            raise InvalidInput(f"There is no option {listing(sorted(unknown))}. The options are {known}.")
        return cls(**values)

    def given(self) -> dict[str, Any]:
        """The options that differ from their defaults."""
        values = {name: getattr(self, name) for name in declared(type(self))}
        return {name: value for name, value in values.items() if value != declared(type(self))[name].default}


def declared(group: type[Options]) -> dict[str, Option]:
    """A group's options by name."""
    return {own.name: Option(own.name, default=own.default, **own.metadata) for own in fields(group)}


def takes(*groups: type[Options]) -> Callable[[Function], Function]:
    """Show the groups' options in the signature and the docstring of a function that has ``**options``."""

    def decorate(function: Function) -> Function:
        signature = inspect.signature(function)
        own = [p for p in signature.parameters.values() if p.kind != p.VAR_KEYWORD]
        options = [
            o for group in groups for o in declared(group).values() if o.name not in signature.parameters
        ]
        keywords = [
            inspect.Parameter(o.name, inspect.Parameter.KEYWORD_ONLY, default=o.default) for o in options
        ]
        function.__signature__ = signature.replace(parameters=[*own, *keywords])  # type: ignore[attr-defined]
        function.__doc__ = f"{inspect.getdoc(function)}\n\n{described(options)}"
        return function

    return decorate


def described(options: Iterable[Option]) -> str:
    """A section of a docstring."""
    return "\n".join(["Options", "-------", *(f"{one.name} : {one.help}" for one in options)])
