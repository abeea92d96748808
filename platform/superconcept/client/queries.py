"""Cypher."""

from superconcept.client.results import Results


class Queries(Results):
    pass
