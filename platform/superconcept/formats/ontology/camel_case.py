"""Names that are written as identifiers, such as schema.org's ``MovieTheater``."""

import re
from collections.abc import Collection

from superconcept.core.ontology import Concept
from superconcept.formats.sources import Notes, note

_PLAINLY_JOINED = re.compile(r"[A-Za-z]?[a-z]{2,}(?:[A-Z][a-z]{2,})+")
_BEFORE_WORD = re.compile(r"(?<=[a-z]{2})(?=[A-Z])|(?<=[A-Z\d])(?=[A-Z][a-z]{2})")
# Among names of several words. MeSH has under 0.1% (PubMed), and schema.org nearly 100%.
_LEAST_SHARE_JOINED = 0.1


def spaced(identifier: str) -> str:
    """``TV Series`` for ``TVSeries``."""
    return _BEFORE_WORD.sub(" ", identifier)


def add_spaced_names(concepts: Collection[Concept], notes: Notes) -> None:
    """Where an ontology joins its words as a habit, add each such name as people write it."""
    unspaced = [concept for concept in concepts if concept.synonyms and " " not in concept.name]
    joined = sum(1 for concept in unspaced if _PLAINLY_JOINED.fullmatch(concept.name))
    if not joined or joined < _LEAST_SHARE_JOINED * (joined + sum(" " in c.name for c in concepts)):
        return
    for concept in unspaced:
        words = spaced(concept.name)
        if concept.name.isalnum() and words.casefold() not in map(str.casefold, concept.synonyms):
            concept.synonyms.append(words)
            note(notes, "also matched as separate words", concept.name)
