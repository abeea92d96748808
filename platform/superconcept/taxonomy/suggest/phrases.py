"""The repeated words and phrases of a corpus that could name a concept, found without a parser."""

from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from superconcept.taxonomy.suggest.grammar import Signs, signs_of
from superconcept.text.languages import lower_case, primary, stems
from superconcept.text.runs import recurring_runs
from superconcept.text.stopwords import stop_words
from superconcept.text.tokens import HYPHEN, SPACE, Tokens, is_unspaced

Ints = NDArray[np.int64]
Flags = NDArray[np.bool_]

LONGEST = 5  # words in a phrase
# These two were chosen on diseases that were taken out of MeSH, as docs/suggestions.md describes.
FRAGMENT = 0.8  # a phrase is a fragment if one longer phrase holds this share of its occurrences
BOUND = 0.4  # a phrase may have a stop word inside if it holds this share of its rarer end's occurrences


def word_stems(words: list[str], language: str) -> list[str]:
    """One stem for each word, stop words and single characters included."""
    return stems([lower_case(word, language) for word in words], primary(language))


@dataclass(frozen=True)
class Words:
    """What each token of a corpus is."""

    tokens: Tokens
    stems: list[str]
    stem: Ints  # index in ``stems``
    document: Ints
    content: Flags  # a word that could stand alone as a label
    stopped: Flags
    number: Flags  # starts with a digit and has no letter
    joined: Flags  # only spaces or a hyphen part it from the token before; one more entry ends the corpus
    signs: Signs

    @classmethod
    def of(cls, tokens: Tokens, language: str) -> "Words":
        index: dict[str, int] = {}
        stem = np.array([index.setdefault(s, len(index)) for s in word_stems(tokens.words, language)], int)
        listed = stop_words(language)
        stopped = np.array([lower_case(word, language) in listed for word in tokens.words], dtype=bool)
        wordy = [any(map(str.isalpha, w)) and (len(w) > 1 or is_unspaced(w)) for w in tokens.words]
        # The letter in "hepatitis A" is no article.
        letter = np.array([len(word) == 1 and word.isupper() for word in tokens.words], dtype=bool)
        joined = np.append(np.isin(tokens.gap, (0, SPACE, HYPHEN, SPACE | HYPHEN)), False)
        return cls(
            tokens,
            list(index),
            stem[tokens.word],
            np.repeat(np.arange(len(tokens)), np.diff(tokens.offsets)),
            (np.array(wordy, dtype=bool) & ~stopped)[tokens.word],
            stopped[tokens.word] & ~(letter[tokens.word] & joined[:-1]),
            np.array([w[0].isdigit() and not any(map(str.isalpha, w)) for w in tokens.words], bool)[
                tokens.word
            ],
            joined,
            signs_of(tokens, language),
        )

    def locate(self, document: Ints, start: Ints, end: Ints) -> tuple[Ints, Ints]:
        """The first token of each span of characters, and the one after its last."""
        places = (self.document << 32) + self.tokens.start
        return np.searchsorted(places, (document << 32) + start), np.searchsorted(
            places, (document << 32) + end
        )


