"""Progress on standard error: one live line on a terminal, an occasional plain line in a log."""

import sys
import threading
import time
from functools import cache

from superconcept.core.listener import Listener, Step

QUIET_SECONDS = 1.0  # quicker steps pass without a word
LOG_SECONDS = 15.0
_CONTROLS = dict.fromkeys((*range(9), *range(11, 32), *range(127, 160)), "\ufffd")


def printable(text: str) -> str:
    """Users' text with nothing left in it that a terminal would obey."""
    return text.translate(_CONTROLS)


class TerminalListener(Listener):
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._running: list[tuple[Step, threading.Event]] = []

    @staticmethod
    @cache
    def shared() -> "TerminalListener":
        return TerminalListener()

    def started(self, step: Step) -> None:
        ended = threading.Event()
        with self._lock:
            self._running.append((step, ended))
        threading.Thread(target=self._watch, args=(step, ended), daemon=True).start()

    def finished(self, step: Step) -> None:
        with self._lock:
            index = next(i for i, (other, _) in enumerate(self._running) if other is step)
            self._running.pop(index)[1].set()
            self._write("", end="")

    def said(self, message: str) -> None:
        with self._lock:
            self._write(message, end="\n")

    def _watch(self, step: Step, ended: threading.Event) -> None:
        start, pause = time.monotonic(), QUIET_SECONDS
        while not ended.wait(pause):
            live = sys.stderr.isatty()
            pause = 0.2 if live else LOG_SECONDS
            count = f" {step.done:,}/{step.total:,}" if step.total else f" {step.done:,}" if step.done else ""
            with self._lock:
                if self._running and self._running[-1][0] is step:
                    line = f"{step.description}{count} ({time.monotonic() - start:.0f} s)"
                    self._write(line[:79] if live else line, end="" if live else "\n")

    @staticmethod
    def _write(text: str, end: str) -> None:
        erase = "\r\x1b[K" if sys.stderr.isatty() else ""
        print(erase + printable(text), end=end, file=sys.stderr, flush=True)
