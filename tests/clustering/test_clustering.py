import json
from dataclasses import replace

import numpy as np
import pytest

from oracle import ontology_of
from superconcept.clustering.kmeans import titles_summarise
from superconcept.clustering.measures import measures, purity_gain
from superconcept.core.corpus import Document
from superconcept.core.errors import SuperconceptError
from superconcept.features.collection import count
from topical_texts import documents

KINDS = {
    "bird": ["wren", "heron", "finch", "owl", "swan", "crow", "gull", "lark", "stork", "raven"],
    "tree": ["oak", "elm", "birch", "pine", "yew", "larch", "beech", "maple", "cedar", "alder"],
}


@pytest.fixture
def sightings(kb):
    """Each document names one species, so only the ontology knows which belong together."""
    kb.load_ontology(ontology_of({name: [kind] for kind, names in KINDS.items() for name in names}), "nature")
    found = [
        Document(f"{name}{n}", f"A {name} by the {place}.", (kind,))
        for kind, names in KINDS.items()
        for name in names
        for n, place in enumerate(["road", "river", "church"])
    ]
    kb.load_corpus(found, "sightings")
    return found


def test_measures_on_a_table_small_enough_to_check():
    # Cluster 0 holds a, a, a, b, and cluster 1 holds b, c.
    found = measures(np.array([0, 0, 0, 0, 1, 1]), np.array([0, 0, 0, 1, 1, 2]))

    first, second = -(0.75 * np.log(0.75) + 0.25 * np.log(0.25)), np.log(2)
    del found["nmi"]
    assert found == pytest.approx(
        {
            "purity": 4 / 6,
            "inverse_purity": 5 / 6,
            "f1": 20 / 27,
            "entropy": (4 * first + 2 * second) / 6,
            "macro_purity": 5 / 8,
            "macro_inverse_purity": 5 / 6,
            "macro_f1": 5 / 7,
            "macro_entropy": (first + second) / 2,
        }
    )


def test_one_document_in_twenty_is_no_gain_however_steady_the_repeats():
    categories = np.repeat([0, 1], 10)
    worse = np.r_[1, categories[1:]]

    gain = purity_gain(np.tile(worse, (20, 1)), np.tile(categories, (20, 1)), categories)

    assert gain.value == pytest.approx(0.05)
    assert gain.low < 0


@pytest.mark.parametrize(
    ("texts", "expected"),
    [
        (["Oak wilt\nWilt kills oaks.", "Only a title\n"], True),
        (["Giant axed\nThe oak was felled."], False),
        (["No title at all"], False),
    ],
)
def test_titles_are_favoured_only_where_the_body_repeats_them(texts, expected):
    assert titles_summarise(count(texts, "en", []).words) is expected


def test_superconcepts_join_what_words_cannot(kb, sightings):
    result = kb.cluster("sightings", ["nature"], k=2, vectors="concepts")

    assert result.verdict.helps
    assert result.verdict.sentence.startswith("nature helps: purity is")
    assert result.table["name"].tolist() == ["words", "nature"]
    assert {(row.concepts[0], row.label, row.documents) for row in result.clusters.itertuples()} == {
        ("bird", "bird", 30),
        ("tree", "tree", 30),
    }
    assert kb.experiment(result.id).kind == "cluster"


def test_labels_change_no_cluster(kb, sightings):
    kb.load_corpus([replace(document, labels=()) for document in sightings], "bare")

    labelled, bare = (kb.cluster(corpus, "nature", k=2) for corpus in ("sightings", "bare"))

    assert bare.assignments.equals(labelled.assignments)
    assert bare.verdict.outcome is None
    assert bare.table.columns.tolist() == ["name", "stability"]


def test_words_alone_find_clear_topics_and_odd_documents_are_reported(kb):
    kb.load_corpus(
        [*documents(), Document("empty", ""), Document("both", "whale oboe", ("sea", "music"))], "notes"
    )

    verdict = kb.cluster("notes").verdict

    assert verdict.configuration["k"] == 3
    assert verdict.score > 0.9
    assert verdict.warnings == [
        "Documents that share no feature with another get an arbitrary cluster: 1.",
        "Only the 120 of 122 documents with exactly one label are scored.",
    ]


def test_identical_documents_leave_clusters_empty(kb):
    kb.load_corpus([Document(str(n), "same words") for n in range(5)], "copies")

    result = kb.cluster("copies", k=3)

    assert result.clusters["documents"].tolist() == [5]
    assert "2 of the clusters empty" in result.verdict.warnings[0]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"k": 1}, "from 2 up to"),
        ({"k": 61}, "60 documents cannot make 61"),
        ({"vectors": "both"}, "hybrid, concepts, terms"),
        ({"depth": "two"}, "not a depth"),
        ({"repeats": 0}, "repeats cannot be 0"),
    ],
)
def test_wrong_option_is_explained(kb, sightings, options, message):
    with pytest.raises(SuperconceptError, match=message):
        kb.cluster("sightings", "nature", **options)


def test_command_prints_a_verdict_and_writes_the_assignments(cli, sightings, tmp_path):
    command = ["cluster", "sightings", "--ontology", "nature", "--k", "2"]

    status, shown, _ = cli(*command, "--output", tmp_path / "clusters.csv")
    result = json.loads(cli(*command, "--json")[1])

    assert status == 0
    assert result["verdict"]["sentence"] in shown
    assert len((tmp_path / "clusters.csv").read_text().splitlines()) == 1 + len(result["assignments"]) == 61
