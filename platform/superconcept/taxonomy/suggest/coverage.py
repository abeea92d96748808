"""How high an ontology's words stand when statistics rank a category's lexicon."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import sparse

from superconcept.core.corpus import Document
from superconcept.core.errors import InvalidInput, NotFound, listing
from superconcept.core.ontology import Ontology
from superconcept.core.split import is_training
from superconcept.features.ranking import Columns, presence, ranking
from superconcept.text.annotator.annotator import Annotator
from superconcept.text.terms import count_terms
from superconcept.text.tokens import tokenize

METHODS = ("chi2", "mi")


def training_documents(documents: Iterable[Document], category: str | None = None) -> list[Document]:
    """The labelled training documents. It is an error if none has a label, or none has ``category``."""
    training = [document for document in documents if document.labelled and is_training(document.split)]
    categories = sorted({label for document in training for label in document.labels})
    if not categories:
        raise InvalidInput("No training document has a label. Label some, or load a column of labels.")
    if category is not None and category not in categories:
        raise NotFound(
            f"No training document is labelled {category!r}. The categories are {listing(categories, 25)}."
        )
    return training


@dataclass(frozen=True)
class Bag:
    """Which documents hold which words: in lower case, unstemmed, without stop words and numbers."""

    words: list[str]
    present: sparse.csr_array
    language: str

    @classmethod
    def of(cls, texts: list[str], language: str = "en", stop_words: Iterable[str] | None = None) -> "Bag":
        terms = count_terms(tokenize(texts), language, stemmer=None, stop_words=stop_words)
        kept = [column for column, word in enumerate(terms.names) if any(map(str.isalpha, word))]
        return cls([terms.names[column] for column in kept], presence(terms.counts[:, kept]), language)

    def columns_by_concept(self, ontology: Ontology) -> list[list[int]]:
        """For each concept, the columns of its labels' words, in the order in which they are written."""
        tokens = tokenize([" ".join(concept.synonyms) for concept in ontology.concepts])
        terms = count_terms(tokens, self.language, stemmer=None, stop_words=())
        column = {word: index for index, word in enumerate(self.words)}
        ours = np.array([*(column.get(name, -1) for name in terms.names), -1])
        found = ours[terms.column_of_word[tokens.word]].tolist()
        spans = pairwise(tokens.offsets.tolist())
        return [[c for c in dict.fromkeys(found[first:stop]) if c >= 0] for first, stop in spans]


def ranked_lexicon(present: sparse.csr_array, held: NDArray[np.bool_], method: str) -> Columns:
    """The columns that occur in the category's documents, from best to worst by ``"chi2"`` or ``"mi"``."""
    lexicon = np.flatnonzero(present[held].sum(axis=0))
    return lexicon[ranking(present[:, lexicon], held[:, None], method)[0]]


def curves(bag: Bag, held: NDArray[np.bool_], ontology: Ontology) -> pd.DataFrame:
    """One row for each ``method`` and ``rank``: the ``word``, whether it is ``in_ontology``, and how many
    words of the ontology are ``covered`` down to that rank."""
    wanted = np.zeros(len(bag.words), dtype=bool)
    wanted[[column for columns in bag.columns_by_concept(ontology) for column in columns]] = True
    frames = []
    for method in METHODS:
        order = ranked_lexicon(bag.present, held, method)
        columns = {
            "method": method,
            "rank": np.arange(1, len(order) + 1),
            "word": [bag.words[column] for column in order],
            "in_ontology": wanted[order],
            "covered": wanted[order].cumsum(),
        }
        frames.append(pd.DataFrame(columns))
    return pd.concat(frames, ignore_index=True)


def coverage(
    documents: Iterable[Document], ontology: Ontology, annotator: Annotator, category: str
) -> pd.DataFrame:
    """The ``curves`` of one category, from training documents only. A phrase counts as its single words.

    ``is_label`` says whether a word is matched by itself, as it must be for ``suggest`` to pass over it.
    """
    training = training_documents(documents, category)
    bag = Bag.of([document.text for document in training], ontology.language)
    table = curves(bag, np.array([category in document.labels for document in training]), ontology)
    words = table["word"].unique().tolist()
    matched = [word for word, mentions in zip(words, annotator.find(words), strict=True) if mentions]
    return table.assign(is_label=table["word"].isin(matched))
