"""Progress and messages. The work reports them; the interface in use decides how they look."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass


@dataclass
class Step:
    """A piece of work under way. ``total`` is None where the amount is not known beforehand."""

    description: str
    total: int | None = None
    done: int = 0


class Listener:
    """Hears nothing. Interfaces override what they show, and poll a running step for its count."""

    def started(self, step: Step) -> None: ...

    def finished(self, step: Step) -> None: ...

    def said(self, message: str) -> None: ...


_listener: ContextVar[Listener | None] = ContextVar("listener", default=None)


def _current() -> Listener:
    if listener := _listener.get():
        return listener
    from superconcept.terminal import TerminalListener

    return TerminalListener.shared()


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
