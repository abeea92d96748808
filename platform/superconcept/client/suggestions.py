"""Help with writing an ontology."""

from superconcept.client.results import Results


class Suggestions(Results):
    pass
