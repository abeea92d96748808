"""Which concepts the labels of a corpus stand for."""

import re
from functools import cached_property
from urllib.parse import unquote

from superconcept.core.errors import NotFound
from superconcept.core.lookup import ConceptIndex
from superconcept.core.ontology import Ontology

_URI = re.compile(r"(?:https?|urn):\S*[/#:]([^/#:\s]+)/?")


class LabelResolver:
    """Takes a label as an id, a former id, a name, a synonym, or a URI that ends in an id.

    Where the ontology's own ids are URIs, the last part of one serves too.

    Examples
    --------
    >>> from superconcept.core.ontology import Concept
    >>> resolver = LabelResolver(Ontology([Concept("HP:0001250", "Seizure")]))
    >>> resolver.ids("<http://purl.obolibrary.org/obo/HP_0001250>"), resolver.ids("seizure")
    (['HP:0001250'], ['HP:0001250'])
    """

    def __init__(self, ontology: Ontology) -> None:
        self._ontology = ontology
        self._index = ConceptIndex.of(ontology)

    def ids(self, label: str) -> list[str]:
        """No id if the label is unknown or ambiguous, and several only for a concept that has been split."""
        bare = label.removeprefix("<").removesuffix(">")
        spellings = [label, bare, unquote(bare), *_other_scheme(bare)]
        if uri := _URI.fullmatch(bare):
            spellings += [unquote(uri[1]), uri[1].replace("_", ":")]
        for spelling in dict.fromkeys(spellings):
            if spelling in self._ontology.former_ids:
                return self._ontology.former_ids[spelling]
            try:
                found = self._index.matching(spelling)
            except NotFound:  # an id that was retired for good
                return []
            if found:
                return _if_only([concept.id for concept in found])
        return _if_only(self._by_ending.get(label, []))

    @cached_property
    def _by_ending(self) -> dict[str, list[str]]:
        ids: dict[str, list[str]] = {}
        for concept in self._ontology.concepts:
            if uri := _URI.fullmatch(concept.id):
                ids.setdefault(uri[1], []).append(concept.id)
        return ids


def _other_scheme(uri: str) -> list[str]:
    """Browsers turn a concept's http into https, and people copy from browsers."""
    scheme, _, rest = uri.partition(":")
    return {"http": [f"https:{rest}"], "https": [f"http:{rest}"]}.get(scheme, [])


def _if_only(ids: list[str]) -> list[str]:
    return ids if len(ids) == 1 else []
