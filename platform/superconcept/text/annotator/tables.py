"""Mentions in the shape that the graph stores."""

from superconcept.core.corpus import title_length
from superconcept.core.mentions import MentionTable, tabulate
from superconcept.text.annotator.annotator import Annotator
from superconcept.text.tokens import Tokens, tokenize


def mention_table(annotator: Annotator, tokens: Tokens) -> MentionTable:
    found = annotator.match(tokens)
    title_lengths = list(map(title_length, tokens.texts))
    return tabulate(found.offsets, found.concept, found.start, found.end, found.negated, title_lengths)


def annotate_page(annotator: Annotator, page: tuple[int, list[str]]) -> tuple[int, MentionTable]:
    """The mentions in a page of texts, with the page's number passed through."""
    return page[0], mention_table(annotator, tokenize(page[1]))
