"""A parsed search as the parameters of one Cypher query, and its hits."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from superconcept.core.options.search import SearchOptions
from superconcept.core.search_syntax import Expression, Not, Term, occurrences
from superconcept.graph import answers
from superconcept.graph.database import Database, cypher
from superconcept.graph.library import ALL_ROWS
from superconcept.text.snippets import Snippet, Span, Words, cut_snippet

_HIT, _MISS = -1, -2  # where the steps of a search end


class _Step(NamedTuple):
    at: int
    term: int
    yes: int
    no: int


class Hit(NamedTuple):
    id: str
    title: str
    score: float
    snippet: Snippet


@dataclass(frozen=True)
class Search:
    """A query with its parameters. ``words`` are those to be highlighted."""

    cypher: str
    parameters: dict[str, Any]
    words: list[Words]


def plan_search(
    corpus: str,
    ontology: str,
    expression: Expression,
    concept_ids: Mapping[str, Sequence[str]],
    depth: int,
    options: SearchOptions,
) -> Search:
    """``concept_ids`` has the concepts that each wording stands for."""
    terms = dict.fromkeys(term for term, _ in occurrences(expression))
    numbers = {term: number for number, term in enumerate(terms)}
    wanted = {term for term, is_wanted in occurrences(expression) if is_wanted}
    words = {term: Words.of(term.wording) for term in terms if term.is_text}
    steps = _steps(expression, numbers, 0, _HIT, _MISS)
    concept_steps = [
        _granted(step, is_wanted) if term.is_text else step
        for step, (term, is_wanted) in zip(steps, occurrences(expression), strict=True)
    ]
    parameters = {
        "corpus": corpus,
        "ontology": ontology,
        "concepts": [
            {"term": number, "id": id}
            for term, number in numbers.items()
            if not term.is_text
            for id in concept_ids[term.wording]
        ],
        "words": [
            {"term": numbers[term], "part": own.part, "pattern": f"(?sU).*?{own.pattern}.*"}
            for term, own in words.items()
        ],
        "wanted": sorted(numbers[term] for term in wanted),
        "steps": [step._asdict() for step in steps],
        "concept_steps": [step._asdict() for step in concept_steps],
        "whole_corpus": _accepts_no_terms(concept_steps),
        "h": depth,
        "negated": options.negated,
        "categories": [str(category) for category in options.category],
        "split": options.split,
        "skip": min(options.skip, ALL_ROWS),
        "limit": ALL_ROWS if options.limit is None else min(options.limit, ALL_ROWS),
    }
    return Search(cypher("search"), parameters, [own for term, own in words.items() if term in wanted])


def _steps(expression: Expression, numbers: Mapping[Term, int], at: int, yes: int, no: int) -> list[_Step]:
    """A step for each term, from ``at`` on. They lead to ``yes`` if the expression holds, else ``no``."""
    if isinstance(expression, Term):
        return [_Step(at, numbers[expression], yes, no)]
    if isinstance(expression, Not):
        return _steps(expression.operand, numbers, at, no, yes)
    steps: list[_Step] = []
    *earlier, last = expression.operands
    for operand in earlier:
        following = at + sum(1 for _ in occurrences(operand))
        exits = (following, no) if expression.operator == "AND" else (yes, following)
        steps += _steps(operand, numbers, at, *exits)
        at = following
    return steps + _steps(last, numbers, at, yes, no)


def _granted(step: _Step, wanted: bool) -> _Step:
    """A step that goes the way that the search wants, whatever the document holds."""
    following = step.yes if wanted else step.no
    return step._replace(yes=following, no=following)


def _accepts_no_terms(steps: list[_Step]) -> bool:
    at = 0
    while at not in (_HIT, _MISS):
        at = steps[at].no
    return at == _HIT


def run_search(database: Database, search: Search, timeout: float) -> tuple[list[Hit], int]:
    """The page of hits, and the number of all. A document's text is dropped once its snippet is cut."""
    negated = search.parameters["negated"]

    def cut(row: Sequence[Any]) -> tuple[Hit, int]:
        id, title, score, text, mentions, total = row
        spans = [_spans(links, negated) for links in mentions] + [own.spans(text) for own in search.words]
        return Hit(id, title, score, cut_snippet(text, spans)), total

    def fetch(**changes: int) -> list[tuple[Any, ...]]:
        return answers.ask(database, search.cypher, search.parameters | changes, timeout, convert=cut).rows

    rows = fetch()
    is_first_page = search.parameters["skip"] == 0 and search.parameters["limit"] > 0
    counted = rows if rows or is_first_page else fetch(skip=0, limit=1)  # only a row tells the total
    return [hit for hit, _ in rows], counted[0][1] if counted else 0


def _spans(links: list[list[list[Any]]], negated: bool) -> list[Span]:
    mentions = (mention for link in links for mention in zip(*link, strict=True))
    return [(start, end) for start, end, is_negated in mentions if negated or not is_negated]
