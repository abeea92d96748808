"""Single mentions out of the graph, a page of documents at a time."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain

import numpy as np
import pandas as pd

from superconcept.core.parallel import in_threads
from superconcept.graph.database import Database
from superconcept.graph.store import corpora, ontologies
from superconcept.graph.store.names import Moved, Stored


@dataclass(frozen=True)
class MentionPage:
    """Some documents, those without mentions too, and a table of their mentions in text order."""

    ids: list[str]
    texts: list[str]
    mentions: pd.DataFrame  # document, concept, name, text, start, end, negated


def mention_pages(
    database: Database, corpus: Stored, ontology: Stored, negated: bool
) -> Iterator[MentionPage]:
    """Without ``negated``, negated mentions are left out."""
    concept_ids, concept_names = (
        np.array(ontologies.member_values(database, ontology, property), dtype=object)
        for property in ("id", "name")
    )

    def read(page: tuple[int, list[str]]) -> MentionPage:
        first, texts = page
        keys = {"start": first, "stop": first + len(texts)}
        ids = database.read("member_values", **keys, property="id")[0]["values"]
        if len(ids) < len(texts):
            raise Moved("The corpus was replaced while it was read.")
        links = database.read("mention_spans", **keys, low=ontology.first, size=ontology.size)[0]
        spans = _single_mentions(links)
        if not negated:
            spans = spans[~spans["negated"]].reset_index(drop=True)
        places = zip(*(spans[column].tolist() for column in ("row", "start", "end")), strict=True)
        words = {
            "document": np.array(ids, dtype=object)[spans["row"]],
            "concept": concept_ids[spans["position"]],
            "name": concept_names[spans["position"]],
            "text": [texts[row][start:end] for row, start, end in places],
        }
        return MentionPage(
            ids, texts, pd.DataFrame(words, dtype=str).join(spans[["start", "end", "negated"]])
        )

    return in_threads(read, corpora.texts(database, corpus.first, corpus.first + corpus.size))


def _single_mentions(links: dict[str, list]) -> pd.DataFrame:
    """A row for each mention, from lists with an entry for each link."""
    counts = np.fromiter(map(len, links["starts"]), int)
    spans = pd.DataFrame(
        {
            "row": np.repeat(np.array(links["documents"], dtype=int), counts),
            "position": np.repeat(np.array(links["concepts"], dtype=int), counts),
            "start": np.fromiter(chain.from_iterable(links["starts"]), int),
            "end": np.fromiter(chain.from_iterable(links["ends"]), int),
            "negated": np.fromiter(chain.from_iterable(links["negated"]), bool),
        }
    )
    return spans.sort_values(["row", "start", "end", "position"], ignore_index=True)
