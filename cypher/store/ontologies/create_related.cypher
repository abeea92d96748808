// Takes: $links of [key, the other concept's key, kind]
UNWIND $links AS link
MATCH (concept:SuperconceptNode {key: link[0]}) USING INDEX SEEK concept:SuperconceptNode(key)
MATCH (other:SuperconceptNode {key: link[1]}) USING INDEX SEEK other:SuperconceptNode(key)
CREATE (concept)-[:RELATED {kind: link[2]}]->(other)
