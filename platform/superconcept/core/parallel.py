"""One way to spread work: over this machine's cores, or over a Dask cluster."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache, partial
from typing import Any, TypeVar

from superconcept.core.errors import Unavailable

Shared = TypeVar("Shared")
Item = TypeVar("Item")
Result = TypeVar("Result")

_scheduler: ContextVar[str | None] = ContextVar("scheduler", default=None)


@contextmanager
def on_cluster(address: str | None) -> Iterator[None]:
    """Run the block's parallel work on the Dask scheduler at ``address``. None changes nothing."""
    token = _scheduler.set(address or _scheduler.get())
    try:
        yield
    finally:
        _scheduler.reset(token)


@cache
def cores() -> int:
    from joblib import cpu_count

    return int(cpu_count())


def spread(
    function: Callable[[Shared, Item], Result],
    shared: Shared,
    items: Iterable[Item],
    *,
    processes: bool = False,
) -> Iterator[Result]:
    """Yield ``function(shared, item)`` for each item, in order, reading only a few items ahead.

    On a cluster, ``shared`` goes to each worker once. Locally the work runs on threads, which suits
    compiled code; ask for ``processes`` where it holds the interpreter lock, and keep ``shared`` small.
    """
    with workers(shared, processes=processes) as run:
        yield from run(function, items)


@contextmanager
def workers(
    shared: Any, *, processes: bool = False
) -> Iterator[Callable[[Any, Iterable[Any]], Iterator[Any]]]:
    """``spread`` for several rounds on the same ``shared``: call the result with a function and items."""
    if address := _scheduler.get():
        with _dask_client(address) as client:
            # A task, unlike scattered data, is run again when the worker that held it dies.
            held = client.submit(_Parcel(shared), pure=False)
            ahead = 2 * max(sum(client.nthreads().values()), 1)
            yield lambda function, items: _in_order(
                partial(client.submit, function, held, pure=False), items, ahead
            )
    elif processes:
        from joblib import Parallel, delayed

        pool = Parallel(cores(), return_as="generator")
        yield lambda function, items: pool(delayed(function)(shared, item) for item in items)
    else:
        yield lambda function, items: in_threads(partial(function, shared), items)


def in_threads(function: Callable[[Item], Result], items: Iterable[Item], most: int = 64) -> Iterator[Result]:
    """Like ``spread``, for work that has to stay in this process."""
    threads = min(cores(), most)
    with ThreadPoolExecutor(threads) as pool:
        yield from _in_order(lambda item: pool.submit(function, item), items, threads + 1)


def _in_order(submit: Callable[[Item], Any], items: Iterable[Item], ahead: int) -> Iterator[Any]:
    pending: deque[Any] = deque()
    for item in items:
        pending.append(submit(item))
        if len(pending) > ahead:
            yield pending.popleft().result()
    while pending:
        yield pending.popleft().result()


class _Parcel:
    """Carries a value past Dask, which would otherwise search its insides for tasks."""

    def __init__(self, value: Any) -> None:
        self.value = value

    def __call__(self) -> Any:
        return self.value


def _dask_client(address: str) -> Any:
    try:
        from distributed import Client
    except ImportError as error:
        raise Unavailable('A scheduler needs the dask extra: pip install ".[dask]".') from error
    try:
        return Client(address, timeout=5, set_as_default=False)
    except (OSError, ValueError) as error:
        raise Unavailable(f"No Dask scheduler answers at {address}. Check the address.") from error
