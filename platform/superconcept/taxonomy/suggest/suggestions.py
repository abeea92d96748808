"""Words and phrases that predict a corpus's labels and that an ontology lacks."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.special import xlogy
from sklearn.preprocessing import MultiLabelBinarizer

from superconcept.core import progress
from superconcept.core.corpus import Document
from superconcept.core.errors import InvalidInput, listing
from superconcept.core.ontology import Hierarchy, Ontology
from superconcept.features.ranking import presence
from superconcept.taxonomy.suggest.coverage import training_documents
from superconcept.taxonomy.suggest.parents import Key, Spans, propose_parents
from superconcept.taxonomy.suggest.phrases import Ints, Phrases, Words, find_phrases, label_keys
from superconcept.text.annotator.annotator import Annotator
from superconcept.text.tokens import BREAK, SPACE, STOP, Tokens, tokenize

COLUMNS = [
    *("category", "phrase", "synonyms", "parent", "resembles"),
    *("in_category", "elsewhere", "precision", "recall", "score", "example", "second_example"),
]
SEPARATOR = "; "  # between synonyms; no phrase holds a semicolon
# These were chosen on diseases that were taken out of MeSH, as docs/suggestions.md describes.
REPEAT = 0.6  # a phrase is left out if better ones, at least as long, overlap this share of its occurrences
PRIOR = 5  # imagined documents of other categories, so that a share of very few counts for less
SIGNIFICANT = 3.84  # the likelihood-ratio statistic at the 5% level
COMMON = 0.05  # the share of documents that a common word is in
FEW = 5  # documents; in more, a concept with a common word may be a name: "normal pressure hydrocephalus"
EXAMPLE_REACH = 25  # words on either side of the phrase


@dataclass(frozen=True)
class Known:
    """The ontology that suggestions are to extend."""

    ontology: Ontology
    hierarchy: Hierarchy
    annotator: Annotator


def suggest(
    documents: Iterable[Document],
    known: Known | None = None,
    category: str | None = None,
    top: int = 100,
    language: str = "en",
) -> pd.DataFrame:
    """The best ``top`` suggestions for one category, or for each. Test documents are never looked at.

    ``score`` is the likelihood-ratio statistic of phrase against category times its smoothed precision,
    scaled down if it does not behave like a whole term. ``in_category`` and ``elsewhere`` count the documents
    that hold the phrase outside the ontology's own mentions. ``language`` is for when there is no ontology.
    """
    if top < 1:
        raise InvalidInput(f"Cannot make {top} suggestions. Ask for 1 or more.")
    training = training_documents(documents, category)
    categories = sorted({label for d in training for label in d.labels}) if category is None else [category]
    members = {name: np.array([name in d.labels for d in training]) for name in categories}
    if all(held.all() for held in members.values()):
        raise InvalidInput(
            f"Every training document is labelled {listing(categories)}, so no phrase can predict that. "
            "Add documents of another category."
        )

    with progress.step("Finding phrases"):
        language = known.ontology.language if known else language
        words = Words.of(tokenize([d.text for d in training]), language)
        mentions, labels = _mentions(words, known), _labels(known.ontology) if known else {}
        phrases = find_phrases(words, mentions.first, mentions.stop)
    with progress.step("Ranking phrases", len(categories)) as advance:
        ranker, rows = _Ranker(phrases, labels, mentions), []
        for name, held in members.items():
            rows += [{"category": name, **row} for row in islice(ranker.best(held), top)]
            advance(1)
    with progress.step("Proposing parents"):
        _add_parents(rows, phrases, known, mentions, labels, training)
    return pd.DataFrame(rows, columns=COLUMNS)


def _mentions(words: Words, known: Known | None) -> Spans:
    if known is None:
        return Spans(*np.zeros((3, 0), dtype=np.int64))
    found = known.annotator.match(words.tokens)
    document = np.repeat(np.arange(len(words.tokens)), np.diff(found.offsets))
    start, end = found.start.astype(np.int64), found.end.astype(np.int64)
    return Spans(found.concept.astype(np.int64), *words.locate(document, start, end))


def _labels(ontology: Ontology) -> dict[Key, int]:
    """The concept of each label's stems."""
    owners = [position for position, concept in enumerate(ontology.concepts) for _ in concept.synonyms]
    tokens = tokenize([label for concept in ontology.concepts for label in concept.synonyms])
    return dict(zip(label_keys(tokens, ontology.language), owners, strict=True))


