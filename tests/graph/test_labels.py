import pytest
from hypothesis import given
from hypothesis import strategies as st

from superconcept.core.corpus import Document
from superconcept.core.labels import absence_of, settled
from superconcept.graph.store import corpora, names

BLANK = ""


def rows(*cells, split=None, prefix="d"):
    """A cell is labels divided by |, an empty cell, [] or None."""
    return [
        Document(
            f"{prefix}{number}",
            f"text {number}",
            tuple(cell.split("|")) if cell else (),
            split,
            labelled=cell == [],
            blank=cell == BLANK,
        )
        for number, cell in enumerate(cells)
    ]


def meanings(documents):
    return [absence_of(document) or "|".join(sorted(document.labels)) for document in documents]


def stored(kb, name="c"):
    return names.find(kb._store.database, "corpus", name)


CASES = {
    "one category": (rows("a", BLANK, None), ["a", "none", "unlabelled"]),
    "one category in two spellings": (rows("a", "A|a", BLANK), ["a", "a", "none"]),
    "one label each": (rows("a", "b", BLANK, []), ["a", "b", "unlabelled", "none"]),
    "several labels": (rows("a|b", BLANK, [], None), ["a|b", "ambiguous", "none", "unlabelled"]),
    "an empty split": (
        rows("a", BLANK, split="train") + rows(BLANK, split="test", prefix="t"),
        ["a", "none", "unlabelled"],
    ),
    "letter case": (rows("birds", "Birds", "Birds", "BIRDS|fish"), ["Birds"] * 3 + ["Birds|fish"]),
    "floats": (
        rows("1.0", "1", "2.0", "007", "7", "86.20", "86.2"),
        ["1", "1", "2.0", "007", "7", "86.20", "86.2"],
    ),
    "concept ids": (
        rows("ex:Bird", "ex:bird", "http://x.org/A", "http://x.org/a", "E11.0", "E11", "D0092", "d0092"),
        ["ex:Bird", "ex:bird", "http://x.org/A", "http://x.org/a", "E11.0", "E11", "D0092", "d0092"],
    ),
}


@pytest.mark.parametrize(("documents", "expected"), CASES.values(), ids=CASES)
def test_labels_are_settled_alike_in_memory_and_in_the_store(kb, documents, expected):
    kb.load_corpus(documents, "c")

    assert meanings(settled(documents)) == expected
    assert meanings(kb.documents("c")) == expected
    assert meanings(kb.document("c", document.id) for document in documents) == expected
    assert meanings(corpora.facts(kb._store.database, stored(kb))) == expected


@given(st.lists(st.sampled_from(["a", "A", "b|A", "a|A", "1", "1.0", BLANK, [], None])), st.randoms())
def test_settling_ignores_the_order_and_is_final(cells, random):
    documents = rows(*cells)
    once = settled(documents)
    random.shuffle(documents)

    assert set(settled(documents)) == set(once)
    assert settled(once) == once


def test_report_counts_absent_labels_and_names_merges(kb):
    report = kb.load_corpus(rows("birds|fish", "Birds", "birds|Birds", "birds", BLANK, [], [], None), "c")

    assert report.categories == {"birds": 4, "fish": 1}
    assert report.remarks == {"none": 2, "ambiguous": 1, "unlabelled": 1}
    assert "2 in none of the categories" in str(report)
    assert "Birds into birds" in str(report)


def test_added_documents_are_settled_by_the_whole_corpus(kb):
    kb.load_corpus(rows("birds|fish", "fish"), "c")

    report = kb.add_documents("c", rows("Birds", "Birds", BLANK, prefix="e"))

    assert meanings(kb.documents("c"))[2:] == ["birds", "birds", "ambiguous"]
    assert (report.categories, report.remarks) == ({"birds": 3, "fish": 2}, {"ambiguous": 1})
    assert "Birds into birds" in str(report)


def test_none_and_unlabelled_are_different_content(kb):
    kb.load_corpus(rows("a", "b", None), "c")
    before = stored(kb)

    kb.load_corpus(rows("a", "b", []), "c")

    assert meanings(kb.documents("c")) == ["a", "b", "none"]
    assert stored(kb).text_digest == before.text_digest
