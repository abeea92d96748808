"""What each cluster is about."""

from itertools import pairwise

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.sparse import csr_array

from superconcept.evaluation.dataset import Dataset
from superconcept.features.space import ConceptSpace
from superconcept.features.spheres import membership
from superconcept.features.weighting import Counts, document_frequency

_DESCRIBING = 5  # concepts or terms for each cluster


def describe(data: Dataset, concepts: dict[str, Counts], clusters: NDArray) -> pd.DataFrame:
    """Each cluster's size, its concepts and word stems that mark it best, and its commonest label."""
    members = membership(clusters, clusters.max() + 1).tocsr()
    sizes = np.bincount(clusters)
    table = pd.DataFrame({"cluster": np.arange(len(sizes)), "documents": sizes})
    if concepts:
        found = [(data.spaces[name], _markers(members, counts.whole)) for name, counts in concepts.items()]
        table["concepts"] = [
            _unrelated([(space, ranked[c]) for space, ranked in found]) for c in table["cluster"]
        ]
    stems = _markers(members, data.counts.words.whole)
    table["terms"] = [[data.counts.terms[term] for _, term in ranked[:_DESCRIBING]] for ranked in stems]
    labelled = pd.DataFrame({"cluster": clusters, "label": data.labels}).explode("label").dropna()
    if len(labelled):
        top = labelled.value_counts().reset_index().drop_duplicates("cluster").set_index("cluster")
        table["label"], table["label_share"] = top["label"], top["count"] / table["documents"]
    return table[sizes > 0].reset_index(drop=True)


def _markers(members: csr_array, counts: csr_array) -> list[list[tuple[float, int]]]:
    """For each cluster, the features whose presence best predicts it, as (F1, column), best first.

    A feature that is no commoner inside the cluster than outside is left out.
    """
    inside, everywhere = members @ counts.sign(), document_frequency(counts)
    ranked = []
    for size, (start, end) in zip(np.diff(members.indptr), pairwise(inside.indptr), strict=True):
        columns, hits = inside.indices[start:end], inside.data[start:end]
        f1 = 2 * hits / (size + everywhere[columns]) * (hits * counts.shape[0] > size * everywhere[columns])
        best = np.lexsort((columns, -f1))[: 10 * _DESCRIBING]
        ranked.append([(float(f1[at]), int(columns[at])) for at in best if f1[at] > 0])
    return ranked


def _unrelated(candidates: list[tuple[ConceptSpace, list[tuple[float, int]]]]) -> list[str]:
    """The best few concepts' names, passing over any that is above one already taken."""
    kept = []
    for space, ranked in candidates:
        covered: set[int] = set()
        # Of equals, the one with more above it is the more specific.
        for f1, concept in sorted(ranked, key=lambda pair: (-pair[0], -len(space.distances(pair[1])))):
            if concept not in covered:
                kept.append((f1, space.names[concept]))
                covered.update(space.distances(concept))
    return list(dict.fromkeys(name for _, name in sorted(kept, key=lambda pair: -pair[0])))[:_DESCRIBING]
