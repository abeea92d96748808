"""The local Neo4j server."""
