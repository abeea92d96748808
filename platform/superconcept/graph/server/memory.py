"""How much memory the local server gets."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

import psutil

from superconcept.core.errors import InvalidInput

VARIABLE = "SUPERCONCEPT_MEMORY"
# All sizes are in megabytes. The shares leave most of the memory to Python, which holds the features.
DEFAULT_SHARE = 1 / 5
HEAP_SHARE = 2 / 5
USUAL_LEAST, USUAL_LEAST_HEAP = 1024, 768
MOST_HEAP, MOST_PAGE_CACHE = 16_384, 65_536
LEAST = 256


@dataclass(frozen=True)
class Sizes:
    """The server's heap and page cache, in megabytes."""

    heap: int
    page_cache: int


def sizes(available: int) -> Sizes:
    """The sizes for a machine or container with ``available`` megabytes."""
    budget = _chosen_budget(available) or _default_budget(available)
    least_heap = min(USUAL_LEAST_HEAP, budget * 3 // 4)
    heap = min(max(int(budget * HEAP_SHARE), least_heap), MOST_HEAP)
    return Sizes(heap, min(budget - heap, MOST_PAGE_CACHE))


def _default_budget(available: int) -> int:
    least = min(USUAL_LEAST, available // 2)
    return max(int(available * DEFAULT_SHARE), least)


def _chosen_budget(available: int) -> int | None:
    if not (text := os.environ.get(VARIABLE, "").strip()):
        return None
    size = re.fullmatch(r"(\d+(?:\.\d+)?) *([mg])(?:i?b)?", text.lower())
    if not size:
        raise InvalidInput(f"{VARIABLE} is {text!r}, which is no size. Write it like 800m or 4g.")
    budget = int(float(size[1]) * (1024 if size[2] == "g" else 1))
    if not LEAST <= budget <= available:
        raise InvalidInput(
            f"{VARIABLE} is {text}. Neo4j needs at least {LEAST}m, and there are {available}m in all here."
        )
    return budget


def available(root: Path = Path("/")) -> int:
    """The machine's megabytes, or fewer where a container or a batch system sets a limit."""
    limits = [psutil.virtual_memory().total]
    for file in limit_files(root):
        with suppress(OSError, ValueError):  # no such file, or "max" for no limit
            limits.append(int(file.read_text()))
    return min(limits) // 2**20


def limit_files(root: Path = Path("/")) -> Iterator[Path]:
    """Where Linux may state a memory limit for this process's control group, or for one above it."""
    memberships, mounts = root / "proc/self/cgroup", root / "sys/fs/cgroup"
    if not memberships.exists():
        return
    for line in memberships.read_text().splitlines():
        _, controllers, path = line.split(":", 2)
        group = PurePosixPath(path.lstrip("/"))
        for level in (group, *group.parents):
            if not controllers:  # version 2
                yield mounts / level / "memory.max"
            elif "memory" in controllers.split(","):
                yield mounts / "memory" / level / "memory.limit_in_bytes"
