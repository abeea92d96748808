"""Documents and their mentions out, as PubTator."""

import re
from collections import defaultdict

import pandas as pd

from superconcept.core.errors import InvalidInput

SUFFIX = ".pubtator"
# Whatever would end a line or a field. Each becomes one space, so offsets hold.
_BREAKS = re.compile("[\t\n\v\f\r\x1c-\x1e\x85\u2028\u2029]")


def pubtator_text(ids: list[str], texts: list[str], mentions: pd.DataFrame, kind: str) -> str:
    """A record for each document: its first line as the title, the rest as the abstract, and its mentions.

    ``mentions`` has the columns ``document``, ``start``, ``end``, ``text`` and ``concept``. ``kind`` is
    written as the type of each.
    """
    annotations = defaultdict(list)
    columns = (mentions[name].tolist() for name in ("document", "start", "end", "text", "concept"))
    for id, start, end, words, concept in zip(*columns, strict=True):
        annotations[id].append(f"{id}\t{start}\t{end}\t{_one_line(words)}\t{kind}\t{_one_line(concept)}\n")
    lines = []
    for id, text in zip(ids, texts, strict=True):
        if re.search(r"[\s|]", id):
            raise InvalidInput(
                f"PubTator cannot hold the id {id!r:.60}, which has a space or a bar. Choose another format."
            )
        title, _, abstract = text.partition("\n")
        lines += [f"{id}|t|{_one_line(title)}\n", f"{id}|a|{_one_line(abstract)}\n", *annotations[id], "\n"]
    return "".join(lines)


def _one_line(text: str) -> str:
    return _BREAKS.sub(" ", text)
