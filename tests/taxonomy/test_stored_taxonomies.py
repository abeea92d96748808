import json
from dataclasses import replace

import pytest

from oracle import ontology_of
from superconcept.core.corpus import Document, fingerprint
from superconcept.core.errors import SuperconceptError
from superconcept.core.provenance import Provenance
from topical_texts import TOPICS, documents

REFERENCE = ontology_of({term: [topic] for topic, terms in TOPICS.items() for term in terms})


def test_word_of_test_documents_only_is_in_no_taxonomy(kb):
    held_out = [
        Document(f"t{n}", f"The quokka\nA quokka and a whale, {n} times.", split="test") for n in range(9)
    ]
    kb.load_corpus(documents(split="train") + held_out, "notes")

    kb.learn_taxonomy(["notes"], name="fair")
    kb.learn_taxonomy("notes", name="all", include_test=True)

    assert "quokka" not in {concept.id for concept in kb.ontology("fair").concepts}
    assert "quokka" in {concept.id for concept in kb.ontology("all").concepts}
    assert kb.ontology("fair").provenance.texts == {fingerprint(document.text) for document in documents()}


def test_learning_replaces_only_a_learned_taxonomy_of_the_given_name(kb):
    kb.load_corpus(documents(), "notes")
    kb.load_ontology(REFERENCE, "mine")

    names = [kb.learn_taxonomy("notes", seed=seed).name for seed in (0, 0, 1)]
    assert names[0] == names[1] == "learned" != names[2]
    assert kb.learn_taxonomy("notes", "learned", terms=10).synonyms == 10
    with pytest.raises(SuperconceptError, match="mine was not learned"):
        kb.learn_taxonomy("notes", "mine")
    kb.load_ontology(
        replace(REFERENCE, provenance=Provenance(labels=frozenset([1]))), "extended"
    )  # as accepted suggestions leave it
    with pytest.raises(SuperconceptError, match="extended was not learned"):
        kb.learn_taxonomy("notes", "extended")


def test_papers_configuration_is_a_binary_tree_over_the_other_ontologys_terms(kb):
    kb.load_corpus(documents(), "notes")
    kb.load_ontology(REFERENCE, "mine")

    report = kb.learn_taxonomy("notes", method="agglo-7000", within="mine", linkage="complete")

    terms = [concept.id for concept in kb.ontology(report.name).concepts if concept.synonyms]
    assert report.concepts == 2 * len(terms) - 1
    assert len(terms) > 20
    assert set(terms) <= {concept.id for concept in REFERENCE.concepts}


def test_learn_collapse_score_and_export_on_the_command_line(kb, cli, tmp_path):
    kb.load_corpus(documents(), "notes")
    kb.load_ontology(REFERENCE, "mine")

    assert cli("ontology", "learn", "notes", "--name", "tree", "--method", "bisecting")[0] == 0
    collapsed = json.loads(cli("ontology", "collapse", "tree", "--depth", "1", "--json")[1])
    scores = json.loads(cli("ontology", "score", "tree", "--reference", "mine", "--json")[1])["table"]
    cli("ontology", "export", collapsed["name"], tmp_path / "tree.ttl")

    assert (collapsed["name"], collapsed["depth"]) == ("tree-collapsed", 1)
    assert [row["measure"] for row in scores] == ["siblings", "cousins", "overlap"]
    again = kb.load_ontology(tmp_path / "tree.ttl", "again")
    assert (again.concepts, again.synonyms) == (collapsed["concepts"], collapsed["synonyms"])
