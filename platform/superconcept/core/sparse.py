"""Making a sparse matrix of arrays that are known to be sound."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array


def csr_of(values: NDArray, columns: NDArray, starts: NDArray, width: int) -> csr_array:
    """A CSR matrix without SciPy's checks, which for one short text take longer than all the work."""
    index = np.int32 if starts[-1] < 2**31 else np.int64
    matrix = csr_array.__new__(csr_array)
    vars(matrix).update(vars(_empty(len(starts) - 1, width)))
    matrix.data = values
    matrix.indices, matrix.indptr = columns.astype(index, copy=False), starts.astype(index, copy=False)
    return matrix


@lru_cache(512)
def _empty(height: int, width: int) -> csr_array:
    matrix = csr_array((height, width))
    del matrix.indptr  # it is replaced anyway, and a tall matrix's would be kept for nothing
    return matrix
