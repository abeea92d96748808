"""Where in an ontology a new phrase belongs: under what the concepts most like it have in common."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.feature_extraction import DictVectorizer
from sklearn.preprocessing import normalize

from superconcept.core.ontology import Hierarchy
from superconcept.taxonomy.suggest.phrases import Flags, Ints, Phrases, Words

Key = tuple[str, ...]

# These were chosen on diseases that were taken out of MeSH, as docs/suggestions.md describes.
NEIGHBOURS = 20
SPELLING, COMPANY, DOCUMENTS = 1.0, 1.0, 0.5  # weights of the three likenesses
SHARPNESS = 3  # a neighbour's vote is its likeness to this power
AGREEMENT = 0.4  # the share of the votes that a parent needs
LEAST_LIKENESS = 0.4  # of the likest concept, without which a parent would be a guess
TRUST = 0.3  # the share of labels with an ending that must lie under the concept of that name
LEAST_FIT = 0.6  # the cosine of a concept's and the phrase's counts by category

CELLS_AT_ONCE = 4_000_000


class Spans(NamedTuple):
    """Runs of tokens, each of which belongs to a concept or a phrase."""

    owner: Ints
    first: Ints
    stop: Ints


class Parent(NamedTuple):
    concept: int
    like: int  # the concept at or below it that the phrase most resembles


def propose_parents(
    phrases: Phrases,
    chosen: Sequence[int],
    mentions: Spans,
    labels: dict[Key, int],
    hierarchy: Hierarchy,
    categories: sparse.csr_array,
) -> list[Parent | None]:
    """A parent for each chosen phrase, or None where it would be a guess.

    A concept whose label ends the phrase is its parent, if the ontology's other labels bear that out.
    Otherwise concepts are compared with the phrase by their labels, by the words next to their mentions and
    by the documents that they share with it. A concept of other categories' documents neither votes nor wins.
    The likest vote for their superconcepts, and the narrowest concept with enough votes wins.

    ``labels`` maps the stems of each label to its concept. ``categories`` is documents x categories.
    """
    starts = [phrases.occurrences(phrase) for phrase in chosen]
    owner = np.repeat(np.arange(len(chosen)), [len(first) for first in starts])
    first = np.concatenate(starts)
    ours = Spans(owner + hierarchy.size, first, first + phrases.length[list(chosen)][owner])
    spans = Spans(*map(np.concatenate, zip(mentions, ours, strict=True)))
    rows, keys = hierarchy.size + len(chosen), [phrases.key(phrase) for phrase in chosen]

    named = [*labels.items(), *zip(keys, range(hierarchy.size, rows), strict=True)]
    views = [
        SPELLING**0.5 * _spelling(named, rows),
        COMPANY**0.5 * _company(phrases.words, spans, rows),
        DOCUMENTS**0.5 * _unit(spans.owner, phrases.words.document[spans.first], rows),
    ]
    vectors = sparse.hstack(views, format="csr")
    concepts = vectors[: hierarchy.size].T.tocsr()
    voting = _Voting(hierarchy)
    profiles = _profiles(spans, phrases.words, categories, hierarchy, rows)
    theirs = profiles[: hierarchy.size].T.tocsr()
    is_unmentioned = np.diff(profiles.indptr)[: hierarchy.size] == 0

    def compared() -> Iterator[tuple[NDArray[np.float64], Flags]]:
        """For each phrase, its likeness to each concept, and which concepts go with its categories."""
        block = max(CELLS_AT_ONCE // hierarchy.size, 1)
        for start in range(hierarchy.size, rows, block):
            own = slice(start, start + block)
            fits = ((profiles[own] @ theirs).toarray() >= LEAST_FIT) | is_unmentioned
            yield from zip((vectors[own] @ concepts).toarray(), fits, strict=True)

    heads = _heads(keys, labels, voting)
    return [voting.winner(*pair, own) for pair, own in zip(compared(), heads, strict=True)]


def _profiles(
    spans: Spans, words: Words, categories: sparse.csr_array, hierarchy: Hierarchy, height: int
) -> sparse.csr_array:
    """Each row's mentions by category, as a vector of length 1. A concept has those of all below it."""
    cells = np.ones(len(spans.owner)), (spans.owner, words.document[spans.first])
    own = sparse.csr_array(cells, shape=(height, categories.shape[0])) @ categories
    links = np.ones(len(hierarchy.above)), (hierarchy.above, hierarchy.below)
    below = sparse.csr_array(links, shape=(hierarchy.size, height)) @ own
    return normalize(sparse.vstack([below, own[hierarchy.size :]], format="csr"))


