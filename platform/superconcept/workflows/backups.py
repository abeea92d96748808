"""Backing up and restoring."""

from pathlib import Path

from superconcept.core.errors import NotFound
from superconcept.core.outputs import replacing
from superconcept.graph.store import backup, restoring
from superconcept.workflows.store import File, Store


def write_backup(store: Store, path: File) -> dict[str, int]:
    """Write all that superconcept has stored to one file, and count its nodes and links."""
    with replacing(path, compress=False) as stream:
        return backup.write(store.database, stream)


def restore_backup(store: Store, path: File, *, replace: bool = False) -> dict[str, int]:
    """Add a backup's contents, all or none. Other content under one of its names needs ``replace``."""
    file = Path(path).expanduser()
    if not file.is_file():
        raise NotFound(f"There is no file {path}.")
    with file.open("rb") as stream:
        return restoring.restore(store.database, stream, file.name, replace)
