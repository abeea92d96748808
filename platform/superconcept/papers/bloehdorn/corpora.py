"""The paper's two tasks, set on whatever MEDLINE records are at hand."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from superconcept.core.corpus import Document
from superconcept.core.errors import InvalidInput

CATEGORIES = 50
_FEWEST_DOCUMENTS = 30

# Headings that indexers must consider for every article, under their present and their former names.
# They say whom a study was on, or what kind it was, and not what it is about.
CHECK_TAGS = frozenset(
    """adolescence; adolescent; adult; aged; aged, 80 and over; animal; animals; case report; cats; cattle;
    chick embryo; child; child, preschool; comparative study; cricetinae; dogs; english abstract; female;
    guinea pigs; hamsters; human; humans; in vitro; in vitro techniques; infant; infant, newborn; male; mice;
    middle age; middle aged; pregnancy; rabbits; rats; young adult""".replace("\n    ", " ").split("; ")
)
_CHECK_TAG_BEGINNINGS = ("support, ", "research support, ", "history, ", "history of medicine, ")


def is_check_tag(heading: str) -> bool:
    return heading.lower() in CHECK_TAGS or heading.lower().startswith(_CHECK_TAG_BEGINNINGS)


def classification_task(documents: Iterable[Document], seed: int) -> tuple[list[Document], list[str]]:
    """The documents that have headings, split two to one at random, and the commonest training headings."""
    indexed = sorted((document for document in documents if document.labels), key=lambda d: d.id)
    if len(indexed) < _FEWEST_DOCUMENTS:
        raise InvalidInput(
            f"Only {len(indexed)} documents have headings, and the experiment needs {_FEWEST_DOCUMENTS}. "
            "Give ohsumed.87, or a PubMed XML file of indexed citations."
        )
    tested = np.random.default_rng(seed).permutation(len(indexed)) < len(indexed) // 3
    split = [replace(d, split="test" if test else "train") for d, test in zip(indexed, tested, strict=True)]
    uses = Counter(label for document in split if document.split == "train" for label in document.labels)
    headings = sorted((h for h in uses if not is_check_tag(h)), key=lambda h: (-uses[h], h))[:CATEGORIES]
    if len(headings) < 2:
        raise InvalidInput("The documents have fewer than two headings other than check tags.")
    return split, headings


def answering_one_query(
    documents: Iterable[Document], judgements: Iterable[dict[str, set[str]]]
) -> list[Document]:
    """The documents that are relevant to exactly one query, with that query as their label."""
    queries: dict[str, set[str]] = {}
    for relevant in judgements:
        for query, ids in relevant.items():
            for id in ids:
                queries.setdefault(id, set()).add(query)
    found = [replace(d, labels=tuple(queries[d.id])) for d in documents if len(queries.get(d.id, ())) == 1]
    if len({document.labels for document in found}) < 2:
        raise InvalidInput(
            f"Only {len(found)} of the {len(queries):,} judged documents are in these files and answer "
            "just one query: too few for two clusters. Give ohsumed.87 to ohsumed.91 with their judgements."
        )
    return found


def clustering_task(documents: Iterable[Document]) -> list[Document]:
    single = [document for document in documents if len(document.labels) == 1]
    if len({document.labels for document in single}) < 2:
        raise InvalidInput(
            "The corpus to cluster needs documents with one label each, in two or more categories."
        )
    return single
