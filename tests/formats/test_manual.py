"""The manual's examples load, and mean what it says."""

import re
from pathlib import Path

from superconcept.core.corpus import Document
from superconcept.formats.corpus import registry


def page(name):
    return (Path(__file__).parents[2] / "docs" / name).read_text(encoding="utf-8")


def test_example_format_can_be_added(corpus, monkeypatch):
    monkeypatch.setattr(registry, "FORMATS", list(registry.FORMATS))
    (example,) = re.findall(r"```python\n(.*?)```", page("data.md"), re.DOTALL)

    exec(example, {})

    assert corpus("a.notes", "boat: a canoe") == [Document("1", "a canoe", ("boat",))]


def test_every_format_is_in_the_manual():
    assert [known.name for known in registry.FORMATS if f"`{known.name}`" not in page("data.md")] == []


def test_example_ontologies_load_with_nothing_left_out(ontology):
    examples = re.findall(r"```(yaml|csv)\n(.*?)```", page("ontologies.md"), re.DOTALL)

    loaded = [ontology(f"example.{suffix}", content) for suffix, content in examples]

    assert [len(example.concepts) for example in loaded] == [4, 7, 2]
    assert [example.notes for example in loaded] == [{}, {}, {}]
    assert all("cacao" in c.synonyms for example in loaded for c in example.concepts if c.name == "cocoa")
