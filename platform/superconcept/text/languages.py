"""Language tags and their Snowball stemmers."""

import re

import Stemmer

# Snowball knows Norwegian only by its umbrella tag.
_SAME_AS = {"nb": "no", "nn": "no", "eng": "en", "english": "en", "": "en"}


def primary(language: str) -> str:
    """The language of a tag without its region or script: ``pt`` for ``pt-BR``."""
    first = re.split("[-_]", language.strip().lower())[0]
    return _SAME_AS.get(first, first)


def stems(words: list[str], algorithm: str) -> list[str]:
    """Lower-case words stemmed for a primary language or by ``porter``; unchanged if Snowball lacks it."""
    try:
        stemmer = Stemmer.Stemmer(algorithm, 0)  # one per call, as threads cannot share it
    except (KeyError, UnicodeError):
        return words
    # No real word is this long, and some stemmers take quadratic time.
    return [stemmer.stemWord(word) if len(word) < 100 else word for word in words]
