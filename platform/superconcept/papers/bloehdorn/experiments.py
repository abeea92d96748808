"""Tables 1 and 2 of Bloehdorn, Cimiano and Hotho, *Learning Ontologies to Improve Text Clustering and
Classification*."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.sparse import hstack

from superconcept.classifiers.boosting import StumpBoostClassifier
from superconcept.clustering.experiment import generalised, single_labels
from superconcept.clustering.kmeans import cluster, titles_summarise, weighted
from superconcept.clustering.measures import mean_gain, measures
from superconcept.core import progress
from superconcept.core.corpus import Document
from superconcept.core.records import Experiment, Run
from superconcept.evaluation.measures import summary
from superconcept.evaluation.significance import Gain, paired_gain
from superconcept.features.collection import count
from superconcept.features.space import ConceptSpace
from superconcept.features.weighting import Counts
from superconcept.papers.bloehdorn import published as paper
from superconcept.papers.bloehdorn.published import Row
from superconcept.text.terms import count_terms
from superconcept.text.tokens import tokenize

ROUNDS, REPEATS = 1000, 20
TERMS: Row = (None, None)

# Gives the array that was kept under a name, making and keeping it if there is none.
Kept = Callable[[str, Callable[[], NDArray[Any]]], NDArray[Any]]


@dataclass
class _Features:
    """Some documents' stems and concepts, counted when a row first needs them."""

    documents: list[Document]
    spaces: dict[str, ConceptSpace]
    stop_words: Iterable[str]
    mentions: dict[str, Counts]

    @property
    def texts(self) -> list[str]:
        return [document.text for document in self.documents]

    @cached_property
    def words(self) -> Counts:
        terms = count_terms(tokenize(self.texts), stemmer="porter", stop_words=self.stop_words)
        return Counts(terms.counts, terms.title_counts)

    def blocks(self, row: Row) -> list[Counts]:
        ontology, depth = row
        if ontology is None or depth is None:
            return [self.words]
        space = self.spaces[ontology]
        if ontology not in self.mentions:
            self.mentions[ontology] = count(self.texts, "en", [space]).concepts[space.name]
        return [self.words, generalised(self.mentions[ontology], space, depth)]


def reproduce(
    corpus: str,
    documents: list[Document],
    headings: list[str],
    to_cluster: list[Document],
    spaces: dict[str, ConceptSpace],
    stop_words: Iterable[str],
    seed: int,
    kept: Kept,
) -> Experiment:
    """``documents`` are split. ``spaces`` holds ``mesh`` and the three learned taxonomies."""
    runs, first = zip(
        *_table_1(_Features(documents, spaces, stop_words, {}), headings, seed, kept), strict=True
    )
    more, second = zip(*_table_2(_Features(to_cluster, spaces, stop_words, {}), seed, kept), strict=True)
    tables = {
        name: pd.DataFrame([line for lines in rows for line in lines]).sort_values(
            "average", kind="stable", ignore_index=True
        )
        for name, rows in (("table_1", first), ("table_2", second))
    }
    truth = {d.id: [h for h in headings if h in d.labels] for d in documents if d.split == "test"}
    facts = {"sentence": _sentence(tables["table_1"], tables["table_2"]), "categories": headings}
    return Experiment("bloehdorn", corpus, [*runs, *more], facts, tables, truth)


