"""Rerunning Ankolekar, Seo and Sycara."""

from superconcept.client.results import Results


class Ankolekar(Results):
    pass
