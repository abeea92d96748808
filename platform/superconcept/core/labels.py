"""The rules for labels that only a whole corpus can apply: spellings, and what an empty cell means."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import lru_cache
from itertools import chain
from typing import Literal

from superconcept.core.corpus import Document

# What it means that a document has no label. Reports count documents under these words.
Absence = Literal["none", "unlabelled", "ambiguous"]

_CONCEPT_ID = re.compile(
    r"""<?[A-Za-z][\w.+-]*:\S+      # a URI or a CURIE, such as HP:0001250
      | [A-Za-z]{1,3}\d{2}[\w.-]*   # a code, such as D009203, C04.588 or E11.0
      | [A-Za-z]+_\d{4,}            # an OBO id as it ends a URI, such as GO_0008150
    """,
    re.VERBOSE,
)
_WHOLE_NUMBER_AS_FLOAT = re.compile(r"[+-]?\d+\.0")


@lru_cache(maxsize=1 << 17)
def spelling_key(label: str) -> str:
    """What the spellings of one label share. They differ in letter case, or in a number's trailing ``.0``.

    Examples
    --------
    >>> [spelling_key(label) for label in ("Birds", "1.0", "86.20", "E11.0", "ex:Bird")]
    ['birds', '1', '86.20', 'E11.0', 'ex:Bird']
    """
    if _CONCEPT_ID.fullmatch(label):
        return label
    if _WHOLE_NUMBER_AS_FLOAT.fullmatch(label):
        return label.removesuffix(".0")
    return label.lower()


def commonest_spellings(counts: Mapping[str, int]) -> dict[str, str]:
    """The commonest spelling for each key. A tie goes to the shorter one, and then to lower case."""
    ascending = sorted(counts, key=lambda label: (counts[label], -len(label), label))
    return {spelling_key(label): label for label in ascending}


def absence_of(document: Document) -> Absence | None:
    """Why a document has no label, or None if it has one."""
    if document.labels:
        return None
    if document.labelled:
        return "none"
    return "ambiguous" if document.blank else "unlabelled"


class LabelTally:
    """What the rules need to know of a stream of documents.

    Parameters
    ----------
    known : the sizes of the categories that the documents join. These keep their spellings.
    known_multi_label : whether a document in those categories has several labels.
    """

    def __init__(self, known: Mapping[str, int] | None = None, known_multi_label: bool = False) -> None:
        self._known = known or {}
        self._multi_label = known_multi_label
        self._spellings: Counter[str] = Counter()
        self._labelled_splits: set[str | None] = set()

    def add(self, documents: list[Document]) -> None:
        self._spellings.update(chain.from_iterable(document.labels for document in documents))
        self._labelled_splits.update(document.split for document in documents if document.labelled)
        if not self._multi_label:
            self._multi_label = any(len(set(map(spelling_key, d.labels))) > 1 for d in documents)

    def categories(self) -> dict[str, str]:
        """The category that each spelling stands for."""
        new = {label: count for label, count in self._spellings.items() if label not in self._known}
        keys = set(map(spelling_key, new))
        alike = {label: size for label, size in self._known.items() if keys and spelling_key(label) in keys}
        chosen = commonest_spellings(new) | commonest_spellings(alike)
        return {label: chosen[spelling_key(label)] if label in new else label for label in self._spellings}

    def merged(self) -> list[str]:
        """The spellings that give way to another, in words."""
        return [f"{label} into {kept}" for label, kept in self.categories().items() if label != kept]

    def meaning_of_blank(self, split: str | None) -> Absence:
        """What an empty cell in this split means, by the first rule that applies."""
        if split not in self._labelled_splits:
            return "unlabelled"
        if len({*self._known, *self.categories().values()}) == 1:
            return "none"
        return "ambiguous" if self._multi_label else "unlabelled"

    def settle(self, documents: list[Document]) -> list[Document]:
        """Documents that have been added, with their categories' spellings and their blanks decided."""
        categories = self.categories()
        blank_splits = {document.split for document in documents if absence_of(document) == "ambiguous"}
        meanings = {split: self.meaning_of_blank(split) for split in blank_splits}

        def settle_one(document: Document) -> Document:
            if absence_of(document) == "ambiguous":
                meaning = meanings[document.split]
                return replace(document, labelled=meaning == "none", blank=meaning == "ambiguous")
            labels = tuple(dict.fromkeys(categories[label] for label in document.labels))
            return document if labels == document.labels else replace(document, labels=labels)

        return [settle_one(document) for document in documents]


def settled(documents: Iterable[Document]) -> list[Document]:
    """Documents as a load would store them: one spelling for each label, and only ambiguous cells blank.

    Examples
    --------
    >>> rows = [Document("a", "", ("spam",)), Document("b", "", ("Spam",)), Document("c", "", blank=True)]
    >>> [(document.labels, document.labelled) for document in settled(rows)]
    [(('spam',), True), (('spam',), True), ((), True)]
    """
    documents = list(documents)
    tally = LabelTally()
    tally.add(documents)
    return tally.settle(documents)
