import os
import subprocess
from pathlib import Path

import pytest

from helpers import python
from superconcept.core.errors import InvalidInput
from superconcept.core.outputs import refuse_overwriting, replacing
from superconcept.core.paths import StoredName

SLOW_SAVE = """
import sys
from superconcept.core.outputs import replacing
with replacing(sys.argv[1]) as stream:
    stream.write(b"slow")
    print("writing", flush=True)
    sys.stdin.readline()
"""


@pytest.fixture
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path))
    Path("folder/birds").mkdir(parents=True)
    for name in "corpus.csv", "earlier.csv", "outside.txt", "folder/birds/1.txt":
        Path(name).write_text(name)
    Path("soft.csv").symlink_to("corpus.csv")
    Path("folder/birds/2.txt").symlink_to(tmp_path / "outside.txt")
    os.link("corpus.csv", "hard.csv")


@pytest.mark.parametrize(
    "output",
    [
        "corpus.csv",
        "~/corpus.csv",
        "folder/../corpus.csv",
        "new/../corpus.csv",
        "soft.csv",
        "hard.csv",
        "folder/birds/1.txt",
        "folder/birds/2.txt",
        "outside.txt",
    ],
)
def test_output_that_would_replace_an_input_is_refused(files, output):
    with pytest.raises(InvalidInput, match="would overwrite") as refusal:
        refuse_overwriting(output, [None, "corpus.csv", ["stored", Path("folder")]])
    assert refusal.value.option == "output"


@pytest.mark.parametrize("output", [None, "new.csv", "earlier.csv", "folder/new.csv"])
def test_other_outputs_are_allowed(files, output):
    inputs = ["corpus.csv", "folder", StoredName("earlier.csv"), "long" * 200]
    assert refuse_overwriting(output, inputs) is None


def save_beside(folder):
    with replacing(folder / "other") as stream:
        stream.write(b"other")
    return sorted(path.name for path in folder.iterdir())


def test_draft_of_a_killed_save_is_cleared_by_the_next(tmp_path):
    (tmp_path / "model").write_bytes(b"earlier")
    (tmp_path / "video.part").touch()
    with python(SLOW_SAVE, tmp_path / "model", stdin=subprocess.PIPE, stdout=subprocess.PIPE) as save:
        save.stdout.readline()
        save.kill()

    assert save_beside(tmp_path) == ["model", "other", "video.part"]
    assert (tmp_path / "model").read_bytes() == b"earlier"


def test_draft_of_a_running_save_is_left_alone(tmp_path):
    with python(SLOW_SAVE, tmp_path / "model", stdin=subprocess.PIPE, stdout=subprocess.PIPE) as save:
        save.stdout.readline()
        save_beside(tmp_path)
        save.communicate("\n")

    assert (tmp_path / "model").read_bytes() == b"slow"
