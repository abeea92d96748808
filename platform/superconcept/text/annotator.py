"""Finding an ontology's concepts in text."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from superconcept.ontology import Hierarchy, Ontology
from superconcept.text.tokens import HYPHEN, Tokens, tokenize

VERSION = 1


class Mention(NamedTuple):
    concept: str
    start: int
    end: int


@dataclass(frozen=True)
class Matches:
    offsets: NDArray[np.int64]
    concept: NDArray[np.int32]
    start: NDArray[np.int32]
    end: NDArray[np.int32]


class Annotator:
    def __init__(self, concept_ids: list[str], phrases: dict[str, int]) -> None:
        self.concept_ids, self._phrases = concept_ids, phrases

    @classmethod
    def build(cls, ontology: Ontology, hierarchy: Hierarchy) -> "Annotator":
        owners = [position for position, c in enumerate(ontology.concepts) for _ in c.synonyms]
        tokens = tokenize([label for c in ontology.concepts for label in c.synonyms])
        words = [tokens.words[w].lower() for w in tokens.word.tolist()]
        phrases: dict[str, int] = {}
        for owner, (first, last) in zip(owners, pairwise(tokens.offsets.tolist()), strict=True):
            for stop in range(first + 1, last):
                phrases.setdefault(" ".join(words[first:stop]), -1)
            phrases[" ".join(words[first:last])] = owner
        return cls([c.id for c in ontology.concepts], phrases)

    def match(self, tokens: Tokens) -> Matches:
        words, gaps = [tokens.words[w].lower() for w in tokens.word.tolist()], tokens.gap.tolist()
        found, at = [], 0
        while at < len(words):
            key, last, best = words[at], at, None
            while key in self._phrases:
                if self._phrases[key] >= 0:
                    best = (self._phrases[key], at, last)
                last += 1
                if last == len(words) or gaps[last] > HYPHEN:
                    break
                key += " " + words[last]
            if best:
                found.append(best)
            at = best[2] + 1 if best else at + 1
        concept, firsts, lasts = np.array(found, dtype=np.int32).reshape(-1, 3).T
        return Matches(
            np.searchsorted(firsts, tokens.offsets), concept, tokens.start[firsts], tokens.end[lasts]
        )

    def find(self, texts: Iterable[str]) -> list[list[Mention]]:
        m = self.match(tokenize(texts))
        ids = [self.concept_ids[position] for position in m.concept.tolist()]
        mentions = list(map(Mention, ids, m.start.tolist(), m.end.tolist()))
        return [mentions[first:last] for first, last in pairwise(m.offsets.tolist())]

    def to_bytes(self) -> bytes:
        return json.dumps([self.concept_ids, self._phrases]).encode()

    @classmethod
    def from_bytes(cls, data: bytes) -> "Annotator":
        return cls(*json.loads(data))
