"""predict and evaluate, with a model's file."""

import io
import json
import shutil
from pathlib import Path

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import superconcept as sc
from helpers import trained
from superconcept import sample
from superconcept.formats.corpus.reading import read_corpus
from superconcept.formats.ontology.reading import read_ontology

BIRD, MAMMAL = "A gadwall on the mill pond.", "Two otters."
FORMAT_1 = Path(__file__).parents[1] / "released" / "format-1.model"


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    path = tmp_path_factory.mktemp("saved") / "notes.model"
    trained(list(read_corpus(sample.CORPUS)), read_ontology(sample.ONTOLOGY)).save(path)
    return path


@pytest.fixture(autouse=True)
def folder(saved, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(saved, "notes.model")
    shutil.copy(sample.CORPUS, "notes.csv")
    shutil.copy(sample.ONTOLOGY, "nature.yaml")


@pytest.fixture
def pipe(monkeypatch):
    """Standard input, as a program gets it under an ASCII locale."""
    return lambda content: monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(content), "ascii"))


def table(cli, *arguments):
    status, output, messages = cli(*arguments, "--json")
    assert status == 0, messages
    return json.loads(output)["table"]


def test_top_categories_with_and_without_their_scores(cli, saved):
    (expected,) = sc.load_model(saved).rank([BIRD], 2)

    plain = table(cli, "predict", saved, "--text", BIRD, "--top", 2)
    scored = table(cli, "predict", saved, "--text", BIRD, "--top", 2, "--scores")
    predicted = table(cli, "predict", saved, "--text", BIRD, "--scores")

    assert plain == [{"id": "1", "labels": [one.category for one in expected]}]
    assert scored == [pytest.approx({"id": "1", **one._asdict()}) for one in expected]
    assert predicted == scored[:1]


@pytest.mark.parametrize("source", [[], ["-"]])
def test_each_line_of_standard_input_is_a_text(cli, pipe, source):
    pipe(f"\ufeff{BIRD}\r\n\r\nCafé: {MAMMAL}".encode())

    rows = table(cli, "predict", "notes.model", *source)

    assert [row["id"] for row in rows] == ["1", "2", "3"]
    assert (rows[0]["labels"], rows[2]["labels"]) == ("birds", "mammals")


def test_standard_input_may_be_a_table(cli, pipe):
    pipe(f"id,text\nx,{BIRD}\n".encode())

    assert table(cli, "predict", "notes.model", "--format", "csv") == [{"id": "x", "labels": "birds"}]


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        (b"", [], "or pipe texts in"),
        (b"caf\xe9", [], "--encoding"),
        (b"id,body\n1,x\n", ["--text-column", "body"], "--format"),
    ],
)
def test_standard_input_that_cannot_be_used(cli, pipe, content, options, message):
    pipe(content)

    status, _, messages = cli("predict", "notes.model", *options)

    assert status == 1
    assert message in messages


@pytest.mark.parametrize(
    ("name", "read"),
    [
        ("p.parquet", pd.read_parquet),
        ("p.jsonl", lambda path: pd.read_json(path, lines=True)),
        ("p.csv", pd.read_csv),
    ],
)
def test_suffix_picks_the_format(cli, name, read):
    _, output, _ = cli("predict", "notes.model", "notes.csv", "--top", 2, "--scores", "--output", name)

    written = read(name)
    assert "300 documents" in output
    assert list(written) == ["id", "category", "name", "probability"]
    assert len(written) == 600
    assert written["probability"].between(0, 1).all()


@pytest.mark.parametrize(
    "command",
    [
        "train notes.csv --output notes.csv",
        "train notes.csv -o nature.yaml --output ./nature.yaml",
        "predict notes.model notes.csv --output notes.csv",
        "predict notes.model notes.csv --output notes.model",
        "evaluate notes.model notes.csv --output notes.csv",
    ],
)
def test_no_input_is_overwritten(cli, command):
    before = {path: path.read_bytes() for path in Path().iterdir()}

    status, _, messages = cli(*command.split())

    assert status == 1
    assert "overwrite" in messages
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


def test_evaluate_shows_scores_and_writes_the_errors(cli):
    _, output, _ = cli("evaluate", "notes.model", "notes.csv", "--output", "errors.csv")
    result = json.loads(cli("evaluate", "notes.model", "notes.csv", "--json")[1])

    assert f"accuracy is {result['scores']['accuracy']:.1%}" in output
    assert list(pd.read_csv("errors.csv", dtype=str)["id"]) == [row["id"] for row in result["errors"]]


def test_model_of_format_1_predicts_but_has_no_scores(cli):
    assert table(cli, "predict", FORMAT_1, "--text", BIRD) == [{"id": "1", "labels": "birds"}]
    assert "retraining" in cli("predict", FORMAT_1, "--text", BIRD, "--scores")[2]


@given(place=st.floats(0, 1, exclude_max=True), bit=st.integers(0, 7), in_directory=st.booleans())
def test_flipped_bit_is_refused_or_changes_nothing(saved, place, bit, in_directory):
    content = bytearray(saved.read_bytes())
    start = content.index(b"PK\x01\x02") if in_directory else 0  # the zip's directory has no checksum
    content[start + int(place * (len(content) - start))] ^= 1 << bit
    damaged = saved.with_name("damaged.model")
    damaged.write_bytes(content)

    try:
        model = sc.load_model(damaged)
    except sc.InvalidInput as error:
        assert "damaged.model" in str(error)
    else:
        assert model.rank([BIRD]) == sc.load_model(saved).rank([BIRD])
