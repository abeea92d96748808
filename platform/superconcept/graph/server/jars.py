"""A Neo4j Community release as a list of jars, fetched once per user and verified at every start."""

import csv
import hashlib
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from filelock import FileLock

from superconcept.core import paths, progress
from superconcept.core.errors import SuperconceptError

ATTEMPTS = 3


@dataclass(frozen=True)
class Release:
    """``jars`` is a table of each jar's group, artifact, version, classifier and SHA-256."""

    version: str
    main_class: str
    jars: Path
    settings: tuple[str, ...] = ()
    repository: str | None = None  # None is Maven Central


LONG_TERM = Release("5.26.30", "org.neo4j.server.CommunityEntryPoint", Path(__file__).with_name("jars.tsv"))


def classpath(release: Release) -> list[Path]:
    """The release's jars, each with the recorded checksum. Missing and damaged ones are fetched."""
    from jgo.maven import MavenContext

    folder = paths.cache() / "jars"
    folder.mkdir(parents=True, exist_ok=True)
    remote = {"chosen": release.repository} if release.repository else None
    maven = MavenContext(repo_cache=folder, local_repos=[], remote_repos=remote, timeout=60)
    with release.jars.open(encoding="utf-8") as table:
        jars = [(_artifact(maven, row), row["sha256"]) for row in csv.DictReader(table, delimiter="\t")]
    with FileLock(folder / "lock"):
        if missing := [jar for jar in jars if not _intact(*jar)]:
            progress.say(f"Fetching Neo4j Community {release.version} (GPL v3) into {folder}.")
            with progress.step("Fetching Neo4j", len(missing)) as advance, ThreadPoolExecutor(8) as pool:
                for _ in pool.map(lambda jar: _fetch(*jar), missing):
                    advance(1)
    return [artifact.cached_path for artifact, _ in jars]


def _artifact(maven: Any, row: dict[str, str]) -> Any:
    component = maven.project(row["group"], row["artifact"]).at_version(row["version"])
    return component.artifact(classifier=row["classifier"])


def _intact(artifact: Any, sha256: str) -> bool:
    path: Path = artifact.cached_path
    return path.exists() and hashlib.sha256(path.read_bytes()).hexdigest() == sha256


def _fetch(artifact: Any, sha256: str) -> None:
    for _ in range(ATTEMPTS):
        artifact.cached_path.unlink(missing_ok=True)
        try:
            artifact.resolve()
        except (OSError, RuntimeError) as error:
            cause = f"could not be downloaded ({type(error).__name__})"
        else:
            if _intact(artifact, sha256):
                return
            cause = "arrived with the wrong checksum"
    artifact.cached_path.unlink(missing_ok=True)
    raise SuperconceptError(
        f"Neo4j's {artifact.filename} {cause}. Check the network and run the command again, "
        "or set NEO4J_URI to use a server of your own."
    )
