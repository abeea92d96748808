import json
import sys

import pytest

from superconcept.cli import main
from superconcept.workflows.previews import preview_files


def test_preview_gives_roles_counts_and_first_documents(file):
    preview = preview_files(file("c.csv", "Body;Year;Tags\na;1;Boat\nb;2;boat|tool\nc;3;boat"))

    assert (preview.formats, preview.error) == (["table"], None)
    assert dict(zip(preview.columns, preview.roles, strict=True)) == {
        "Body": "text",
        "Year": "",
        "Tags": "label",
    }
    assert (preview.documents, preview.categories) == (3, {"boat": 3, "tool": 1})
    assert preview.first_documents[0].labels == ("boat",)


def test_preview_of_a_refused_table_has_its_columns_and_rows(file):
    preview = preview_files(file("c.csv", "comment;grade\na, b;boat\nc;tool\nd;e;f"))

    assert (preview.columns, preview.rows) == (["comment", "grade"], [["a, b", "boat"], ["c", "tool"]])
    assert preview.error.option == "text_column"


def test_dry_run_of_a_file_starts_no_server(file, tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("SUPERCONCEPT_HOME", str(tmp_path / "home"))
    path = file("c.csv", "a canoe,boat\na sloop,boat")
    command = ["corpus", "load", str(path), "--dry-run", "--text-column", "1", "--label-column", "2"]

    def printed(*more):
        monkeypatch.setattr(sys, "argv", ["superconcept", *command, *more])
        with pytest.raises(SystemExit):
            main()
        return capsys.readouterr().out

    assert "1: a canoe ['boat']" in printed()
    assert json.loads(printed("--json"))["categories"] == {"boat": 2}
    assert not (tmp_path / "home").exists()
