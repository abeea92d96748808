"""Importing on first use, so that a command loads only the libraries that it needs."""

from collections.abc import Callable
from importlib import import_module
from importlib.util import find_spec
from types import ModuleType


def submodules(package: str) -> Callable[[str], ModuleType]:
    """A package's ``__getattr__``, which imports a submodule when it is first named."""

    def submodule(name: str) -> ModuleType:
        if not find_spec(f"{package}.{name}"):
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        return import_module(f"{package}.{name}")

    return submodule
