"""Clustering stored corpora."""

from superconcept.client.results import Results


class Clustering(Results):
    pass
