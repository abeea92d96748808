import json

import pandas as pd
import pyarrow.parquet as pq
import pytest

from superconcept.core.errors import InvalidInput
from superconcept.formats.export.tables import csv_text, write_table
from superconcept.workflows.files import write_predictions

ROWS = [{"id": "007", "labels": [], "p": 0.1 + 0.2}, {"id": "=é", "labels": ["a", "b"], "p": None}]


def pages():
    empty = pd.DataFrame(columns=list(ROWS[0]))
    return iter([empty, pd.DataFrame(ROWS[:1]), empty, pd.DataFrame(ROWS[1:])])


def test_json_lines_and_parquet_keep_values_as_they_are(tmp_path):
    assert write_table(tmp_path / "t.jsonl", pages()) == write_table(tmp_path / "t.PARQUET", pages()) == 2

    assert [json.loads(line) for line in (tmp_path / "t.jsonl").read_text().splitlines()] == ROWS
    assert pq.read_table(tmp_path / "t.PARQUET").to_pylist() == ROWS


@pytest.mark.parametrize(("name", "separator"), [("t.csv", ","), ("t.tsv", "\t"), ("t.csv.gz", ",")])
def test_spreadsheet_formats_have_one_header_and_no_formula(tmp_path, name, separator):
    write_table(tmp_path / name, pages())

    assert name.lower().endswith(".gz") or (tmp_path / name).read_bytes().startswith(b"\xef\xbb\xbf")
    table = pd.read_csv(tmp_path / name, sep=separator, dtype=str, keep_default_na=False)
    assert table[["id", "labels"]].to_numpy().tolist() == [["007", ""], ["'=é", "a|b"]]


def test_plain_number_is_no_formula(tmp_path):
    write_predictions(tmp_path / "p.csv", enumerate(["-1", ["+1"], "-0.5e3", "-1+1", "-1\n=2", "-inf"]))

    assert (tmp_path / "p.csv").read_bytes().startswith(b'"id"')
    labels = pd.read_csv(tmp_path / "p.csv", dtype=str)["labels"]
    assert list(labels) == ["-1", "+1", "-0.5e3", "'-1+1", "'-1\n=2", "'-inf"]


def test_whole_numbers_beside_a_gap_stay_whole():
    assert csv_text(pd.DataFrame({"n": pd.array([1, None])})).split() == ['"n"', "1", '""']


def test_table_without_rows_names_its_columns(tmp_path):
    assert write_predictions(tmp_path / "p.parquet", []) == write_predictions(tmp_path / "p.csv", []) == 0

    assert list(pd.read_parquet(tmp_path / "p.parquet")) == ["id", "labels"]
    assert list(pd.read_csv(tmp_path / "p.csv")) == ["id", "labels"]


def test_unknown_suffix_is_refused_and_nothing_is_written(tmp_path):
    with pytest.raises(InvalidInput, match=r"\.csv, \.tsv, \.jsonl, \.parquet"):
        write_table(tmp_path / "t.xlsx", pages())

    assert not list(tmp_path.iterdir())
