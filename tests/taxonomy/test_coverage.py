from oracle import hierarchy_of, ontology_of
from superconcept.core.corpus import Document
from superconcept.taxonomy.suggest.coverage import coverage
from superconcept.text.annotator.annotator import Annotator

DOCUMENTS = [
    Document("1", "Cocoa from the Ivory Coast, 1987", ("cocoa",)),
    Document("2", "cocoa prices", ("cocoa",)),
    Document("3", "wheat prices", ("wheat",)),
    Document("4", "coast prices", labelled=True),
    Document("5", "chocolate", ("cocoa",), "test"),
]


def of_cocoa(ontology):
    return coverage(DOCUMENTS, ontology, Annotator.build(ontology, hierarchy_of(ontology)), "cocoa")


def test_curve_counts_single_words_of_labels_down_the_training_lexicon():
    ontology = ontology_of({"Ivory Coast": ["cocoa"], "chocolate": [], "wheat": []})

    table = of_cocoa(ontology)

    assert table[table["method"] == "mi"].drop(columns="method").to_numpy().tolist() == [
        [1, "cocoa", True, 1, True],
        [2, "ivory", True, 2, False],
        [3, "coast", True, 3, False],
        [4, "prices", False, 3, False],
    ]
    assert table[table["method"] == "chi2"]["word"].tolist() == ["cocoa", "prices", "ivory", "coast"]


def test_ontology_with_none_of_the_words_covers_nothing():
    assert set(of_cocoa(ontology_of({"tea": []}))["covered"]) == {0}
