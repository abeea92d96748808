import csv
import datetime
import gzip
import io
import json
import tempfile
import tracemalloc
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from superconcept.core.corpus import Document
from superconcept.core.errors import SuperconceptError
from superconcept.formats import limits
from superconcept.formats.corpus.reading import read_corpus

CLEAN = [
    Document("007", "Cocoa\nRain, at\nlast", ("a", "b"), "train"),
    Document("NA", "\nCafé", (), "validation"),
]
RECORDS = [
    {"id": "007", "title": "Cocoa", "text": "Rain, at\nlast", "labels": ["a", "b"], "split": "train"},
    {"id": "NA", "text": "Café", "split": "dev"},
]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("c.csv", 'id,title,text,labels,split\n007,Cocoa,"Rain, at\nlast",a|b,train\nNA,,Café,,dev'),
        (
            "C.CSV.GZ",
            "\ufeffText\r\n\r\nID;Title;Text;Category;Split;\r\n"
            '007;Cocoa;"Rain, at\r\nlast";"a; b";Training;\r\n'
            ";;;;;\r\n\r\nNA;;Café;;VAL;\r\n",
        ),
        (
            "c.txt",
            "PMID\theadline\tabstract\ttags\tset\n"
            "007\tCocoa\t\"Rain, at\nlast\"\t['a', 'b']\ttrain\nNA\t\tCafé\t\tdev",
        ),
        ("c.jsonl", "\n\n".join(map(json.dumps, RECORDS))),
        ("c", "\n".join(map(json.dumps, RECORDS))),
        ("lines.json", "\n".join(map(json.dumps, RECORDS))),
        ("list.json", json.dumps(RECORDS, indent=1)),
        ("wrapped.json", json.dumps({"version": 1, "data": RECORDS})),
    ],
    ids=lambda value: value[:12],
)
def test_file_as_people_save_it_gives_the_clean_corpus(corpus, name, content):
    assert corpus(name, content.encode(), empty_labels="unlabelled") == CLEAN


def test_dataframe_and_its_parquet_file_give_the_clean_corpus(tmp_path):
    frame = pd.DataFrame(RECORDS).set_index("id")
    frame.to_parquet(tmp_path / "c.parquet")

    assert list(read_corpus(frame)) == CLEAN
    assert list(read_corpus(tmp_path / "c.parquet")) == CLEAN
    assert list(read_corpus(pd.read_parquet(tmp_path / "c.parquet").convert_dtypes())) == CLEAN


def test_numbers_are_ids_and_labels_as_they_would_be_typed():
    frame = pd.DataFrame({"id": [2**60, 0, 3], "text": ["a", np.nan, "c"], "label": [0, np.nan, 2.5]})

    assert list(read_corpus(frame)) == [
        Document(str(2**60), "a", ("0",)),
        Document("0", ""),
        Document("3", "c", ("2.5",)),
    ]


def test_record_may_leave_out_the_title_that_later_records_have(corpus):
    assert corpus("c.jsonl", "\n".join(map(json.dumps, reversed(RECORDS)))) == CLEAN[::-1]


