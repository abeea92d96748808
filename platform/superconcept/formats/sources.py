"""A file to read, on disk or inside an archive, and the messages for what can be wrong with its bytes."""

import codecs
import gzip
import io
import lzma
import os
import re
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import cache, cached_property, partial
from pathlib import Path
from tarfile import TarError
from typing import IO, Any
from zipfile import BadZipFile

from superconcept.core.errors import InvalidInput, NotFound
from superconcept.formats import limits

Notes = dict[str, list[str]]
GZIP = b"\x1f\x8b"
# What unpacking raises; zipfile says of a garbled flag that it is not implemented.
DAMAGE = (EOFError, zlib.error, lzma.LZMAError, gzip.BadGzipFile, BadZipFile, TarError, NotImplementedError)
BLOCK = 1 << 20
_HEAD = 1 << 16


def note(notes: Notes, reason: str, value: str) -> None:
    notes.setdefault(reason, []).append(value)


def shown(value: object) -> str:
    """A value for a message: quoted, and cut short if long."""
    text = str(value)
    return repr(text if len(text) <= 60 else text[:57] + "...")


def flaw(text: str) -> str | None:
    """What keeps a string from being stored as text, if anything."""
    if "\0" in text:
        return "a NUL character"
    if not text.isascii():
        try:
            text.encode()
        except UnicodeEncodeError as error:
            return f"half of a surrogate pair (U+{ord(text[error.start]):X})"
    return None


def suffix_of(name: str) -> str:
    """The suffix that names a file's format: ``.csv`` for ``A.CSV.gz``."""
    _, dot, suffix = name.lower().removesuffix(".gz").rpartition("/")[2].rpartition(".")
    return dot + suffix if dot else ""


@cache
def _codec_of(encoding: str | None) -> str:
    try:
        "".encode(name := codecs.lookup(encoding or "utf-8").name)
    except LookupError as error:
        raise InvalidInput(
            f"There is no encoding named {encoding!r}. Usual ones are utf-8, cp1252 and utf-16."
        ) from error
    return name


