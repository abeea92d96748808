"""Terms and concepts for scikit-learn."""

from collections.abc import Iterable
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, csr_matrix
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted

from superconcept.core.depth import Depth
from superconcept.core.errors import SuperconceptError
from superconcept.features.collection import count
from superconcept.features.configuration import Configuration, configure
from superconcept.features.featurizer import Featurizer
from superconcept.features.selection import indicator
from superconcept.features.space import ConceptSpace


class ConceptVectorizer(TransformerMixin, BaseEstimator):
    """Texts to a sparse matrix: a block of stemmed terms, then a block of concepts for each ontology.

    Get one from ``kb.vectorizer``. It holds plain data, so it clones, pickles and needs no server. The
    columns are the terms and concepts that occur in the texts given to ``fit``.

    Parameters
    ----------
    depth : int or "all"
        0 is the concepts found in the text. A superconcept reached by two paths counts once a mention.
    features : "both", "terms" or "concepts"
    weighting : "tfidf", "count" or "binary"
        TF-IDF is sublinear, and each block is normalised apart before they share a row of length 1.
    concept_weight : float
        The weight of each ontology's block, where the terms have 1.
    decay : float
        A superconcept at distance d gets ``decay ** d`` of a mention.
    title_weight : float
        How many times a word before the first newline counts.
    branches : str or sequence of str
        Keep only the concepts in these branches: concepts, or prefixes of tree numbers.
    prune : bool
        Drop a superconcept whose count equals, in every fitted text, that of a concept below it.
    relevance : float
        Multiply a column by this power of its strongest correlation with a class. It needs ``y``.
    selection : "mi", "chi2" or None
        Keep the ``k`` best columns of each block. It needs ``y``.
    language : str or None
        For stems and stop words. By default the first ontology's.
    """

    def __init__(
        self,
        ontologies: tuple[ConceptSpace, ...] = (),
        depth: Depth = 3,
        *,
        features: str = "both",
        weighting: str = "tfidf",
        concept_weight: float = 1.0,
        decay: float = 1.0,
        title_weight: float = 1.0,
        branches: str | Iterable[str] = (),
        prune: bool = False,
        relevance: float = 0.0,
        selection: str | None = None,
        k: int = 1000,
        language: str | None = None,
    ) -> None:
        self.ontologies = ontologies
        self.depth = depth
        self.features = features
        self.weighting = weighting
        self.concept_weight = concept_weight
        self.decay = decay
        self.title_weight = title_weight
        self.branches = branches
        self.prune = prune
        self.relevance = relevance
        self.selection = selection
        self.k = k
        self.language = language

    def configuration(self) -> Configuration:
        """The options, checked."""
        options = self.get_params(deep=False)
        del options["ontologies"], options["language"]
        return configure(self.ontologies, **options)

    def fit(self, X: Iterable[str], y: Any = None) -> Self:
        self.fit_transform(X, y)
        return self

    def fit_transform(self, X: Iterable[str], y: Any = None) -> csr_matrix:
        configuration = self.configuration()
        supervised = y is not None and (configuration.selection or configuration.relevance)
        spaces = {space.name: space for space in self.ontologies if configuration.concept_blocks}
        self.language_ = self.language or (self.ontologies[0].language if self.ontologies else "en")
        counts = count(X, self.language_, spaces.values())
        self.featurizer_, matrix = Featurizer.fit(
            configuration, spaces, counts, indicator(y)[1] if supervised else None
        )
        if not matrix.shape[1]:
            raise SuperconceptError("These texts have no terms or concepts to make features of.")
        return _for_scikit_learn(matrix)

    def transform(self, X: Iterable[str]) -> csr_matrix:
        check_is_fitted(self, "featurizer_")
        return _for_scikit_learn(
            self.featurizer_.transform(count(X, self.language_, self.featurizer_.spaces.values()))
        )

    def get_feature_names_out(self, input_features: Any = None) -> NDArray[np.object_]:
        """A term's stem, or ``ontology:id`` for a concept."""
        check_is_fitted(self, "featurizer_")
        fitted = self.featurizer_
        names = [
            f"{block.ontology}:{fitted.spaces[block.ontology].ids[at]}"
            if block.ontology
            else fitted.terms[at]
            for block, at in fitted.features
        ]
        return np.array(names, dtype=object)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.string, tags.input_tags.two_d_array = True, False
        return tags


def _for_scikit_learn(matrix: csr_array) -> csr_matrix:
    """What scikit-learn's own vectorizers give: sorted indices, and 32-bit ones where they fit."""
    result = csr_matrix((matrix.data, matrix.indices, matrix.indptr), shape=matrix.shape)
    return result.tocsc().tocsr()  # sorts in linear time
