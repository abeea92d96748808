// Keeps a compiled annotator, unless its ontology has lost its name.
// Takes: $owner, $key, $version, $data
MATCH (ontology:SuperconceptNode {key: $owner}) USING INDEX SEEK ontology:SuperconceptNode(key)
SET ontology.locked = true
REMOVE ontology.locked
WITH ontology WHERE ontology.name IS NOT NULL
MERGE (cache:SuperconceptNode {key: $key})
SET cache:SuperconceptCache, cache.version = $version, cache.data = $data