class Source:
    """Bytes that can be opened more than once. A gzipped file is unpacked as it is read."""

    def __init__(self, name: str, opener: Callable[[], IO[bytes]], encoding: str | None = None) -> None:
        self.name = name
        self.suffix = suffix_of(name)
        self.encoding = encoding
        self.content: bytes | None = None
        self._opener = opener
        self._codec = _codec_of(encoding)

    @classmethod
    def at(cls, path: str | os.PathLike[str], encoding: str | None = None) -> "Source":
        path = Path(path).expanduser()
        if not os.path.isfile(path):  # noqa: PTH113, since Path.is_file raises on an overlong name
            raise NotFound(f"There is no file at {path}. Check the path.")
        return cls(path.name, lambda: path.open("rb"), encoding)

    @classmethod
    def holding(cls, name: str, content: bytes, encoding: str | None = None) -> "Source":
        """A file that is in memory. Archives hold many small ones, which are spared the streams."""
        source = cls(name, partial(io.BytesIO, content), encoding)
        if not content.startswith(GZIP):
            source.content, source.magic = content, content[:_HEAD]
        return source

    def error(self, cause: str, line: int | None = None) -> InvalidInput:
        return InvalidInput(cause).at(self.place(line))

    def place(self, line: int | None = None) -> str:
        return f"{self.name}, line {line}" if line else self.name

    @contextmanager
    def binary(self) -> Iterator[IO[bytes]]:
        try:
            with ExitStack() as stack:
                stream: Any = stack.enter_context(self._opener())
                packed = stream.read(2) == GZIP
                stream.seek(0)
                if packed:
                    unpacked = stack.enter_context(gzip.GzipFile(fileobj=stream))
                    stream = io.BufferedReader(_Bounded(unpacked, self), _HEAD)
                yield stream
        except DAMAGE as error:
            cause = str(error).partition(":\n")[0]  # tarfile goes on to list every packing that it tried
            raise self.error(f"the file is damaged or cut short ({cause}). Get a new copy.") from error
        except OSError as error:
            raise self.error(f"the file cannot be read ({error.strerror or error}).") from error

    @cached_property
    def magic(self) -> bytes:
        """The first bytes."""
        with self.binary() as stream:
            return stream.read(_HEAD)

    @cached_property
    def head(self) -> str:
        """The first characters after any white space, to recognise the format by."""
        return self.magic.decode(self._codec, "replace").lstrip("\ufeff \t\r\n")

    def require_text(self) -> None:
        if "\0" in self.head:
            raise self._undecodable("NUL bytes", self.head.count("\n", 0, self.head.index("\0")) + 1)
        if not self.head:
            raise self.error("the file is empty.")

    def lines(self) -> Iterator[str]:
        """The lines, each with ``\\n`` for whichever line end it had."""
        try:
            with self.binary() as stream, io.TextIOWrapper(stream, self._codec) as text:
                for line in iter(partial(text.readline, limits.RECORD_BYTES), ""):
                    if len(line) == limits.RECORD_BYTES:
                        raise self.error(f"a line is longer than the limit of {len(line):,} characters.")
                    yield line.removeprefix("\ufeff")  # on any line, since joined files keep their marks
        except UnicodeError as error:
            raise self._bad_bytes() from error

    def whole(self, limit: int | None = None) -> bytes:
        limit = limit or limits.WHOLE_BYTES
        if self.content is not None and len(self.content) <= limit:
            return self.content
        parts, size = [], 0
        with self.binary() as stream:
            while part := stream.read(BLOCK):
                parts.append(part)
                if (size := size + len(part)) > limit:
                    raise self.error(f"the file is larger than the limit of {limit:,} bytes. Divide it.")
        return b"".join(parts)

    def text(self, limit: int | None = None) -> str:
        return self.decode(self.whole(limit))

    def decode(self, content: bytes) -> str:
        """This file's content as text, with ``\\n`` for every line end."""
        try:
            text = content.decode(self._codec).removeprefix("\ufeff")
        except UnicodeError as error:
            raise self._bad_bytes() from error
        return re.sub("\r\n?", "\n", text) if "\r" in text else text

    def blocks(self, end: bytes) -> Iterator[bytes]:
        """Runs of whole records, each of which closes with ``end``, and then whatever follows the last."""
        rest = b""
        with self.binary() as stream:
            while part := stream.read(max(BLOCK, len(rest))):
                records, found, rest = (rest + part).rpartition(end)
                if len(rest) > limits.RECORD_BYTES:
                    raise self.error(f"a record is longer than the limit of {limits.RECORD_BYTES:,} bytes.")
                if found:
                    yield records + found
        yield rest

    def _bad_bytes(self) -> InvalidInput:
        """The error for undecodable bytes. Decoders read ahead, so their line is looked up afresh."""
        line = 1
        with self.binary() as stream:
            decoder = codecs.getincrementaldecoder(self._codec)()
            try:
                while part := stream.readline(BLOCK):
                    line += decoder.decode(part).count("\n")
            except UnicodeError:
                pass
        return self._undecodable("other bytes", line)

    def _undecodable(self, found: str, line: int) -> InvalidInput:
        return InvalidInput(
            f"expected {self.encoding or 'UTF-8'} text but found {found}.",
            "encoding",
            "Save the file as UTF-8, or name its encoding (such as cp1252 or utf-16) with {}.",
        ).at(self.place(line))


def too_large_unpacked(source: Source, limit: int) -> InvalidInput:
    return source.error(f"it unpacks to more than the limit of {limit:,} bytes. Load it in parts.")


class _Bounded(io.RawIOBase):
    """Stops a compressed file from unpacking without end."""

    def __init__(self, stream: gzip.GzipFile, source: Source) -> None:
        self._stream, self._source = stream, source

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = 0) -> int:
        return self._stream.seek(offset, whence)

    def readinto(self, buffer: Any) -> int:
        if self._stream.tell() > limits.UNPACKED_BYTES:
            raise too_large_unpacked(self._source, limits.UNPACKED_BYTES)
        return self._stream.readinto(buffer)
