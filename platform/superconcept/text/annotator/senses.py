"""Settling which of several concepts a shared label means."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from superconcept.core.ontology import Hierarchy, Ontology
from superconcept.text.annotator.phrases import Shared

_FURTHEST = 12  # steps; links beyond it say too little to be worth storing
_CANDIDATES = 200_000  # weighed at a time, to bound memory


class Kin(NamedTuple):
    """For each concept, the superconcepts and related concepts through which it can meet another.

    A link's strength falls with its distance and with the share of the ontology that meets at its end, so
    that a common root counts for nothing.
    """

    links_at: NDArray[np.int32]
    meeting: NDArray[np.int32]
    strength: NDArray[np.uint8]


def kin_of(ontology: Ontology, hierarchy: Hierarchy, shared: Shared) -> Kin:
    """Only the links that can bear on a shared label."""
    size = len(ontology.concepts)
    position = {concept.id: index for index, concept in enumerate(ontology.concepts)}
    related = [
        (position[c.id], position[o]) for c in ontology.concepts for _, o in c.related if o in position
    ]
    sources, targets = np.array(related, dtype=np.int32).reshape(-1, 2).T
    near = hierarchy.distance <= _FURTHEST
    below = np.concatenate([hierarchy.below[near], sources])
    above = np.concatenate([hierarchy.above[near], targets])
    distance = np.concatenate([hierarchy.distance[near], np.ones_like(sources)])

    share = np.minimum(np.bincount(hierarchy.above, minlength=size)[above] / max(size, 1), 1)
    rarity = -np.log(share) / np.log(max(size, 2))
    strength = np.round(255 * np.sqrt(rarity) / (1 + distance / 2)).astype(np.uint8)
    useful = np.zeros(size, dtype=bool)
    useful[above[np.isin(below, shared.concepts)]] = True
    kept = np.flatnonzero(useful[above] & (strength > 0))
    kept = kept[np.argsort(below[kept], kind="stable")]
    links_at = np.searchsorted(below[kept], np.arange(size + 1)).astype(np.int32)
    return Kin(links_at, above[kept].astype(np.int32), strength[kept])


def _expand(bounds: np.ndarray, rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Every entry of the given rows of a ragged array: its index among ``rows``, and its own index."""
    starts, sizes = bounds[rows], bounds[rows + 1] - bounds[rows]
    source = np.repeat(np.arange(len(rows)), sizes)
    return source, np.arange(len(source)) + (starts - (np.cumsum(sizes) - sizes))[source]


def settled(sense: np.ndarray, document: np.ndarray, shared: Shared, kin: Kin) -> NDArray[np.int32]:
    """The concept of each mention. A shared label means one thing throughout a document.

    It is the candidate with the closest tie to the document's unambiguous concepts, or the first if they
    are level. All sums are of integers, so the result cannot depend on the other documents.
    """
    size = len(kin.links_at) - 1
    doubtful = sense >= size
    if not doubtful.any():
        return sense
    sets = len(shared.concepts_at) - 1
    questions, question_of = np.unique(
        document[doubtful] * sets + sense[doubtful] - size, return_inverse=True
    )
    asked_in, asked = np.divmod(questions, sets)

    witness = ~doubtful & np.isin(document, asked_in)
    seen_in, seen = np.divmod(np.unique(document[witness] * size + sense[witness]), size)
    source, link = _expand(kin.links_at, seen)
    places, place_of = np.unique(seen_in[source] * size + kin.meeting[link], return_inverse=True)
    support = np.append(np.bincount(place_of, kin.strength[link]), 0)
    places = np.append(places, np.iinfo(np.int64).max)

    answers = np.empty(len(questions), dtype=np.int32)
    candidates = np.cumsum(shared.concepts_at[asked + 1] - shared.concepts_at[asked])
    for part in np.split(np.arange(len(asked)), np.flatnonzero(np.diff(candidates // _CANDIDATES)) + 1):
        question, member = _expand(shared.concepts_at, asked[part])
        candidate, link = _expand(kin.links_at, shared.concepts[member])
        wanted = asked_in[part][question[candidate]] * size + kin.meeting[link]
        place = np.searchsorted(places, wanted)
        score = np.zeros(len(member))
        np.maximum.at(score, candidate, (places[place] == wanted) * support[place] * kin.strength[link])
        ranking = np.lexsort((-score, question))
        answers[part] = shared.concepts[member[ranking[np.searchsorted(question, np.arange(len(part)))]]]
    concepts = sense.copy()
    concepts[doubtful] = answers[question_of]
    return concepts
