"""Terms and their syntactic contexts, as in section 3 of Bloehdorn, Cimiano and Hotho.

The patterns are regular expressions over the letters of a `Tagged` text.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from superconcept.text.syntax.tags import Tagged

LONGEST_TERM = 3  # words; the paper's window

_NOUN_PHRASE = re.compile(r"(?<![JN])(?P<adjectives>(?:J|(?<=[DP])[EG])*+)(?P<nouns>N+)")
_BEFORE_NOUN_PHRASE = "[DR]*"
_PREPOSITION = re.compile("P" + _BEFORE_NOUN_PHRASE)
_POSSESSIVE = re.compile("S" + _BEFORE_NOUN_PHRASE)
# Auxiliaries and adverbs, then the main verb. The longest such group wins, so "has been treated" is one.
_VERB_GROUP = re.compile(r"[RBH]{0,6}[BHVEG]")
_AFTER_VERB = re.compile(r"R*(?P<preposition>P)?" + _BEFORE_NOUN_PHRASE)


@dataclass
class Contexts:
    """How often each term occurs, and how often with each attribute."""

    frequency: Counter[str] = field(default_factory=Counter)
    pairs: Counter[tuple[str, str]] = field(default_factory=Counter)  # (term, attribute)


def count_contexts(texts: Iterable[Tagged]) -> Contexts:
    """Count terms and the seven kinds of context. Every word is in its dictionary form."""
    contexts = Contexts()
    for text in texts:
        phrases = list(_NOUN_PHRASE.finditer(text.codes))
        terms = {phrase.start(): _term(text, phrase) for phrase in phrases}
        for phrase in phrases:
            term, nouns = terms[phrase.start()], _nouns(text, phrase)
            contexts.frequency.update(dict.fromkeys([term, nouns], 1))
            contexts.pairs.update(_adjectives(text, phrase, term, nouns))
            contexts.pairs.update(_links(text, term, phrase.end(), terms))
        contexts.pairs.update(
            _verbs(text, terms, {phrase.end(): terms[phrase.start()] for phrase in phrases})
        )
    return contexts


def _nouns(text: Tagged, phrase: re.Match[str]) -> str:
    return " ".join(text.lemmas[max(phrase.start("nouns"), phrase.end() - LONGEST_TERM) : phrase.end()])


def _term(text: Tagged, phrase: re.Match[str]) -> str:
    """A phrase's run of nouns. A lone noun takes the adjective before it: *penile artery*."""
    if len(phrase["nouns"]) == 1 and phrase["adjectives"].endswith("J"):
        return " ".join(text.lemmas[phrase.end() - 2 : phrase.end()])
    return _nouns(text, phrase)


def _adjectives(text: Tagged, phrase: re.Match[str], term: str, nouns: str) -> Iterator[tuple[str, str]]:
    adjectives = text.lemmas[phrase.start() : phrase.start("nouns")]
    yield from ((nouns, adjective) for adjective in adjectives)
    if term != nouns:
        yield from ((term, adjective) for adjective in adjectives[:-1])


def _links(text: Tagged, term: str, end: int, terms: dict[int, str]) -> Iterator[tuple[str, str]]:
    """Prepositional and possessive modifiers: what joins the phrase that ends at ``end`` to the next."""
    if (link := _PREPOSITION.match(text.codes, end)) and (other := terms.get(link.end())):
        yield term, _attribute(text.lemmas[end], other)
        yield other, _attribute(term, text.lemmas[end])
    elif (link := _POSSESSIVE.match(text.codes, end)) and (other := terms.get(link.end())):
        yield term, _attribute("has", other)


def _verbs(text: Tagged, starting: dict[int, str], ending: dict[int, str]) -> Iterator[tuple[str, str]]:
    """Subjects, objects, prepositional phrases after a verb, copulas and *have*."""
    for group in _VERB_GROUP.finditer(text.codes):
        if group.start() in starting:  # a participle that opens a noun phrase
            continue
        kind, verb = group[0][-1], text.lemmas[group.end() - 1]
        after = _AFTER_VERB.match(text.codes, group.end())
        assert after  # every part of the pattern is optional
        subject, following = ending.get(group.start()), starting.get(after.end())
        if kind in "BH":
            if subject and following and not after["preposition"]:
                yield subject, _attribute("is" if kind == "B" else "has", following)
            continue
        if subject:
            passive = kind == "E" and not group[0].replace("R", "").endswith("HE")
            yield subject, _attribute(verb, "obj" if passive else "subj")
        if following:
            role = text.lemmas[after.start("preposition")] if after["preposition"] else "obj"
            yield following, _attribute(verb, role)


def _attribute(first: str, second: str) -> str:
    return f"{first} {second}".replace(" ", "_")
