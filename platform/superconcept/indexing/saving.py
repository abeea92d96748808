"""A scorer as arrays for the model file, and back.

Compiled code checks no index, so a scorer that is read is checked once here.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from superconcept.core.errors import InvalidInput
from superconcept.features.kernels import Cells
from superconcept.indexing.candidates import Sources
from superconcept.indexing.forest import Forest
from superconcept.indexing.precedents import Precedents, SubjectRecord
from superconcept.indexing.ranker import Ranker
from superconcept.indexing.scorer import Scorer
from superconcept.indexing.signals import SIGNALS
from superconcept.indexing.thesaurus import Links, Wordings
from superconcept.indexing.vectors import Vocabulary

METHOD_VERSION = 1  # goes up when a feature's key or a signal changes its meaning


def scorer_state(scorer: Scorer) -> dict[str, Any]:
    """Named tuples are saved as lists of their fields."""
    return {
        "method": METHOD_VERSION,
        "vocabulary": scorer.vocabulary,
        "ranker": scorer.ranker,
        **scorer.sources._asdict(),
    }


def scorer_from_state(state: dict[str, Any], concepts: int, documents: int) -> Scorer:
    """Raises ValueError where the arrays do not fit one another."""
    if state["method"] != METHOD_VERSION:
        raise InvalidInput("This indexer was trained by a later release. Upgrade superconcept to open it.")
    vocabulary = Vocabulary(*state["vocabulary"])
    features = len(vocabulary.keys)
    subjects, postings, weights, associations, companions, record = state["precedents"]
    _require(len(vocabulary.idf) == features + 1 and all(len(own) == concepts for own in record))
    precedents = Precedents(
        _cells(subjects, documents, concepts),
        _cells(postings, features, documents),
        _cells(weights, features, concepts),
        _cells(associations, features, concepts),
        _cells(companions, concepts, concepts),
        SubjectRecord(*record),
    )
    links = Links(*(_cells(own, concepts, concepts) for own in state["links"]))
    sources = Sources(links, _wordings(concepts, *state["wordings"]), precedents)
    return Scorer(vocabulary, sources, _ranker(*state["ranker"]))


def _wordings(concepts: int, keys: NDArray, shares: list[NDArray], concept: NDArray) -> Wordings:
    _require(_are_below(concept, concepts))
    return Wordings(keys, _cells(shares, len(keys), len(concept)), concept)


def _ranker(weights: NDArray, nodes: list[NDArray] | None) -> Ranker:
    _require(len(weights) == len(SIGNALS))
    if nodes is None:
        return Ranker(weights, None)
    forest = Forest(*nodes)
    size = len(forest.signal)
    _require(all(len(part) == size for part in (forest.threshold, forest.left, forest.right, forest.value)))
    _require(_are_below(forest.signal + 1, len(SIGNALS) + 1))
    _require(all(_are_below(part, size) for part in (forest.left, forest.right, forest.roots[:-1])))
    _require(forest.roots[-1] == size)
    return Ranker(weights, forest)


def _cells(arrays: list[NDArray], height: int, width: int) -> Cells:
    values, columns, starts = arrays
    _require((values.dtype, columns.dtype, starts.dtype) == (np.float32, np.int32, np.int64))
    _require(len(starts) == height + 1 and starts[0] == 0 and starts[-1] == len(values) == len(columns))
    _require(bool((np.diff(starts) >= 0).all()) and _are_below(columns, width))
    return Cells(values, columns, starts)


def _are_below(numbers: NDArray, limit: int) -> bool:
    return bool(((numbers >= 0) & (numbers < limit)).all())


def _require(holds: bool) -> None:
    if not holds:
        raise ValueError("the indexer's arrays do not fit one another")
