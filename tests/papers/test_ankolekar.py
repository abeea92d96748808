import io
from dataclasses import replace

import numpy as np
import pytest
from matplotlib.text import Text
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.metrics import balanced_accuracy_score, f1_score
from sklearn.naive_bayes import BernoulliNB

from superconcept.core.corpus import Document
from superconcept.core.errors import SuperconceptError
from superconcept.formats.datasets import read_named_corpus
from superconcept.formats.ontology.reading import read_ontology
from superconcept.papers.ankolekar.claims import CATEGORIES, judge_claims
from superconcept.papers.ankolekar.experiments import PAPER_TABLE_1, ontology_file, reproduce
from superconcept.papers.ankolekar.figures import figures
from superconcept.taxonomy.suggest.coverage import Bag

ONTOLOGIES = {category: read_ontology(ontology_file(category)) for category in CATEGORIES}


def words_of(category):
    labels = (label for concept in ONTOLOGIES[category].concepts for label in concept.synonyms)
    return list(dict.fromkeys(word for label in labels for word in label.lower().split()))


def news():
    """Noisy stories, 24 for training and 6 for testing on each category and on none."""
    random, everything = np.random.default_rng(0), [w for category in CATEGORIES for w in words_of(category)]
    for category in (*CATEGORIES, None):
        for number in range(30):
            words = [
                *random.choice(everything, 12),
                *random.choice(words_of(category) if category else ["x"], 6),
            ]
            labels = (category,) if category else ()
            yield Document(f"{category}{number}", " ".join(words), labels, "train" if number < 24 else "test")


@pytest.fixture(scope="module")
def experiment():
    return reproduce(list(news()), ONTOLOGIES, [], "news", repeats=1)


@pytest.mark.parametrize("category", CATEGORIES)
def test_ontology_has_fifty_concepts_with_both_kinds_of_link_and_none_dangling(category):
    concepts = ONTOLOGIES[category].concepts

    assert len(concepts) == 50
    assert any(c.broader for c in concepts) and any(c.related for c in concepts)
    assert ONTOLOGIES[category].notes == {}


def test_ontologies_hold_the_papers_words_and_otherwise_only_the_training_lexicon(data):
    data("reuters21578.tar.gz")
    training = [d for d in read_named_corpus("reuters-lewis") if d.split == "train"]
    printed = set(PAPER_TABLE_1["ontology"].split())

    assert printed <= set(words_of("cocoa"))
    for category in CATEGORIES:
        lexicon = Bag.of([d.text for d in training if category in d.labels], stop_words=[]).words
        assert set(words_of(category)) - printed <= set(lexicon)


def test_naive_bayes_run_equals_scikit_learns(experiment):
    train, test = ([d for d in news() if d.split == split] for split in ("train", "test"))
    table = experiment.tables["dependencies"].query("category == 'copper'")
    vectorizer = CountVectorizer(vocabulary={*table["word"], *table["parent"]})
    model = BernoulliNB().fit(
        vectorizer.transform(d.text for d in train), ["copper" in d.labels for d in train]
    )
    truth, predicted = (
        ["copper" in d.labels for d in test],
        model.predict(vectorizer.transform(d.text for d in test)),
    )

    (run,) = (run for run in experiment.runs if run.name == "copper: naive Bayes, ontology, 20 features")

    assert list(run.predictions) == [d.id for d, yes in zip(test, predicted, strict=True) if yes] != []
    assert run.score == pytest.approx(f1_score(truth, predicted))
    assert run.scores["balanced_accuracy"] == pytest.approx(balanced_accuracy_score(truth, predicted))


def test_kdb_on_links_learns_only_pairs_that_the_ontology_links(experiment):
    table = experiment.tables["dependencies"].query("category == 'cocoa' and in_ontology")
    linked = {frozenset(pair) for pair in zip(table["word"], table["parent"], strict=True)}
    arcs = {run.name: {frozenset(arc[:2]) for arc in run.dependencies} for run in experiment.runs}

    assert {"chocolate", "cocoa"} in linked
    assert set() < arcs["cocoa: KDB on ontology links, ontology, 20 features"] <= linked
    assert not arcs["cocoa: KDB, ontology, 20 features"] <= linked


def test_test_documents_reach_no_ranking_and_no_dependency(experiment):
    changed = [replace(d, text=f"unseen {d.labels}") if d.split == "test" else d for d in news()]

    other = reproduce(changed, ONTOLOGIES, [], "news", repeats=1)

    for name in ("table_1", "coverage", "dependencies"):
        assert other.tables[name].equals(experiment.tables[name])


@pytest.mark.parametrize("kdb_wins", [True, False])
def test_claim_follows_the_scores_of_its_measure(experiment, kdb_wins):
    runs = experiment.tables["classification"]
    winner = ((runs["classifier"] == "KDB") == kdb_wins).astype(float)

    claims = judge_claims(
        experiment.tables | {"classification": runs.assign(f1=winner, balanced_accuracy=1 - winner)}
    )

    judged = claims[claims["claim"] == "KDB beats naive Bayes"].set_index("measure")["holds"]
    assert judged.to_dict() == {"F1": kdb_wins, "balanced accuracy": not kdb_wins}


def test_figures_are_numbered_as_in_the_paper_and_words_are_not_mathematics(experiment):
    dependencies = experiment.tables["dependencies"].replace("cake", r"$\oops$")

    drawn = dict(figures(experiment.tables | {"dependencies": dependencies}))

    assert [name[:9] for name in drawn] == [*(f"figure-{n:02}" for n in range(2, 12)), "few-examp"]
    network = drawn["figure-10-dependencies-cocoa"]
    network.savefig(io.BytesIO())
    assert r"$\oops$" in [text.get_text() for text in network.findobj(Text)]


def test_corpus_without_the_categories_is_refused():
    with pytest.raises(SuperconceptError, match="0 training and 0 test documents on cocoa"):
        reproduce([Document("1", "text", ("tea",), "train")], ONTOLOGIES, [], "tea")
