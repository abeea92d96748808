"""ontology diff"""
