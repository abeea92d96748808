import json
from collections import Counter
from dataclasses import replace

import pytest

from oracle import ontology_of
from superconcept.core.corpus import Document
from superconcept.core.errors import SuperconceptError
from superconcept.papers.bloehdorn import experiments
from superconcept.papers.bloehdorn.corpora import answering_one_query, classification_task
from superconcept.papers.bloehdorn.published import TABLE_2
from topical_texts import TOPICS, documents


@pytest.fixture
def stand_ins(kb, data):
    data("english.stop")
    kb.load_corpus(documents(), "notes")
    kb.load_ontology(ontology_of({t: [topic] for topic, terms in TOPICS.items() for t in terms}), "mesh")


def test_split_is_two_to_one_and_check_tags_are_no_categories():
    tags = ("Humans", "Male", "Aged, 80 and over", "Support, Non-U.S. Gov't", "Rats")
    indexed = [replace(document, labels=document.labels + tags) for document in documents(90)]

    split, headings = classification_task([*indexed, Document("new", "Not yet indexed")], seed=0)

    assert Counter(document.split for document in split) == {"train": 60, "test": 30}
    assert sorted(headings) == sorted(TOPICS)


def test_clustering_corpus_is_the_documents_relevant_to_one_query():
    judgements = [{"q1": {"d0", "d1"}, "q2": {"d1", "d2"}}, {"q1": {"d0", "absent"}}]

    found = answering_one_query(documents(5), judgements)

    assert [(document.id, document.labels) for document in found] == [("d0", ("q1",)), ("d2", ("q2",))]


def test_judgements_of_other_documents_are_refused():
    with pytest.raises(SuperconceptError, match="Only 0 of the 1 judged"):
        answering_one_query(documents(5), [{"q1": {"absent"}}])


def test_papers_f1_is_the_harmonic_mean_of_its_purities():
    for _, f1, inverse, purity in (figures for row in TABLE_2.values() for figures in row):
        assert f1 == pytest.approx(2 * inverse * purity / (inverse + purity), abs=0.03)


def test_interrupted_run_resumes_and_gives_every_row(kb, cli, stand_ins, monkeypatch):
    cluster, fit, fits = experiments.cluster, experiments.StumpBoostClassifier.fit, []

    def interrupt(*arguments):
        raise KeyboardInterrupt

    monkeypatch.setattr(experiments.StumpBoostClassifier, "fit", lambda *given: fits.append(1) or fit(*given))
    monkeypatch.setattr(experiments, "cluster", interrupt)
    with pytest.raises(KeyboardInterrupt):
        kb.reproduce_bloehdorn("notes", clustering_corpus="notes")
    assert kb.experiments().empty
    monkeypatch.setattr(experiments, "cluster", cluster)

    command = ["reproduce", "bloehdorn", "notes", "--clustering-corpus", "notes"]
    result, shown = json.loads(cli(*command, "--json")[1]), cli(*command)[1]

    assert len(fits) == 12
    assert len(result["table_1"]) == len(result["table_2"]) == 24
    terms, *others = result["table_1"]
    assert (terms["configuration"], terms["paper_f1"], terms["p"]) == ("term", 0.4256, None)
    assert others[10]["gain"] == pytest.approx(others[10]["f1"] - terms["f1"])
    assert "(42.6)" in shown
    assert "stand in for the paper's" in shown
    assert sorted(kb.ontologies()["name"]) == ["agglo-7000", "bisec-14000", "bisec-7000", "mesh"]


def test_real_ohsumed_records_and_judgements_make_both_tables(kb, stand_ins, tmp_path):
    def records(some):
        fields = [(d.id, d.labels[0], *d.text.split("\n")) for d in some]
        return "".join(f".I 1\n.U\n{u}\n.M\nHuman; {m}/*TH.\n.T\n{t}\n.W\n{w}\n" for u, m, t, w in fields)

    (tmp_path / "ohsumed.87").write_text(records(documents()[:90]))
    (tmp_path / "ohsumed.88").write_text(records(documents()[90:]))
    (tmp_path / "drel.ui").write_text("".join(f"{d.labels[0]}\t{d.id}\n" for d in documents()[60:]))

    experiment = kb.reproduce_bloehdorn(sorted(tmp_path.glob("ohsumed.*")), judgements=tmp_path / "drel.ui")

    first, second = experiment.summary["notes"][:2]
    assert "60 training and 30 test documents" in first
    assert "3 clusters and the 60 documents relevant to exactly one query" in second


def test_without_documents_the_error_says_which_serve(kb, monkeypatch, tmp_path):
    monkeypatch.setenv("SUPERCONCEPT_DATA", str(tmp_path))

    with pytest.raises(SuperconceptError, match="any PubMed XML file"):
        kb.reproduce_bloehdorn()
