"""The manual's examples run."""

import re
import shlex
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text(encoding="utf-8"), re.DOTALL)


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_readme_python(kb, capsys):
    (code,) = blocks("README.md", "python")

    exec(code, {})

    printed = capsys.readouterr().out
    assert len(code.splitlines()) <= 10
    assert "nature helps" in printed
    assert "['birds']" in printed


def test_python_page(kb):
    names = {}

    exec("\n".join(blocks("docs/python.md", "python")), names)

    assert names["result"].verdict.helps
    assert names["features"].counts.shape == (301, 154)


def test_architecture_page(cli):
    cli("demo")
    names = {"__name__": "__main__"}

    exec("\n".join(blocks("docs/architecture.md", "python")), names)

    assert names["model"].predict(["A gadwall on the mill pond."]) == ["birds"]


def test_graph_page(cli):
    cli("demo")
    names = {}

    exec("\n".join(blocks("docs/graph.md", "python")), names)

    assert len(names["answer"].table) == 4


@pytest.mark.parametrize("page", ["command-line", "graph", "database", "search"])
def test_commands(cli, page):
    cli("demo")

    for line in "".join(blocks(f"docs/{page}.md", "sh")).splitlines():
        status, _, messages = cli(*shlex.split(line)[1:])
        assert status == 0, (line, messages)


def test_links_lead_to_pages_and_headings():
    for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")]:
        for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
            target = page.parent / path if path else page
            assert target.exists(), (page.name, path)
            if anchor:
                headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
                assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings], (
                    page.name,
                    anchor,
                )
