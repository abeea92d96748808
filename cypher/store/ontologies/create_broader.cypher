// Takes: $links of [key, the parent's key]
UNWIND $links AS link
MATCH (below:SuperconceptNode {key: link[0]}) USING INDEX SEEK below:SuperconceptNode(key)
MATCH (above:SuperconceptNode {key: link[1]}) USING INDEX SEEK above:SuperconceptNode(key)
CREATE (below)-[:BROADER]->(above)
