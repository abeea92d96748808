"""Progress and messages. The work reports them; the interface in use decides how they look."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from superconcept.core.listener import Listener, Step
from superconcept.core.terminal import TerminalListener

_listener: ContextVar[Listener | None] = ContextVar("listener", default=None)


def _current() -> Listener:
    return _listener.get() or TerminalListener.shared()


@contextmanager
def listening(listener: Listener) -> Iterator[None]:
    """Send this thread's progress to ``listener`` instead of standard error."""
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


@contextmanager
def step(description: str, total: int | None = None) -> Iterator[Callable[[int], None]]:
    """Show a step while the block runs. Call the yielded function with each amount of work done."""
    listener, current = _current(), Step(description, total)

    def advance(amount: int) -> None:
        current.done += amount

    listener.started(current)
    try:
        yield advance
    finally:
        listener.finished(current)


def say(message: str) -> None:
    """Tell the user something that is not a result."""
    _current().said(message)
