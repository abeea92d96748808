"""A sparse linear SVM for each subject, trained only on the documents where it could be taken for a label.

Training every subject on every document, as ``classifiers.linear`` does, takes subjects x documents steps.
Most of those documents are plainly negative and move no weight, so each subject gets its own few.
"""

from typing import Any

import numpy as np
from numba import njit

from superconcept.core.parallel import in_threads
from superconcept.features.kernels import Cells
from superconcept.indexing import rows

_COST = 0.5  # did better than 1 and 2 on development documents
# These three save time, and were tried more generously along with the sizes in candidates.py.
_SUBJECTS_PER_FEATURE = 500
_EPOCHS = 4
_SMALLEST_WEIGHT = 0.07
_SUBJECTS_PER_TASK = 1_000


def fit_subject_weights(vectors: Cells, examples: Cells, width: int) -> Cells:
    """Features x subjects. A text's product with it is about 0 for a plain no, and 2 for a plain yes.

    ``examples`` is subjects x documents: 1 for a positive example, and -1 for a negative one.
    """
    squares = np.bincount(rows.row_numbers(vectors), vectors.values**2, len(vectors.starts) - 1)
    subjects = np.arange(len(examples.starts) - 1)

    def fit(first: int) -> Cells:
        own = rows.taken(examples, subjects[first : first + _SUBJECTS_PER_TASK])
        return _descend(vectors, squares, own, width, _COST, _EPOCHS, _SMALLEST_WEIGHT)

    parts = in_threads(fit, range(0, len(subjects), _SUBJECTS_PER_TASK))
    weights = rows.transposed(rows.stacked(list(parts)), width)
    strongest = rows.greatest(rows.with_values(weights, np.abs(weights.values)), _SUBJECTS_PER_FEATURE)
    return rows.with_values(strongest, rows.values_at(weights, strongest, len(subjects)))


@njit(cache=True, nogil=True, fastmath=True)
def _descend(
    vectors: Cells, squares: Any, examples: Cells, width: int, cost: float, epochs: int, smallest: float
) -> Cells:
    """Subjects x features, by dual coordinate descent on the squared hinge loss with the bias held at -1."""
    values, columns, bounds = vectors.values, vectors.columns.view(np.uint32), vectors.starts.view(np.uint64)
    weights, duals = np.zeros(width, np.float32), np.zeros(len(examples.values), np.float32)
    kept_values, kept_columns = np.empty(width, np.float32), np.empty(width, np.int32)
    starts, size = np.zeros_like(examples.starts), 0
    for subject in range(len(starts) - 1):
        order = np.arange(examples.starts[subject], examples.starts[subject + 1])
        np.random.seed(0)  # numba's own generator, of which each thread has one
        for _ in range(epochs if len(order) else 0):
            np.random.shuffle(order)
            for example in order:
                row, sign = examples.columns[example], examples.values[example]
                score = np.float32(-1)
                for cell in range(bounds[row], bounds[row + 1]):
                    score += weights[columns[cell]] * values[cell]
                gradient = sign * score - 1 + duals[example] * 0.5 / cost
                change = np.float32(max(-gradient / (squares[row] + 0.5 / cost), -duals[example]))
                if change != 0:
                    duals[example] += change
                    for cell in range(bounds[row], bounds[row + 1]):
                        weights[columns[cell]] += sign * change * values[cell]

        if size + width > len(kept_values):
            kept_values = np.concatenate((kept_values, kept_values))
            kept_columns = np.concatenate((kept_columns, kept_columns))
        for example in order:
            row = examples.columns[example]
            for cell in range(bounds[row], bounds[row + 1]):
                if abs(weights[columns[cell]]) > smallest:
                    kept_values[size], kept_columns[size] = weights[columns[cell]], columns[cell]
                    size += 1
                weights[columns[cell]] = 0
        starts[subject + 1] = size
    return Cells(kept_values[:size].copy(), kept_columns[:size].copy(), starts)
