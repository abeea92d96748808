"""The indexer, without a server."""

import random
import subprocess
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.special import expit

import superconcept as sc
from helpers import python, space_of, word
from oracle import ontology_of
from superconcept.core.corpus import Document, fingerprint
from superconcept.core.errors import InvalidInput, NotFound
from superconcept.core.ontology import Concept, MatchSettings, Ontology
from superconcept.core.options.indexing import IndexingOptions
from superconcept.core.provenance import Provenance
from superconcept.indexing.ablation import ablate
from superconcept.indexing.labels import LabelResolver


def test_without_labels_mentions_are_ranked_by_their_place_and_number(trained):
    (ranked,) = trained().rank(["Herons\nA wren, a lutra and another otter."])

    assert [(one.category, one.name) for one in ranked] == [
        ("HERON", "heron"),
        ("OTTER", "otter"),
        ("WREN", "wren"),
    ]


def test_without_labels_a_concept_is_found_inside_a_compound(trained):
    ontology = ontology_of({"hautaus": [], "keramiikka": []}, language="fi")

    assert trained(ontology=ontology).predict(["Varhaiskeramiikka Suomessa"]) == [["keramiikka"]]


def test_without_labels_words_scattered_over_a_rich_text_are_not_taken_for_a_label(trained):
    ontology = ontology_of({"politique agricole": [], **{word(n): [] for n in range(6)}}, language="fr")
    text = f"La politique de {' '.join(map(word, range(6)))} et le monde agricole"

    assert sorted(trained(ontology=ontology).predict([text])[0]) == [word(n) for n in range(6)]


def test_excluded_concept_is_not_suggested_for_its_label(trained):
    settings = MatchSettings(exclude_concepts=("keramiikka",))
    ontology = ontology_of({"hautaus": [], "keramiikka": []}, language="fi", settings=settings)

    assert trained(ontology=ontology).rank(["keramiikka"]) == [[]]


@pytest.mark.parametrize("size", [30, 200])
def test_it_learns_what_words_imply_and_which_mentions_are_no_subjects(trained, notes, size):
    (subjects,) = trained(notes(size)).predict(["Rods, and a heron in bad weather"])

    assert set(subjects) == {"FISHING", "HERON", "BIRDS"}


def test_concept_that_was_never_a_label_is_suggested(indexer):
    assert "DIPPER" in [one.category for one in indexer.rank(["A dipper."], limit=2)[0]]


def test_text_without_evidence_gets_no_subject(indexer, trained):
    for model in indexer, trained():
        assert model.predict(["", "Quite unheard of"]) == [[], []]
        assert model.predict([]) == []
        assert model.predict_proba([]).shape == (0, 12)


@pytest.mark.parametrize("size", [1, 4, 5, 9])
def test_a_handful_of_documents_keeps_what_mentions_give(trained, notes, size):
    assert "STOAT" in trained(notes(size)).predict(["A stoat"])[0]


def test_documents_without_words_or_subjects_can_be_trained_on(trained):
    documents = [Document(str(n), "?" * n, ("WREN",) * (n % 2), labelled=True) for n in range(12)]

    assert trained(documents).predict(["A wren"]) == [["WREN"]]


@given(st.lists(st.lists(st.sampled_from(["otter", "rods", "weather", "\n", word(3), "é"])), max_size=4))
def test_text_is_scored_alike_in_any_batch(indexer, texts):
    texts = [" ".join(words) for words in texts]

    assert indexer.rank(texts) == [indexer.rank([text])[0] for text in texts]


def test_predictions_are_the_probabilities_from_the_threshold_up(indexer, notes):
    texts = [document.text for document in notes(30, seed=1)]

    passing = indexer.predict_proba(texts).toarray() >= indexer.threshold

    assert [sorted(own) for own in indexer.predict(texts)] == [
        sorted(np.array(indexer.categories)[row]) for row in passing
    ]


def test_neither_order_nor_test_documents_change_the_indexer(trained, notes):
    texts = [document.text for document in notes(10, seed=2)]

    other = trained(notes(40)[::-1] + notes(10, seed=2, split="test"))

    assert other.rank(texts) == trained(notes(40)).rank(texts)


def test_random_labels_on_copies_get_no_good_held_out_score(trained, thesaurus):
    rng, documents = random.Random(0), []
    for number in range(40):
        text, label = " ".join(word(rng.randrange(900)) for _ in range(30)), rng.choice(thesaurus.concepts).id
        documents += [Document(f"{number}-{copy}", f"{text} (copy {copy})", (label,)) for copy in range(4)]

    assert trained(documents).validation < 0.3


def test_no_score_is_given_on_documents_whose_labels_shaped_the_ontology(trained, notes, thesaurus):
    shaped = replace(
        thesaurus, provenance=Provenance(labels=frozenset(fingerprint(d.text) for d in notes(20)))
    )

    assert trained(notes(20), shaped).validation is None


@pytest.mark.parametrize("aim", [{"precision": 0.9}, {"recall": 0.9}])
def test_aim_holds_on_new_documents(trained, notes, aim):
    def noisy(documents):
        rng = random.Random(0)
        return [
            replace(d, labels=tuple(s for s in d.labels if s != "BIRDS" or rng.random() < 0.5))
            for d in documents
        ]

    model, new = trained(noisy(notes(150)), **aim), noisy(notes(200, seed=1))
    texts = [document.text for document in new]

    scores = model.further_scores([d.labels for d in new], model.predict(texts), model.predict_proba(texts))

    assert model.aim.is_met
    assert scores[f"micro_{model.aim.measure}"] == pytest.approx(0.9, abs=0.05)


