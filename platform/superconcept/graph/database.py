"""The connection: runs the queries in ``cypher/store`` and turns the driver's errors into ours."""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from importlib.resources import files
from typing import Any, TypeVar

import neo4j
from neo4j import exceptions

from superconcept.core.errors import SuperconceptError
from superconcept.graph.server.local import Credentials, LocalServer

Row = dict[str, Any]
Result = TypeVar("Result")
_UNREACHABLE = (exceptions.ServiceUnavailable, exceptions.SessionExpired)

logging.getLogger("neo4j").addHandler(logging.NullHandler())  # retries are not the user's concern


@cache
def cypher(name: str) -> str:
    """The text of one of the program's own queries. Names are unique across the subjects' folders."""
    paths = (subject / f"{name}.cypher" for subject in (files("superconcept.cypher") / "store").iterdir())
    (path,) = (path for path in paths if path.is_file())
    return path.read_text(encoding="utf-8")


class Transaction:
    def __init__(self, transaction: neo4j.ManagedTransaction) -> None:
        self._transaction = transaction

    def run(self, query: str, fill: dict[str, str] | None = None, /, **parameters: Any) -> list[Row]:
        """Run a stored query. ``fill`` is validated text for ``<<marks>>``, where no parameter can stand."""
        text = cypher(query)
        for mark, value in (fill or {}).items():
            text = text.replace(f"<<{mark}>>", value)
        return [dict(record) for record in self._transaction.run(text, parameters)]


class Database:
    """Safe to share between threads. A local server that has stopped is started again."""

    def __init__(self, server: Credentials | LocalServer) -> None:
        self._server = server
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

        def attempt(session: neo4j.Session) -> Result:
            execute = session.execute_write if write else session.execute_read
            return execute(lambda transaction: work(Transaction(transaction)))

        return self.in_session(attempt)

    def in_session(self, work: Callable[[neo4j.Session], Result], **options: Any) -> Result:
        with self._translated():
            try:
                with self._session(**options) as session:
                    return work(session)
            except _UNREACHABLE:
                if not isinstance(self._server, LocalServer):
                    raise
            with self._connecting:
                if self._server.start() != self.credentials:
                    self._connect()
            with self._session(**options) as session:
                return work(session)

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
            raise SuperconceptError("This knowledge base is closed. Open another with connect().")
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
                self._closed = False
                self._driver.verify_connectivity()
            except (exceptions.ConfigurationError, ValueError) as error:
                raise SuperconceptError(
                    f"NEO4J_URI is not a usable address ({error}). It looks like neo4j://localhost:7687."
                ) from error

    @contextmanager
    def _translated(self) -> Iterator[None]:
        uri, username = self.credentials.uri, self.credentials.username
        try:
            yield
        except exceptions.AuthError as error:
            raise SuperconceptError(
                f"Neo4j at {uri} refused the password of user {username!r}. "
                "Check NEO4J_USERNAME and NEO4J_PASSWORD."
            ) from error
        except (*_UNREACHABLE, exceptions.ConnectionAcquisitionTimeoutError) as error:
            raise SuperconceptError(
                f"Neo4j at {uri} does not answer. Check NEO4J_URI and that the server is running, "
                "then run the command again; what was stored is intact."
            ) from error
        except exceptions.Neo4jError as error:
            raise SuperconceptError(f"Neo4j says: {error.message}") from error
        except UnicodeEncodeError as error:
            raise SuperconceptError(f"Neo4j cannot take text that is not valid Unicode: {error}.") from error
