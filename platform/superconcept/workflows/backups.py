"""Backing up and restoring."""

from pathlib import Path
from typing import TYPE_CHECKING

from superconcept.core.errors import SuperconceptError
from superconcept.graph.store import backup
from superconcept.workflows.store import File, Store

if TYPE_CHECKING:
    pass


def write_backup(store: Store, path: File) -> dict[str, int]:
    """Write all that superconcept has stored to one file, and count its nodes and links."""
    from superconcept.core.outputs import replacing

    with replacing(path, compress=False) as stream:
        return backup.write(store.database, stream)


def restore_backup(store: Store, path: File, *, replace: bool = False) -> dict[str, int]:
    """Add a backup's contents, all or none. Other content under one of its names needs ``replace``."""
    if not Path(path).is_file():
        raise SuperconceptError(f"There is no file {path}.")
    with Path(path).open("rb") as stream:
        return backup.restore(store.database, stream, Path(path).name, replace)
