"""Deciding which of several concepts a shared label means."""

from typing import NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray

from superconcept.core.ontology import Hierarchy, Ontology
from superconcept.text.annotator.phrases import Shared
from superconcept.text.kernels import kernel

_FURTHEST = 12  # steps; links beyond it say too little to be worth storing


class Relatives(NamedTuple):
    """For each concept, the superconcepts and related concepts through which it can meet another.

    A link's strength falls with its distance and with the share of the ontology that meets at its end, so
    that a common root counts for nothing.
    """

    links_at: NDArray[np.int32]
    meeting: NDArray[np.int32]
    strength: NDArray[np.uint8]


def find_relatives(ontology: Ontology, hierarchy: Hierarchy, shared: Shared) -> Relatives:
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
    return Relatives(links_at, above[kept].astype(np.int32), strength[kept])


@njit(cache=True, nogil=True)
def disambiguate(
    sense: np.ndarray, is_evidence: np.ndarray, offsets: np.ndarray, shared: Shared, relatives: Relatives
) -> np.ndarray:
    """The concept of each mention. A shared label means one thing throughout a document.

    It is the candidate with the closest tie to the unambiguous concepts among those of the document's
    mentions that are evidence, or the first candidate if they are level.
    """
    links_at, meeting, strength = relatives
    size, concept = len(links_at) - 1, sense.copy()
    if not len(sense) or sense.max() < size:
        return concept
    support = np.zeros(size, np.int32)  # how strongly the document's concepts meet at each concept
    # By sense: the last document, from 1, in which it was counted or decided, and the decision.
    seen_in = np.zeros(size + len(shared.concepts_at), np.int32)
    decision = np.empty(len(seen_in), np.int32)
    for document in range(1, len(offsets)):
        first, end = offsets[document - 1], offsets[document]
        if first == end or sense[first:end].max() < size:
            continue
        for mention in range(first, end):
            known = sense[mention]
            if known < size and is_evidence[mention] and seen_in[known] != document:
                seen_in[known] = document
                for link in range(links_at[known], links_at[known + 1]):
                    support[meeting[link]] += strength[link]
        for mention in range(first, end):
            label = sense[mention]
            if label >= size:
                if seen_in[label] != document:
                    seen_in[label], decision[label] = (
                        document,
                        _closest(label - size, support, shared, relatives),
                    )
                concept[mention] = decision[label]
        for known in sense[first:end]:
            if known < size:
                for link in range(links_at[known], links_at[known + 1]):
                    support[meeting[link]] = 0
    return concept


@kernel
def _closest(label: int, support: np.ndarray, shared: Shared, relatives: Relatives) -> int:
    """Of the concepts that share a label, the first with the strongest link to a well-supported concept."""
    best, best_score = shared.concepts[shared.concepts_at[label]], 0
    for member in range(shared.concepts_at[label], shared.concepts_at[label + 1]):
        candidate = shared.concepts[member]
        for link in range(relatives.links_at[candidate], relatives.links_at[candidate + 1]):
            score = np.int64(support[relatives.meeting[link]]) * relatives.strength[link]
            if score > best_score:
                best, best_score = candidate, score
    return best
