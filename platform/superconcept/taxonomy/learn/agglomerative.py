"""Hierarchical agglomerative clustering by cosine."""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

LINKAGES = ("average", "complete", "single", "ward")
MOST_ROWS = 20_000  # SciPy holds every distance twice: 3.2 GB at this size
_BLOCK = 256


def agglomerate(vectors: csr_array, linkage: str = LINKAGES[0]) -> NDArray[np.int64]:
    """The tree over rows of length 1: node ``rows + i`` has the two children in row ``i``.

    The distance is 1 - cosine, and for Ward's linkage the Euclidean distance between the rows.
    """
    from scipy.cluster import hierarchy

    rows = vectors.shape[0]
    distances, filled, transposed = np.empty(rows * (rows - 1) // 2), 0, vectors.T.tocsr()
    for first in range(0, rows, _BLOCK):
        for row, cosines in enumerate((vectors[first : first + _BLOCK] @ transposed).toarray(), first):
            distances[filled : filled + rows - row - 1] = np.maximum(1 - cosines[row + 1 :], 0)
            filled += rows - row - 1
    if linkage == "ward":
        np.sqrt(distances, out=distances)
    return hierarchy.linkage(distances, linkage)[:, :2].astype(np.int64)
