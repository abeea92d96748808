"""Relevance judgements, in OHSUMED's layouts and TREC's."""

import os

from superconcept.formats.sources import Source

_LETTERS = {"d": 2, "p": 1, "n": 0}


def read_judgements(path: str | os.PathLike[str], *, least: int = 1) -> dict[str, set[str]]:
    """The ids of the documents relevant to each query.

    Lines are ``query document`` (OHSUMED's ``drel.ui`` and ``pdrel.ui``), ``query document grade`` (TREC-9's
    filtering track), ``query 0 document grade`` (other TREC tracks) or those of OHSUMED's ``judged``, whose
    first judgement counts. A grade of ``least`` or more is relevant: 1 is possibly, and 2 definitely.
    """
    source = Source.at(path)
    if source.suffix == ".i":
        raise source.error("it gives documents by their place, not their id. Use the .ui file beside it.")
    relevant: dict[str, set[str]] = {}
    source.require_text()
    for number, line in enumerate(source.lines(), 1):
        match line.split():
            case []:
                continue
            case [query, document]:
                grade = least
            case [query, document, _, letter, *_] if letter in _LETTERS:
                grade = _LETTERS[letter]
            case [query, document, mark] | [query, _, document, mark] if mark.removeprefix("-").isdecimal():
                grade = int(mark)
            case _:
                raise source.error("expected a query, a document and perhaps a grade.", number)
        if grade >= least:
            relevant.setdefault(query, set()).add(document)
    return relevant
