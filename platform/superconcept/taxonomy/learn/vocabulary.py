"""The words and phrases that a taxonomy may hold, found without a tagger."""

from dataclasses import dataclass
from itertools import islice

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, hstack

from superconcept.features.weighting import Counts, document_frequency
from superconcept.text import english
from superconcept.text.languages import lower_case, primary, stems
from superconcept.text.runs import Runs, recurring_runs
from superconcept.text.stopwords import stop_words
from superconcept.text.tokens import HYPHEN, SPACE, Tokens, is_unspaced

LONGEST_WORD = 60  # characters
LEAD_WORDS = 15  # stand in for a title where there is none
_FORMS = 4  # spellings kept as a word's synonyms
_LONGEST_PHRASE = 3  # words
_PHRASE_DOCUMENTS = 3
_ATTRACTION = 20  # how many times more often than by chance a phrase's parts must meet
_COMPLETE = 0.25  # the share of its occurrences in which a phrase must end its run of content words


@dataclass(frozen=True)
class Vocabulary:
    """Words, then phrases. ``counts.title`` counts within each document's lead."""

    labels: list[list[str]]  # each term's spellings, the commonest first
    parts: list[tuple[int, ...]]  # a phrase's words, and nothing for a word
    counts: Counts


def find_vocabulary(tokens: Tokens, language: str, most: int) -> Vocabulary:
    """The ``most`` words that are in most documents, and the phrases of two or three of those words."""
    spellings, term_of_word = _words(tokens, primary(language))
    places = _Places.of(tokens)
    term = term_of_word[tokens.word]
    at = np.flatnonzero(term >= 0)
    frequency = document_frequency(places.count(at, term[at], len(spellings)).whole)
    kept = np.argsort(-frequency, kind="stable")[: min(most, int((frequency > 1).sum()))]
    column = np.full(len(spellings) + 1, -1, np.int32)
    column[kept] = np.arange(len(kept))
    term = column[term]
    labels = [
        sorted(uses, key=uses.__getitem__, reverse=True)[:_FORMS] for uses in (spellings[k] for k in kept)
    ]

    at = np.flatnonzero(term >= 0)
    blocks, parts = [places.count(at, term[at], len(kept))], [tuple[int, ...]()] * len(kept)
    # Whether each token carries on a run of content words.
    carries = np.append((tokens.gap <= HYPHEN) & (term >= 0), False)
    carries[1:] &= term >= 0
    for runs in islice(recurring_runs(term, carries, _LONGEST_PHRASE), 1, None):
        length = runs.length
        firsts, counts = _phrases(runs, term, carries, places)
        blocks.append(counts)
        parts += [tuple(term[first : first + length].tolist()) for first in firsts]
        labels += [[_spelling(tokens, labels, term, first, length)] for first in firsts]
    whole, lead = (hstack([getattr(b, part) for b in blocks], format="csr") for part in ("whole", "title"))
    return Vocabulary(labels, parts, Counts(whole, lead))


@dataclass(frozen=True)
class _Places:
    """Each token's document, and whether it lies in the lead: the title, or else the opening words."""

    document: NDArray[np.int32]
    in_lead: NDArray[np.bool_]
    documents: int

    @classmethod
    def of(cls, tokens: Tokens) -> "_Places":
        sizes = np.diff(tokens.offsets)
        titled = (tokens.title_sizes > 0) & (2 * tokens.title_sizes < sizes)
        lead = np.where(titled, tokens.title_sizes, np.minimum(LEAD_WORDS, sizes // 8))
        runs = np.column_stack([lead, sizes - lead]).ravel()
        in_lead = np.repeat(np.tile([True, False], len(sizes)), runs)
        return cls(np.repeat(np.arange(len(sizes), dtype=np.int32), sizes), in_lead, len(sizes))

    def count(self, at: NDArray, terms: NDArray, width: int) -> Counts:
        def matrix(chosen: NDArray | slice) -> csr_array:
            cells = self.document[at[chosen]], terms[chosen].astype(np.int32)
            return csr_array((np.ones(len(cells[0]), np.float32), cells), shape=(self.documents, width))

        return Counts(matrix(slice(None)), matrix(self.in_lead[at]))


def _words(tokens: Tokens, language: str) -> tuple[list[dict[str, int]], NDArray[np.int32]]:
    """Count the spellings of each content word. A word that is mostly in capitals stays apart: AIDS, aid."""
    uses = dict(zip(tokens.words, np.bincount(tokens.word).tolist(), strict=True))
    lines = lower_case("\n".join(["", *tokens.words, ""]), language)
    lowered = lines.split("\n")[1:-1]
    if language == "en":
        keys = english.uninflected(english.american(lines)).split("\n")[1:-1]
    else:
        keys = stems(lowered, language)
    stopped = stop_words(language)
    groups: dict[str, tuple[int, dict[str, int]]] = {}
    term = np.full(len(lowered), -1, np.int32)
    for index, (word, lower, key) in enumerate(zip(tokens.words, lowered, keys, strict=True)):
        short = len(word) < 2 and not is_unspaced(word)
        if short or len(word) > LONGEST_WORD or lower in stopped or not any(map(str.isalpha, word)):
            continue
        small = uses.get(lower, 0)
        if word.isupper() and len(word) <= 6 and uses[word] > small + uses.get(word.title(), 0):
            key = word
        term[index], forms = groups.setdefault(key, (len(groups), {}))
        form = lower if small and key != word else word
        forms[form] = forms.get(form, 0) + uses[word]
    return [forms for _, forms in groups.values()], term


def _phrases(runs: Runs, term: NDArray, carries: NDArray, places: _Places) -> tuple[list[int], Counts]:
    """The first token of one occurrence of each phrase of this length, and the phrases' counts."""
    at, first, length = runs.starts, runs.sample, runs.length
    phrase = runs.run_at[at]
    times, uses = np.bincount(phrase, minlength=len(first)), np.bincount(term[term >= 0])
    # The first word against the rest, which for three words is no commoner than the rarer of the two.
    chance = uses[term[first]] * np.minimum(uses[term[first + 1]], uses[term[first + length - 1]]) / len(term)
    ends = np.bincount(phrase, ~carries[at + length], len(first))
    counts = places.count(at, phrase, len(first))
    good = (times >= _ATTRACTION * chance) & (ends >= _COMPLETE * times) & (term[first] != term[first + 1])
    good &= document_frequency(counts.whole) >= _PHRASE_DOCUMENTS
    return first[good].tolist(), Counts(counts.whole[:, good], counts.title[:, good])


def _spelling(tokens: Tokens, labels: list[list[str]], term: NDArray, first: int, length: int) -> str:
    """A phrase as it is first written, in the letter case that its words usually have."""
    pieces = []
    for token in range(first, first + length):
        word = tokens.words[tokens.word[token]]
        usual = next((form for form in labels[term[token]] if form.lower() == word.lower()), word)
        pieces += [
            {SPACE: " ", HYPHEN: "-"}.get(int(tokens.gap[token]), "" if is_unspaced(word[0]) else " "),
            usual,
        ]
    return "".join(pieces[1:])
