"""Formats that people try to load, and that are recognised only to be named in a refusal."""

from dataclasses import dataclass

from superconcept.formats.sources import Source


@dataclass(frozen=True)
class Unread:
    """``advice`` says how to get a file that is read. ``magic`` holds the ways that such a file begins."""

    what: str
    advice: str
    suffixes: str = ""
    magic: tuple[bytes, ...] = ()


_EXTRACT = "Save its text as a plain text file."
_EXPORT = "Export its table as CSV, JSON Lines or Parquet."
_UNPACK = "Unpack it, or pack it with gzip or zip."
_BINARY = (
    Unread("a PDF", _EXTRACT, ".pdf", (b"%PDF-",)),
    Unread("an office document", _EXTRACT, ".doc .docx .odt .rtf .ppt .pptx .odp .pages", (b"{\\rtf",)),
    Unread("an e-book", _EXTRACT, ".epub .mobi"),
    Unread("an image", _EXTRACT, ".png .jpg .jpeg .gif .tif .tiff", (b"\x89PNG", b"\xff\xd8\xff")),
    Unread("an Arrow file", _EXPORT, ".arrow .feather", (b"ARROW1",)),
    Unread("a file of Python objects", _EXPORT, ".pkl .pickle .npy .npz .pyc", (b"\x93NUMPY",)),
    Unread("an SQLite database", _EXPORT, ".sqlite .sqlite3", (b"SQLite format 3\0",)),
    Unread("a statistics program's data file", _EXPORT, ".sav .dta .rds .rdata .sas7bdat"),
    Unread("a Numbers spreadsheet", _EXPORT, ".numbers"),
    Unread("a file of MARC records", _EXPORT, ".mrc .marc"),
    Unread(
        "a compressed file", _UNPACK, ".bz2 .xz .zst .7z .rar", (b"(\xb5/\xfd", b"7z\xbc\xaf", b"Rar!\x1a")
    ),
    Unread("an archive", "Unpack it first.", ".zip .tar .tgz"),
)
_BY_SUFFIX = {suffix: unread for unread in _BINARY for suffix in unread.suffixes.split()}
_MAGIC = tuple(magic for unread in _BINARY for magic in unread.magic)


def binary_format(source: Source) -> Unread | None:
    """What a file is, if it is neither text nor a table."""
    if source.suffix in _BY_SUFFIX:
        return _BY_SUFFIX[source.suffix]
    if source.magic.startswith(_MAGIC):
        return next(unread for unread in _BINARY if source.magic.startswith(unread.magic))
    return None