def test_workbook_sheets_dates_and_merged_cells_are_read(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Read me first"])
    train, test = book.create_sheet("Train"), book.create_sheet("Test")
    for row in [
        ["Our data"],
        [],
        ["id", "text", "label"],
        [1.0, "a", 3],
        [datetime.datetime(2024, 1, 31), 1987],
    ]:
        train.append(row)
    train.merge_cells("C4:C5")
    for row in [["id", "text", "label"], ["x", "c", True]]:
        test.append(row)
    book.save(tmp_path / "c.xlsx")
    notes = {}

    assert list(read_corpus(tmp_path / "c.xlsx", notes=notes)) == [
        Document("1", "a", ("3",), "train"),
        Document("2024-01-31", "1987", ("3",), "train"),
        Document("x", "c", ("true",), "test"),
    ]
    assert notes == {"row above the header": ["Our data"], "sheet left out": ["Sheet"]}


def test_stray_cell_far_from_the_table_is_refused_before_memory_is_spent_on_it(tmp_path):
    book = openpyxl.Workbook()
    book.active["A1"], book.active["ZZ200000"] = "text", "stray"
    book.save(tmp_path / "c.xlsx")

    with pytest.raises(SuperconceptError, match="Clear any stray cell"):
        list(read_corpus(tmp_path / "c.xlsx"))


def test_any_column_can_be_named_or_left_out(corpus):
    notes = {}
    content = "id,title,Free Text,kind\n1,a,b,x\n1,c,d,y"

    documents = corpus(
        "c.csv", content, id_column="", text_column="free_text", label_column="kind", notes=notes
    )

    assert documents == [Document("1", "a\nb", ("x",)), Document("2", "c\nd", ("y",))]
    assert notes == {"unused column": ["id"]}


def test_quotes_in_a_tsv_that_does_not_quote_are_text(corpus):
    documents = corpus("c.tsv", 'text\tlabel\n"No," he said\ta\n"unclosed\tb\n')

    assert [document.text for document in documents] == ['"No," he said', '"unclosed']


def test_stray_quotes_that_pair_up_swallow_no_rows(corpus):
    content = 'id\ttext\n1\t"Mind it\n2\ta canoe\n3\tit is 12"\n'

    assert [d.text for d in corpus("c.tsv", content)] == ['"Mind it', "a canoe", 'it is 12"']
    assert len(corpus("c.tsv", content, quotes=True)) == 1


@pytest.mark.parametrize("delimiter", ";\t|")
@pytest.mark.parametrize("header", ["", "remark;grade\n", "Our survey\n\nremark;grade\n"])
def test_columns_can_be_given_by_position_with_or_without_a_header(corpus, delimiter, header):
    content = (header + "a pear, a plum;review\na pear, a fig;review\na saw, a file;2").replace(
        ";", delimiter
    )

    documents = corpus("c.csv", content, text_column="1", label_column="2")

    assert [(d.text, *d.labels) for d in documents] == [
        ("a pear, a plum", "review"),
        ("a pear, a fig", "review"),
        ("a saw, a file", "2"),
    ]


def test_position_is_not_taken_for_a_value_in_the_first_row(corpus):
    documents = corpus("c.csv", "2,a canoe\n1,a pear", text_column="2", label_column="1")

    assert documents == [Document("1", "a canoe", ("2",)), Document("2", "a pear", ("1",))]


def test_last_column_may_be_named_only_in_the_row_above_the_header(corpus):
    assert corpus("c.csv", "Source,,Remark\nid,text,\n7,a,b") == [Document("7", "a")]


def test_header_and_delimiter_can_be_stated(corpus):
    content, options = "oar~tool\na long canoe~boat", {"delimiter": "~", "text_column": "1"}

    assert [d.text for d in corpus("c.csv", content, header=False, **options)] == ["oar", "a long canoe"]
    assert [d.text for d in corpus("c.csv", content, header=True, **options)] == ["a long canoe"]


def test_exact_repeats_and_empty_documents_are_reported(corpus):
    notes = {}

    assert len(corpus("c.csv", "id,text\n1,a\n1,a\n2,", notes=notes)) == 2
    assert notes == {"repeated": ["1"], "empty": ["2"]}


def test_several_files_take_splits_from_their_names_but_one_file_does_not(file):
    train, test = file("news_train.csv", "text\na"), file("news_test.csv", "text\nb")

    assert list(read_corpus([train, test])) == [
        Document("news_train.csv:1", "a", (), "train"),
        Document("news_test.csv:1", "b", (), "test"),
    ]
    assert list(read_corpus(train)) == [Document("1", "a")]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("c.csv", 'id,text\n1,"a\nb"\n2,b,c', "line 4: the row has 3 cells but the header has 2"),
        ("c.csv", "id,text,label\n1,a,x\n2,b", "line 3: the row has 2 cells"),
        ("c.csv", 'id,text\n1,"a\n2,b', "line 2: the quotes do not pair up"),
        ("c.csv", "id,text\n7,a\n7,b", "line 3: an earlier document has the id '7'"),
        ("c.csv", "id,text\n,a", "line 2: the id is missing"),
        ("c.csv", "text,split\na,trian", "line 2: the split is 'trian'"),
        (
            "c.csv",
            "id,title,words\n1,a,b",
            "no column named 'text'; it has 'id', 'title', 'words'.*text_column=",
        ),
        ("c.csv", "words,kind\na,news\nb,review\nc,news", "no column named 'text'; it has 'words', 'kind'"),
        ("c.csv", "remark;grade\na, b, c;x\nd, e, f;y", "it has 'remark', 'grade'"),
        ("c.csv", "text,text\na,b", "two columns named 'text'"),
        ("c.csv", "id,text", "holds no documents"),
        ("c.csv", "id,text\n" + "1" * 1_001 + ",a", "line 2: the id has 1,001 characters"),
        ("c.csv", b"text\na\ncaf\xe9", "line 3: expected UTF-8.*encoding="),
        ("c.csv", "text\na".encode("utf-16"), "expected UTF-8.*encoding="),
        ("c.jsonl", '{"text": "a"}\n{"text": ', "line 2: the JSON cannot be read"),
        ("c.jsonl", '{"text": "a"}\n{"txet": "b"}', "line 2 has no column named 'text'"),
        ("c.jsonl", '{"text": "a"}\n"b"', "line 2 is 'b', not an object"),
        ("c.jsonl", '{"text": "a", "text": "b"}', "line 1: an object has the key 'text' twice"),
        ("c.jsonl", '{"text": {"en": "a"}}', "line 1: expected one value"),
        ("c.jsonl", r'{"text": "\ud83d"}', r"line 1: the text has half of a surrogate pair \(U\+D83D\)"),
        ("c.jsonl", r'{"text": "\u0000"}', "line 1: the text has a NUL character"),
        ("c.jsonl", '{"text": ' + "[" * 200 + "]" * 200 + "}", "line 1: the JSON is nested too deep"),
        ("c.jsonl", '{"text": ' + "[" * 100_000 + "]" * 100_000 + "}", "line 1: the JSON is nested too deep"),
        ("c.jsonl", gzip.compress(b'{"text": "a"}')[:-9], "damaged or cut short"),
        ("c.parquet", b"PAR1 and no more", "the Parquet file cannot be read"),
        ("c.xlsx", b"PK\3\4 and no more", "the workbook cannot be read"),
        ("c.pdf", b"%PDF-1.7", "this is a PDF"),
    ],
    ids=lambda value: repr(value[:24]),
)
def test_bad_input_is_refused_with_the_place_and_the_cause(corpus, name, content, message):
    with pytest.raises(SuperconceptError, match=f"{name}.*{message}"):
        corpus(name, content)


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_named_encoding_is_used(corpus, encoding):
    assert corpus("c.csv", "text\ncafé".encode(encoding), encoding=encoding) == [Document("1", "café")]


