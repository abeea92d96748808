import csv
import json
import shlex
import subprocess

import numpy as np
import pytest

from helpers import python
from superconcept import sample


def test_demo_gives_a_verdict_once_and_its_next_commands_work(cli, kb, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    status, output, messages = cli("demo")

    assert status == 0
    assert "nature helps" in output
    assert "synthetic" in messages
    assert cli("demo")[1] == output
    assert len(kb.experiments()) == 1
    advice = output.splitlines()
    for command in "train", "explain":
        (line,) = [line for line in advice if line.startswith(f"  superconcept {command}")]
        status, output, _ = cli(*shlex.split(line)[1:])
        assert status == 0
    assert output.startswith("birds")
    assert 'duck > gadwall > "gadwall"' in output


def test_run_takes_files_and_prints_one_json_object(cli):
    _, output, _ = cli(
        "run", sample.CORPUS, "--ontology", sample.ONTOLOGY, "--no-tune", "--depth", "0,2", "--json"
    )

    result = json.loads(output)
    assert result["verdict"]["outcome"] == "helps"
    assert [row["depth"] for row in result["table"] if row["depth"]] == ["0", "2"]
    assert json.loads(cli("experiment", "show", result["id"], "--json")[1]) == result


def test_stored_data_is_listed_shown_exported_and_deleted(cli, tmp_path):
    assert cli("ontology", "load", sample.ONTOLOGY, "--name", "o")[1].startswith("o: 154 concepts")
    assert json.loads(cli("corpus", "load", sample.CORPUS, "--name", "c", "--json")[1])["documents"] == 300
    (tmp_path / "more.csv").write_text("key;words\nx;An otter.\n")
    assert (
        "301 documents"
        in cli("corpus", "load", tmp_path / "more.csv", "--name", "c", "--add", "--text-column", "words")[1]
    )
    assert "301 documents" in cli("annotate", "c", "--ontology", "o")[1]
    assert "mammal" in cli("ontology", "show", "o", "otter")[1]
    assert "mustelid" in cli("cypher", "superconcepts", "ontology=o", "concept=otter", "h=1")[1]
    assert json.loads(cli("cypher", "RETURN $n + 1 AS n", "n=2", "--json")[1]) == {"table": [{"n": 3}]}
    assert "documents_under" in cli("cypher")[1]

    cli("features", "c", "-o", "o", "--depth", "all", "--output", tmp_path / "f.npz")
    assert list(np.load(tmp_path / "f.npz")["shape"]) == [301, 154]
    cli("db", "backup", tmp_path / "backup")
    cli("corpus", "delete", "c")
    assert json.loads(cli("corpus", "list", "--json")[1]) == {"table": []}
    cli("db", "restore", tmp_path / "backup")
    assert "301" in cli("corpus", "list")[1]
    assert json.loads(cli("db", "status", "--json")[1])["running"]


def test_predictions_need_no_server_and_stay_text(cli, tmp_path, monkeypatch):
    cli("train", sample.CORPUS, "-o", sample.ONTOLOGY, "--no-tune", "--output", tmp_path / "model")
    monkeypatch.setenv("SUPERCONCEPT_HOME", str(tmp_path / "unused"))
    (tmp_path / "new.csv").write_text("id,text\n=1+1,A gadwall.\n[red]\x1b[2J,An otter.\n")

    _, output, _ = cli("predict", tmp_path / "model", tmp_path / "new.csv")
    cli("predict", tmp_path / "model", tmp_path / "new.csv", "--output", tmp_path / "out.csv")

    assert "[red]" in output
    assert "\x1b" not in output
    with (tmp_path / "out.csv").open() as written:
        assert list(csv.reader(written))[:2] == [["id", "labels"], ["'=1+1", "birds"]]
    assert not (tmp_path / "unused").exists()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["run", "absent.csv", "-o", "mesh"], "not a file, a stored corpus or a named data set"),
        (["run", sample.CORPUS, "-o", sample.ONTOLOGY, "--depth", "two"], "whole number from 0"),
        (["run", sample.CORPUS, "-o", sample.ONTOLOGY, "--depth", "-1"], "whole number from 0"),
        (["run", sample.CORPUS], "--ontology"),
        (["ontology", "delete", "absent"], "no ontology named"),
        (["corpus", "load", sample.CORPUS, "--name", " "], "cannot be a name"),
        (["predict", sample.CORPUS, "--text", "x"], "not a whole superconcept model"),
        (["cypher", "absent"], "library has no query"),
        (["frobnicate"], "No such command"),
    ],
)
def test_users_error_is_a_message_and_status_one(cli, arguments, message):
    status, output, messages = cli(*arguments)

    assert (status, output) == (1, "")
    assert message in messages.splitlines()[-1]


def test_help_imports_nothing_slow():
    code = "import sys, atexit; atexit.register(lambda: print(*sys.modules)); import superconcept.__main__"

    modules = set(python(code, "--help", stdout=subprocess.PIPE).communicate()[0].split())

    assert "typer" in modules
    assert not modules & {"numpy", "pandas", "neo4j", "numba", "streamlit"}


@pytest.mark.parametrize("command", ["cluster", "annotate", "features", "ontology suggest", "ontology learn"])
def test_option_that_a_message_asks_for_is_taken(cli, kb, tmp_path, command):
    path = tmp_path / "odd.csv"
    path.write_text(sample.CORPUS.read_text().replace("text", "story", 1))
    further = {"ontology learn": [], "features": ["-o", sample.ONTOLOGY, "--output", tmp_path / "f.npz"]}
    arguments = *command.split(), path, *further.get(command, ["-o", sample.ONTOLOGY])

    assert "--text-column" in cli(*arguments)[2]
    assert cli(*arguments, "--text-column", "story")[0] == 0
    assert kb.describe_corpus("odd").documents == 300
