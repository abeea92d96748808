"""Vectors of length 1: reducing their dimensions, and k-means by cosine."""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

Vectors = NDArray[np.float32]

_CELLS = 4_000_000  # similarities held at a time
_SPARE_AXES = 20
_SETTLED = 0.002  # the share of rows that may still move when k-means stops


def unit(vectors: NDArray) -> Vectors:
    """Each row scaled to length 1. A row of zeros stays so."""
    lengths = np.sqrt(np.einsum("ij,ij->i", vectors, vectors))[:, None]
    return (vectors / np.where(lengths > 1e-9, lengths, np.inf)).astype(np.float32, copy=False)


def reduced(matrix: csr_array, dimensions: int, random: np.random.Generator, passes: int = 3) -> Vectors:
    """The rows in the space of the leading singular vectors (latent semantic analysis), found by
    randomised subspace iteration. There are fewer dimensions where the rank is lower."""
    matrix = matrix.astype(np.float32, copy=False)
    width = min(dimensions + _SPARE_AXES, *matrix.shape)
    basis = random.standard_normal((matrix.shape[0], width), np.float32)
    for _ in range(passes):
        basis = matrix @ (matrix.T @ basis)
        scales, axes = _axes(basis)
        basis = basis @ (axes / scales)
    scales, axes = _axes(matrix.T @ basis)
    return basis @ (axes * scales)[:, :dimensions]


def _axes(tall: Vectors) -> tuple[Vectors, Vectors]:
    """Singular values, largest first, and right singular vectors. The small Gram matrix has both."""
    exact = tall.astype(np.float64)
    squares, axes = np.linalg.eigh(exact.T @ exact)
    order = np.flatnonzero(squares > 1e-11 * squares.max(initial=0))[::-1]
    return np.sqrt(squares[order]).astype(np.float32), axes[:, order].astype(np.float32)


def membership(groups: NDArray, count: int, weights: NDArray | None = None) -> csr_array:
    """Groups x members, holding each member's weight."""
    values = np.ones(len(groups), np.float32) if weights is None else weights.astype(np.float32)
    return csr_array((values, groups, np.arange(len(groups) + 1)), shape=(len(groups), count)).T


def nearest(vectors: Vectors, centres: Vectors) -> NDArray[np.intp]:
    rows = max(1, _CELLS // len(centres))
    blocks = range(0, len(vectors), rows)
    return np.concatenate([(vectors[first : first + rows] @ centres.T).argmax(axis=1) for first in blocks])


def kmeans(
    vectors: Vectors, centres: Vectors, rounds: int, weights: NDArray | None = None
) -> tuple[NDArray[np.intp], Vectors]:
    """Spherical k-means from the given centres. Returns each row's group, and the groups' centres."""
    groups = np.full(len(vectors), -1)
    for _ in range(rounds):
        before, groups = groups, nearest(vectors, centres)
        centres = unit(membership(groups, len(centres), weights) @ vectors)
        if np.count_nonzero(before != groups) <= _SETTLED * len(groups):
            break
    return groups, centres
