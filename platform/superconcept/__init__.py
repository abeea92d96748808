"""Find out whether an ontology improves a text classifier or clustering, at what depth and why."""
