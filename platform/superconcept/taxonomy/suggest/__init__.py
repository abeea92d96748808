"""Suggesting concepts that an ontology lacks."""
