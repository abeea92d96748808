// Locks a corpus and an ontology, and gives the ranges of positions that are annotated.
// Returns no row if either has changed.
// Takes: $corpus, $ontology (keys), $digests (theirs), $version (for a new ledger)
MATCH (corpus:SuperconceptNode {key: $corpus}) USING INDEX SEEK corpus:SuperconceptNode(key)
MATCH (ontology:SuperconceptNode {key: $ontology}) USING INDEX SEEK ontology:SuperconceptNode(key)
SET corpus.locked = true, ontology.locked = true
REMOVE corpus.locked, ontology.locked
WITH corpus, ontology
WHERE corpus.name IS NOT NULL AND ontology.name IS NOT NULL AND [corpus.digest, ontology.digest] = $digests
MERGE (corpus)-[ledger:ANNOTATING]->(ontology)
ON CREATE SET ledger.version = $version, ledger.starts = [], ledger.stops = []
RETURN ledger.version AS version, ledger.starts AS starts, ledger.stops AS stops
