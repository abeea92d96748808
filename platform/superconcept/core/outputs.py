"""Writing a file whole or not at all."""

import gzip
import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from superconcept.core.errors import SuperconceptError


@contextmanager
def replacing(path: str | os.PathLike[str], *, compress: bool = True) -> Iterator[Any]:
    """A binary stream that takes the place of ``path`` if the block ends well. ``.gz`` compresses it."""
    target = Path(os.path.realpath(Path(path).expanduser()))
    draft = target.parent / f".{secrets.token_hex(8)}.part"
    try:
        if target.exists() and not target.is_file():
            raise SuperconceptError(f"{path} is not a file that can be replaced. Give another path.")
        target.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("xb") as stream:
            if target.exists():
                shutil.copymode(target, draft)
            if compress and os.fspath(path).lower().endswith(".gz"):
                with gzip.GzipFile("", "wb", 6, stream, mtime=0) as packed:
                    yield packed
            else:
                yield stream
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(target)
    except OSError as error:
        raise SuperconceptError(f"{path} cannot be written ({error.strerror}). Give another path.") from error
    finally:
        with suppress(OSError):
            draft.unlink()
