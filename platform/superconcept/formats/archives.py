"""The files in a folder, a tar archive or a zip archive. Nothing is unpacked to disk."""

import bz2
import io
import lzma
import os
import posixpath
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import IO, Any

from superconcept.errors import SuperconceptError
from superconcept.formats import limits
from superconcept.formats.sheets import is_workbook
from superconcept.formats.sources import Source, too_large_unpacked

_CLUTTER = re.compile(r"(?:^|/)(?:\.[^/]|__MACOSX/|~\$|(?:Thumbs\.db|desktop\.ini)$)")
_PACKINGS = {b"BZh": bz2.open, b"\xfd7z": lzma.open}
_TAR = re.compile(r"\.(tar(\.(gz|bz2|xz))?|tgz|tbz2?|txz)$", re.IGNORECASE)
_BLOCK = 512


@dataclass(slots=True)
class Member:
    """``source`` can be read until the next member is asked for. A link has a ``target`` instead."""

    path: str
    size: int
    source: Source
    target: str | None = None


def is_archive(source: Source) -> bool:
    if source.magic.startswith((b"PK\3\4", b"PK\5\6")):
        return not is_workbook(source)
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
        raise SuperconceptError(f"{error.filename} cannot be read ({error.strerror}).") from error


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
    """Walks the headers itself, since tarfile takes longer over them than all the rest of the reading."""
    with ExitStack() as stack:
        stream: Any = stack.enter_context(source.binary())
        if unpack := _PACKINGS.get(source.magic[:3]):
            stream = stack.enter_context(unpack(stream))  # type: ignore[operator]
        extended: dict[bytes, bytes] = {}
        at = 0
        while (header := _exactly(stream, _BLOCK)).strip(b"\0"):
            kind, size = header[156:157], _size(header, extended, source)
            start, at = at + _BLOCK, at + _BLOCK + size + -size % _BLOCK
            if at > limits.UNPACKED_BYTES:
                raise too_large_unpacked(source, limits.UNPACKED_BYTES)
            small = size <= limits.RECORD_BYTES
            content = _exactly(stream, at - start)[:size] if small else b""
            if kind in b"LK":
                extended[b"path" if kind == b"L" else b"linkpath"] = content.rstrip(b"\0")
            elif kind == b"x":
                extended.update(re.findall(rb"(?m)^\d+ (path|linkpath|size)=(.*)$", content))
            else:
                path, link = _names(header, extended)
                extended = {}
                if kind in b"0\x00127" and path and not path.endswith("/") and not _CLUTTER.search(path):
                    name = f"{source.name}/{path}"
                    if small:
                        inner = Source.holding(name, content, source.encoding)
                    else:
                        inner = Source(name, partial(_part, stream, start, size), source.encoding)
                    yield Member(path, size, inner, _target(kind, path, link))
            if not small:
                stream.seek(at)
        stream.read(1 << 20)  # on to the end, where the checksum of a compressed archive is verified


def _target(kind: bytes, path: str, link: bytes) -> str | None:
    """A hard link gives its target from the archive's top, and a symbolic link from its own folder."""
    if kind == b"1":
        return _inner_path(os.fsdecode(link))
    return _beside(path, os.fsdecode(link)) if kind == b"2" else None


def _exactly(stream: IO[bytes], size: int) -> bytes:
    if len(content := stream.read(size)) < size:
        raise EOFError("it ends too early")
    return content


def _size(header: bytes, extended: dict[bytes, bytes], source: Source) -> int:
    try:
        # The checksum counts its own field as spaces. Adler-32's low half is 1 more than the sum of bytes.
        total = (zlib.adler32(header[:148] + b" " * 8 + header[156:]) & 0xFFFF) - 1
        if (int(header[148:156].strip(b" \0"), 8) - total) % 65521 == 0:
            if b"size" in extended:
                return abs(int(extended[b"size"]))
            field = header[124:136]
            return int.from_bytes(field[1:]) if field[0] == 0x80 else abs(int(field.strip(b" \0") or b"0", 8))
    except ValueError:
        pass
    raise source.error("the archive is damaged, or is no tar archive. Get a new copy.")


def _names(header: bytes, extended: dict[bytes, bytes]) -> tuple[str, bytes]:
    name = header[:100].partition(b"\0")[0]
    if header[345] and header[257:263] == b"ustar\0":
        name = header[345:500].partition(b"\0")[0] + b"/" + name
    link = extended.get(b"linkpath", header[157:257].partition(b"\0")[0])
    return _inner_path(os.fsdecode(extended.get(b"path", name))), link


def _part(stream: IO[bytes], start: int, size: int) -> IO[bytes]:
    return io.BufferedReader(_Part(stream, start, size))


class _Part(io.RawIOBase):
    """A stretch of a stream, for a member too large to hold in memory."""

    def __init__(self, stream: IO[bytes], start: int, size: int) -> None:
        self._stream, self._start, self._size, self._at = stream, start, size, 0

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = 0) -> int:
        self._at = offset + (0, self._at, self._size)[whence]
        return self._at

    def readinto(self, buffer: Any) -> int:
        self._stream.seek(self._start + self._at)
        content = _exactly(self._stream, max(min(len(buffer), self._size - self._at), 0))
        buffer[: len(content)] = content
        self._at += len(content)
        return len(content)
