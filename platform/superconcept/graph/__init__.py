"""All that speaks to Neo4j, and the local server."""
