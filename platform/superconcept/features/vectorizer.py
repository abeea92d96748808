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
from superconcept.core.errors import InvalidInput
from superconcept.core.options.classification import FeatureOptions
from superconcept.core.options.declaring import declared
from superconcept.features.blocks.base import Block, Context
from superconcept.features.blocks.choosing import concept_blocks, optional_blocks, weighting_of, word_blocks
from superconcept.features.featurizer import Featurizer, read_texts
from superconcept.features.selection import indicator
from superconcept.features.space import ConceptSpace


class ConceptVectorizer(TransformerMixin, BaseEstimator, auto_wrap_output_keys=None):  # type: ignore[call-arg]
    """Texts to a sparse matrix: a block of stemmed terms, then a block of concepts for each ontology.

    Get one from ``kb.vectorizer``. It holds plain data, so it clones, pickles and needs no server. The
    columns are the terms and concepts that occur in the texts given to ``fit``. Like scikit-learn's own
    vectorizers, it gives a sparse matrix whatever ``transform_output`` says.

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
    negation : "together" or "apart"
        Whether negated mentions count like the others, or have columns of their own.
    bigrams, characters : bool
        Add a block of pairs of words, or of parts of words.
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
        negation: str = "together",
        bigrams: bool = False,
        characters: bool = False,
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
        self.negation = negation
        self.bigrams = bigrams
        self.characters = characters
        self.relevance = relevance
        self.selection = selection
        self.k = k
        self.language = language

    def checked_blocks(self) -> tuple[list[Block], Context]:
        """The blocks that the options ask for. A wrong option is an error."""
        spaces = self.ontologies
        if not (isinstance(spaces, tuple | list) and all(isinstance(one, ConceptSpace) for one in spaces)):
            raise InvalidInput(
                f"{spaces!r:.60} is no loaded ontology. Load it with kb.load_ontology, and get the "
                "vectorizer from kb.vectorizer."
            )
        parameters = self.get_params(deep=False)
        options = FeatureOptions.of({name: parameters[name] for name in declared(FeatureOptions)})
        words = [] if options.features == "concepts" else word_blocks() + optional_blocks(options)
        concepts = concept_blocks(options, spaces, {space.name: self.depth for space in spaces})
        language = self.language or (spaces[0].language if spaces else "en")
        used = {space.name: space for space in spaces if concepts}
        return words + concepts, Context(weighting_of(options), used, language)

    def fit(self, X: Iterable[str], y: Any = None) -> Self:
        """Learn the columns and their weights from some texts. Only selection and relevance use ``y``."""
        self.fit_transform(X, y)
        return self

    def fit_transform(self, X: Iterable[str], y: Any = None) -> csr_matrix:
        """``fit`` and ``transform`` in one, reading each text once."""
        blocks, context = self.checked_blocks()
        supervised = y is not None and (context.weighting.selection or context.weighting.relevance)
        Y = indicator(y)[1] if supervised else None
        self.language_ = context.language
        self.featurizer_, matrix = Featurizer.fit(blocks, context, read_texts(X, blocks, context), Y)
        if not matrix.shape[1]:
            raise InvalidInput("These texts have no terms or concepts to make features of.")
        return _for_scikit_learn(matrix)

    def transform(self, X: Iterable[str]) -> csr_matrix:
        """Texts x the columns that ``fit`` found."""
        check_is_fitted(self, "featurizer_")
        return _for_scikit_learn(self.featurizer_.transform_texts(X))

    def get_feature_names_out(
        self, input_features: Any = None, *, concept_names: bool = False
    ) -> NDArray[np.object_]:
        """A term's stem, and ``ontology:id`` for a concept, or with ``concept_names`` ``ontology:name``."""
        check_is_fitted(self, "featurizer_")
        names = [
            f"{ontology}:{name if concept_names else id}" if ontology else name
            for name, ontology, id in self.featurizer_.columns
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
