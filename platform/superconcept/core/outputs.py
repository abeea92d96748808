"""Writing a file whole or not at all, and never over an input."""

import errno
import gzip
import os
import secrets
import shutil
import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

from superconcept.core.errors import InvalidInput, Unavailable
from superconcept.core.paths import StoredName

_DRAFT = ".superconcept-{}.part"


def refuse_overwriting(output: str | os.PathLike[str] | None, inputs: Iterable[object]) -> None:
    """Refuse an output that would replace an input file, or a file in an input folder.

    Parameters
    ----------
    output : the file to be written, if any. Every spelling of a path, and every link to it, counts.
    inputs : what the command reads, also in lists. Whatever is no path of an existing file or folder,
        such as None or a stored name, is passed over.
    """
    if output is None:
        return
    target = _resolved(output)
    if not os.path.isfile(target):  # noqa: PTH113 (Path.is_file raises on a name that is too long)
        return
    for source in _paths_among(inputs):
        if _same_file(source, target):
            cause = f"{output} would overwrite the input {source}."
        elif _holds(source, target):
            cause = f"{output} would overwrite a file of the input folder {source}."
        else:
            continue
        raise InvalidInput(cause, "output", "Give {} another path.")


def _resolved(path: str | os.PathLike[str]) -> Path:
    return Path(os.path.realpath(os.path.expanduser(path)))  # noqa: PTH111 (Path's raises on "~nobody-known")


def _paths_among(inputs: Iterable[object]) -> Iterator[Path]:
    for given in inputs:
        if isinstance(given, list | tuple):
            yield from _paths_among(given)
        elif isinstance(given, str | os.PathLike) and not isinstance(given, StoredName):
            yield Path(os.path.expanduser(given))  # noqa: PTH111


def _same_file(one: Path, other: Path) -> bool:
    try:
        return one.samefile(other)
    except (OSError, ValueError):
        return False


def _holds(folder: Path, file: Path) -> bool:
    """Whether the file lies in the folder, or a link in the folder leads to it."""
    if any(_same_file(folder, parent) for parent in file.parents):
        return True
    entries = (Path(root, name) for root, _, names in os.walk(folder) for name in names)
    return any(_same_file(entry, file) for entry in entries)


@contextmanager
def replacing(path: str | os.PathLike[str], *, compress: bool = True) -> Iterator[Any]:
    """A binary stream that takes the place of ``path`` if the block ends well. ``.gz`` compresses it."""
    target = _resolved(path)
    try:
        if target.exists() and not target.is_file():
            raise InvalidInput(f"{path} is not a file that can be replaced. Give another path.")
        target.parent.mkdir(parents=True, exist_ok=True)
        _clear_abandoned_drafts(target.parent)
        with _new_draft(target.parent) as draft:
            with draft.open("wb") as stream:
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
        cause = f"{path} cannot be written ({error.strerror})."
        if error.errno in (errno.ENOSPC, errno.EDQUOT):
            raise Unavailable(f"{cause} Free some space, or give another path.") from error
        raise InvalidInput(f"{cause} Give another path.") from error


@contextmanager
def _new_draft(folder: Path) -> Iterator[Path]:
    """An empty file, which other saves leave alone until the block ends or this process dies."""
    while True:
        draft = folder / _DRAFT.format(secrets.token_hex(8))
        draft.touch(exist_ok=False)
        with ExitStack() as held:
            held.callback(draft.unlink, missing_ok=True)
            try:
                held.enter_context(_locked(draft))
            except (BlockingIOError, FileNotFoundError):  # another save took it for abandoned
                continue
            except OSError:  # a file system without locks, where no save can clear it either
                pass
            yield draft
            return


def _clear_abandoned_drafts(folder: Path) -> None:
    """Delete what killed saves have left."""
    for draft in folder.glob(_DRAFT.format("*")):
        with suppress(OSError), _locked(draft):
            draft.unlink()


@contextmanager
def _locked(draft: Path) -> Iterator[None]:
    """Hold a lock that ends with the process. Raises BlockingIOError if another holds it."""
    if sys.platform == "win32":  # where a file that is open cannot be deleted
        yield
    else:
        import fcntl

        with draft.open("r+b") as handle:
            fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
            draft.stat()  # raises if it was deleted before the lock was ours
            yield
