"""Documents as plain data."""

from dataclasses import dataclass
from hashlib import blake2b

SPLITS = ("train", "validation", "test")


@dataclass(frozen=True, slots=True)
class Document:
    """One text. ``text`` is all of it, and the title is whatever precedes its first newline."""

    id: str
    text: str
    labels: tuple[str, ...] = ()
    split: str | None = None

    @property
    def title(self) -> str:
        return self.text[: title_length(self.text)]


def title_length(text: str) -> int:
    """The number of code points before the first newline. A text of one line has no title."""
    return max(text.find("\n"), 0)


def titled(title: str, body: str) -> str:
    """The text of a source with a title field: the title on one line, a newline and the body."""
    return " ".join(title.split()) + "\n" + body


def fingerprint(text: str) -> int:
    """A signed 64-bit hash of a text, whatever its letter case and spacing. Stored, so it never changes."""
    words = " ".join(text.lower().split()).encode(errors="surrogatepass")
    return int.from_bytes(blake2b(words, digest_size=8).digest(), "big", signed=True)