def _heads(keys: list[Key], labels: dict[Key, int], voting: "_Voting") -> Iterator[dict[int, bool]]:
    """For each phrase, the concepts whose labels end it, longest first, and whether each is to be trusted.

    In MeSH most labels that end in "sarcoma" are under Sarcoma, but few in "disease" are under Disease.
    """

    def endings(key: Key) -> list[Key]:
        return [key[cut:] for cut in range(1, len(key)) if key[cut:] in labels]

    precedents: dict[Key, set[int]] = {ending: set() for key in keys for ending in endings(key)}
    for key, concept in labels.items():
        for cut in range(1, len(key)):
            if key[cut:] in precedents:
                precedents[key[cut:]].add(concept)
    trusted = set()
    for ending, concepts in precedents.items():
        concepts.discard(head := labels[ending])
        below = sum(head in voting.above(concept) for concept in concepts)
        if (below + 1) / (len(concepts) + 1) >= TRUST:
            trusted.add(ending)
    for key in keys:
        yield {labels[ending]: ending in trusted for ending in endings(key)}


def _unit(rows: Ints, columns: Ints, height: int) -> sparse.csr_array:
    """Counts of (row, column) pairs as tf-idf vectors of length 1."""
    counts = sparse.csr_array(
        (np.ones(len(rows)), (rows, columns)), shape=(height, columns.max(initial=0) + 1)
    )
    used = np.count_nonzero(np.diff(counts.indptr))
    counts.data = np.log1p(counts.data) * np.log1p(used / np.bincount(counts.indices)[counts.indices])
    return normalize(counts)


def _spelling(named: Iterable[tuple[Key, int]], height: int) -> sparse.csr_array:
    """Each label's words, with their beginnings and ends: "nephritis" is like "nephrosis" and "colitis"."""
    index: dict[str, int] = {}
    cells = [(owner, index.setdefault(word, len(index))) for key, owner in named for word in key]
    owners, words = np.array(cells).T
    parts = DictVectorizer().fit_transform({w: 1, f"{w[:5]}-": 1, f"-{w[-3:]}": 1} for w in index)
    pieces = sparse.coo_array(parts[words])
    return _unit(owners[pieces.row], pieces.col, height)


def _company(words: Words, spans: Spans, height: int) -> sparse.csr_array:
    """The two words on either side of each span, by their place."""
    owners, contexts = [], []
    for side, places in enumerate((spans.first - 2, spans.first - 1, spans.stop, spans.stop + 1)):
        inside = places.clip(0, len(words.stem) - 1)
        near = (places == inside) & (words.document[inside] == words.document[spans.first])
        owners.append(spans.owner[near])
        contexts.append(4 * words.stem[places[near]] + side)
    return _unit(np.concatenate(owners), np.concatenate(contexts), height)


class _Voting:
    def __init__(self, hierarchy: Hierarchy) -> None:
        self.links = hierarchy.above
        self.starts = np.searchsorted(hierarchy.below, np.arange(hierarchy.size + 1))
        self.breadth = np.bincount(hierarchy.above, minlength=hierarchy.size)

    def above(self, concept: int) -> list[int]:
        """The concept's superconcepts, and itself."""
        return list(self.links[self.starts[concept] : self.starts[concept + 1]].tolist())

    def winner(self, likeness: NDArray[np.float64], fits: Flags, heads: dict[int, bool]) -> Parent | None:
        for head, trusted in heads.items():
            if trusted:
                return Parent(head, head)
            likeness[head] = 0.0
        likeness = likeness * fits
        if not heads and likeness.max() < LEAST_LIKENESS:  # a known ending is evidence enough
            return None
        voters = min(NEIGHBOURS, len(likeness))
        floor = np.partition(likeness, -voters)[-voters]
        near = np.flatnonzero((likeness >= floor) & (likeness > 0))
        near = near[np.argsort(-likeness[near], kind="stable")[:NEIGHBOURS]]
        weights = likeness[near] ** SHARPNESS
        votes: dict[int, float] = {}
        like: dict[int, int] = {}
        for neighbour, weight in zip(near.tolist(), (weights / weights.sum()).tolist(), strict=True):
            above = self.above(neighbour)
            for concept in above:
                # A leaf that resembles the phrase is more likely its sibling, if it has a parent to share.
                if fits[concept] and (self.breadth[concept] > 1 or len(above) == 1):
                    votes[concept] = votes.get(concept, 0.0) + weight
                    like.setdefault(concept, neighbour)
        agreed = [concept for concept, share in votes.items() if share >= AGREEMENT]
        if not agreed:
            return None
        best = min(agreed, key=lambda concept: self.breadth[concept])
        return Parent(best, like[best])
