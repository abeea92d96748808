"""Long work on threads that belong to the server, so that no click or reload can interrupt it."""

import logging
import threading
import time
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import Any

from superconcept.core import progress
from superconcept.core.errors import SuperconceptError

KEPT = 40  # finished jobs, with their results

_jobs: dict[Hashable, "Job"] = {}
_lock = threading.Lock()


@dataclass(eq=False)
class Job(progress.Listener):
    """``lands`` turns the result into the place that a visitor who waited for it is moved to."""

    key: Hashable
    title: str
    lands: Callable[[Any], dict[str, str]] | None = None
    steps: list[progress.Step] = field(default_factory=list)
    messages: list[str] = field(default_factory=list)
    began: float = field(default_factory=time.monotonic)
    ended: threading.Event = field(default_factory=threading.Event)
    result: Any = None
    error: str | None = None

    @property
    def running(self) -> bool:
        return not self.ended.is_set()

    def started(self, step: progress.Step) -> None:
        self.steps = [*self.steps, step]

    def finished(self, step: progress.Step) -> None:
        self.steps = [other for other in self.steps if other is not step]

    def said(self, message: str) -> None:
        self.messages.append(message)

    def run(self, work: Callable[[], Any]) -> None:
        try:
            with progress.listening(self):
                self.result = work()
        except Exception as error:
            self.error = message_for(error)
        finally:
            self.ended.set()


def message_for(error: Exception) -> str:
    """What to tell the user. An error that is not theirs also goes to the terminal in full."""
    if isinstance(error, SuperconceptError | OSError):
        return str(error)
    logging.getLogger(__name__).error("The dashboard met an error.", exc_info=error)
    return f"Something went wrong ({type(error).__name__}: {error}). The terminal has the details."


def start(
    key: Hashable, title: str, work: Callable[[], Any], lands: Callable[[Any], dict[str, str]] | None = None
) -> Job:
    """Begin ``work``, unless a job with this key is still running."""
    with _lock:
        if (job := _jobs.get(key)) and job.running:
            return job
        _jobs.pop(key, None)
        for old in [job for job in _jobs.values() if not job.running][:-KEPT]:
            del _jobs[old.key]
        job = _jobs[key] = Job(key, title, lands)
    threading.Thread(target=job.run, args=[work], name=title, daemon=True).start()
    return job


def find(key: Hashable) -> Job | None:
    return _jobs.get(key)


def forget(key: Hashable) -> None:
    with _lock:
        _jobs.pop(key, None)


def listed(group: str | None = None) -> list[Job]:
    """The jobs whose key is a tuple that begins with ``group``, or all, oldest first."""
    with _lock:
        return [
            job for key, job in _jobs.items() if not group or (isinstance(key, tuple) and key[0] == group)
        ]