@dataclass(frozen=True)
class Phrases:
    """Phrases, which are equal if their stems are, and where they occur."""

    words: Words
    length: Ints
    offsets: Ints  # phrase p starts at the tokens first[offsets[p] : offsets[p + 1]], in text order
    first: Ints
    termhood: NDArray[np.float64]  # from 0 to 1: how much it behaves like a whole term

    def occurrences(self, phrase: int) -> Ints:
        return self.first[self.offsets[phrase] : self.offsets[phrase + 1]]

    def key(self, phrase: int) -> tuple[str, ...]:
        first = self.first[self.offsets[phrase]]
        return tuple(self.words.stems[stem] for stem in self.words.stem[first : first + self.length[phrase]])

    def by_document(self) -> sparse.csr_array:
        """Documents x phrases, not zero where the phrase occurs."""
        shape = (len(self.length), len(self.words.tokens))
        cells = (np.ones(len(self.first)), self.words.document[self.first], self.offsets)
        return sparse.csr_array(cells, shape=shape).T.tocsr()

    def spellings(self, phrase: int) -> list[tuple[str, int]]:
        """How the phrase is written and how often, commonest first. Capitals stay if they are the rule."""
        tokens, first = self.words.tokens, self.occurrences(phrase)
        first = first[:: len(first) // 200 + 1]
        spans = zip(
            self.words.document[first].tolist(),
            tokens.start[first].tolist(),
            tokens.end[first + self.length[phrase] - 1].tolist(),
            strict=True,
        )
        cases: dict[str, Counter[str]] = {}
        for document, start, end in spans:
            written = " ".join(tokens.texts[document][start:end].split())
            cases.setdefault(written.lower(), Counter())[written] += 1

        def usual(forms: Counter[str]) -> str:
            common = [form for form, count in forms.most_common() if 5 * count >= forms.total()] or list(
                forms
            )
            return min(common, key=lambda form: sum(map(str.isupper, form)))

        return Counter({usual(forms): forms.total() for forms in cases.values()}).most_common()


@dataclass
class _Grams:
    """The runs of one number of words that occur at least twice."""

    at: Ints  # the run that starts at each token, or -1
    first: Ints  # where runs occur outside the ontology's mentions,
    gram: Ints  # and which they are
    count: Ints
    sample: Ints  # one start for each run


def find_phrases(words: Words, mention_first: Ints, mention_stop: Ints) -> Phrases:
    """Phrases that occur at least twice outside the given spans of tokens, without the fragments of others.

    A phrase crosses no punctuation, and neither starts nor ends with a stop word. It may hold whole
    spans, as "unstable angina" holds "angina", but not parts of them.
    """
    size = len(words.stem)
    reach = np.zeros(size + 1, dtype=np.int64)  # the furthest end of a span that starts here or earlier
    np.maximum.at(reach, mention_first, mention_stop)
    reach = np.maximum.accumulate(reach)
    splits = np.append(False, reach[:-1] > np.arange(1, size + 1))  # a cut before this token splits a span

    levels: list[_Grams] = []
    for runs in recurring_runs(words.stem, words.joined, LONGEST):
        first, stop = runs.starts, runs.starts + runs.length
        is_outside_mentions = (reach[first] < stop) & ~splits[first] & ~splits[stop]
        free = first[is_outside_mentions & ~words.stopped[first] & ~words.stopped[stop - 1]]
        gram = runs.run_at[free]
        levels.append(
            _Grams(runs.run_at, free, gram, np.bincount(gram, minlength=len(runs.sample)), runs.sample)
        )

    lengths, counts, firsts, termhoods = [], [], [], []
    within = np.zeros(len(levels[-1].count), dtype=np.int64)  # occurrences of the commonest longer phrase
    for length, grams in reversed(list(enumerate(levels, 1))):
        sound, termhood = _judge(words, grams, length)
        sound &= ~_is_clause(words, grams, length)
        kept = sound & (within < FRAGMENT * grams.count)
        chosen = kept[grams.gram]
        lengths.append(np.full(kept.sum(), length))
        counts.append(grams.count[kept])
        firsts.append(grams.first[chosen][np.argsort(grams.gram[chosen], kind="stable")])
        termhoods.append(termhood[kept])
        if length > 1:
            shorter, held = levels[length - 2], np.maximum(within, grams.count * sound)
            within = np.zeros(len(shorter.count), dtype=np.int64)
            for shift in (0, 1):
                np.maximum.at(within, shorter.at[grams.sample + shift], held)
    offsets = np.append(0, np.cumsum(np.concatenate(counts)))
    return Phrases(words, np.concatenate(lengths), offsets, np.concatenate(firsts), np.concatenate(termhoods))


def _judge(words: Words, grams: _Grams, length: int) -> tuple[Flags, NDArray[np.float64]]:
    """Which runs could be labels, and their termhood."""
    first, last, count = grams.sample, grams.sample + length - 1, np.maximum(grams.count, 1)
    places = first[:, None] + np.arange(length)
    frequency = np.bincount(words.stem)
    cohesion = count / np.minimum(frequency[words.stem[first]], frequency[words.stem[last]])
    sound = (grams.count > 1) & words.content[places].any(axis=1)
    sound &= ~words.stopped[places[:, 1:-1]].any(axis=1) | (cohesion >= BOUND)

    # "5-fluorouracil" may be a term, but "158 barrels" is an amount.
    hyphenated = np.append(words.tokens.gap == HYPHEN, False)
    sound &= ~words.number[first] | hyphenated[first + 1]

    # A term often stands between stop words or punctuation; a modifier such as "renal" seldom does.
    starts = ~words.joined[:-1] | np.roll(words.stopped, 1)
    ends = ~words.joined[1:] | np.roll(words.stopped, -1)
    termhood = np.ones(len(count)) if length == 1 else np.minimum(cohesion / BOUND, 1) ** 0.25
    for edge, shift in ((starts, 0), (ends, length - 1)):
        usual = (np.sum(edge & words.content) + 1) / (np.sum(words.content) + 1)
        seen = np.bincount(grams.gram, edge[grams.first + shift], len(count))
        termhood *= np.minimum((seen + usual) / (count + 1) / usual, 1)
    return sound, termhood


def _is_clause(words: Words, grams: _Grams, length: int) -> Flags:
    """Runs that start in a verb's place or in a formula, end with a verb, or hold "it" or "when"."""
    signs, runs = words.signs, len(grams.count)
    inner = grams.sample[:, None] + np.arange(1, length - 1)
    in_verb_place = np.bincount(grams.gram, signs.in_verb_place[grams.first], runs)
    ends_with_verb = np.bincount(grams.gram, signs.is_verb[grams.first + length - 1], runs)
    is_parted = (words.stopped[inner] & signs.parts_names[inner]).any(axis=1)
    is_formula = signs.is_formula[grams.sample]
    return (2 * np.maximum(in_verb_place, ends_with_verb) > grams.count) | is_parted | is_formula


def label_keys(tokens: Tokens, language: str) -> list[tuple[str, ...]]:
    """The stems of each of some tokenised labels."""
    stem_of = word_stems(tokens.words, language)
    stemmed = [stem_of[word] for word in tokens.word.tolist()]
    return [tuple(stemmed[first:stop]) for first, stop in pairwise(tokens.offsets.tolist())]
