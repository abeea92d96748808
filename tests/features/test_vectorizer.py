import pickle

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.base import clone
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

import superconcept as sc
from helpers import HEART, documents_of, space_of, zoo
from oracle import distances, ontology_of
from superconcept.features.vectorizer import ConceptVectorizer

SPACES = (space_of(HEART),)


def rows(texts, y=None, spaces=SPACES, **options):
    vectorizer = ConceptVectorizer(spaces, **{"features": "concepts", "weighting": "count", **options})
    matrix = vectorizer.fit_transform(texts, y).toarray()
    assert np.allclose(matrix, vectorizer.transform(texts).toarray())
    names = [name.removeprefix("o:") for name in vectorizer.get_feature_names_out()]
    return [{names[column]: row[column] for column in np.flatnonzero(row)} for row in matrix]


def test_options_shape_the_counts():
    text = ["Angina\nAngina and arthritis."]

    assert rows(text, depth=0) == [{"angina": 2, "arthritis": 1}]
    assert rows(text, depth=0, weighting="binary") == [{"angina": 1, "arthritis": 1}]
    assert rows(text, depth=0, title_weight=3, concept_weight=2) == [{"angina": 8, "arthritis": 2}]
    assert rows(text, depth="all", decay=0.5)[0]["disease"] == 0.75
    assert rows(text, depth=2, branches="inflammation") == [{"arthritis": 1, "inflammation": 1}]
    assert rows(text, depth=2, prune=True) == [{"angina": 2, "arthritis": 1, "disease": 3}]
    assert rows(["Hearts and a heart"], features="terms") == [{"heart": 2}]


def test_pruning_keeps_one_member_of_a_cycle():
    ring = (space_of({"left": ["north"], "right": ["south"], "north": ["south"], "south": ["north"]}),)

    assert {"north", "south"} & set(rows(["left", "right"], spaces=ring, depth="all", prune=True)[0])


@pytest.mark.parametrize("method", ["mi", "chi2"])
def test_selection_keeps_what_tells_the_classes_apart(method):
    texts = ["angina arthritis", "angina arthritis", "arthritis", "arthritis"]

    assert rows(texts, [1, 1, 0, 0], depth=0, selection=method, k=1)[0] == {"angina": 1}


@given(
    st.lists(st.tuples(*[st.integers(0, 6)] * 2), max_size=15),
    st.lists(st.integers(0, 6), min_size=1, max_size=8),
    st.integers(0, 4),
)
def test_counts_equal_those_from_networkx(edges, mentioned, depth):
    ontology = ontology_of(
        {f"node{n}": sorted({f"node{b}" for a, b in edges if a == n != b}) for n in range(7)}
    )
    expected = {}
    for (below, above), distance in distances(ontology).items():
        if distance <= depth and (count := mentioned.count(int(below[-1]))):
            expected[above] = expected.get(above, 0) + count

    text = ". ".join(f"node{n}" for n in mentioned)

    assert rows([text], spaces=(space_of(ontology),), depth=depth) == [expected]


def test_tfidf_is_scikit_learns_for_one_block_and_rows_have_length_one_for_two():
    texts = ["angina angina pain", "arthritis pain", "myocarditis at rest"]
    counts = ConceptVectorizer(SPACES, features="concepts", weighting="count").fit_transform(texts)

    ours = ConceptVectorizer(SPACES, features="concepts").fit_transform(texts)

    assert np.allclose(
        ours.toarray(), TfidfTransformer(sublinear_tf=True).fit_transform(counts).toarray(), atol=1e-6
    )
    assert np.allclose(np.linalg.norm(ConceptVectorizer(SPACES).fit_transform(texts).toarray(), axis=1), 1)


def test_unseen_words_and_concepts_get_no_column():
    vectorizer = ConceptVectorizer(SPACES, depth=0).fit(["angina at rest"])

    assert list(vectorizer.get_feature_names_out()) == ["angina", "rest", "o:angina"]
    assert vectorizer.transform(["arthritis zebra", ""]).nnz == 0


@pytest.mark.parametrize(
    "options",
    [
        {"depth": -1},
        {"weighting": "bm25"},
        {"decay": 2},
        {"branches": ["lung"]},
        {"selection": "mi"},
        {"k": 0},
    ],
)
def test_wrong_options_are_refused(options):
    with pytest.raises(sc.SuperconceptError):
        ConceptVectorizer(SPACES, **options).fit(["angina"])


def test_stored_ontology_gives_a_vectorizer_that_works_without_the_server(kb):
    documents, broader = zoo()
    kb.load_ontology(ontology_of(broader), "o")
    with sc.connect() as other:
        vectorizer = other.vectorizer("o", depth=0)
    texts, labels = [d.text for d in documents], [d.labels[0] for d in documents]

    pipeline = make_pipeline(clone(vectorizer), LinearSVC())
    search = GridSearchCV(pipeline, {"conceptvectorizer__depth": [0, 1]}, n_jobs=2, cv=3).fit(texts, labels)

    assert search.best_params_ == {"conceptvectorizer__depth": 1}
    assert list(pickle.loads(pickle.dumps(search.best_estimator_)).predict(texts)) == labels


def test_vectorizer_and_stored_mentions_agree(kb):
    texts = ["Myocarditis\nand angina, angina.", "Arthritis."]
    kb.load_ontology(ontology_of(HEART), "o")
    kb.load_corpus(documents_of(*texts), "c")

    ours = kb.vectorizer("o", depth=2, features="concepts", weighting="count").fit_transform(texts)

    assert np.array_equal(ours.toarray(), kb.features("c", "o", 2).counts.toarray())
