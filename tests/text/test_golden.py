"""Stored mentions and saved annotators are trusted while ``VERSION`` stays, so matching must stay too."""

from hashlib import sha256
from pathlib import Path

import pytest

from superconcept.text import VERSION

GOLDEN = Path(__file__).parent / "golden"


def test_mentions_change_only_with_the_version(build):
    labels, texts = ((GOLDEN / name).read_text(encoding="utf-8") for name in ("labels.txt", "texts.txt"))
    annotator, documents = build(labels.splitlines()), texts.split("\n---\n")
    lines = [f"compiled: {sha256(annotator.to_bytes()).hexdigest()[:16]}"]
    for number, mentions in enumerate(annotator.find(documents, nested=True)):
        for mention in mentions:
            words = " ".join(documents[number][mention.start : mention.end].split())
            sign = "-" if mention.negated else "+"
            lines.append(f"{number} {mention.start} {sign} {words} = {mention.concept}")

    recorded = GOLDEN / f"mentions-{VERSION}.txt"
    if not recorded.exists():
        recorded.write_text("\n".join([*lines, ""]), encoding="utf-8")
        pytest.fail(f"Wrote {recorded.name}. Compare it with the last version's, and commit it in its place.")
    assert lines == recorded.read_text(encoding="utf-8").splitlines(), "Matching changed: raise text.VERSION."
