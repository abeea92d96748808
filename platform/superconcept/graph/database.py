"""The connection: runs the queries in ``cypher/store`` and turns the driver's errors into ours."""

import logging
import pickle
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from importlib.resources import files
from typing import Any, TypeVar

import neo4j
from neo4j import exceptions

from superconcept.core.errors import InvalidInput, Unavailable
from superconcept.graph.server import disk, memory
from superconcept.graph.server.local import Credentials, LocalServer

Row = dict[str, Any]
Result = TypeVar("Result")
_UNREACHABLE = (exceptions.ServiceUnavailable, exceptions.SessionExpired)
_FAILED_COMMITS = (
    "Neo.DatabaseError.Transaction.TransactionLogError",
    "Neo.DatabaseError.Transaction.TransactionCommitFailed",
)

logging.getLogger("neo4j").addHandler(logging.NullHandler())  # retries are not the user's concern


@cache
def cypher(name: str) -> str:
    """The text of one of the program's own queries. Names are unique across the subjects' folders."""
    paths = (subject / f"{name}.cypher" for subject in (files("superconcept.cypher") / "store").iterdir())
    (path,) = (path for path in paths if path.is_file())
    return path.read_text(encoding="utf-8")


class Transaction:
    """Runs stored queries. ``growth`` estimates the bytes that committing them will take on disk."""

    def __init__(self, transaction: neo4j.ManagedTransaction) -> None:
        self._transaction = transaction
        self.growth = 0

    def run(self, query: str, fill: dict[str, str] | None = None, /, **parameters: Any) -> list[Row]:
        """Run a stored query. ``fill`` is validated text for ``<<marks>>``, where no parameter can stand."""
        text = cypher(query)
        for mark, value in (fill or {}).items():
            text = text.replace(f"<<{mark}>>", value)
        result = self._transaction.run(text, parameters)
        rows = [dict(record) for record in result]
        if changes := _count_changes(result.consume().counters):
            self.growth += disk.growth(changes, bytes_sent=len(pickle.dumps(parameters)))
        return rows


def _count_changes(counters: neo4j.SummaryCounters) -> int:
    nodes = counters.nodes_created + counters.nodes_deleted
    links = counters.relationships_created + counters.relationships_deleted
    schema = counters.indexes_added + counters.constraints_added
    return nodes + links + schema + counters.properties_set + counters.labels_added


def _needs_restart(error: Exception) -> bool:
    """Whether the server runs but its database has given up, as after a failed write to disk."""
    if isinstance(error, exceptions.DatabaseUnavailable | exceptions.ForbiddenOnReadOnlyDatabase):
        return True
    if not isinstance(error, exceptions.Neo4jError) or isinstance(error, exceptions.ClientError):
        return False
    return error.code in _FAILED_COMMITS or "needs to be restarted" in str(error.message)


