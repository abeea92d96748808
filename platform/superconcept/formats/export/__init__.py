"""Writers of ontologies, features and tables."""
