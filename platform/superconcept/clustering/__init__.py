"""Clustering a corpus with and without concepts."""