def test_aim_without_labels_is_refused(trained):
    with pytest.raises(InvalidInput, match="held-out documents"):
        trained(precision=0.9)


def test_labels_may_be_names_or_uris_and_unknown_ones_are_reported(trained, notes, capsys):
    spellings = {"OTTER": "Lutra", "WREN": "<https://example.org/WREN>", "BIRDS": "birds"}
    documents = [replace(d, labels=(*(spellings.get(s, s) for s in d.labels), "yeti")) for d in notes(30)]

    model = trained([*documents, Document("x", "A wren", ("nessie",))])

    assert model.unknown_labels == {"yeti": 30, "nessie": 1}
    assert "yeti, nessie" in capsys.readouterr().err
    assert model.rank(["otter, wren"]) == trained(notes(30)).rank(["otter, wren"])


@pytest.mark.parametrize(
    ("label", "ids"),
    [
        ("p1", ["http://example.org/p1"]),
        ("https://example.org/p1", ["http://example.org/p1"]),
        ("http://purl.obolibrary.org/obo/HP_2", ["HP:2"]),
        ("HP:1", ["HP:2"]),
        ("HP:0", []),
        ("fits", []),
        ("http://elsewhere.org/p1", []),
    ],
)
def test_label_stands_for(label, ids):
    concepts = [
        Concept("http://example.org/p1", "one", ["one", "fits"]),
        Concept("HP:2", "two", ["two", "fits"]),
    ]

    assert LabelResolver(Ontology(concepts, former_ids={"HP:1": ["HP:2"], "HP:0": []})).ids(label) == ids


def test_corpus_of_other_categories_is_refused(trained):
    with pytest.raises(InvalidInput, match=r"No label of the corpus is a concept.*spam"):
        trained([Document("a", "An otter", ("spam",))])


def test_ambiguous_empty_cells_must_be_settled(trained, notes):
    documents = [*notes(10), Document("blank", "Rain", blank=True)]

    with pytest.raises(InvalidInput, match="empty_labels="):
        trained(documents)
    assert "blank" in trained(documents, empty_labels="none").document_ids
    assert "blank" not in trained(documents, empty_labels="unlabelled").document_ids


def test_explanation_gives_the_words_the_path_and_the_similar_documents(indexer):
    text = "Rods, and a lutra."

    explanation = indexer.explain(text)

    table = explanation.table.set_index(["category", "kind"]).sort_index()
    assert table.loc[[("OTTER", "mention")], "spans"].tolist() == [[(12, 17)]]
    assert table.loc[[("FISHING", "term")], "words"].iloc[0] == ["Rods"]
    assert ["mammals", "otter"] in table.loc[[("MAMMALS", "concept")], "path"].tolist()
    assert set(table.loc[[("FISHING", "document")], "id"]) < set(indexer.document_ids)
    for category, _, probability in indexer.rank([text], limit=3)[0]:
        assert expit(table.loc[category, "contribution"].sum()) == pytest.approx(probability, abs=1e-5)


def test_any_concept_can_be_explained_by_name(indexer, trained):
    assert list(indexer.explain("", "lutra").scores) == ["OTTER"]
    assert trained().explain("Nothing here").table.empty
    with pytest.raises(NotFound, match="yeti"):
        indexer.explain("An otter", "yeti")


def test_saved_indexer_answers_alike_without_scikit_learn_or_a_server(indexer, tmp_path):
    indexer.save(tmp_path / "i.model")
    code = (
        "import sys, superconcept as sc; print(sc.load_model(sys.argv[1]).rank(['rods, wren']));"
        "print([name for name in ('sklearn', 'pandas', 'neo4j') if name in sys.modules])"
    )

    printed, _ = python(code, tmp_path / "i.model", stdout=subprocess.PIPE).communicate()

    assert indexer.scorer.ranker.forest is not None
    assert printed.splitlines() == [str(indexer.rank(["rods, wren"])), "[]"]


def test_indexer_without_labels_can_be_saved(trained, tmp_path):
    trained().save(tmp_path / "i.model")

    assert sc.load_model(tmp_path / "i.model").predict(["A lutra"]) == [["OTTER"]]


def test_file_whose_arrays_do_not_fit_is_refused(indexer, tmp_path):
    replace(indexer, document_ids=indexer.document_ids[:3]).save(tmp_path / "i.model")

    with pytest.raises(InvalidInput, match="not a whole"):
        sc.load_model(tmp_path / "i.model")


def test_ablation_credits_synonyms_where_only_they_find_a_subject(thesaurus, notes):
    table = ablate(space_of(thesaurus), thesaurus, notes(80, split="test"), IndexingOptions()).set_index(
        "part"
    )

    assert 0 < table.loc["synonyms", "low"] < table.loc["synonyms", "gain"] < table.loc["synonyms", "high"]
    assert table.loc["hierarchy", "gain"] == 0


def test_ablation_credits_the_hierarchy_where_subjects_are_parents_of_rare_mentions():
    ontology = ontology_of({word(n): [word(900 + n % 30)] for n in range(200)})
    documents = [Document(str(n), f"On {word(n)}", (word(900 + n % 30),)) for n in range(200)]

    table = ablate(space_of(ontology), ontology, documents, IndexingOptions()).set_index("part")

    assert table.loc["hierarchy", "low"] > 0.5
    assert table.loc["synonyms", "gain"] == 0
