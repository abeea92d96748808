"""Training, tuning and predicting, beside scikit-learn on the same data."""

from collections.abc import Iterator
from functools import partial

import networkx
import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.model_selection import GridSearchCV
from sklearn.multiclass import OneVsRestClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MultiLabelBinarizer
from sklearn.svm import LinearSVC

import superconcept as sc
from measure import Row, Timing, data, main, timed
from superconcept import sample
from superconcept.classifiers.linear import SQUARED_HINGE, fit_linear

COSTS = [0.25, 0.5, 1, 2, 5]
SINGLE_TEXTS = 500


def run() -> Iterator[Row]:
    with sc.connect() as kb:
        for label, *sources in (
            ("the sample", sample.CORPUS, sample.ONTOLOGY),
            ("OHSUMED-23, MeSH", "ohsumed-23", "mesh"),
            ("Reuters, STW", "reuters", data("stw-skos.ttl.gz")),
        ):
            yield from rows(kb, label, kb.load_corpus(sources[0]).name, kb.load_ontology(sources[1]).name)
        yield many_categories(kb)


def many_categories(kb: sc.KnowledgeBase) -> Row:
    """Made-up words: each category has five of its own, which are the children of one concept."""
    random = np.random.default_rng(0)
    words = ["".join(random.choice(list("bdfgkmpt"), 8)) + "ok" for _ in range(20_000)]
    documents = []
    for number in range(6_000):
        category = number % 1_500
        chosen = [*(5 * category + random.integers(5, size=4)), *random.integers(len(words), size=12)]
        documents.append(sc.Document(str(number), " ".join(words[at] for at in chosen), (f"c{category}",)))
    hierarchy = networkx.DiGraph((word, f"group {at // 5}") for at, word in enumerate(words[:7_500]))
    names = kb.load_corpus(documents, "many").name, kb.load_ontology(hierarchy, "groups").name
    return Row(
        "compare",
        "Python",
        "6,000 short texts, 1,500 categories, no split",
        timed(partial(kb.compare, *names)),
    )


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
    singly = timed(lambda: [ours.result.predict([text]) for text in texts[:SINGLE_TEXTS]], 3)
    each = Timing(singly.seconds / len(texts[:SINGLE_TEXTS]), 0)
    yield Row("predict one text", "Python", label, each, note="words met before")
    yield Row("explain", "Python", label, timed(partial(ours.result.explain, texts[0]), 3))
    yield Row("compare", "Python", label, timed(partial(kb.compare, corpus, ontology)))


if __name__ == "__main__":
    main(run)