def likelihood_ratio(both: Any, with_phrase: Any, in_category: int, documents: int) -> Any:
    """Dunning's G² of a 2x2 table, which unlike chi-square does not overrate rare phrases."""
    cells = (both, with_phrase - both, in_category - both, documents - with_phrase - in_category + both)
    margins = (with_phrase, documents - with_phrase, in_category, documents - in_category)
    return 2 * (sum(xlogy(n, n) for n in (*cells, documents)) - sum(xlogy(n, n) for n in margins))


def _predictors(inside: np.ndarray, anywhere: np.ndarray, held: np.ndarray) -> tuple[Ints, np.ndarray]:
    """From counts of documents, the columns that go with the category, and the likelihood ratio of each."""
    size = int(held.sum())
    columns = np.flatnonzero((inside > 1) & (inside * len(held) > anywhere * size))
    ratio = likelihood_ratio(inside[columns], anywhere[columns], size, len(held))
    return columns[ratio >= SIGNIFICANT], ratio[ratio >= SIGNIFICANT]


class _Ranker:
    def __init__(self, phrases: Phrases, labels: dict[Key, int], mentions: Spans) -> None:
        self.phrases, self.labels = phrases, labels
        self.present = presence(phrases.by_document())
        self.frequency = self.present.sum(axis=0)
        words, first = phrases.words, phrases.first[phrases.offsets[:-1]]
        cells = (np.ones(len(words.stem)), words.stem, words.tokens.offsets)
        self.stems = presence(sparse.csr_array(cells, shape=(len(words.tokens), len(words.stems))))
        self.stem_frequency = self.stems.sum(axis=0)
        starts, stops = (np.bincount(edge, minlength=len(words.stem) + 1) for edge in mentions[1:])
        self.is_mentioned = np.cumsum(starts - stops)[:-1] > 0
        self.ends = words.stem[np.column_stack([first, first + phrases.length - 1])]

    def best(self, held: np.ndarray) -> Iterator[dict[str, Any]]:
        """Suggestions for the category whose documents are ``held``, best first."""
        phrases, both, size = self.phrases, self.present[held].sum(axis=0), int(held.sum())
        options, ratio = _predictors(both, self.frequency, held)
        stems_inside = self.stems[held].sum(axis=0)
        is_filler = self.stem_frequency >= COMMON * len(held)
        is_filler[_predictors(stems_inside, self.stem_frequency, held)[0]] = False
        # A word that the other documents are full of, such as "said" in news, makes a poor end to a phrase.
        elsewhere = (self.stem_frequency - stems_inside) / (len(held) - size + PRIOR)
        distinct = np.prod(1 - elsewhere[self.ends[options]], axis=1) ** 2
        precision = both[options] / (self.frequency[options] + PRIOR)
        scores = ratio * precision * distinct * phrases.termhood[options]
        taken = np.zeros(len(phrases.words.stem), dtype=np.int8)  # the longest suggestion over each token
        for index in np.argsort(-scores, kind="stable"):
            phrase = int(options[index])
            first, length = phrases.occurrences(phrase), phrases.length[phrase]
            places = first[:, None] + np.arange(length)
            repeats = (taken[places] >= length).any(axis=1).mean() > REPEAT
            is_chance = both[phrase] < FEW and self._adds_nothing(places[0], is_filler)
            if repeats or is_chance or phrases.key(phrase) in self.labels:
                continue
            taken[places] = np.maximum(taken[places], length)
            (name, most), *others = phrases.spellings(phrase)
            examples = _examples(phrases.words, first[held[phrases.words.document[first]]], length)
            yield {
                "id": phrase,
                "phrase": name,
                "synonyms": SEPARATOR.join(other for other, count in others if 4 * count >= most),
                "in_category": int(both[phrase]),
                "elsewhere": int(self.frequency[phrase] - both[phrase]),
                "precision": both[phrase] / self.frequency[phrase],
                "recall": both[phrase] / size,
                "score": scores[index],
                "example": next(examples),
                "second_example": next(examples, ""),
            }

    def _adds_nothing(self, tokens: Ints, is_filler: np.ndarray) -> bool:
        """Whether a phrase is a known concept with common words of any category, as "first mallard" is."""
        words, is_mentioned = self.phrases.words, self.is_mentioned[tokens]
        added = words.stem[tokens[~is_mentioned & words.content[tokens]]]
        return bool(is_mentioned.any() and len(added) and is_filler[added].all())


