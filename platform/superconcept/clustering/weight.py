"""How much the concepts weigh beside the words, chosen without labels.

Concepts that fit a corpus lead to clusters that are, at a modest weight, as tight in the words' own
space as the words' clusters are. Those that do not fit pull documents together which share nothing else.
"""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array, diags_array

from superconcept.clustering.kmeans import cluster, latent
from superconcept.features.spheres import Vectors, membership

# All were set on the training documents of OHSUMED, Reuters, LitCovid and AG News, with MeSH and STW.
HALF_TRUSTED = 10  # distinct concepts in a document
TRIAL_WEIGHT = 0.4
COHESION_KEPT, WEIGHTS = (0.95, 0.99), (0.3, 1.0)  # the weight follows the share in a straight line
LEAST_DOCUMENTS, MOST_DOCUMENTS = 1_000, 4_000  # on fewer, cohesion varies too much from start to start
REPEATS = 4


def by_evidence(block: csr_array, mentions: csr_array) -> csr_array:
    """Shorten the rows that rest on fewer concepts than the median document's, and lengthen the others."""
    found = np.diff(mentions.indptr)
    if not found.any():
        return block
    trust = found / (found + HALF_TRUSTED)
    return (diags_array((trust / np.median(trust[found > 0])).astype(np.float32)) @ block).tocsr()


def choose_weight(words: Sequence[csr_array], concepts: Sequence[csr_array], k: int, seed: int) -> float:
    """Try the concepts at a modest weight, and see how much cohesion among the words the clusters keep."""
    documents = concepts[0].shape[0]
    if documents < LEAST_DOCUMENTS:
        return WEIGHTS[-1]
    rows = np.sort(np.random.default_rng(seed).permutation(documents)[: max(MOST_DOCUMENTS, 10 * k)])
    words, concepts = [part[rows] for part in words], [part[rows] for part in concepts]
    vectors = latent(words, k, seed)

    def cohesion(blocks: Sequence[csr_array]) -> float:
        return float(
            np.mean([_cohesion(vectors, one, k) for one in cluster(blocks, k, REPEATS, seed).clusters])
        )

    kept = cohesion([*words, *(TRIAL_WEIGHT * part for part in concepts)]) / max(cohesion(words), 1e-9)
    return round(float(np.interp(kept, COHESION_KEPT, WEIGHTS)), 2)


def _cohesion(vectors: Vectors, clusters: np.ndarray, k: int) -> float:
    """The mean cosine between a document and its cluster's centre, less that with the centre of all."""
    within = np.linalg.norm(membership(clusters, k) @ vectors, axis=1).sum()
    return float(within - np.linalg.norm(vectors.sum(axis=0))) / len(vectors)
