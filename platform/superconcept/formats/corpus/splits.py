"""The names that people give to training, validation and test data."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

_NAMES = {
    **dict.fromkeys(["train", "training"], "train"),
    **dict.fromkeys(["validation", "validate", "valid", "val", "dev", "devel", "development"], "validation"),
    **dict.fromkeys(["test", "testing", "holdout", "heldout"], "test"),
}
_ALSO_SUBJECTS = ("training", "testing", "development")
_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
_SUFFIX = re.compile(rf"(\.(?!(?:{'|'.join(_NAMES)})\b)\w+)+$", re.IGNORECASE)  # but not that of news.train


@lru_cache(maxsize=256)
def split_named(name: str) -> str | None:
    """The split that the whole name stands for: ``validation`` for ``Dev set``."""
    return _NAMES.get(re.sub(r"[\s_-]|(set|data)$", "", name.lower()))


def splits_within(names: Iterable[str]) -> dict[str, str]:
    """The split of each name that has one among its words, as ``CDR_TrainingSet.txt`` has.

    Such words also name subjects (``software-development``, ``steam-train``). So they count in names that
    are otherwise alike, and the short ones also beside such names or beside one that is a split alone.
    """
    found = {name: word for name in names if (word := _split_word(name))}
    splits_by_pattern = defaultdict(set)
    for word in found.values():
        splits_by_pattern[word.pattern()].add(_NAMES[word.text])
    certain = {
        name
        for name, word in found.items()
        if len(splits_by_pattern[word.pattern()]) > 1 or not (word.before or word.after)
    }
    splits = {
        name: _NAMES[word.text]
        for name, word in found.items()
        if name in certain or (certain and word.text not in _ALSO_SUBJECTS)
    }
    return splits if len(set(splits.values())) > 1 else {}


class _SplitWord(NamedTuple):
    """A word for a split, with the words around it in the name of its file or folder."""

    before: tuple[str, ...]
    text: str
    after: tuple[str, ...]

    def pattern(self) -> tuple[tuple[str, ...], tuple[str, ...]]:
        """What names that are alike share. What follows the word counts only where it may be a subject."""
        return self.before, () if self.before or self.text not in _ALSO_SUBJECTS else self.after


def _split_word(path: str) -> _SplitWord | None:
    found = []
    for name in _SUFFIX.sub("", path).split("/"):
        words = tuple(word.lower() for word in _WORD.findall(name) if word.lower() not in ("set", "data"))
        found += [_SplitWord(words[:at], w, words[at + 1 :]) for at, w in enumerate(words) if w in _NAMES]
    return found[0] if len({_NAMES[word.text] for word in found}) == 1 else None
