"""Long work on threads that belong to the server, so that no click or reload can interrupt it."""

import threading
import time
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import Any
from uuid import uuid4

from superconcept.core import progress

from .words import message_for

KEPT = 40  # finished jobs, with their results

_jobs: dict[Hashable, "Job"] = {}
_lock = threading.Lock()


@dataclass(eq=False)
class Job(progress.Listener):
    """``key`` says what is computed, and ``browser`` who asked for it."""

    key: Hashable
    title: str
    browser: str
    id: str = field(default_factory=lambda: uuid4().hex[:8])
    was_seen: bool = False  # whether a page has shown its outcome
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

    def begin(self, work: Callable[[], Any]) -> None:
        threading.Thread(target=self._run, args=[work], name=self.title, daemon=True).start()

    def _run(self, work: Callable[[], Any]) -> None:
        try:
            with progress.listening(self):
                self.result = work()
        except Exception as error:
            self.error = message_for(error)
        finally:
            self.ended.set()


def start(key: Hashable, title: str, work: Callable[[], Any], browser: str) -> Job:
    """Begin ``work``, unless a job with this key is still running."""
    with _lock:
        if (job := _jobs.get(key)) and job.running:
            return job
        _jobs.pop(key, None)
        for old in [job for job in _jobs.values() if not job.running][:-KEPT]:
            del _jobs[old.key]
        job = _jobs[key] = Job(key, title, browser)
    job.begin(work)
    return job


def find(key: Hashable) -> Job | None:
    return _jobs.get(key)


def forget(key: Hashable) -> None:
    with _lock:
        _jobs.pop(key, None)


def started_by(browser: str) -> list[Job]:
    """Oldest first."""
    with _lock:
        return [job for job in _jobs.values() if job.browser == browser]