def _examples(words: Words, starts: Ints, length: int) -> Iterator[str]:
    """Different sentences that hold the phrase, one from a document."""
    tokens, seen = words.tokens, set()
    for first in starts[np.unique(words.document[starts], return_index=True)[1]].tolist():
        document = words.document[first]
        low = max(first - EXAMPLE_REACH, tokens.offsets[document])
        high = min(first + length + EXAMPLE_REACH, tokens.offsets[document + 1])
        gaps = tokens.gap[low : high + 1]
        cuts = low + np.flatnonzero((gaps >= BREAK) | (gaps & (STOP | SPACE) == STOP | SPACE))
        # A full stop after an initial ends no sentence.
        cuts = cuts[(tokens.gap[cuts] >= BREAK) | ~_is_initial(tokens, cuts - 1)]
        before, after = cuts[cuts <= first], cuts[cuts >= first + length]
        begin, stop = before.max(initial=low), after.min(initial=high)
        text, end = tokens.texts[document], tokens.end[stop - 1]
        closing = re.split(r"\s", text[end : end + 3])[0]
        sentence = " ".join((text[tokens.start[begin] : end] + closing).split())
        if sentence not in seen:
            seen.add(sentence)
            cut_short = not len(after) and high < len(tokens.gap)
            yield ("" if len(before) else "… ") + sentence + (" …" if cut_short else "")


def _is_initial(tokens: Tokens, places: Ints) -> Any:
    return np.array(
        [len(w) == 1 and w.isupper() for w in (tokens.words[w] for w in tokens.word[places])], bool
    )


def _add_parents(
    rows: list[dict[str, Any]],
    phrases: Phrases,
    known: Known | None,
    mentions: Spans,
    labels: dict[Key, int],
    training: list[Document],
) -> None:
    """Where the concepts give no parent, the category is one if it is a concept or there is no ontology."""
    concepts = known.ontology.concepts if known else []
    uses = Counter(text.casefold() for concept in concepts for text in {concept.name, concept.id})
    chosen, parents = sorted({row["id"] for row in rows}), {}
    if known and rows:
        categories = MultiLabelBinarizer(sparse_output=True).fit_transform(d.labels for d in training)
        found = propose_parents(
            phrases, chosen, mentions, labels, known.hierarchy, sparse.csr_array(categories)
        )
        parents = dict(zip(chosen, found, strict=True))
    for row in rows:
        category = row["category"].casefold()
        row.update(parent="", resembles="")
        if proposed := parents.get(row["id"]):
            parent = concepts[proposed.concept]
            row["parent"] = parent.name if uses[parent.name.casefold()] == 1 else parent.id
            row["resembles"] = concepts[proposed.like].name
        elif (not known or category in uses) and row["phrase"].casefold() != category:
            row["parent"] = row["category"]
