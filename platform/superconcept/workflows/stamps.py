"""Stamps: hashes that tell whether stored work is still current."""

import hashlib
import json
import re
from collections.abc import Iterable
from functools import cache
from importlib import resources
from pathlib import Path
from typing import Any

# Options' defaults are part of each stamp's values, which leaves only help texts in their folder.
_INTERFACES = {"cli", "service", "reports", "options", "client.py"}
_PROSE = re.compile(rb'\n *(?:"""(?s:.*?)"""|#.*|//.*)')


def stamp(*parts: Any, files: Iterable[Path] = ()) -> str:
    """A hash of some values, some files and this program: if it is unchanged, so is what they lead to."""
    digest = hashlib.sha256(json.dumps([_code_stamp(), *parts], sort_keys=True, default=repr).encode())
    for path in files:
        with path.open("rb") as stream:
            digest.update(hashlib.file_digest(stream, "sha256").digest())
    return digest.hexdigest()


@cache
def _code_stamp() -> str:
    """A hash of all that can shape a result: code, word lists and Cypher, but no interface and no prose."""
    package, digest = Path(__file__).parents[1], hashlib.sha256()
    sources = [path for kind in ("*.py", "*.txt") for path in package.rglob(kind)]
    sources = [path for path in sources if not _INTERFACES.intersection(path.relative_to(package).parts)]
    for path in sorted(sources) + sorted(Path(str(resources.files("superconcept.cypher"))).rglob("*.cypher")):
        digest.update(without_prose(b"\n" + path.read_bytes()))
    return digest.hexdigest()


def without_prose(code: bytes) -> bytes:
    """The code without its docstrings, and without the comments that have lines of their own."""
    return _PROSE.sub(b"", code)
