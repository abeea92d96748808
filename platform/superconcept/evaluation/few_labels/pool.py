"""The training documents, labelled or not, with all that can be worked out before any label is seen."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy.sparse import csr_array

from superconcept.classifiers.configuration import Configuration
from superconcept.evaluation.dataset import Dataset, Rows
from superconcept.evaluation.few_labels.guessing import Clues
from superconcept.evaluation.few_labels.neighbourhood import Dense, Neighbourhood
from superconcept.evaluation.measures import Labels
from superconcept.evaluation.ties import Tie
from superconcept.features.blocks.base import Weighting
from superconcept.features.blocks.embeddings import Embeddings
from superconcept.features.blocks.terms import Terms
from superconcept.features.blocks.ties import Ties
from superconcept.features.collection import Collection
from superconcept.features.featurizer import Featurizer
from superconcept.features.spheres import unit

MOST_DOCUMENTS = 30_000  # beside the labelled ones; this bounds time and memory
TITLE_WEIGHT = 2.0
WORD_LIKENESS = 0.3  # what sharing words with a description counts, beside 1 for likeness of embeddings


@dataclass(frozen=True)
class Pool:
    """``X``, ``clues`` and ``neighbourhood`` have a row for each of ``rows``, which are the dataset's.

    The categories' descriptions are documents too, with the features ``described`` and labels that are sure.
    """

    rows: Rows
    featurizer: Featurizer
    X: csr_array
    described: csr_array
    described_labels: Labels
    clues: Clues
    neighbourhood: Neighbourhood

    def places_of(self, rows: Rows) -> Rows:
        """Where some of the dataset's rows stand here."""
        order = np.argsort(self.rows)
        return order[np.searchsorted(self.rows, rows, sorter=order)]


def pool_rows(dataset: Dataset, labelled: Rows, unlabelled: Rows) -> Rows:
    """The labelled rows and a sample of the others, in an order that their texts alone decide."""
    rows = np.union1d(labelled, unlabelled)
    rows = rows[np.argsort(dataset.fingerprints[rows], kind="stable")]
    return rows[(np.arange(len(rows)) < MOST_DOCUMENTS) | np.isin(rows, labelled)]


def pool_of(dataset: Dataset, rows: Rows, configuration: Configuration, ties: Sequence[Tie]) -> Pool:
    """The dataset's cache spares the work when only labels have changed."""

    def make() -> Pool:
        documents = dataset.counts[rows]
        context = dataset.context(configuration.weighting)
        featurizer, X = Featurizer.fit(configuration.blocks, context, documents, None)
        embeddings = tuple(block for block in configuration.blocks if isinstance(block, Embeddings))
        unweighted = tuple(replace(block, weight=1.0) for block in embeddings)
        neighbourhood, cosines = dataset.cache.get(
            (rows.tobytes(), dataset.language, unweighted, descriptions),
            lambda: _without_ontology(dataset, documents, unweighted, descriptions),
        )
        likeness = np.zeros((len(rows), len(ties)), np.float32)
        for column, own in enumerate(described_labels.T):
            if own.any():
                likeness[:, column] = cosines[:, own].max(axis=1)
        clues = Clues.of(_mentions(featurizer, documents, ties), likeness)
        described = featurizer.transform_texts(descriptions)
        return Pool(rows, featurizer, X, described, described_labels, clues, neighbourhood)

    descriptions = tuple(text for tie in ties for text in tie.descriptions)
    described_labels = np.eye(len(ties), dtype=bool).repeat([len(tie.descriptions) for tie in ties], axis=0)
    spaces = tuple(dataset.spaces[name] for name in configuration.ontologies)
    return dataset.cache.get((rows.tobytes(), dataset.language, configuration, spaces, tuple(ties)), make)


def _without_ontology(
    dataset: Dataset, documents: Collection, embeddings: Sequence[Embeddings], descriptions: Sequence[str]
) -> tuple[Neighbourhood, Dense]:
    """The neighbourhood, and documents x descriptions of likeness. Both sides of a comparison share them."""
    context = dataset.context(Weighting(title_weight=TITLE_WEIGHT))
    featurizer, words = Featurizer.fit([Terms()], context, documents, None)
    cosines = WORD_LIKENESS * (words @ featurizer.transform_texts(descriptions).T).toarray()
    if not embeddings:
        return Neighbourhood.of(words, None), cosines
    block = embeddings[0]
    cosines += documents.inputs[block.source].vectors.astype(np.float32) @ _contrasted(block, descriptions).T
    return Neighbourhood.of(words, block.centred(block.fit(documents, None, context), documents)), cosines


def _contrasted(block: Embeddings, descriptions: Sequence[str]) -> Dense:
    """Their vectors less what they have in common. Of one or two, that would be all, so it is only a part."""
    vectors = block.embedder.embed(descriptions).astype(np.float32)
    return unit(vectors - vectors.sum(axis=0) / (len(vectors) + 4))


def _mentions(featurizer: Featurizer, documents: Collection, ties: Sequence[Tie]) -> Dense:
    """Documents x categories: how much each mentions beneath the category's concepts, in any ontology."""
    column_of = {tie.category: column for column, tie in enumerate(ties)}
    mentions = np.zeros((len(documents), len(ties)), np.float32)
    for block, state in zip(featurizer.blocks, featurizer.states, strict=True):
        if isinstance(block, Ties):
            columns = [column_of[category] for category in block.column_categories]
            mentions[:, columns] += block.transform(state, documents, featurizer.context).toarray()
    return mentions