class Database:
    """A connection, safe to share between threads.

    A local server that has stopped or failed is started again, and no write may fill its disk.
    """

    def __init__(self, server: Credentials | LocalServer) -> None:
        self._server = server
        self._local = server if isinstance(server, LocalServer) else None
        self._connecting = threading.Lock()
        self._connect()

    def close(self) -> None:
        self._driver.close()
        self._closed = True

    def read(self, query: str, /, **parameters: Any) -> list[Row]:
        return self.transaction(lambda tx: tx.run(query, **parameters), write=False)

    def write(self, query: str, /, **parameters: Any) -> list[Row]:
        return self.transaction(lambda tx: tx.run(query, **parameters))

    def transaction(self, work: Callable[[Transaction], Result], write: bool = True) -> Result:
        """Run ``work`` in one transaction. It may be run again, even after it has been committed."""

        def work_within_room(managed: neo4j.ManagedTransaction) -> Result:
            transaction = Transaction(managed)
            result = work(transaction)
            if self._local and transaction.growth:  # nothing reaches the disk before the commit
                self._local.require_room(transaction.growth)
            return result

        def attempt(session: neo4j.Session) -> Result:
            execute = session.execute_write if write else session.execute_read
            return execute(work_within_room)

        return self.in_session(attempt)

    def in_session(self, work: Callable[[neo4j.Session], Result], **options: Any) -> Result:
        with self._translated():
            try:
                return self._attempt(work, options)
            except exceptions.GqlError as error:
                if not (self._local and (isinstance(error, _UNREACHABLE) or _needs_restart(error))):
                    raise
            with self._connecting:
                if self._local.start() != self.credentials:
                    self._connect()
            return self._attempt(work, options)

    def _attempt(self, work: Callable[[neo4j.Session], Result], options: dict[str, Any]) -> Result:
        process = self._local.in_use if self._local else None
        try:
            with self._session(**options) as session:
                return work(session)
        except exceptions.Neo4jError as error:
            if self._local and process and _needs_restart(error):
                self._local.kill(process)
            raise

    @contextmanager
    def presence(self, writer: str) -> Iterator[None]:
        """Hold an idle transaction open, by which others can tell that ``writer`` is alive."""
        session = self._session()
        try:
            with self._translated():
                session.begin_transaction(metadata={"superconcept": writer}, timeout=0).run(
                    "RETURN 1"
                ).consume()
            yield
        finally:
            with suppress(exceptions.GqlError):
                session.close()

    def _session(self, **options: Any) -> neo4j.Session:
        if self._closed:
            raise Unavailable("This knowledge base is closed. Open another with connect().")
        bookmarks = self._driver.execute_query_bookmark_manager  # in a cluster, read what we wrote
        return self._driver.session(database=self.credentials.database, bookmark_manager=bookmarks, **options)

    def _connect(self) -> None:
        server = self._server
        self.credentials = given = server.start() if isinstance(server, LocalServer) else server
        with self._translated():
            try:
                self._driver = neo4j.GraphDatabase.driver(
                    given.uri,
                    auth=(given.username, given.password) if given.password else None,
                    connection_timeout=4,
                    connection_acquisition_timeout=8,
                    max_transaction_retry_time=3,
                    initial_retry_delay=0.05,
                    notifications_min_severity="OFF",
                    telemetry_disabled=True,
                )
            except (exceptions.ConfigurationError, ValueError) as error:
                raise _unusable_address(error) from error
            self._closed = False
            try:
                self._driver.verify_connectivity()
            except exceptions.ConfigurationError as error:  # its protocol lacks what the driver was given
                raise Unavailable(
                    f"The server at {given.uri} is too old: superconcept needs Neo4j 5.7 or later. "
                    "Upgrade it, or unset NEO4J_URI to use the local server."
                ) from error
            except ValueError as error:  # a host name that cannot be resolved
                raise _unusable_address(error) from error

    @contextmanager
    def _translated(self) -> Iterator[None]:
        uri, username = self.credentials.uri, self.credentials.username
        try:
            yield
        except exceptions.AuthError as error:
            raise InvalidInput(
                f"Neo4j at {uri} refused the password of user {username!r}. Check NEO4J_USERNAME and "
                "NEO4J_PASSWORD. A Neo4j in Docker keeps the password of its first start."
            ) from error
        except (*_UNREACHABLE, exceptions.ConnectionAcquisitionTimeoutError) as error:
            raise Unavailable(
                f"Neo4j at {uri} does not answer. Check NEO4J_URI and that the server is running, "
                "then run the command again; what was stored is intact."
            ) from error
        except exceptions.ClientError as error:
            raise InvalidInput(f"Neo4j says: {error.message}") from error
        except exceptions.Neo4jError as error:
            raise self._server_failure(error) from error
        except UnicodeEncodeError as error:
            raise InvalidInput(f"Neo4j cannot take text that is not valid Unicode: {error}.") from error

    def _server_failure(self, error: exceptions.Neo4jError) -> Unavailable:
        if "OutOfMemory" in str(error.code):
            remedy = "Give the server a larger heap."
            if self._local:
                remedy = f"Give it more with {memory.VARIABLE}, such as 8g, and run `superconcept db stop`."
            return Unavailable(f"Neo4j has too little memory for this. {remedy}")
        if self._local:
            self._local.require_room()  # a full disk has many symptoms, none of which names it
            return Unavailable(f"Neo4j says: {error.message} Its log is {self._local.debug_log}.")
        return Unavailable(f"Neo4j says: {error.message}")


def _unusable_address(error: Exception) -> InvalidInput:
    return InvalidInput(f"NEO4J_URI is not a usable address ({error}). It looks like neo4j://localhost:7687.")
