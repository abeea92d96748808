"""Rerunning Bloehdorn, Cimiano and Hotho."""

from superconcept.client.results import Results


class Bloehdorn(Results):
    pass
