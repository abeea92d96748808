"""How the inner loops are compiled."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from numba import njit

Integer = Any  # in compiled code, Python's and NumPy's integers are the same thing
Function = TypeVar("Function", bound=Callable[..., Any])


def kernel(function: Function) -> Function:
    """Compile a function that allocates nothing, so that passing arrays to it counts no references.

    It is inlined, since a call would copy every array's description.
    """
    options: dict[str, Any] = {"cache": True, "nogil": True, "_nrt": False, "forceinline": True}
    return cast(Function, njit(**options)(function))
