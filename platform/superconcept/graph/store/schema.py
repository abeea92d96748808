"""The database's indexes and its format version."""

from superconcept.core.errors import SuperconceptError
from superconcept.graph.database import Database

FORMAT_VERSION = 1


def prepare(database: Database) -> None:
    stored = database.read("format")
    if not stored:
        for statement in ("key_constraint", "concept_index", "document_index"):
            _create_schema(database, statement)
        database.read("await_key_index")
        stored = database.write("lock", format=FORMAT_VERSION)
    if (version := stored[0]["format"]) != FORMAT_VERSION:
        raise SuperconceptError(
            f"The database has format version {version}, and this release reads version "
            f"{FORMAT_VERSION}. Upgrade superconcept to open it."
        )


def _create_schema(database: Database, statement: str) -> None:
    try:
        database.write(statement)
    except SuperconceptError as error:  # IF NOT EXISTS does not hold when two first runs race
        if "AlreadyExists" not in str(getattr(error.__cause__, "code", "")):
            raise
