"""The names that people give to training, validation and test data."""

import re
from collections.abc import Iterable
from functools import lru_cache

_NAMES = {
    **dict.fromkeys(["train", "training"], "train"),
    **dict.fromkeys(["validation", "validate", "valid", "val", "dev", "devel", "development"], "validation"),
    **dict.fromkeys(["test", "testing", "holdout", "heldout"], "test"),
}


@lru_cache(maxsize=256)
def split_named(name: str) -> str | None:
    """The split that the whole name stands for: ``validation`` for ``Dev set``."""
    return _NAMES.get(re.sub(r"[\s_-]|(set|data)$", "", name.lower()))


def splits_within(names: Iterable[str]) -> dict[str, str]:
    """The split of each name that has one among its words, as ``CDR_TrainingSet.txt`` has.

    One such name could be chance (a category ``blood-test``), so two different splits must be named.
    """
    found = {}
    for name in names:
        words = re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])", name)
        if len(splits := {_NAMES[word.lower()] for word in words if word.lower() in _NAMES}) == 1:
            found[name] = splits.pop()
    return found if len(set(found.values())) > 1 else {}
