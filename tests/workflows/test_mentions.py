import pandas as pd
import pytest

from helpers import HEART, documents_of
from oracle import ontology_of
from superconcept.core.corpus import Document
from superconcept.core.errors import InvalidInput

TEXTS = ["𝔸 Heart\tdisease\nNo arthritis.\nAngina.", *["Rain."] * 20, "Angina, then angina."]
ROWS = [
    ["d0", "heart disease", "heart disease", "Heart\tdisease", 2, 15, False],
    ["d0", "arthritis", "arthritis", "arthritis", 19, 28, True],
    ["d0", "angina", "angina", "Angina", 30, 36, False],
    ["d21", "angina", "angina", "Angina", 0, 6, False],
    ["d21", "angina", "angina", "angina", 13, 19, False],
]


@pytest.fixture(autouse=True)
def loaded(kb):
    kb.load_ontology(ontology_of(HEART), "o")
    kb.load_corpus(documents_of(*TEXTS), "c")


def test_mentions_of_one_ontology_come_in_text_order(kb):
    kb.load_ontology(ontology_of({"rain": []}), "weather")
    kb.annotate("c", "weather")

    table = kb.mentions("c", "o")

    assert list(table) == ["document", "concept", "name", "text", "start", "end", "negated"]
    assert table.to_numpy().tolist() == ROWS
    assert kb.mentions("c", "o", negated=False).to_numpy().tolist() == [row for row in ROWS if not row[-1]]


def test_files_hold_the_same_rows(kb, tmp_path):
    readers = {
        "m.csv": pd.read_csv,
        "m.parquet": pd.read_parquet,
        "m.jsonl.gz": lambda path: pd.read_json(path, lines=True),
    }
    for name, read in readers.items():
        assert kb.export_mentions("c", "o", tmp_path / name) == len(ROWS)
        assert read(tmp_path / name).to_numpy().tolist() == ROWS, name


def test_corpus_without_mentions_gives_the_columns(kb, tmp_path):
    kb.load_corpus(documents_of("Rain."), "dry")

    assert kb.export_mentions("dry", "o", tmp_path / "m.parquet") == 0
    assert pd.read_parquet(tmp_path / "m.parquet").shape == kb.mentions("dry", "o").shape == (0, 7)


def test_offsets_hold_in_pubtator_when_it_is_read_again(kb, cli, tmp_path):
    path = tmp_path / "m.pubtator"

    assert "5 mentions" in cli("mentions", "c", "-o", "o", "--output", path)[1]

    texts = {document.id: document.text for document in kb.documents(kb.load_corpus(path).name)}
    lines = [line.split("\t") for line in path.read_text(encoding="utf-8").splitlines() if "\t" in line]
    assert len(texts) == len(TEXTS)
    assert [line[5] for line in lines] == [row[1] for row in ROWS]
    assert all(texts[id][int(start) : int(end)] == words for id, start, end, words, *_ in lines)


def test_refused_export_leaves_the_file_as_it_was(kb, cli, tmp_path):
    kb.load_corpus([Document("a|b", "Angina.")], "barred")
    (source := tmp_path / "c.csv").write_text("text\nAngina.\n")

    with pytest.raises(InvalidInput, match="space or a bar"):
        kb.export_mentions("barred", "o", tmp_path / "m.pubtator")
    with pytest.raises(InvalidInput, match="says no format"):
        kb.export_mentions("c", "o", tmp_path / "m.xlsx")
    assert "overwrite the input" in cli("mentions", source, "-o", "o", "--output", source)[2]

    assert [file.read_text() for file in tmp_path.iterdir()] == ["text\nAngina.\n"]
