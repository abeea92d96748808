"""Labels under other separators, as flags, and as Parquet keeps them."""

import json

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given
from hypothesis import strategies as st

from superconcept.core.errors import InvalidInput
from superconcept.formats.corpus import label_separators, rows
from superconcept.formats.corpus.reading import read_corpus

NAMES = ["boat", "fruit", "tool"]
SETS = [("tool",), ("boat", "tool"), (), ("fruit",)]


def labels_of(cells, **options):
    frame = pd.DataFrame({"text": "a", "labels": pd.Series(cells, dtype=object)})
    return [document.labels for document in read_corpus(frame, **options)]


@given(
    st.lists(st.lists(st.sampled_from(NAMES), min_size=1, unique=True).map(tuple), max_size=6),
    st.sampled_from(["#", ",", ", ", " ", "+", " / ", "|", "; ", "\n"]),
)
def test_cell_is_divided_where_each_part_is_a_label_elsewhere(label_sets, separator):
    label_sets += [(name,) for name in NAMES]

    assert labels_of([separator.join(labels) for labels in label_sets]) == label_sets


@pytest.mark.parametrize(
    "cells",
    [
        ["C#", "C", "C++", "F#"],
        ["Aged, 80 and over", "Aged", "Infant, Newborn"],
        ["science fiction", "science", "fiction", "true crime"],
        ["not spam", "spam"],
        ["crop/cocoa", "crop", "metal/tin"],
        ["http://e.org/a#b", "http://e.org/a", "b", "http://e.org/Paris,_Texas"],
    ],
    ids=lambda cells: cells[0],
)
def test_mark_that_belongs_to_a_name_divides_nothing(cells):
    assert labels_of(cells) == [(cell,) for cell in cells]


def test_unclear_separator_is_refused_until_an_option_settles_it():
    cells = ["a", "b", "a#b", "a#rare", "c;d"]

    with pytest.raises(InvalidInput, match=r"'a#b' looks like several.*'a#rare'.*label_separator="):
        labels_of(cells)
    assert labels_of(cells, label_separator="#")[2:] == [("a", "b"), ("a", "rare"), ("c;d",)]
    assert labels_of(cells, label_separator="") == [(cell,) for cell in cells]


def test_grades_with_a_decimal_comma_are_not_divided_unasked():
    with pytest.raises(InvalidInput, match="label_separator="):
        labels_of(["3", "3,5", "4", "4,5", "5"])


def test_labels_in_one_file_bear_out_the_separator_in_another(file):
    paths = [file("one.csv", "text,label\nx,a#b"), file("two.csv", "text,label\ny,a\nz,b")]

    assert next(read_corpus(paths)).labels == ("a", "b")


def test_separator_that_shows_too_late_to_be_applied_is_an_error(monkeypatch):
    monkeypatch.setattr(label_separators, "_HELD_CHARACTERS", 1)

    assert labels_of(["a", "b", "a#b", "b#a"])[2:] == [("a", "b"), ("b", "a")]
    with pytest.raises(InvalidInput, match="label_separator="):
        labels_of(["a#b", "a", "b"])


@pytest.mark.parametrize(
    "cell",
    [
        "<u:1> <u:2>",
        "<u:1><u:2>",
        "u:1 u:2",
        "u:1, u:2",
        ["<u:1>", "u:2"],
        [{"uri": "u:1"}, {"label": "u:2"}],
    ],
    ids=str,
)
def test_uris_are_divided_and_lose_their_brackets(cell):
    assert labels_of([cell]) == [("u:1", "u:2")]


@given(
    st.integers(2, 5).flatmap(
        lambda n: st.lists(st.lists(st.booleans(), min_size=n, max_size=n), min_size=1)
    ),
    st.sampled_from([bool, int, float]),
    st.sampled_from([list, tuple, np.array, str, json.dumps, lambda vector: str(np.array(vector))]),
)
def test_vector_of_flags_gives_a_category_for_each_position(vectors, number, written):
    cells = [written([number(flag) for flag in vector]) for vector in vectors]

    assert labels_of(cells) == [tuple(str(at) for at, on in enumerate(vector) if on) for vector in vectors]


