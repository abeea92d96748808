// Disowns all mentions of an ontology. The next annotation of each corpus deletes them and starts afresh.
// Takes: $key
MATCH (ontology:SuperconceptNode {key: $key}) USING INDEX SEEK ontology:SuperconceptNode(key)
MATCH (ontology)<-[ledger:ANNOTATING]-(corpus)
SET ledger.version = -1
WITH corpus, ontology
MATCH (corpus)-[annotated:ANNOTATED]->(ontology)
DELETE annotated
