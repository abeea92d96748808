"""The default method: topical groups of words and phrases, learned without a parser."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from superconcept.core import progress
from superconcept.core.errors import InvalidInput
from superconcept.features.spheres import Vectors, kmeans
from superconcept.features.weighting import document_frequency
from superconcept.taxonomy.learn.outline import Outline
from superconcept.taxonomy.learn.recipes import Keep, Recipe
from superconcept.taxonomy.learn.vectors import term_vectors
from superconcept.taxonomy.learn.vocabulary import Vocabulary, find_vocabulary
from superconcept.text.tokens import tokenize

_WORDS = 20_000  # candidates, unless more terms than that are wanted
_PHRASE_SHARE = 0.3
_GENERAL = 0.2  # the share of words that are too general to keep
_SHARES = (1.0, 0.75, 0.5, 0.25)  # of the terms, most topical first, that each grouping covers
_TERMS_PER_GROUP, _BRANCHING = 5, 4
_ROOTS = 40  # at most
_ROUNDS = 8


def learn_topics(texts: Sequence[str], language: str, recipe: Recipe, keep: Keep | None = None) -> Outline:
    """Group at most ``recipe.terms`` terms, of those that ``keep`` accepts.

    One k-means draws arbitrary borders, so the terms are grouped several times, and the more topical a term
    is, the more groupings it is in. It therefore weighs more in a document's concepts. The groupings share
    their upper levels. A phrase also lies under each of its words.
    """
    random = np.random.default_rng(recipe.seed)
    with progress.step("Finding words and phrases"):
        vocabulary = find_vocabulary(tokenize(texts), language, max(recipe.terms, _WORDS))
    if len(vocabulary.labels) < 2:
        raise InvalidInput(
            "Fewer than two words occur in more than one document, so there is nothing to group. "
            "Learn from more documents."
        )
    with progress.step("Placing terms"):
        vectors, topicality = term_vectors(vocabulary, random)
    frequency = document_frequency(vocabulary.counts.whole)
    chosen = _choose(vocabulary, frequency, topicality, recipe.terms, keep)
    node = {term: number for number, term in enumerate(chosen.tolist())}
    parents = [
        [node[word] for word in dict.fromkeys(vocabulary.parts[term][::-1]) if word in node]
        for term in chosen
    ]
    weights = np.log1p(frequency[chosen]) * topicality[chosen]
    with progress.step("Grouping terms"):
        _group(vectors[chosen], weights, parents, random)
    fame = frequency[chosen] * topicality[chosen] ** 2
    return Outline([vocabulary.labels[term] for term in chosen], fame.tolist(), parents)


def _choose(
    vocabulary: Vocabulary, frequency: NDArray, topicality: NDArray, terms: int, keep: Keep | None
) -> NDArray[np.intp]:
    """The terms of the taxonomy, most topical first."""
    names = [forms[0] for forms in vocabulary.labels]
    is_word = np.array([not parts for parts in vocabulary.parts])
    good = keep(names) if keep else topicality >= np.quantile(topicality[is_word], _GENERAL, method="lower")
    order = np.argsort(-frequency * topicality**2, kind="stable")
    words, phrases = order[(good & is_word)[order]], order[(good & ~is_word)[order]]
    phrases = phrases[: max(int(terms * _PHRASE_SHARE), terms - len(words))]
    chosen = np.concatenate([words[: terms - len(phrases)], phrases])
    chosen = np.array(list({names[term]: term for term in chosen[::-1]}.values()), np.intp)
    if len(chosen) < 2:
        raise InvalidInput("Fewer than two terms are left to group. Learn from more documents.")
    return chosen[np.argsort(-topicality[chosen], kind="stable")]


def _group(vectors: Vectors, weights: NDArray, parents: list[list[int]], random: np.random.Generator) -> None:
    """Add levels of groups to ``parents``."""

    def level(nodes: NDArray, points: Vectors, mass: NDArray, size: int) -> tuple[NDArray, Vectors, NDArray]:
        seeds = random.choice(len(nodes), max(1, len(nodes) // size), replace=False)
        groups, centres = kmeans(points, points[seeds], _ROUNDS, mass)
        used, groups = np.unique(groups, return_inverse=True)
        above = len(parents) + np.arange(len(used))
        parents.extend([] for _ in used)
        for below, group in zip(nodes.tolist(), above[groups].tolist(), strict=True):
            parents[below].append(group)
        return above, centres[used], np.bincount(groups, mass)

    def own_levels(count: int) -> tuple[NDArray, Vectors, NDArray]:
        layer = level(np.arange(count), vectors[:count], weights[:count], _TERMS_PER_GROUP)
        return level(*layer, _BRANCHING) if len(layer[0]) > _ROOTS else layer

    first, *further = (int(share * len(vectors)) for share in _SHARES)
    layers = [
        own_levels(count) for count in [first, *further] if count == first or count >= 2 * _TERMS_PER_GROUP
    ]
    nodes, centres, mass = (np.concatenate(column) for column in zip(*layers, strict=True))
    size = 2 * _BRANCHING  # the groupings overlap
    while len(nodes) > _ROOTS:
        (nodes, centres, mass), size = level(nodes, centres, mass, size), _BRANCHING
