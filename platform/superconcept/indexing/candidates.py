"""A text's candidate subjects, and the scores that each source of evidence gives concepts."""

from typing import NamedTuple

import numpy as np
from numba import njit

from superconcept.features.kernels import Cells
from superconcept.indexing import rows
from superconcept.indexing.precedents import Precedents, nearest_documents
from superconcept.indexing.reading import Reading
from superconcept.indexing.thesaurus import Links, Wordings, coverage

# These sizes trade time for accuracy. Doubling them all gained 0.2 points of F1 in development.
_SCORED = 100  # concepts that keep their score from a source; for the others it counts as 0
_CLOSEST = 8  # neighbours that have a vote of their own
_LIKELIEST = 12  # concepts, by a first guess, that lend their score to the concepts linked to them
_BY_MENTIONS, _BY_WORDING, _BY_VOTES, _BY_LINEAR = 100, 15, 50, 40  # candidates from each source
_BY_ASSOCIATIONS, _BY_COMPANIONS, _BY_CHILDREN = 15, 15, 8
_LEAST_WORDING = 0.5  # less did worse on Finnish titles


class Sources(NamedTuple):
    """All that proposes and describes candidates."""

    links: Links
    wordings: Wordings
    precedents: Precedents


class Scores(NamedTuple):
    """Each is texts x concepts, with the greatest first, but for ``neighbours``, which has documents."""

    mentions: Cells
    wording: Cells  # how much of one of its labels the text has
    neighbours: Cells
    votes: Cells  # the share of the neighbours that have the subject, weighed by similarity
    closest_votes: Cells
    linear: Cells
    associations: Cells
    likeliest: Cells
    companions: Cells  # this and the next three are what the likeliest concepts lend to others
    children: Cells
    parents: Cells
    related: Cells
    mentioned_children: Cells


@njit(cache=True, nogil=True)
def score_concepts(sources: Sources, reading: Reading, vectors: Cells) -> Scores:
    links, wordings, precedents = sources
    size, most = len(links.parents.starts) - 1, np.int64(_SCORED)
    neighbours = nearest_documents(vectors, precedents.postings, len(precedents.subjects.starts) - 1)
    closest = rows.leading(neighbours, np.int64(_CLOSEST))
    votes = rows.product(rows.shares(neighbours, np.int64(2)), precedents.subjects, size, most)
    linear = rows.product(vectors, precedents.weights, size, most)

    # The first guess adds three rough probabilities: by mention, by vote and by linear model.
    mentioned = Cells(
        np.empty_like(reading.mentions.values), reading.mentions.columns, reading.mentions.starts
    )
    for cell, concept in enumerate(mentioned.columns):
        mentioned.values[cell] = precedents.record.mention_precision[concept]
    by_linear = Cells(np.empty_like(linear.values), linear.columns, linear.starts)
    for cell, score in enumerate(linear.values):
        by_linear.values[cell] = score * score / 2
    guess = rows.summed(rows.joined(rows.joined(votes, mentioned), by_linear))
    likeliest = rows.greatest(guess, np.int64(_LIKELIEST))
    return Scores(
        mentions=rows.greatest(reading.mentions, size),
        wording=coverage(wordings, reading.features),
        neighbours=neighbours,
        votes=votes,
        closest_votes=rows.product(rows.shares(closest, np.int64(3)), precedents.subjects, size, most),
        linear=linear,
        associations=rows.product(vectors, precedents.associations, size, most),
        likeliest=likeliest,
        companions=rows.product(likeliest, precedents.companions, size, most),
        children=rows.product(likeliest, links.parents, size, most),
        parents=rows.product(likeliest, links.children, size, most),
        related=rows.product(likeliest, links.related, size, most),
        mentioned_children=rows.product(mentioned, links.parents, size, most),
    )


@njit(cache=True, nogil=True)
def propose(scores: Scores, has_precedents: bool) -> Cells:
    """Texts x concepts: the candidates. Without labelled documents, only what the text itself names."""
    wordings = rows.leading(scores.wording, np.int64(_BY_WORDING))
    proposed = rows.selected(wordings, wordings.values >= _LEAST_WORDING)
    proposed = rows.joined(proposed, rows.leading(scores.mentions, np.int64(_BY_MENTIONS)))
    if has_precedents:
        for source, most in (
            (scores.votes, _BY_VOTES),
            (scores.linear, _BY_LINEAR),
            (scores.associations, _BY_ASSOCIATIONS),
            (scores.companions, _BY_COMPANIONS),
            (scores.children, _BY_CHILDREN),
        ):
            proposed = rows.joined(proposed, rows.leading(source, np.int64(most)))
    return rows.distinct(proposed)
