"""The language of a search: concepts and words, joined by AND, OR, NOT and brackets.

    search   = all (OR all)*
    all      = operand (AND operand | NOT operand)*
    operand  = NOT operand | ( search ) | text:word | text:"words" | "name" | word+

Operators are written in capitals, since names hold the same words: Wounds and Injuries.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from superconcept.core.errors import InvalidInput

# Far past what people write, and well within what Python's stack takes.
MOST_TERMS = 500
MOST_NESTING = 40

_OPERATORS = ("AND", "OR", "NOT")
_TOKEN = re.compile(
    r"""
    (?P<bracket>[()])
    | (?P<field>(?i:text):\s*)?
      (?: "(?P<straight>(?:[^"\\]|\\.)*)" | [“„](?P<curly>[^“”"]*)[“”"] | (?P<bare>[^\s()"“”„]+) )
    | (?P<stray>\S)
    """,
    re.VERBOSE | re.DOTALL,
)


@dataclass(frozen=True)
class Term:
    """A concept as the user named it or, with ``is_text``, words to be found in a document."""

    wording: str
    is_text: bool = False


@dataclass(frozen=True)
class Not:
    operand: "Expression"


@dataclass(frozen=True)
class Joined:
    operator: str  # AND or OR
    operands: tuple["Expression", ...]


Expression = Term | Not | Joined


def parse(query: str) -> Expression:
    """The expression that a query spells. NOT binds tightest, then AND, then OR; ``a NOT b`` is a AND NOT b.

    Examples
    --------
    >>> parse('heart disease NOT text:"in rats"').operands
    (Term(wording='heart disease', is_text=False), Not(operand=Term(wording='in rats', is_text=True)))
    """
    if not isinstance(query, str) or not query.strip():
        raise InvalidInput(f'{query!r:.60} is no search. Name a concept, or write text:"some words".')
    return _Parser(query).whole()


def occurrences(expression: Expression, wanted: bool = True) -> Iterator[tuple[Term, bool]]:
    """Each term from left to right, and whether it is wanted there: under an even number of NOTs."""
    if isinstance(expression, Term):
        yield expression, wanted
    elif isinstance(expression, Not):
        yield from occurrences(expression.operand, not wanted)
    else:
        for operand in expression.operands:
            yield from occurrences(operand, wanted)


class _Token(NamedTuple):
    kind: str  # an operator, a bracket, word, name, text or end
    value: str
    start: int


def _tokens(query: str) -> Iterator[_Token]:
    for found in _TOKEN.finditer(query):
        written, start = found[0], found.start()
        if found["stray"]:
            raise _error(query, start, "has a quotation mark without its partner")
        if found["bracket"] or written in _OPERATORS:
            yield _Token(written, written, start)
        elif written.lower() == "text:":
            raise _error(query, start, "has text: without words", 'Write text:"some words".')
        elif found["bare"]:
            yield _Token("text" if found["field"] else "word", found["bare"], start)
        else:
            quoted = found["curly"] or re.sub(r'\\(["\\])', r"\1", found["straight"] or "")
            if not quoted.strip():
                raise _error(query, start, "has nothing between quotation marks")
            yield _Token("text" if found["field"] else "name", quoted, start)
    yield _Token("end", "", len(query))


def _error(query: str, position: int, fault: str, advice: str = "") -> InvalidInput:
    rest = query[position : position + 30]
    place = f"at character {position + 1} ({rest!r})" if rest else "at its end"
    return InvalidInput(f"The search {fault} {place}. {advice}".strip())


class _Parser:
    """Recursive descent, with a method for each line of the grammar."""

    def __init__(self, query: str) -> None:
        self._query = query
        self._tokens = _tokens(query)
        self._next = next(self._tokens)
        self._terms = 0

    def whole(self) -> Expression:
        expression = self._any(0)
        self._close("end", "closes a bracket that it has not opened")
        return expression

    def _any(self, nesting: int) -> Expression:
        operands = [self._all(nesting)]
        while self._skip("OR"):
            operands.append(self._all(nesting))
        return Joined("OR", tuple(operands)) if len(operands) > 1 else operands[0]

    def _all(self, nesting: int) -> Expression:
        operands = [self._operand(nesting)]
        while self._skip("AND") or self._next.kind == "NOT":
            operands.append(self._operand(nesting))
        return Joined("AND", tuple(operands)) if len(operands) > 1 else operands[0]

    def _operand(self, nesting: int) -> Expression:
        if nesting > MOST_NESTING:
            raise self._error(f"nests brackets and NOTs more than {MOST_NESTING} deep")
        if self._skip("NOT"):
            return Not(self._operand(nesting + 1))
        if self._skip("("):
            expression = self._any(nesting + 1)
            self._close(")", "lacks a closing bracket")
            self._take()
            return expression
        return self._term()

    def _term(self) -> Term:
        if self._next.kind not in ("word", "name", "text"):
            raise self._error("lacks a concept", "Quote a name that holds AND, OR, NOT or a bracket.")
        self._terms += 1
        if self._terms > MOST_TERMS:
            raise self._error(f"passes the limit of {MOST_TERMS} terms", "Use a concept above them.")
        first = self._take()
        words = [first.value]
        while first.kind == self._next.kind == "word":
            words.append(self._take().value)
        return Term(" ".join(words), is_text=first.kind == "text")

    def _close(self, kind: str, fault: str) -> None:
        if self._next.kind not in (")", "end"):
            advice = "Write them in capitals, and quote several words of text or a name that has brackets."
            raise self._error("lacks AND, OR or NOT", advice)
        if self._next.kind != kind:
            raise self._error(fault)

    def _take(self) -> _Token:
        token, self._next = self._next, next(self._tokens)
        return token

    def _skip(self, kind: str) -> bool:
        """Pass over the next token if it is of this kind, and say whether it was."""
        return self._next.kind == kind and bool(self._take())

    def _error(self, fault: str, advice: str = "") -> InvalidInput:
        return _error(self._query, self._next.start, fault, advice)
