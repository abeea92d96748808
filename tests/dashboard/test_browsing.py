import pandas as pd

import superconcept as sc
from superconcept import sample
from superconcept.core.split import documents_to_suggest_from


def test_document_frequencies_agree_with_cypher(kb, loaded):
    assert not kb.is_annotated("notes", "nature")
    for h in 0, 1, 3:
        counts = kb.document_frequencies("notes", "nature", h)
        near = kb.run_query("document_counts", corpus="notes", ontology="nature", concept="wader", h=h)

        assert list(counts[near["id"]]) == list(near["documents"])
    assert kb.is_annotated("notes", "nature")


def test_openings_and_names_come_from_the_named_owner(kb, loaded):
    kb.load_corpus([sc.Document("n001", "Title\nA longer text"), sc.Document("b", "Short")], "other")

    assert kb.openings("other", ["b", "n001", "n002"], 7) == ["Short", "Title · A…", ""]
    assert kb.concept_names("nature", ["kestrel", "dodo"]) == {"kestrel": "kestrel"}


def test_kept_model_lasts_until_its_corpus_changes(kb, loaded):
    model = kb.keep_model("notes", ["nature"])
    first = kb.model_file("notes", ["nature"])
    assert sc.load_model(first).configuration == model.configuration

    kb.add_documents("notes", [sc.Document("new", "An otter.", ("mammals",), "train")])

    assert not kb.model_file("notes", ["nature"]).exists()
    kb.delete_corpus("notes")
    assert not first.exists()


def test_edit_is_scored_only_where_no_suggestion_came_from(kb):
    kb.load_corpus(pd.read_csv(sample.CORPUS).drop(columns="split")[:90], "unsplit")
    saved = kb.accept_suggestions(None, kb.suggest("unsplit"))

    edit = kb.compare_edit("unsplit", None, saved.name)

    used, _ = documents_to_suggest_from(kb.documents("unsplit"))
    held_back = [document.id for document in kb.documents("unsplit") if document not in used]
    experiment = kb.experiment(edit.experiment)
    right = [experiment.runs[0].predictions[id] == experiment.truth[id] for id in held_back]
    assert edit.documents == len(held_back)
    assert round(edit.before * edit.documents) == sum(right)


def test_unlabelled_are_neither_test_documents_nor_in_no_category(kb):
    documents = [
        sc.Document("open", "Rain."),
        sc.Document("none", "Snow.", labelled=True),
        sc.Document("test", "Hail.", split="test"),
    ]
    kb.load_corpus(documents, "days")
    version = kb.text_version("days")
    assert kb.unlabelled("days") == ["open"]

    kb.label("days", {"open": ["wet"]})

    assert (kb.unlabelled("days"), kb.text_version("days")) == ([], version)
