"""Words in a document, and the stretch of it that shows why it was found."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from superconcept.core.errors import InvalidInput

LENGTH = 160  # characters: two lines of a terminal

Span = tuple[int, int]
_APOSTROPHE = "['’]"
_SPACE = re.compile(r"\s+")


@dataclass(frozen=True)
class Words:
    """Whole words in a row, in any letter case and spacing. A final ``*`` stands for any ending.

    ``pattern`` is a regular expression in lower case that Python and Java read alike. Every match contains
    ``part``, which is much quicker to look for.
    """

    pattern: str
    part: str

    @classmethod
    def of(cls, wording: str) -> "Words":
        typed = wording.strip().lower()
        stem = typed.removesuffix("*").rstrip()
        part = max(re.split(rf"\s+|{_APOSTROPHE}", stem), key=len)
        if not part:
            raise InvalidInput(f"text:{wording!r:.60} holds no word to look for.")
        pattern = re.sub(_APOSTROPHE, _APOSTROPHE, r"\s+".join(map(re.escape, stem.split())))
        before = r"(?<!\w)" if _needs_boundary(stem[0]) else ""
        after = r"\w*" if typed.endswith("*") else r"(?!\w)"
        return cls(before + pattern + (after if _needs_boundary(stem[-1]) else ""), part)

    def spans(self, text: str) -> list[Span]:
        return [found.span() for found in re.finditer(self.pattern, text, re.IGNORECASE)]


def _needs_boundary(character: str) -> bool:
    """Punctuation ends a word by itself, and the wide East Asian scripts and Thai put no spaces."""
    is_unspaced = unicodedata.east_asian_width(character) == "W" or "\u0e00" <= character <= "\u0e7f"
    return character.isalnum() and not is_unspaced


class Snippet(NamedTuple):
    """``text`` is the document's from ``start`` to ``end``. ``highlights`` count in the document too."""

    text: str
    start: int
    end: int
    highlights: list[Span]


def cut_snippet(text: str, spans_by_term: Sequence[Sequence[Span]]) -> Snippet:
    """About ``LENGTH`` characters that show the most terms, and then the most matches, in whole words."""
    matches = sorted((*span, term) for term, spans in enumerate(spans_by_term) for span in spans)
    first, last = _best_stretch(matches)
    spare = max(LENGTH - (last - first), 0)
    start = max(min(first - spare // 2, len(text) - LENGTH), 0) if spare else first
    end = min(max(start + LENGTH, last), len(text))
    if start > 0 and (gap := _SPACE.search(text, start - 1, first)):
        start = gap.end()
    if end < len(text):
        end = max((gap.start() for gap in _SPACE.finditer(text, last, end + 1)), default=end)
    highlights = dict.fromkeys((low, high) for low, high, _ in matches if start <= low and high <= end)
    return Snippet(text[start:end], start, end, list(highlights))


def _best_stretch(matches: list[tuple[int, int, int]]) -> Span:
    """Slide a window over matches (start, end, term) that are in text order. The earliest best one wins."""
    best, best_merit = (0, 0), (0, 0)
    terms: Counter[int] = Counter()
    left = 0
    for right, (_, end, term) in enumerate(matches):
        terms[term] += 1
        while left < right and end - matches[left][0] > LENGTH:
            leaving = matches[left][2]
            terms[leaving] -= 1
            if not terms[leaving]:
                del terms[leaving]
            left += 1
        if (merit := (len(terms), right - left + 1)) > best_merit:
            best, best_merit = (matches[left][0], end), merit
    return best