def test_document_of_2_000_000_characters_loads_and_one_past_the_limit_is_refused(corpus):
    assert len(corpus("c.csv", b"text\n" + b"x" * 2_000_000)[0].text) == 2_000_000
    with pytest.raises(SuperconceptError, match="line 2: the text has 10,000,001 characters"):
        corpus("c.csv", b"text\n" + b"x" * (limits.DOCUMENT_CHARACTERS + 1))


@pytest.mark.parametrize(
    ("limit", "message"), [("RECORD_BYTES", "a line is longer"), ("UNPACKED_BYTES", "it unpacks")]
)
def test_file_that_unpacks_past_a_limit_is_refused(corpus, monkeypatch, limit, message):
    monkeypatch.setattr(limits, limit, 100_000)

    with pytest.raises(SuperconceptError, match=message):
        corpus("c.csv.gz", b"text\n" + b"x" * 1_000_000)


def test_reader_holds_little_of_a_large_file(file):
    path = file("c.csv", b"text\n" + (b"word " * 2_000 + b"\n") * 3_000)
    tracemalloc.start()
    count = sum(1 for _ in read_corpus(path))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()

    assert count == 3_000
    assert peak < path.stat().st_size / 4


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("absent.csv", "no file or folder at 'absent.csv'"),
        (7, "A corpus is a path"),
        ([{"text": "a"}], "holds a dict"),
        ([], "holds no documents"),
        ([Document("1", "a", (), "dev")], "train, validation, test or None"),
    ],
)
def test_source_that_is_no_corpus_is_refused(source, message):
    with pytest.raises(SuperconceptError, match=message):
        list(read_corpus(source))


@given(
    st.lists(st.text('ab,;\t|"\n\\é', min_size=1).map(lambda text: f"x{text}x"), min_size=1, max_size=5),
    st.sampled_from(",;\t"),
    st.sampled_from(["\n", "\r\n"]),
)
def test_any_text_survives_any_usual_dialect(texts, delimiter, line_end):
    content = io.StringIO()
    csv.writer(content, delimiter=delimiter, lineterminator=line_end).writerows(
        [("id", "text"), *enumerate(texts)]
    )
    # A quoted cell whose last line has a tab reads just as well as rows with stray quotes.
    assume(delimiter != "\t" or not any("\t" in text.rpartition("\n")[2] and "\n" in text for text in texts))
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder) / "c.csv").write_bytes(content.getvalue().encode())

        assert [document.text for document in read_corpus(path)] == texts
