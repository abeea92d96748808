"""Backends: classifiers behind one interface. Importing a backend's module registers its name."""

from superconcept.classifiers.backends import bayes, dependence, margins, stumps

__all__ = ["bayes", "dependence", "margins", "stumps"]
