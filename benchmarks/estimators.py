"""Boosted stumps against scikit-learn's AdaBoost, and KDB against pgmpy's tree-augmented naive Bayes."""

import logging
import warnings
from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.ensemble import AdaBoostClassifier

from measure import Row, data, main, timed
from superconcept.classifiers.boosting import StumpBoostClassifier
from superconcept.classifiers.kdb import KDBClassifier
from superconcept.features.ranking import best_features, presence
from superconcept.formats.corpus.reading import read_corpus
from superconcept.formats.datasets import read_named_corpus
from superconcept.text.terms import count_terms
from superconcept.text.tokens import tokenize

ROUNDS, PEER_ROUNDS = 1000, 50


def terms(documents) -> sparse.csr_array:
    return presence(count_terms(tokenize([document.text for document in documents])).counts)


def boosting(documents) -> Row:
    X = terms(documents).astype(np.float32).tocsc()  # the form that scikit-learn's trees work on
    y = np.array(["C14" in document.labels for document in documents])
    StumpBoostClassifier(1).fit(X, y)
    ours = timed(lambda: StumpBoostClassifier(ROUNDS).fit(X, y), 3)
    theirs = timed(lambda: AdaBoostClassifier(n_estimators=PEER_ROUNDS).fit(X, y))
    scale = len(ours.result.stumps_[0]) / len(theirs.result.estimators_)
    return Row(
        "StumpBoostClassifier",
        "Python",
        f"{X.shape[0]:,} abstracts, {X.shape[1]:,} terms, {ROUNDS:,} rounds",
        ours,
        "AdaBoostClassifier",
        replace(theirs, seconds=theirs.seconds * scale),
        f"the peer's time is scaled from {PEER_ROUNDS} rounds",
    )


def fit_tan(frame: pd.DataFrame):
    from pgmpy.estimators import TreeSearch
    from pgmpy.models import DiscreteBayesianNetwork

    search = TreeSearch(frame, root_node=frame.columns[0])
    tree = search.estimate(estimator_type="tan", class_node="label", show_progress=False)
    return DiscreteBayesianNetwork(tree.edges()).fit(frame)


def bayes() -> Iterator[Row]:
    data("reuters21578.tar.gz")
    training = [document for document in read_named_corpus("reuters-lewis") if document.split == "train"]
    X, y = terms(training), np.array(["nat-gas" in document.labels for document in training])
    common = X[:, np.argsort(-X.sum(axis=0), kind="stable")[:2000]]
    timing = timed(lambda: KDBClassifier(k=2).fit(common, y), 3)
    yield Row("KDBClassifier, k = 2", "Python", f"{len(y):,} stories, the 2,000 commonest terms", timing)

    best = X[:, best_features(X, y[:, None], "chi2", 100)]
    ours = timed(lambda: KDBClassifier(k=2).fit(best, y), 3)
    frame = pd.DataFrame(best.toarray().astype(int)).rename(columns="x{}".format).assign(label=y.astype(int))
    logging.getLogger("pgmpy").setLevel(logging.ERROR)
    warnings.filterwarnings("ignore", category=FutureWarning, module="pgmpy")
    fit_tan(frame.iloc[:, -4:])
    theirs = timed(lambda: fit_tan(frame))
    yield Row("KDBClassifier, k = 2", "Python", f"{len(y):,} stories, 100 terms", ours, "pgmpy's TAN", theirs)


def run() -> Iterator[Row]:
    yield from bayes()
    abstracts = list(read_corpus(data("ohsumed-first-20000-docs.tar.gz")))
    yield boosting(abstracts[::7])
    yield boosting(abstracts)


if __name__ == "__main__":
    main(run)
