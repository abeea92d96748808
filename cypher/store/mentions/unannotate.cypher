// Disowns the mentions of another version of the annotator, before they are deleted.
// Takes: $corpus, $ontology (keys), $version
MATCH (corpus:SuperconceptNode {key: $corpus}) USING INDEX SEEK corpus:SuperconceptNode(key)
MATCH (ontology:SuperconceptNode {key: $ontology}) USING INDEX SEEK ontology:SuperconceptNode(key)
MATCH (corpus)-[ledger:ANNOTATING]->(ontology)
WHERE ledger.version <> $version
SET ledger.version = -1
WITH corpus, ontology
MATCH (corpus)-[annotated:ANNOTATED]->(ontology)
DELETE annotated
