"""How well a taxonomy agrees with a reference, beside the same taxonomy with its terms shuffled."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.sparse import csr_array

from superconcept.core.errors import InvalidInput
from superconcept.core.ontology import Hierarchy, Ontology
from superconcept.features.weighting import link_matrix
from superconcept.text.annotator.annotator import Annotator

SHUFFLES = 20
_NEIGHBOURS = 10  # the most that are drawn for one term
_CLOSE = {"siblings": 1, "cousins": 2}  # steps from both terms to a shared superconcept


def concepts_named(annotator: Annotator, terms: list[str]) -> NDArray[np.intp]:
    """The position of the concept that each whole term names, or -1."""
    position = {concept: number for number, concept in enumerate(annotator.concept_ids)}
    found = annotator.find(terms)
    whole = [
        next((position[m.concept] for m in mentions if (m.start, m.end) == (0, len(term))), -1)
        for term, mentions in zip(terms, found, strict=True)
    ]
    return np.array(whole, np.intp)


def score(
    taxonomy: Ontology, hierarchy: Hierarchy, annotator: Annotator, reference: Hierarchy, seed: int = 0
) -> pd.DataFrame:
    """One row for each measure: ``measure``, ``score``, ``shuffled``, ``shuffled_sd`` and ``terms``.

    ``annotator`` finds the reference's concepts. The shared terms are those that name one, and only the
    first term counts for each. A term's neighbours are the other shared terms under the lowest concept
    above it that has any. ``siblings`` and ``cousins`` are the shares of them that meet it within one and
    two steps in the reference, and ``overlap`` is the Jaccard index of their superconcepts there.
    """
    terms = np.array([p for p, concept in enumerate(taxonomy.concepts) if concept.synonyms], np.intp)
    named = concepts_named(annotator, [taxonomy.concepts[p].name for p in terms])
    matched, first = np.unique(named, return_index=True)
    terms, matched = terms[first[matched >= 0]], matched[matched >= 0]
    random = np.random.default_rng(seed)
    own, other, weight = _neighbours(hierarchy, terms, random)
    if not len(own):
        raise InvalidInput(
            f"The two ontologies share {len(terms)} terms, and no two of them have a common superconcept. "
            "Choose a reference on the same subject and in the same language."
        )
    within = {name: link_matrix(reference, steps) for name, steps in _CLOSE.items()}
    above = link_matrix(reference, int(reference.distance.max()))
    sizes = np.diff(above.indptr)

    def measures(concepts: NDArray) -> list[float]:
        left, right = concepts[own], concepts[other]
        close = [_common(links, left, right) > 0 for links in within.values()]
        both = _common(above, left, right)
        return [np.average(m, weights=weight) for m in (*close, both / (sizes[left] + sizes[right] - both))]

    shuffled = np.array([measures(random.permutation(matched)) for _ in range(SHUFFLES)])
    return pd.DataFrame(
        {
            "measure": [*_CLOSE, "overlap"],
            "score": measures(matched),
            "shuffled": shuffled.mean(axis=0),
            "shuffled_sd": shuffled.std(axis=0, ddof=1),
            "terms": len(terms),
        }
    )


def _common(links: csr_array, left: NDArray, right: NDArray) -> NDArray:
    return np.diff(links[left].multiply(links[right]).tocsr().indptr)


def _neighbours(
    hierarchy: Hierarchy, terms: NDArray, random: np.random.Generator
) -> tuple[NDArray, NDArray, NDArray]:
    """Pairs of indices into ``terms``, with weights that make every term count the same."""
    links = link_matrix(hierarchy, int(hierarchy.distance.max()))[terms]
    members = links.tocsc()
    sizes = np.diff(members.indptr)
    pairs = []
    for own, term in enumerate(terms):
        above = links.indices[links.indptr[own] : links.indptr[own + 1]]
        above = above[(sizes[above] > 1) & (above != term)]
        if len(above):
            lowest = above[sizes[above].argmin()]
            others = members.indices[members.indptr[lowest] : members.indptr[lowest + 1]]
            drawn = random.choice(others[others != own], min(_NEIGHBOURS, len(others) - 1), replace=False)
            pairs += [(own, other, len(drawn)) for other in drawn.tolist()]
    left, right, among = np.array(pairs, np.intp).reshape(-1, 3).T
    return left, right, 1 / among
