"""Keeping the local server from filling its disk, which can tear its transaction log."""

import shutil
from contextlib import suppress
from pathlib import Path

from superconcept.core.errors import Unavailable

MEGABYTE = 2**20
# A new database takes 2 MB. As much again is left for its logs and checkpoints.
LEAST_FREE = 4 * MEGABYTE
# Short documents put about 50 bytes in the transaction log for each node, link, label and property. Texts
# take a little more than their length. Both are rounded up, and doubled for the copy in the store.
BYTES_PER_CHANGE = 200
BYTES_PER_BYTE_SENT = 3


class DiskFull(Unavailable):
    """The disk of the local database has too little room."""


def growth(changes: int, bytes_sent: int) -> int:
    """A generous estimate of the bytes that a transaction will take on disk."""
    return BYTES_PER_CHANGE * changes + BYTES_PER_BYTE_SENT * bytes_sent


def reserve(folder: Path) -> int:
    """The room that the server needs to write to its store what is so far only in its transaction log."""
    logged = 0
    for log in (folder / "data" / "transactions" / "neo4j").glob("*"):
        with suppress(FileNotFoundError):  # pruned by a checkpoint
            logged += log.stat().st_size
    return LEAST_FREE + logged


def free(folder: Path) -> int:
    return shutil.disk_usage(folder).free


def require(folder: Path, needed: int) -> None:
    if (left := free(folder)) < needed:
        raise DiskFull(
            f"The disk of {folder} is too full: {left / MEGABYTE:,.1f} MB of space is free, and the "
            f"database needs {needed / MEGABYTE:,.1f} MB to go on, and more if the job is large. What was "
            "stored earlier is intact. Free some space and run the command again."
        )
