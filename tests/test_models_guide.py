"""The guide to putting a model to work, and the tutorial, run as they are written."""

import io
import re
import shlex
import shutil
from pathlib import Path

import nbclient
import nbformat
import pandas as pd

import superconcept.text.spacy_component  # noqa: F401 (an installed package's entry point does this)
from superconcept import sample

DOCS = Path(__file__).parents[1] / "docs"


def examples(language):
    page = (DOCS / "models.md").read_text(encoding="utf-8")
    return "".join(re.findall(rf"```{language}\n(.*?)```", page, re.DOTALL))


def test_guide(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    notes = pd.read_csv(sample.CORPUS)
    for name, split in ("labelled.csv", "train"), ("later.csv", "test"):
        notes[notes["split"] == split].drop(columns="split").to_csv(name, index=False)
    shutil.copy(sample.ONTOLOGY, "ontology.yaml")
    monkeypatch.setattr("sys.stdin", io.StringIO("Two otters.\n"))
    names = {}

    for line in examples("sh").splitlines():
        status, _, messages = cli(*shlex.split(line.removesuffix("< lines.txt"))[1:])
        assert status == 0, (line, messages)
    exec(examples("python"), names)

    assert names["result"].documents == 150
    assert [(span.kb_id_, span._.negated) for span in names["doc"].spans["concepts"]] == [("otter", True)]
    assert "help to classify" in Path("comparison.html").read_text(encoding="utf-8")


def test_tutorial(kb, tmp_path):
    notebook = nbformat.read(DOCS / "tutorial.ipynb", as_version=4)

    nbclient.execute(notebook, cwd=tmp_path)

    outputs = [output for cell in notebook.cells for output in cell.get("outputs", ())]
    shown = [output.data for output in outputs if output.output_type == "execute_result"]
    assert any("nature helps" in data.get("text/html", "") for data in shown)
    assert any(">otter</mark>" in data.get("text/html", "") for data in shown)
    assert any("image/svg+xml" in data for data in shown)
    assert shown[-1]["text/plain"] == "['birds']"
