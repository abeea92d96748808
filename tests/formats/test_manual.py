"""The manual's examples load, and mean what it says."""

import re
from pathlib import Path

PAGE = (Path(__file__).parents[2] / "docs" / "data.md").read_text(encoding="utf-8")


def test_example_ontologies_load_with_nothing_left_out(ontology):
    examples = re.findall(r"```(yaml|csv)\n(.*?)```", PAGE, re.DOTALL)

    loaded = [ontology(f"example.{suffix}", content) for suffix, content in examples]

    assert [len(example.concepts) for example in loaded] == [4, 7, 2]
    assert [example.notes for example in loaded] == [{}, {}, {}]
    assert all("cacao" in c.synonyms for example in loaded for c in example.concepts if c.name == "cocoa")
