// Returns a row if the mentions are complete and current.
// Takes: $corpus, $ontology (keys), $version (of the annotator)
MATCH (corpus:SuperconceptNode {key: $corpus}) USING INDEX SEEK corpus:SuperconceptNode(key)
MATCH (ontology:SuperconceptNode {key: $ontology}) USING INDEX SEEK ontology:SuperconceptNode(key)
MATCH (corpus)-[ledger:ANNOTATING]->(ontology)
MATCH (corpus)-[:ANNOTATED]->(ontology)
WHERE ledger.version = $version
RETURN true AS annotated
