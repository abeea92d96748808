"""How the pages word errors, fields, numbers, categories and results."""

import logging
from collections.abc import Callable, Iterable

import pandas as pd

from superconcept.core.errors import NotFound, SuperconceptError
from superconcept.formats.datasets import category_names

_FIELDS = {
    "C": "C",
    "depths": "Depths to try",
    "embeddings": "Sentence embeddings",
    "k": "Features to keep",
    "multi_label": "Several categories a document",
    "name": "Store as",
    "terms": "Most terms",
    "top_categories": "Only the commonest categories",
}
_KINDS = {
    "compare": "Classification",
    "cluster": "Clustering",
    "bloehdorn": "Bloehdorn",
    "ankolekar": "Ankolekar",
}


def field_label(option: str) -> str:
    return _FIELDS.get(option, option.replace("_", " ").capitalize())


def message_for(error: Exception) -> str:
    """What to tell the user. An error that is not theirs also goes to the terminal in full."""
    if isinstance(error, SuperconceptError):
        message = error.worded(lambda option: f"“{field_label(option)}”")
        return f"Not found. {message}" if isinstance(error, NotFound) else message
    if isinstance(error, OSError):
        return str(error)
    logging.getLogger(__name__).error("The dashboard met an error.", exc_info=error)
    return f"Something went wrong ({type(error).__name__}: {error}). The terminal has the details."


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}" if number == 1 else f"{number:,} {noun}s"


def category_namer(corpus: str) -> Callable[[str], str]:
    """Gives a category with its name, where a public data set has only a code for it."""
    names = category_names(corpus)
    return lambda category: f"{names[category]} ({category})" if category in names else category


def labels_text(corpus: str, labels: Iterable[str]) -> str:
    return ", ".join(map(category_namer(corpus), labels)) or "none"


def result_names(listed: pd.DataFrame) -> dict[str, str]:
    """For each stored result's id, a line that says what was run, with what outcome, and when."""
    return {
        row.id: f"{_KINDS.get(row.kind, row.kind)} of {row.corpus} · {row.created[5:16].replace('T', ' ')} "
        f"UTC · {row.sentence.partition(' (')[0][:130]} · {row.id}"
        for row in listed.itertuples()
    }
