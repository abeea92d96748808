"""Choosing among labels in several languages."""

from collections.abc import Iterable
from functools import lru_cache
from typing import TypeVar

from superconcept.core.errors import InvalidInput, listing

Label = TypeVar("Label")
OTHER_LANGUAGE = "language left out"
_NEUTRAL = ("", "und", "mul", "zxx")  # no tag, and the tags that name no one language


@lru_cache(maxsize=256)
def primary(tag: str) -> str:
    """``en`` for ``en-GB``."""
    return tag.lower().partition("-")[0]


def choose_language(asked: str | None, tags: Iterable[str], default: str = "en") -> str:
    """The language asked for, else the default, else the only one that the labels have."""
    present = {primary(tag) for tag in tags}
    wanted = asked or default
    if not present or not present.isdisjoint([primary(wanted), *_NEUTRAL]):
        return wanted
    if len(present) == 1 and not asked:
        return present.pop()
    raise InvalidInput(
        f"no label is in the language {wanted!r}; it has {listing(sorted(present), 30)}.",
        "language",
        "Choose one with {}.",
    )


def other_languages(language: str, tags: Iterable[str]) -> list[str]:
    return sorted({primary(tag) for tag in tags} - {primary(language), *_NEUTRAL})


def in_language(language: str, tagged: Iterable[tuple[Label, str]]) -> list[Label]:
    """The labels with the very tag asked for, then those of its other regions and those with none."""
    language = language.lower()
    exact, others = [], []
    for label, tag in tagged:
        if tag.lower() == language:
            exact.append(label)
        elif (own := primary(tag)) in _NEUTRAL or own == primary(language):
            others.append(label)
    return exact + others
