"""The files in a folder, a tar archive or a zip archive. Nothing is unpacked to disk."""

import os
import posixpath
import re
import tarfile
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import IO, Any, Self

from superconcept.core.errors import InvalidInput
from superconcept.formats import limits
from superconcept.formats.sheets import is_workbook
from superconcept.formats.sources import BLOCK, Source, too_large_unpacked
from superconcept.formats.unread import binary_format

_CLUTTER = re.compile(
    r"(?:^|/)(?:\.[^/]|__MACOSX/|~\$|(?:Thumbs\.db|desktop\.ini|_SUCCESS|_(?:common_)?metadata)$)"
)
_TAR = re.compile(r"\.(tar(\.(gz|bz2|xz))?|tgz|tbz2?|txz)$", re.IGNORECASE)


@dataclass(slots=True)
class Member:
    """``source`` can be read until the next member is asked for. A link has a ``target`` instead."""

    path: str
    size: int
    source: Source
    target: str | None = None


def is_archive(source: Source) -> bool:
    if source.magic.startswith((b"PK\3\4", b"PK\5\6")):
        is_document = source.suffix != ".zip" and binary_format(source)  # office documents are zipped too
        return not (is_workbook(source) or is_document)
    return source.magic[257:262] == b"ustar" or bool(_TAR.search(source.name))


def members(container: Path | Source, encoding: str | None) -> Iterator[Member]:
    """Every file but hidden ones and what operating systems leave behind, in the same order each time."""
    if isinstance(container, Path):
        return _folder(container, encoding)
    return _zip(container) if container.magic.startswith(b"PK") else _tar(container)


def _folder(root: Path, encoding: str | None) -> Iterator[Member]:
    waiting = [(root, "", frozenset([root.resolve()]))]
    try:
        while waiting:
            folder, prefix, above = waiting.pop()
            entries = sorted(os.scandir(folder), key=lambda entry: entry.name)
            entries = [entry for entry in entries if not _CLUTTER.search(entry.name + "/" * entry.is_dir())]
            for entry in entries:
                if entry.is_file():
                    path = prefix + entry.name
                    source = Source(f"{root.name}/{path}", partial(_opened, entry.path), encoding)
                    yield Member(path, entry.stat().st_size, source)
            for entry in reversed(entries):
                if entry.is_dir() and (real := Path(entry.path).resolve()) not in above:
                    waiting.append((Path(entry.path), f"{prefix}{entry.name}/", above | {real}))
    except OSError as error:
        raise InvalidInput(f"{error.filename} cannot be read ({error.strerror}).") from error


def _opened(path: str) -> IO[bytes]:
    return Path(path).open("rb")


def _inner_path(name: str) -> str:
    """A member's path, which cannot climb out of the archive."""
    name = name.replace("\\", "/")
    return posixpath.normpath("/" + name).lstrip("/") if "./" in name or "//" in name else name.lstrip("/")


def _zip(source: Source) -> Iterator[Member]:
    with source.binary() as stream, zipfile.ZipFile(stream) as archive:
        entries = [(_inner_path(entry.filename), entry) for entry in archive.infolist() if not entry.is_dir()]
        if sum(entry.file_size for _, entry in entries) > limits.UNPACKED_BYTES:
            raise too_large_unpacked(source, limits.UNPACKED_BYTES)
        for path, entry in entries:
            if _CLUTTER.search(path):
                continue
            if entry.flag_bits & 1 or entry.compress_type not in (0, 8, 12, 14):
                raise source.error(
                    "it is encrypted or packed in an unusual way. Unpack it and load the folder."
                )
            inner = Source(f"{source.name}/{path}", partial(archive.open, entry), source.encoding)
            linked = entry.external_attr >> 28 == 0o12
            yield Member(path, entry.file_size, inner, _beside(path, inner.head) if linked else None)


def _beside(path: str, link: str) -> str:
    return _inner_path(posixpath.join(posixpath.dirname(path), link))


def _tar(source: Source) -> Iterator[Member]:
    with source.binary() as stream, tarfile.open(fileobj=stream, tarinfo=_Header) as archive:
        unpacked = 0
        for entry in archive:
            unpacked += entry.offset_data - entry.offset + entry.size
            if unpacked > limits.UNPACKED_BYTES:
                raise too_large_unpacked(source, limits.UNPACKED_BYTES)
            path = _inner_path(entry.name)
            if _CLUTTER.search(path):
                continue
            name = f"{source.name}/{path}"
            if entry.islnk() or entry.issym():  # a hard link names its target from the archive's top
                target = _inner_path(entry.linkname) if entry.islnk() else _beside(path, entry.linkname)
                yield Member(path, 0, Source.holding(name, b""), target)
            elif entry.isfile():
                opener: Any = partial(archive.extractfile, entry)
                if entry.size > limits.RECORD_BYTES:
                    yield Member(path, entry.size, Source(name, opener, source.encoding))
                else:
                    yield Member(path, entry.size, Source.holding(name, opener().read(), source.encoding))
        archive.fileobj.read(BLOCK)  # on to the end, where a compressed archive's checksum is verified


class _Header(tarfile.TarInfo):
    """By itself, tarfile takes a damaged header for the archive's end, and reads an extended one whole."""

    def _proc_member(self, archive: tarfile.TarFile) -> Any:  # tarfile's hook for subclasses
        if self.size < 0 or (self.size > limits.RECORD_BYTES and not self.isfile()):
            raise tarfile.ReadError(f"a header's size is outside the limit of {limits.RECORD_BYTES:,} bytes")
        return super()._proc_member(archive)  # type: ignore[misc]

    @classmethod
    def fromtarfile(cls, archive: tarfile.TarFile) -> Self:
        try:
            return super().fromtarfile(archive)
        except tarfile.EOFHeaderError:  # type: ignore[attr-defined]
            raise
        except tarfile.HeaderError as error:
            raise tarfile.ReadError(error) from error
