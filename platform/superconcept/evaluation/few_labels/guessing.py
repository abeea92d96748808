"""Guessing the labels of unlabelled documents. Every matrix here is documents x categories."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.special import softmax

from superconcept.classifiers.decisions import Rule
from superconcept.evaluation.few_labels.neighbourhood import Dense, Neighbourhood
from superconcept.evaluation.measures import Labels
from superconcept.features.spheres import unit

Rows = NDArray[np.intp]

ROUNDS = 10
# What a score is made of. Each part is first scaled to a spread of 1, and likeness to a centroid counts 1.
MENTION_WEIGHT = 2.0
DESCRIPTION_WEIGHT = 0.3
CLASSIFIER_WEIGHT = 1.2
VOTE_WEIGHT = 3.0  # of the neighbours' guesses
# The logarithm of a category's estimated share counts too. Without labels to hold them, much weight on it
# would let the largest take all, and the sooner the more categories there are: so that weight is divided by
# the square root of their number.
SIZE_WEIGHT_WITHOUT_LABELS, SIZE_WEIGHT_WITH_LABELS = 0.9, 0.6
SHARPNESS = 5.0  # turns scores into probabilities
NEIGHBOUR_SHARE = 0.8  # of a document's likeness to a centroid, the part that its neighbours supply
LABEL_WEIGHT = 5.0  # of a labelled document in a centroid
HALF_TRUST = 100  # the number of labels at which they count as much as the descriptions
BACKGROUND_QUANTILE = 0.15  # a category's likeness there is taken for that of a document outside it
LEAST_AGREEMENT, FIRM_ANCHOR = 0.5, 20.0  # guesses that stray further from the clues are held to them
NONE_LEVEL = 1.0  # standard deviations above the mean that a category must score to beat "none of them"
PASSING_MENTION = 0.4  # the share of the usual mention's strength that beats it however common mentions are
FURTHER_LABEL = 0.4  # how far a second category's score must go, from an outsider's towards a member's


@dataclass(frozen=True)
class Clues:
    """What the ties say of each document: ``mentions`` of concepts, and ``likeness`` to descriptions."""

    mentions: Dense
    likeness: Dense

    @classmethod
    def of(cls, mentions: Dense, cosines: Dense) -> "Clues":
        """Scale both. A category that nothing mentions gets the others' mean, so it is at no disadvantage."""
        mentions, is_mentioned = mentions.copy(), mentions.any(axis=0)
        if is_mentioned.any():
            mentions[:, ~is_mentioned] = mentions[:, is_mentioned].mean()
        background = np.quantile(cosines, BACKGROUND_QUANTILE, axis=0)  # the mean would assume equal sizes
        return cls(_scaled(mentions), _scaled(cosines - background))


@dataclass(frozen=True)
class Guesses:
    """``labels`` and, from 0 to 1, the ``confidence`` in each document's."""

    labels: Labels
    confidence: Dense


def trust_in(labels: int) -> float:
    """From 0 to 1: how far this many real labels have taken over."""
    return labels / (labels + HALF_TRUST)


