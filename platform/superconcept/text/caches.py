"""Keeping what was worked out about a word from one call to the next."""

from collections.abc import Callable

# Room for the vocabulary of some 30,000 abstracts, in about 20 MB.
MOST_WORDS = 100_000
_LONGEST_WORD = 64  # characters; longer words seldom recur, and would make the bound meaningless


class WordCache:
    """The values of a function that takes many words at once and gives a string for each.

    It starts afresh when it is full, which costs less than tracking each word's last use: the common words
    are back after one call. Threads may share it, since a word's value never changes.
    """

    def __init__(self, compute: Callable[[list[str]], list[str]]) -> None:
        self._compute = compute
        self._known: dict[str, str] = {}

    def __len__(self) -> int:
        return len(self._known)

    def look_up(self, words: list[str]) -> list[str]:
        values: list = list(map(self._known.get, words))
        missing = [row for row, value in enumerate(values) if value is None]
        if not missing:
            return values
        new_words = [words[row] for row in missing]
        new_values = self._compute(new_words)
        for row, value in zip(missing, new_values, strict=True):
            values[row] = value
        if len(self._known) + len(new_words) > MOST_WORDS:
            self._known = {}
        kept = zip(new_words[:MOST_WORDS], new_values, strict=False)
        self._known.update({word: value for word, value in kept if len(word) <= _LONGEST_WORD})
        return values
