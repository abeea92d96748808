// Records a range of positions as annotated.
// Takes: $corpus, $ontology (keys), $start, $stop
MATCH (corpus:SuperconceptNode {key: $corpus}) USING INDEX SEEK corpus:SuperconceptNode(key)
MATCH (ontology:SuperconceptNode {key: $ontology}) USING INDEX SEEK ontology:SuperconceptNode(key)
MATCH (corpus)-[ledger:ANNOTATING]->(ontology)
SET ledger.starts = ledger.starts + $start, ledger.stops = ledger.stops + $stop