def guess(
    neighbourhood: Neighbourhood, clues: Clues, rows: Rows, Y: Labels, classified: Dense, rule: Rule
) -> Guesses:
    """Start from the clues, and then move each category's centroid to its documents a few times.

    ``rows`` have the real labels ``Y``, and ``classified`` are the scores of a classifier that learned those.
    If the ``rule`` allows a document no label, "none of them" takes part as one more category.
    """
    categories, trust = Y.shape[1], trust_in(len(rows))
    by_labels = trust * _scaled(classified - np.quantile(classified, BACKGROUND_QUANTILE))
    by_mentions, by_descriptions = MENTION_WEIGHT * clues.mentions, (1 - trust) * clues.likeness
    first = by_descriptions + 2 * by_labels  # there is no centroid yet, so these count for more
    anchor = DESCRIPTION_WEIGHT * by_descriptions + CLASSIFIER_WEIGHT * by_labels
    if not rule.at_least_one:
        usual_mention = by_mentions.sum() / max(np.count_nonzero(by_mentions), 1)
        by_mentions = _with_none(by_mentions, min(PASSING_MENTION * usual_mention, _outstanding(by_mentions)))
        first, anchor = _with_none(first, _outstanding(first)), _with_none(anchor, _outstanding(anchor))
        Y = np.column_stack([Y, ~Y.any(axis=1)])
    first, anchor = first + by_mentions, anchor + by_mentions
    known = Y / np.maximum(Y.sum(axis=1, keepdims=True), 1)
    size_weight = (1 - trust) * SIZE_WEIGHT_WITHOUT_LABELS / categories**0.5 + trust * SIZE_WEIGHT_WITH_LABELS

    def settle(anchor: Dense) -> Dense:
        scores = first
        for _ in range(ROUNDS):
            members = softmax(SHARPNESS * scores, axis=1)
            members[rows] = known
            votes = VOTE_WEIGHT * trust * (neighbourhood.links @ members)
            sizes = size_weight * np.log(members.mean(axis=0) + 1e-4)
            sizes[categories:] = sizes[:categories].mean()  # a large share of none would swallow the rest
            scores = anchor + _likeness_to_centroids(neighbourhood, members, rows) + votes + sizes
        return scores

    scores = settle(anchor)
    if _agreement(first, scores) < LEAST_AGREEMENT:  # the documents group by something else
        scores = settle(FIRM_ANCHOR * anchor)

    best = scores.argmax(axis=1)[:, np.newaxis] == np.arange(scores.shape[1])
    if rule.single:
        return Guesses(best, softmax(scores, axis=1).max(axis=1))
    best, scores = best[:, :categories], scores[:, :categories]
    further = _like_members(scores, best) & best.any(axis=1, keepdims=True)
    return Guesses(best | further, np.ones(len(best), np.float32))


def _agreement(first: Dense, last: Dense) -> float:
    """How far the last best categories follow the first scores: 0 by chance, and 1 if none has changed."""
    leads = first - first.mean(axis=1, keepdims=True)
    possible = leads.max(axis=1).sum()
    return float(leads[np.arange(len(leads)), last.argmax(axis=1)].sum() / possible) if possible > 0 else 1.0


def _likeness_to_centroids(neighbourhood: Neighbourhood, members: Dense, labelled: Rows) -> Dense:
    weights = members.copy()
    weights[labelled] *= LABEL_WEIGHT
    cosines = neighbourhood.vectors @ unit(weights.T @ neighbourhood.vectors).T
    outsiders = 1 - members
    background = (outsiders * cosines).sum(axis=0) / np.maximum(outsiders.sum(axis=0), 1)
    own = _scaled(cosines - background)
    return (1 - NEIGHBOUR_SHARE) * own + NEIGHBOUR_SHARE * (neighbourhood.links @ own)


def _with_none(scores: Dense, level: float) -> Dense:
    """With a last column for "none of them", which wins where no category reaches ``level``."""
    return np.column_stack([scores, np.full(len(scores), level, np.float32)])


def _outstanding(scores: Dense) -> float:
    return float(scores.mean() + NONE_LEVEL * scores.std())


def _like_members(scores: Dense, best: Labels) -> Labels:
    """Where a score is nearer to those of the category's own documents than to those of the others."""
    inside = (scores * best).sum(axis=0) / np.maximum(best.sum(axis=0), 1)
    outside = (scores * ~best).sum(axis=0) / np.maximum((~best).sum(axis=0), 1)
    return (scores > outside + FURTHER_LABEL * (inside - outside)) & best.any(axis=0)


def _scaled(scores: NDArray[np.floating]) -> Dense:
    """With a spread of 1 between a document's categories, or for one category between the documents."""
    spread = (scores - scores.mean(axis=1, keepdims=True)).std() if scores.shape[1] > 1 else scores.std()
    return (scores / max(spread, 1e-6)).astype(np.float32)