def _table_1(
    features: _Features, headings: list[str], seed: int, kept: Kept
) -> Iterator[tuple[Run, list[dict]]]:
    documents = features.documents
    labels = np.array([[heading in document.labels for heading in headings] for document in documents])
    test = np.array([document.split == "test" for document in documents])
    ids = [document.id for document in documents if document.split == "test"]

    def boost(row: Row) -> NDArray[Any]:
        matrix = hstack([block.whole for block in features.blocks(row)], format="csr")
        model = StumpBoostClassifier(ROUNDS).fit(matrix[~test], labels[~test].astype(int))
        return model.decision_function(matrix[test])

    predicted = {}
    with progress.step("Table 1: boosting", len(paper.TABLE_1)) as advance:
        for row, printed in paper.TABLE_1.items():
            margins = kept(f"1 {_name(row)}", partial(boost, row))
            predicted[row] = margins > 0
            scores, lines = summary(labels[test], predicted[row], margins), []
            for average, figures in zip(paper.AVERAGES, printed, strict=True):
                ours = {m: scores[m if m == "error" else f"{average}_{m}"] for m in paper.MEASURES_1}
                gain = paired_gain(labels[test], predicted[TERMS], predicted[row], average, seed)
                lines.append(_line(row, average, ours, figures, gain))
            chosen = {
                id: [headings[c] for c in np.flatnonzero(p)]
                for id, p in zip(ids, predicted[row], strict=True)
            }
            yield _run(1, row, "macro_f1", scores, chosen), lines
            advance(1)


def _table_2(features: _Features, seed: int, kept: Kept) -> Iterator[tuple[Run, list[dict]]]:
    _, categories = single_labels([document.labels for document in features.documents])

    def repeats(row: Row) -> NDArray[Any]:
        blocks = [weighted(block, titles_summarise(features.words)) for block in features.blocks(row)]
        return cluster(blocks, int(categories.max()) + 1, REPEATS, seed).clusters

    each = {}
    with progress.step("Table 2: clustering", len(paper.TABLE_2)) as advance:
        for row, printed in paper.TABLE_2.items():
            clusterings = kept(f"2 {_name(row)}", partial(repeats, row))
            each[row] = pd.DataFrame([measures(clusters, categories) for clusters in clusterings])
            scores, lines = each[row].mean().to_dict(), []
            for average, prefix, figures in zip(paper.AVERAGES, ("macro_", ""), printed, strict=True):
                ours = {m: scores[prefix + m] for m in paper.MEASURES_2}
                gain = mean_gain(*(each[r][prefix + "purity"].to_numpy() for r in (TERMS, row)))
                lines.append(_line(row, average, ours, figures, gain))
            yield _run(2, row, "macro_purity", scores, {}), lines
            advance(1)


def _configuration(row: Row) -> str:
    return "term" if row == TERMS else f"term & concept.sc{row[1]}" if row[1] else "term & concept"


def _name(row: Row) -> str:
    return f"{row[0] or 'none'}, {_configuration(row)}"


def _run(
    table: int, row: Row, metric: str, scores: dict[str, float], predictions: dict[str, list[str]]
) -> Run:
    configuration = {"table": table, "ontology": row[0], "depth": row[1]}
    return Run(f"Table {table}: {_name(row)}", configuration, metric, scores[metric], scores, predictions)


def _line(row: Row, average: str, ours: dict[str, float], printed: tuple[float, ...], gain: Gain) -> dict:
    tested = {"gain": gain.value, "gain_low": gain.low, "gain_high": gain.high, "p": gain.p}
    theirs = {
        f"paper_{m}": v if m == "entropy" else round(v / 100, 6) for m, v in zip(ours, printed, strict=True)
    }
    heading = {"average": average, "ontology": row[0] or "none", "configuration": _configuration(row)}
    return heading | ours | (dict.fromkeys(tested, np.nan) if row == TERMS else tested) | theirs


def _sentence(first: pd.DataFrame, second: pd.DataFrame) -> str:
    def gains(table: pd.DataFrame, measure: str) -> str:
        macro = table[table["average"] == "macro"]
        printed = macro[f"paper_{measure}"] - macro[f"paper_{measure}"].iloc[0]
        kinds = {
            "MeSH": macro["ontology"] == "mesh",
            "a learned taxonomy": macro["ontology"].isin(paper.TAXONOMIES),
        }
        return " and ".join(
            f"{100 * macro['gain'][rows].max():+z.1f} with {kind} (paper {100 * printed[rows].max():+z.1f})"
            for kind, rows in kinds.items()
        )

    return (
        f"The best rows change boosting's macro-F1 by {gains(first, 'f1')}, "
        f"and the clusters' macro purity by {gains(second, 'purity')}, in points."
    )
