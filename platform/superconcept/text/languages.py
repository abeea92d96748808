"""What differs by language: tags, lower case, conjunctions and Snowball stemmers."""

import re
import unicodedata

import Stemmer

# Snowball knows Norwegian only by its umbrella tag.
_SAME_AS = {"nb": "no", "nn": "no", "eng": "en", "english": "en", "": "en"}
_CONJUNCTIONS = {
    "da": "og eller",
    "de": "und oder sowie",
    "en": "and or nor versus",
    "es": "y o e u ni",
    "fi": "ja tai sekä",
    "fr": "et ou ni",
    "hu": "és vagy",
    "it": "e ed o",
    "nl": "en of",
    "no": "og eller",
    "pt": "e ou nem",
    "ro": "și şi sau",
    "ru": "и или",
    "sv": "och eller",
    "tr": "ve veya",
}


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


def conjunctions(language: str) -> list[str]:
    """The words that coordinate phrases in a primary language, starting with the one that ``&`` means."""
    return _CONJUNCTIONS.get(language, "&").split()


def lower_case(text: str, language: str) -> str:
    """Lower case, with accents composed and with ligatures, wide letters and soft hyphens undone."""
    text = unicodedata.normalize("NFKC", text)
    if primary(language) == "tr":
        text = text.replace("I", "ı")
    return text.replace("İ", "i").replace("\xad", "").lower()
