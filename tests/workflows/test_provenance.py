"""Phrases that the labels chose never seem to help on those labels, whichever way the user goes."""

import random
from dataclasses import replace

import pytest

import superconcept as sc
from helpers import word
from oracle import ontology_of
from superconcept import sample
from superconcept.core.corpus import Document
from superconcept.workflows.stamps import without_prose


def coin_flips(seed, planted=False, size=180):
    """With ``planted``, each document has one of many rare words that go with its label."""
    rng, documents = random.Random(seed), []
    for number in range(size):
        label = rng.randrange(2)
        words = [word(rng.randrange(100, 400)) for _ in range(15)]
        words += [f"{word(label)} {word(1 - label)}"] * planted
        documents.append(Document(str(number), ". ".join(words), ("ab"[label],)))
    return documents


def blank_test_split(kb, documents):
    hidden = [Document(f"t{d.id}", d.text[::-1], split="test") for d in documents[:20]]
    kb.load_corpus([*(replace(d, split="train") for d in documents), *hidden], "c")
    return [kb.accept_suggestions(None, kb.suggest("c"), "o").name]


def only_phrases_kept(kb, documents):
    kb.load_corpus(documents, "c")
    return [kb.accept_suggestions(None, kb.suggest("c")[["phrase"]], "o").name]


def corpus_deleted(kb, documents):
    kb.load_corpus(documents, "c")
    table = kb.suggest("c")
    kb.delete_corpus("c")
    kb.accept_suggestions(None, table, "o")
    kb.load_corpus(documents, "c")
    return ["o"]


def beside_a_learned_taxonomy(kb, documents):
    return [*only_phrases_kept(kb, documents), kb.learn_taxonomy("c", "learned").name]


PATHS = [blank_test_split, only_phrases_kept, corpus_deleted, beside_a_learned_taxonomy]


def test_coin_flips_rarely_claim_a_gain_on_any_path(kb):
    verdicts = []
    for seed in range(40):
        ontologies = PATHS[seed % len(PATHS)](kb, coin_flips(seed))
        verdicts.append(kb.compare("c", ontologies, tune=False).verdict)

    print(sum(verdict.helps for verdict in verdicts), "of 40 claim a gain")
    assert sum(verdict.helps for verdict in verdicts) <= 3
    assert all("helped to make the ontology" in str(verdict) for verdict in verdicts)


def test_planted_gain_is_still_found(kb):
    """Only the order of two words tells the labels apart, so it takes a suggested phrase to see it."""
    assert kb.compare("c", only_phrases_kept(kb, coin_flips(0, planted=True)), tune=False).verdict.helps


def test_training_and_clustering_after_accepting_give_no_flattered_figure_even_from_an_export(kb, tmp_path):
    kb.load_corpus(coin_flips(1, size=400), "c")
    kb.accept_suggestions(None, kb.suggest("c"), path=tmp_path / "o.ttl")
    kb.load_ontology(tmp_path / "o.ttl", "o")

    assert kb.train("c", "o", features="concepts", tune=False).validation < 0.62
    assert kb.cluster("c", "o", vectors="concepts", repeats=3).verdict.score < 0.62


def test_edit_that_adds_a_word_found_nowhere_changes_nothing(kb):
    kb.load_corpus([replace(d, split=None) for d in kb.stream_documents(sample.CORPUS)], "c")
    kb.load_ontology(sample.ONTOLOGY, "nature")
    table = kb.suggest("c", "nature")[:1].assign(phrase="zzzqx", synonyms="", parent="")
    kb.accept_suggestions("nature", table, "edited")

    edit = kb.compare_edit("c", "nature", "edited")

    assert (edit.after - edit.before, edit.gain_low, edit.gain_high) == (0, 0, 0)
    assert edit.documents < 150


def test_language_is_identified_so_that_the_baseline_gets_its_stems(kb):
    rng, endings = random.Random(0), ["а", "и", "е", "у", "ой", "ам", "ами", "ах"]
    stems = ["".join(rng.choice("бвдлмнрст") + rng.choice("аиоу") for _ in range(3)) + "к" for _ in range(60)]
    documents = [
        Document(
            str(n),
            " ".join(rng.choice(stems[n % 2 :: 2]) + rng.choice(endings) for _ in range(2)),
            (str(n % 2),),
        )
        for n in range(200)
    ]
    kb.load_corpus(documents, "c")
    kb.load_ontology(ontology_of({stem + ending: [stem] for stem in stems for ending in endings}), "forms")

    verdict = kb.compare("c", "forms", tune=False).verdict

    assert (verdict.language, verdict.outcome) == ("ru", "no gain")


def test_learning_from_a_file_ignores_a_folder_that_shares_its_name(cli, kb, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "posts").mkdir()
    (tmp_path / "posts" / "one.txt").write_text("Nothing of use.")
    (tmp_path / "posts.csv").write_bytes(sample.CORPUS.read_bytes())

    assert "Learned from 150 documents" in cli("ontology", "learn", "posts.csv")[2]


@pytest.mark.parametrize("command", [["cluster"], ["features"], ["ontology", "suggest"]])
def test_output_never_replaces_the_input(cli, tmp_path, command):
    (path := tmp_path / "notes.csv").write_bytes(sample.CORPUS.read_bytes())

    status, _, messages = cli(*command, path, "-o", sample.ONTOLOGY, "--output", path)

    assert (status, path.read_bytes()) == (1, sample.CORPUS.read_bytes())
    assert "--output" in messages


def test_stamps_see_code_but_not_prose():
    code = b'\ndef f():\n    """Help."""\n    # A remark.\n    return 1\n'

    assert without_prose(code) == without_prose(
        code.replace(b"Help", b"More\nhelp").replace(b"A remark", b"x")
    )
    assert without_prose(code) != without_prose(code.replace(b"1", b"2"))


def test_unknown_option_is_our_error(kb):
    with pytest.raises(sc.InvalidInput, match="no option colour"):
        kb.train("c", colour="red")
