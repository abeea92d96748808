"""The database's indexes and its format version."""

from superconcept.core import progress
from superconcept.core.errors import SuperconceptError, Unavailable
from superconcept.graph.database import Database, Transaction
from superconcept.graph.store import names
from superconcept.graph.store.names import FORMAT_VERSION


def prepare(database: Database) -> None:
    """Set up a new database, or bring one of an earlier format up to date."""
    if stored := database.read("format"):
        version = stored[0]["format"]
    else:
        for statement in ("key_constraint", "concept_index", "document_index"):
            _create_schema(database, statement)
        database.read("await_key_index")
        version = database.transaction(names.lock)
    require_readable("The database", version)
    if version < FORMAT_VERSION:
        with progress.step("Upgrading the database"):
            database.transaction(_migrate)


def require_readable(what: str, version: int) -> None:
    if version > FORMAT_VERSION:
        raise Unavailable(
            f"{what} has format version {version}, and this release reads up to version {FORMAT_VERSION}. "
            "Upgrade superconcept to open it."
        )


def _migrate(tx: Transaction) -> None:
    """One transaction under the lock, so an interrupted upgrade leaves no trace and a second does nothing."""
    from superconcept.graph.store.migration import upgrade
    from superconcept.graph.store.staging import move_name

    if (version := names.lock(tx)) < FORMAT_VERSION:
        for owner in upgrade(tx, names.locked(tx), version):
            move_name(tx, owner)
        tx.run("set_format", format=FORMAT_VERSION)


def _create_schema(database: Database, statement: str) -> None:
    try:
        database.write(statement)
    except SuperconceptError as error:  # IF NOT EXISTS does not hold when two first runs race
        if "AlreadyExists" not in str(getattr(error.__cause__, "code", "")):
            raise
