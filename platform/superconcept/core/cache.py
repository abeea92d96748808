"""A bounded cache that threads can share."""

import threading
from collections.abc import Callable, Hashable
from typing import TypeVar

from cachetools import LRUCache, cached

Value = TypeVar("Value")


class Recent:
    """The values that were last asked for. Threads that want one value wait for the first to make it.

    A copy, as another process gets it, starts empty.
    """

    def __init__(self, size: int) -> None:
        self._size = size
        remember = cached(LRUCache(size), key=lambda key, make: key, condition=threading.Condition())
        self._get = remember(lambda key, make: make())

    def __reduce__(self) -> tuple[type, tuple[int]]:
        return Recent, (self._size,)

    def get(self, key: Hashable, make: Callable[[], Value]) -> Value:
        return self._get(key, make)
