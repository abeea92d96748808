"""Learning taxonomies from stored corpora."""

from superconcept.client.results import Results


class Taxonomies(Results):
    pass
