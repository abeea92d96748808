"""ontology suggest"""
