"""Stamps: hashes that tell whether stored work is still current."""

import hashlib
import json
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any


def stamp(*parts: Any, files: Iterable[Path] = ()) -> str:
    """A hash of some values, some files and this program: if it is unchanged, so is what they lead to."""
    digest = hashlib.sha256(json.dumps([_code_stamp(), *parts], sort_keys=True, default=repr).encode())
    for path in files:
        with path.open("rb") as stream:
            digest.update(hashlib.file_digest(stream, "sha256").digest())
    return digest.hexdigest()


@cache
def _code_stamp() -> str:
    modules = sorted(file for kind in ("*.py", "*.txt") for file in Path(__file__).parents[1].rglob(kind))
    return hashlib.sha256(b"".join(module.read_bytes() for module in modules)).hexdigest()
