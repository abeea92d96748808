// Starts an annotation afresh.
// Takes: $corpus, $ontology (keys), $version
MATCH (corpus:SuperconceptNode {key: $corpus}) USING INDEX SEEK corpus:SuperconceptNode(key)
MATCH (ontology:SuperconceptNode {key: $ontology}) USING INDEX SEEK ontology:SuperconceptNode(key)
MATCH (corpus)-[ledger:ANNOTATING]->(ontology)
SET ledger.version = $version, ledger.starts = [], ledger.stops = []
