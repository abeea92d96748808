"""Function words, by language. The lists in ``stop/`` are model-written."""

from functools import cache
from importlib.resources import files

from superconcept.text.languages import primary


@cache
def stop_words(language: str) -> frozenset[str]:
    """The lower-case function words of a language such as ``en`` or ``pt-BR``; none if it has no list."""
    name = f"{primary(language)}.txt"
    for listed in (files("superconcept.text") / "stop").iterdir():
        if listed.name == name:
            return frozenset(listed.read_text(encoding="utf-8").split())
    return frozenset()
