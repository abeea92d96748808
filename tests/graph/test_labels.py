from concurrent.futures import ThreadPoolExecutor
from random import Random

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import superconcept as sc
from helpers import snapshot
from oracle import ontology_of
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


def test_labelling_changes_labels_in_place_and_keeps_the_mentions(kb):
    kb.load_ontology(ontology_of({"text": []}), "o")
    kb.load_corpus(rows("a", "b", "b|c", None, BLANK), "c")
    kb.annotate("c", "o")
    before = stored(kb)

    report = kb.label("c", {"d0": [], "d1": "b", "d2": None, "d3": ["B", "new; one"], "d4": "x|y"})

    assert meanings(kb.documents("c")) == ["none", "b", "unlabelled", "b|new; one", "x|y"]
    assert (report.changed, report.categories) == (4, {"b": 2, "new; one": 1, "x|y": 1})
    assert report.remarks == {"none": 1, "unlabelled": 1}
    assert sorted(kb.query("MATCH (c:Category) RETURN c.name AS name")["name"]) == ["b", "new; one", "x|y"]
    assert (stored(kb).digest != before.digest, stored(kb).text_digest) == (True, before.text_digest)
    assert kb.annotate("c", "o") == 0


def test_summary_after_labelling_is_that_of_a_fresh_load(kb):
    kb.load_corpus(rows(*[None] * 6), "c")
    random = Random(0)

    for _ in range(15):
        ids = random.sample(range(6), 3)
        report = kb.label("c", {f"d{n}": random.choice([None, [], ["a"], ["b", "c"], ["d"]]) for n in ids})
    kb.add_documents("c", rows("e|a", prefix="e"))

    grown, fresh = kb.describe_corpus("c"), kb.load_corpus(kb.documents("c"), "fresh")
    assert (grown.categories, grown.remarks) == (fresh.categories, fresh.remarks)
    assert report.remarks == fresh.remarks


@pytest.mark.parametrize(
    ("labels", "message"),
    [({"d0": "x", "d9": "x"}, "'d9'"), ({"d0": "x", "d1": "\0"}, "NUL"), (["d0"], "a dict by id")],
)
def test_bad_labels_change_nothing(kb, labels, message):
    kb.load_corpus(rows("a", "b"), "c")
    before = snapshot(kb)

    with pytest.raises(sc.SuperconceptError, match=message):
        kb.label("c", labels)

    assert snapshot(kb) == before


def test_labels_from_several_threads_are_all_counted(kb):
    kb.load_corpus(rows(*[None] * 12), "c")

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda number: kb.label("c", {f"d{number}": f"x{number % 2}"}), range(12)))

    assert kb.describe_corpus("c").categories == {"x0": 6, "x1": 6}


@pytest.mark.parametrize(
    ("name", "content", "expected"),
    [
        (
            "sheet.csv",
            "\ufeffID;title;reason;Label\r\nd0;t;r;B\r\nd1;t;r;\r\nd2;t;r;[]\r\n",
            ["b", "b", "none"],
        ),
        (
            "labels.jsonl",
            '{"id": "d0", "labels": []}\n{"id": "d1", "labels": null}\n{"id": "d2", "labels": ["a", "b"]}\n',
            ["none", "unlabelled", "a|b"],
        ),
    ],
)
def test_label_command_reads_files_as_people_save_them(kb, cli, tmp_path, name, content, expected):
    kb.load_corpus(rows("a", "b", None), "c")
    (tmp_path / name).write_bytes(content.encode())

    status, _, messages = cli("label", "c", tmp_path / name)

    assert (status, meanings(kb.documents("c"))) == (0, expected), messages


def test_label_file_must_be_clear(kb, cli, tmp_path):
    kb.load_corpus(rows("a", "b", None), "c")
    (tmp_path / "l.csv").write_text("id,verdict\nd0,a|b\nd2,\n")
    command = ["label", "c", tmp_path / "l.csv"]

    assert "--label-column" in cli(*command)[2]
    assert "--empty-labels" in cli(*command, "--label-column", "verdict")[2]
    cli(*command, "--label-column", "verdict", "--empty-labels", "none")
    assert meanings(kb.documents("c")) == ["a|b", "b", "none"]


def test_labels_from_a_data_frame(kb):
    kb.load_corpus([Document("1", "x"), Document("2", "y")], "c")

    kb.label("c", pd.DataFrame({"id": [1, 2], "labels": [["a", "b"], []]}))

    assert meanings(kb.documents("c")) == ["a|b", "none"]
