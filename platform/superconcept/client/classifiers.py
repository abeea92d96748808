"""Comparing and training classifiers."""

from superconcept.client.results import Results


class Classifiers(Results):
    pass
