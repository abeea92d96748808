"""Where things are kept on this machine."""

import os
from hashlib import sha256
from pathlib import Path

import platformdirs


class StoredName(str):
    """A name that has been resolved already, so it never stands for a file or a folder that shares it."""


def _folder(variable: str, default: Path) -> Path:
    return Path(os.environ.get(variable) or default).expanduser().absolute()


def home() -> Path:
    """The local database, and whatever else derives from the user's own documents."""
    return _folder("SUPERCONCEPT_HOME", platformdirs.user_data_path("superconcept", appauthor=False))


def cache() -> Path:
    """Downloads that every home shares: the server's jars and spaCy's model."""
    return platformdirs.user_cache_path("superconcept", appauthor=False)


def data() -> Path:
    """Where named data sets lie or are downloaded to."""
    return _folder("SUPERCONCEPT_DATA", cache() / "data")


def kept_models(corpus: str) -> Path:
    """Where the dashboard keeps a corpus's models."""
    return home() / "models" / file_name(corpus)


def file_name(names: object) -> str:
    """A safe file name that stands for a user's name, or a list of them."""
    return sha256(ascii(names).encode()).hexdigest()[:16]
