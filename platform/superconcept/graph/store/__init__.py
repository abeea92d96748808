"""Ontologies, corpora, mentions and results into and out of the graph."""
