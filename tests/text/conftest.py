import pytest

from oracle import hierarchy_of
from superconcept.core.ontology import Concept, MatchSettings, Ontology
from superconcept.text.annotator.annotator import Annotator


@pytest.fixture(scope="session")
def build():
    """An annotator from concepts, or from strings of labels such as ``"multiple sclerosis|MS"``.

    A string's first label is the concept's name and id.
    """

    def concept_of(labels):
        synonyms = labels.split("|")
        return Concept(synonyms[0], synonyms[0], synonyms)

    def annotator(concepts, language="en", **settings):
        concepts = [concept_of(c) if isinstance(c, str) else c for c in concepts]
        ontology = Ontology(concepts, language, settings=MatchSettings(**settings))
        return Annotator.build(ontology, hierarchy_of(ontology))

    return annotator


@pytest.fixture(scope="session")
def found(build):
    """Each mention in one text, as (concept, the words that it covers)."""

    def find(concepts, text, **options):
        [mentions] = build(concepts, **options).find([text])
        return [(mention.concept, text[mention.start : mention.end]) for mention in mentions]

    return find


@pytest.fixture(scope="session")
def concepts(found):
    """The concept of each mention in one text."""
    return lambda *arguments, **options: [concept for concept, _ in found(*arguments, **options)]
