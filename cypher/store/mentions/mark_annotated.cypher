// Takes: $corpus, $ontology (keys)
MATCH (corpus:SuperconceptNode {key: $corpus}) USING INDEX SEEK corpus:SuperconceptNode(key)
MATCH (ontology:SuperconceptNode {key: $ontology}) USING INDEX SEEK ontology:SuperconceptNode(key)
MERGE (corpus)-[:ANNOTATED]->(ontology)
