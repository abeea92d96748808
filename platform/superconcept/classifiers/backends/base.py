"""What every backend does."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from typing import Any, ClassVar, Self, TypeVar

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, eye_array, vstack

from superconcept.core.options.declaring import choice

Labels = NDArray[np.bool_]
Scores = NDArray[np.floating]
Kind = TypeVar("Kind", bound=type["Backend"])
NEVER = -1e6  # the score of a category that no training document has


@dataclass(frozen=True)
class Backend(ABC):
    """A fitted classifier. Its fields are its state: arrays and values that JSON can hold.

    A subclass is a frozen dataclass with a ``name``, ``fit`` and ``scores``, registered with
    ``register_backend``. ``settings`` lists the values that the search tries, the first one first.

    Examples
    --------
    >>> @register_backend
    ... @dataclass(frozen=True)
    ... class Centroids(Backend):
    ...     name = "centroids"
    ...     centres: np.ndarray
    ...     @classmethod
    ...     def fit(cls, X, Y, single, settings):
    ...         return cls(X.T @ (Y / np.maximum(Y.sum(0), 1)))
    ...     def scores(self, X):
    ...         return X @ self.centres
    """

    name: ClassVar[str]
    aliases: ClassVar[tuple[str, ...]] = ()
    settings: ClassVar[Mapping[str, Sequence[Any]]] = {}
    folds: ClassVar[int] = 3  # the most that a search can afford

    @classmethod
    @abstractmethod
    def fit(cls, X: csr_array, Y: Labels, single: bool, settings: Mapping[str, Any]) -> Self:
        """``Y`` is documents x categories, and ``single`` says that each document has one label."""

    @abstractmethod
    def scores(self, X: csr_array) -> Scores:
        """Documents x categories. Above 0, the classifier itself would assign the category."""

    def contributions(self, row: csr_array) -> Scores:
        """The row's cells x categories: by default, what a score loses when that cell alone is emptied."""
        copies = vstack([row] * (row.nnz + 1), format="csr")
        copies.data[np.arange(row.nnz) * (row.nnz + 1)] = 0
        copies.eliminate_zeros()
        scores = self.scores(copies)
        return scores[-1] - scores[:-1]

    def strengths(self, width: int) -> Scores:
        """Features x categories: by default, what each feature alone adds to the score of an empty text."""
        alone = eye_array(width, format="csr", dtype=np.float32)
        return self.scores(alone) - self.scores(csr_array((1, width), dtype=np.float32))

    def state(self) -> dict[str, Any]:
        return {field.name: getattr(self, field.name) for field in fields(self)}


@dataclass(frozen=True)
class Linear(Backend):
    """A backend whose scores are weighted sums, so that each feature's share of one is exact."""

    weights: NDArray[np.float32]  # features x categories
    bias: NDArray[np.float32]

    @classmethod
    def of(cls, weights: NDArray, bias: NDArray, Y: Labels) -> Self:
        """With no chance for a category that no training document has."""
        weights, bias = np.ascontiguousarray(weights, np.float32), bias.astype(np.float32)
        absent = ~Y.any(axis=0)
        weights[:, absent], bias[absent] = 0, NEVER
        return cls(weights, bias)

    @staticmethod
    def inputs(X: csr_array) -> csr_array:
        """What the weights multiply, cell for cell."""
        return X

    def scores(self, X: csr_array) -> Scores:
        return self.inputs(X) @ self.weights + self.bias

    def contributions(self, row: csr_array) -> Scores:
        return self.inputs(row).data[:, None] * self.weights[row.indices]

    def strengths(self, width: int) -> Scores:
        return self.weights


def with_values(X: csr_array, values: NDArray) -> csr_array:
    """A matrix with the same cells and other values."""
    return csr_array((values.astype(np.float32), X.indices, X.indptr), shape=X.shape)


BACKENDS: dict[str, type[Backend]] = {}


def register_backend(backend: Kind) -> Kind:
    """Make a backend known by its name, to ``classifier=`` and to saved models."""
    BACKENDS[backend.name] = backend
    return backend


def backend_named(name: str) -> type[Backend]:
    spellings = BACKENDS | {alias: backend for backend in BACKENDS.values() for alias in backend.aliases}
    return spellings[choice("classifier", name, spellings)]
