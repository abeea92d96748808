"""Every Cypher query, one to a file."""
