"""What an interface implements to show progress."""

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
