"""Training, tuning and predicting, beside scikit-learn on the same data."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.model_selection import GridSearchCV
from sklearn.multiclass import OneVsRestClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MultiLabelBinarizer
from sklearn.svm import LinearSVC

import superconcept as sc
from measure import Row, data, main, timed
from superconcept import sample
from superconcept.classifiers.linear import SQUARED_HINGE, fit_linear

COSTS = [0.25, 0.5, 1, 2, 5]


def run() -> Iterator[Row]:
    with sc.connect() as kb:
        for label, *sources in (
            ("the sample", sample.CORPUS, sample.ONTOLOGY),
            ("OHSUMED-23, MeSH", "ohsumed-23", "mesh"),
            ("Reuters, STW", "reuters", data("stw-skos.ttl.gz")),
        ):
            yield from rows(kb, label, kb.load_corpus(sources[0]).name, kb.load_ontology(sources[1]).name)


def rows(kb: sc.KnowledgeBase, label: str, corpus: str, ontology: str) -> Iterator[Row]:
    kb.annotate(corpus, ontology)
    documents = kb.documents(corpus)
    texts = [d.text for d in documents if d.split == "train"]
    Y = MultiLabelBinarizer().fit_transform([d.labels for d in documents if d.split == "train"]).astype(bool)
    single = (Y.sum(1) == 1).all()
    y, svm = (Y.argmax(1), LinearSVC()) if single else (Y, OneVsRestClassifier(LinearSVC()))

    X = kb.vectorizer(ontology).fit_transform(texts)
    ours = timed(partial(fit_linear, X, Y, SQUARED_HINGE, np.ones(Y.shape[1]), 1.0), 3)
    yield Row("fit a linear SVM", "Python", label, ours, "LinearSVC", timed(partial(svm.fit, X, y), 2))

    pipeline = make_pipeline(TfidfVectorizer(sublinear_tf=True), svm)
    grid = {"linearsvc__C" if single else "onevsrestclassifier__estimator__C": COSTS}
    search = GridSearchCV(pipeline, grid, cv=5, scoring="f1_micro", n_jobs=-1)
    theirs, ours = timed(partial(search.fit, texts, y)), timed(partial(kb.train, corpus, ontology))
    note = "not the same job: ours tries some 70 configurations of eight settings, with concepts"
    yield Row("train", "Python", label, ours, "GridSearchCV of five values of C, words alone", theirs, note)

    everything = [d.text for d in documents]
    predicting = (timed(partial(model.predict, everything), 3) for model in (ours.result, search))
    yield Row("predict", "Python", label, next(predicting), "that pipeline", next(predicting))
    yield Row("explain", "Python", label, timed(partial(ours.result.explain, texts[0]), 3))
    yield Row("compare", "Python", label, timed(partial(kb.compare, corpus, ontology)))


if __name__ == "__main__":
    main(run)
