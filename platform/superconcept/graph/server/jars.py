"""A Neo4j Community release as a list of jars, fetched once per user and verified at every start."""

import csv
import hashlib
import math
import os
import time
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from filelock import FileLock

from superconcept.core import paths, progress
from superconcept.core.errors import InvalidInput, Unavailable
from superconcept.core.outputs import replacing

if TYPE_CHECKING:
    import requests

MIRROR_VARIABLE = "SUPERCONCEPT_MAVEN_MIRROR"
# Seconds. Someone is watching the first run, so it fails early and keeps the jars that it has.
WAITS = (1, 2, 4)
LONGEST_WAIT = 20
TIMEOUT = 15
_PASSING_STATUSES = {408, 429, 500, 502, 503, 504}


@dataclass(frozen=True)
class Release:
    """A version of Neo4j. ``jars`` lists each jar's group, artifact, version, classifier and SHA-256."""

    version: str
    main_class: str
    jars: Path
    settings: tuple[str, ...] = ()


LONG_TERM = Release("5.26.30", "org.neo4j.server.CommunityEntryPoint", Path(__file__).with_name("jars.tsv"))


@dataclass(frozen=True)
class _Jar:
    path: PurePosixPath  # in a Maven repository, and in the cache
    sha256: str

    def matches(self, content: bytes) -> bool:
        return hashlib.sha256(content).hexdigest() == self.sha256


class _Failure(Exception):
    """Why a jar did not arrive. ``retry_after`` is None if another try cannot help."""

    def __init__(self, jar: _Jar, cause: str, retry_after: float | None = 0) -> None:
        super().__init__(f"Neo4j's {jar.path.name} could not be downloaded: {cause}.")
        self.retry_after = retry_after


def folder() -> Path:
    return paths.cache() / "jars"


def classpath(release: Release) -> list[Path]:
    """The release's jars, each with the recorded checksum. Missing and damaged ones are fetched."""
    with release.jars.open(encoding="utf-8") as table:
        jars = [_Jar(_maven_path(row), row["sha256"]) for row in csv.DictReader(table, delimiter="\t")]
    try:
        if _missing(jars):
            folder().mkdir(parents=True, exist_ok=True)
            with FileLock(folder() / "lock"):
                if missing := _missing(jars):  # unless another process has fetched them meanwhile
                    progress.say(f"Fetching Neo4j Community {release.version} (GPL v3) into {folder()}.")
                    _fetch_with_retries(missing, _repository())
    except OSError as error:
        raise Unavailable(f"Cannot keep Neo4j in {folder()}: {error.strerror}.") from error
    return [folder() / jar.path for jar in jars]


def _maven_path(row: dict[str, str]) -> PurePosixPath:
    stem = "-".join(row[part] for part in ("artifact", "version", "classifier") if row[part])
    return PurePosixPath(*row["group"].split("."), row["artifact"], row["version"], f"{stem}.jar")


def _missing(jars: list[_Jar]) -> list[_Jar]:
    files = {jar: folder() / jar.path for jar in jars}
    return [jar for jar, file in files.items() if not (file.exists() and jar.matches(file.read_bytes()))]


def _repository() -> str:
    from jgo.constants import MAVEN_CENTRAL_URL

    address = os.environ.get(MIRROR_VARIABLE, "").strip() or MAVEN_CENTRAL_URL
    try:
        parts = urlsplit(address)
        usable = parts.scheme in ("http", "https") and parts.hostname
    except ValueError:
        usable = False
    if not usable:
        raise InvalidInput(f"{MIRROR_VARIABLE} must be a Maven repository's http:// or https:// address.")
    return address.rstrip("/")


def _fetch_with_retries(missing: list[_Jar], repository: str) -> None:
    waits = list(WAITS)
    while missing:
        try:
            _fetch_all(missing, repository)
            return
        except _Failure as failure:
            still_missing = _missing(missing)
            if len(still_missing) < len(missing):  # a repository that limits our rate, but does deliver
                waits = list(WAITS)
            if not waits or failure.retry_after is None or failure.retry_after > LONGEST_WAIT:
                raise Unavailable(
                    f"{failure} The repository is {urlsplit(repository).hostname}. Run the command again "
                    f"later, set {MIRROR_VARIABLE} to a mirror of Maven Central, or set NEO4J_URI to use a "
                    "server of your own."
                ) from failure
            wait = max(waits.pop(0), failure.retry_after)
            progress.say(f"{failure} Trying again in {math.ceil(wait)} s.")
            time.sleep(wait)
            missing = still_missing


def _fetch_all(jars: list[_Jar], repository: str) -> None:
    """Fetch several at a time. After a failure no further jar is asked for."""
    with progress.step("Fetching Neo4j", len(jars)) as advance, ThreadPoolExecutor(8) as pool:
        try:
            for fetched in as_completed([pool.submit(_fetch, jar, repository) for jar in jars]):
                fetched.result()
                advance(1)
        finally:
            pool.shutdown(cancel_futures=True)


def _fetch(jar: _Jar, repository: str) -> None:
    import requests

    try:
        response = requests.get(f"{repository}/{jar.path}", timeout=TIMEOUT)
    except requests.exceptions.ChunkedEncodingError as error:
        raise _Failure(jar, "it was cut off") from error
    except requests.exceptions.SSLError as error:
        cause = "no trusted connection could be made (REQUESTS_CA_BUNDLE names a company's certificates)"
        raise _Failure(jar, cause, retry_after=None) from error
    except requests.RequestException as error:  # its text can hold a mirror's password
        raise _Failure(jar, f"the repository does not answer ({type(error).__name__})") from error
    if not response.ok:
        raise _refusal(jar, response)
    if not jar.matches(response.content):
        if "html" in response.headers.get("Content-Type", ""):
            raise _Failure(jar, "a web page came instead, perhaps to log in to the network", retry_after=None)
        raise _Failure(jar, "it arrived with the wrong checksum")
    with replacing(folder() / jar.path) as stream:
        stream.write(response.content)


def _refusal(jar: _Jar, response: "requests.Response") -> _Failure:
    from urllib3 import Retry
    from urllib3.exceptions import InvalidHeader

    cause = f"the answer was HTTP {response.status_code} {response.reason}"
    if response.status_code not in _PASSING_STATUSES:
        return _Failure(jar, cause, retry_after=None)
    try:
        seconds = Retry().parse_retry_after(response.headers.get("Retry-After", "0"))
    except (InvalidHeader, ValueError, OverflowError):
        seconds = 0
    if seconds:
        cause += f", with a request to wait {math.ceil(seconds):,} s"
    return _Failure(jar, cause, seconds)