def test_lists_without_quotes_are_lists_only_if_the_whole_column_has_them():
    assert labels_of(["[a, b c]", "[a]", "[]"]) == [("a", "b c"), ("a",), ()]
    assert labels_of(['{a,"b, c"}', "{a}"]) == [("a", "b, c"), ("a",)]
    assert labels_of(["[deleted]", "a"]) == [("[deleted]",), ("a",)]


def test_lists_of_class_numbers_are_no_vectors():
    assert labels_of([[0, 1], [1], [2, 5]]) == [("0", "1"), ("1",), ("2", "5")]


def test_vector_of_another_length_is_refused():
    with pytest.raises(InvalidInput, match="row 2: expected 3 values of 0 or 1"):
        labels_of([[0, 0, 1], [0, 1]])


@pytest.mark.parametrize(
    ("on", "off"), [(1, 0), (1.0, 0.0), ("TRUE", "FALSE"), ("yes", "no"), ("x", ""), ("1,00", "0e0")]
)
@pytest.mark.parametrize("suffix", ["csv", "jsonl", "parquet", "xlsx"])
def test_column_of_flags_is_a_category(tmp_path, on, off, suffix):
    flags = {name: [on if name in labels else off for labels in SETS] for name in NAMES}
    frame = pd.DataFrame({"text": list("abcd"), "stars": [0, 1, 5, 3], **flags})
    path = tmp_path / f"c.{suffix}"
    if suffix == "jsonl":
        frame.to_json(path, orient="records", lines=True)
    else:
        {"csv": frame.to_csv, "parquet": frame.to_parquet, "xlsx": frame.to_excel}[suffix](path)
    notes = {}

    documents = list(read_corpus(path, notes=notes))

    assert [document.labels for document in documents] == SETS
    assert (documents[2].labelled, documents[2].blank) == (off != "", off == "")
    assert notes == {"column read as a category": NAMES, "unused column": ["stars"]}


def test_columns_of_flags_can_be_listed_or_left_out(corpus):
    content = "title,boat,tool,checked\na,1,0,1\nb,0,1,1"

    listed = corpus("c.csv", content, label_column="boat, tool", text_column="")

    assert [document.labels for document in listed] == [("boat",), ("tool",)]
    assert not any(d.labelled for d in corpus("c.csv", content, label_column="", text_column=""))


@pytest.mark.parametrize("sample", [2, 9])
def test_odd_value_among_flags_is_refused_wherever_it_stands(corpus, monkeypatch, sample):
    monkeypatch.setattr(rows, "_SAMPLE_ROWS", sample)

    with pytest.raises(InvalidInput, match=r"line 5: 'tool' is read as a category.*label_column="):
        corpus("c.csv", "text,boat,tool\na,1,0\nb,0,1\nc,0,1\nTotal,1,2")


CLASSES = {"names": NAMES, "_type": "ClassLabel"}


@pytest.mark.parametrize(
    ("feature", "values", "first"),
    [
        (CLASSES, [2, -1], ("tool",)),
        ({"feature": CLASSES, "_type": "Sequence"}, [[0, 1], [-1]], ("boat", "fruit")),
        ([CLASSES], [[0, 1, 1], None], ("fruit", "tool")),
    ],
)
def test_parquet_gives_the_names_of_its_classes_and_withholds_minus_one(tmp_path, feature, values, first):
    about = {"huggingface": json.dumps({"info": {"features": {"label": feature}}})}
    pq.write_table(pa.table({"text": ["a", "b"], "label": values}, metadata=about), tmp_path / "c.parquet")

    assert [(d.labels, d.labelled) for d in read_corpus(tmp_path / "c.parquet")] == [
        (first, True),
        ((), False),
    ]


def test_partitioned_folder_gives_its_labels_and_splits(tmp_path):
    columns = {"text": list("abc"), "label": ["a/b c", "tool", None], "split": ["train", "test", "test"]}
    pq.write_to_dataset(pa.table(columns), tmp_path / "c", partition_cols=["split", "label"])
    (tmp_path / "c" / "_SUCCESS").touch()

    found = sorted((d.text, d.labels, d.split) for d in read_corpus(tmp_path / "c"))

    assert found == [("a", ("a/b c",), "train"), ("b", ("tool",), "test"), ("c", (), "test")]
