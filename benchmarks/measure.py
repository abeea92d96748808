"""What every benchmark shares: the real data, a stopwatch and the row that it reports.

A benchmark module defines ``run()``, which yields rows, and ends with ``main(run)``.
"""

import gc
import os
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import psutil


def data(name: str) -> Path:
    path = Path(os.environ.get("SUPERCONCEPT_DATA", ".")) / name
    if not path.exists():
        sys.exit(f"This benchmark needs {name} in SUPERCONCEPT_DATA.")
    return path.absolute()


@dataclass
class Timing:
    seconds: float
    megabytes: float  # the most that the process, or the command, held at any moment
    result: Any = None


@dataclass
class Row:
    feature: str
    interface: str  # Python, command line, Cypher or dashboard
    input: str
    ours: Timing
    peer: str = ""
    theirs: Timing | None = None
    note: str = ""

    def cells(self) -> list[str]:
        ratio = f"{self.theirs.seconds / self.ours.seconds:,.1f}×" if self.theirs else ""
        peer = f"{self.peer}, {self.theirs.seconds:,.3g} s" if self.theirs else ""
        memory = f"{self.ours.megabytes:,.0f}" if self.ours.megabytes else ""
        seconds = f"{self.ours.seconds:.2g}" if self.ours.seconds < 1 else f"{self.ours.seconds:,.1f}"
        return [self.feature, self.interface, self.input, seconds, memory, peer, ratio, self.note]


def timed(work: Callable[[], Any], repeats: int = 1) -> Timing:
    """The best wall time of ``repeats`` calls, and this process's peak memory during them."""
    process, peak, ended = psutil.Process(), 0, threading.Event()

    def watch() -> None:
        nonlocal peak
        while True:
            peak = max(peak, process.memory_info().rss)
            if ended.wait(0.05):
                return

    watcher = threading.Thread(target=watch, daemon=True)
    watcher.start()
    best, result = float("inf"), None
    for _ in range(repeats):
        result = None
        gc.collect()
        start = time.perf_counter()
        result = work()
        best = min(best, time.perf_counter() - start)
    ended.set()
    watcher.join()
    return Timing(best, max(peak, process.memory_info().rss) / 1e6, result)


def command(*arguments: object, program: tuple[str, ...] = ("-m", "superconcept")) -> Timing:
    """Run a command in a new process: its wall time, its peak memory and what it printed."""
    start = time.perf_counter()
    line = [sys.executable, *program, *map(str, arguments)]
    with subprocess.Popen(line, stdout=subprocess.PIPE, text=True) as child:
        printed: list[str] = []
        reader = threading.Thread(target=lambda: printed.append(child.stdout.read()))
        reader.start()
        process, peak = psutil.Process(child.pid), 0
        while reader.is_alive():
            with suppress(psutil.NoSuchProcess):
                peak = max(peak, process.memory_info().rss)
            reader.join(0.02)
    if child.returncode:
        sys.exit(f"{line} failed.")
    return Timing(time.perf_counter() - start, peak / 1e6, printed[0])


def main(run: Callable[[], Iterable[Row]]) -> None:
    """Print a benchmark's rows as lines of a Markdown table."""
    for row in run():
        print("| " + " | ".join(row.cells()) + " |", flush=True)
