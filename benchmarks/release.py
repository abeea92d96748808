"""The main commands against the first release, each in a new process and with a new server."""

import os
import subprocess
import sys
import tarfile
import tempfile
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path

from measure import Row, Timing, command, data, main

RELEASE = "14a4d32"


def check_out(folder: Path) -> Path:
    """A folder from which the release's package can be imported."""
    root = Path(__file__).parents[1]
    archive = subprocess.run(["git", "archive", RELEASE], cwd=root, stdout=subprocess.PIPE, check=True)
    with tarfile.open(fileobj=BytesIO(archive.stdout)) as files:
        files.extractall(folder, filter="data")
    (folder / "cypher").rename(folder / "platform" / "superconcept" / "cypher")
    return folder / "platform"


def timings(folder: Path) -> dict[tuple[str, str], Timing]:
    """The sample goes first in a home of its own, so that no row pays for compiling."""
    os.environ["SUPERCONCEPT_HOME"] = str(folder / "warm")
    command("demo")
    command("db", "stop")
    os.environ["SUPERCONCEPT_HOME"] = str(folder / "home")
    found, citations = {}, "30,000 citations, MeSH"
    try:
        command("db", "start")
        found["run, on an empty server", "OHSUMED-23, MeSH"] = command("run", "ohsumed-23", "-o", "mesh")
        found["compare", "OHSUMED-23, MeSH"] = command("compare", "ohsumed-23", "-o", "mesh", "--seed", 1)
        command("annotate", "reuters", "-o", data("stw-skos.ttl.gz"))
        found["compare", "Reuters, STW"] = command("compare", "reuters", "-o", "stw-skos")
        for kind, name in ("corpus", "reuters"), ("corpus", "ohsumed-23"), ("ontology", "stw-skos"):
            command(kind, "delete", name)
        found["corpus load", "30,000 citations"] = command("corpus", "load", data("pubmed20n0014.xml.gz"))
        found["annotate", citations] = command("annotate", "pubmed20n0014", "-o", "mesh")
        found["db backup", citations] = command("db", "backup", folder / "backup")
        found["db restore", citations] = command("db", "restore", folder / "backup", "--replace")
    finally:
        command("db", "stop")
    return found


def run() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as new, tempfile.TemporaryDirectory() as old:
        ours = timings(Path(new))
        os.environ["PYTHONPATH"] = str(check_out(Path(old)))
        print(f"Now {RELEASE}", file=sys.stderr)
        theirs = timings(Path(old))
    for (feature, size), timing in ours.items():
        yield Row(feature, "command line", size, timing, "release 0.1.0", theirs[feature, size])


if __name__ == "__main__":
    main(run)
