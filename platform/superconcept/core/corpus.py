"""Documents as plain data."""

from dataclasses import dataclass, field
from hashlib import blake2b
from typing import Any

SPLITS = ("train", "validation", "test")


@dataclass(frozen=True, slots=True)
class Document:
    """One text. ``text`` is all of it, and the title is whatever precedes its first newline.

    ``labelled`` tells "none of the categories" from "not labelled yet", and is true where there are labels.
    ``blank`` marks an empty cell in a table, which could mean either until the whole corpus settles it.

    Examples
    --------
    >>> Document("a", "An otter.", ("mammals",)).labelled, Document("b", "Rain.").labelled
    (True, False)
    >>> Document("c", "Rain.", labelled=True).labels
    ()
    """

    id: str
    text: str
    labels: tuple[str, ...] = ()
    split: str | None = None
    labelled: bool = False
    blank: bool = field(default=False, repr=False, kw_only=True)

    def __post_init__(self) -> None:
        if type(self.labels) is not tuple:
            labels: Any = self.labels
            object.__setattr__(self, "labels", (labels,) if isinstance(labels, str) else tuple(labels or ()))
        if self.labels:
            object.__setattr__(self, "labelled", True)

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
